#include "cli/serve/stopping.h"
#include "base/log.h"
#include "host/host.h"
#include "process/closing.h"
#include "process/scheduler.h"
#include "server/client.h"
#include "server/clock.h"
#include "server/net.h"
#include "store/store.h"
#include <string.h>

static void rest_a_tick(struct event_base *base) {
  struct timeval pause = clock_interval(TICK_SECONDS);
  event_base_loopexit(base, &pause);
  event_base_dispatch(base);
}

// The bound functions start while the players are still there, as they often go through the list of players.
void stopping_server(struct event_base *base, const bool *is_urgent) {
  double began = clock_now();
  scheduler_set_now(began);
  closing_begin();
  scheduler_settle();
  net_close();
  scheduler_settle();
  bool has_told = false;
  while (closing_has_work() && !*is_urgent && clock_now() < began + CLOSING_SECONDS) {
    if (!has_told && clock_now() > began + 1) {
      log_event("waiting up to %d s for scripts to finish; Ctrl+C again stops at once", CLOSING_SECONDS);
      has_told = true;
    }
    store_sync(&(Problem){0});
    host_tick(clock_now());
    rest_a_tick(base);
  }
  if (closing_has_work()) log_event("a function given to BindToClose has not finished, and is stopped");
}

static bool mentions(const Place *place, const char *word) {
  return place->trees.length && memmem(place->trees.data, place->trees.length, word, strlen(word));
}

// A Roblox game expects to see each player come and go, and loads and saves the player's progress then. So when one
// starts or stops, all players leave. Their pages come back by themselves.
static bool needs_players_to_rejoin(const Pack *pack, const Program *program) {
  return (!program || program->is_place) &&
         (mentions(&pack->place, "PlayerAdded") || mentions(&pack->place, "PlayerRemoving"));
}

void stopping_program(const Pack *pack, const Program *program) {
  closing_run_now(&pack->origin, program, needs_players_to_rejoin(pack, program) ? clients_send_away : NULL);
}

void starting_program(const Pack *pack, const Program *program) {
  if (!needs_players_to_rejoin(pack, program)) return;
  clients_send_away();
  scheduler_settle();
}
