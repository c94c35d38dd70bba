// A spec's own process must live through a restart, so the host does not really close. Everything that a server
// would lose is ended instead: players, processes, what those made, and the packs' Lua states.
#include "api/sim/restart.h"
#include "api/task.h"
#include "pack/pack.h"
#include "play/absence.h"
#include "play/session.h"
#include "process/closing.h"
#include "process/faults.h"
#include "process/scheduler.h"
#include "process/scripts.h"
#include "process/state.h"
#include "process/stop.h"

static int start_packs(lua_State *L, int status, lua_KContext context) {
  (void)status, (void)context;
  const Actor *spec = actor_switch(NULL);
  absence_close();
  faults_clear_all();
  array_each (pack, &packs) pack_start(*pack);
  actor_switch(spec);
  return scheduler_wait_settled(L, true, 0, api_return_nothing);
}

static void stop_origin(Origin *origin) {
  process_stop_all_of(origin);
  scripts_forget(origin);
  states_close(origin);
}

// The stack holds the time at which to give up.
static int await_closing(lua_State *L, int status, lua_KContext context) {
  (void)status, (void)context;
  if (closing_has_work() && scheduler_now() < lua_tonumber(L, 1))
    return scheduler_wait_settled(L, true, 0, await_closing);
  const Actor *spec = actor_switch(NULL);
  array_each (pack, &packs) stop_origin(&(*pack)->origin);
  stop_origin(pack_origin_named(""));
  actor_switch(spec);
  return scheduler_wait_settled(L, false, 0, start_packs);
}

static int send_players_away(lua_State *L, int status, lua_KContext context) {
  (void)status, (void)context;
  while (players.count) player_kick(players.items[players.count - 1], "The server is restarting.");
  return scheduler_wait_settled(L, false, 0, await_closing);
}

int sim_restart(lua_State *L) {
  lua_settop(L, 0);
  lua_pushnumber(L, scheduler_now() + CLOSING_SECONDS);
  closing_begin();
  return scheduler_wait_settled(L, false, 0, send_players_away);
}
