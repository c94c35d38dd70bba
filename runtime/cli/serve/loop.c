#include "cli/serve/loop.h"
#include "cli/console/console.h"
#include "host/host.h"
#include "process/scheduler.h"
#include "server/client.h"
#include "server/clock.h"
#include "server/metrics.h"
#include "store/store.h"
#include <time.h>

#define GATHERING_SECONDS 0.004 // Input this close together is read in batches.
#define READING_SECONDS 0.004   // Input may always put off a due tick for this long.

enum { BUSY_INPUTS = 5 }; // After a tick that had this many, the host does not wake for the first of the next.

static double next_slot; // no tick starts before it
static double last_tick_seconds;

static void on_store_news(evutil_socket_t descriptor, short what, void *context) {
  (void)descriptor, (void)what, (void)context;
  store_woken();
  clients_ask_for_tick();
}

static void on_alarm(evutil_socket_t descriptor, short what, void *context) {
  (void)descriptor, (void)what, (void)context;
}

// Returns whether much input had come since the tick before.
static bool tick(double now) {
  static uint64_t inputs_before;
  uint64_t inputs = metrics.inputs - inputs_before;
  inputs_before = metrics.inputs;
  next_slot = host_next_slot(next_slot, now);
  host_tick(now);
  clients_flush();
  last_tick_seconds = clock_now() - now;
  metrics.ticks++;
  metrics.tick_seconds += last_tick_seconds;
  return inputs >= BUSY_INPUTS;
}

static double next_tick(void) { return clients_need_tick() ? next_slot : fmax(next_slot, host_next_work()); }

// Waking costs more than a message does. So the host may rest while input gathers: briefly while a snapshot is being
// sent, and otherwise until that input could next be shown to everyone. Returns whether it rested.
static bool let_input_gather(double since) {
  double rest = fmin(clients_are_loading() ? since + GATHERING_SECONDS : INFINITY, next_slot) - clock_now();
  if (rest <= 0) return false;
  nanosleep(&(struct timespec){.tv_nsec = (long)(rest * 1e9)}, NULL);
  metrics.rests++;
  return true;
}

// Input may put off a due tick for as long as the last tick took, so that neither can starve the other.
static bool run_pass(bool may_wait) {
  return clients_run_pass(fmax(next_slot, clock_now()) + fmax(READING_SECONDS, last_tick_seconds), may_wait);
}

static void set_alarm(struct event *alarm, double due) {
  static double set_for;
  if (due == set_for && evtimer_pending(alarm, NULL)) return;
  set_for = due;
  struct timeval delay = clock_interval(due - clock_now());
  event_base_update_cache_time(event_get_base(alarm));
  evtimer_add(alarm, &delay);
}

void serve_until(struct event_base *base, const bool *stopping) {
  struct event *alarm = evtimer_new(base, on_alarm, NULL);
  struct event *store_news = event_new(base, store_wake_fd(), EV_READ | EV_PERSIST, on_store_news, NULL);
  event_add(store_news, NULL);
  store_before_flush = streams_save;
  bool has_rested = false, is_done = true;
  double last_heard = -INFINITY;
  while (!*stopping) {
    bool has_console_work = console_work();
    // Input that gathered during a rest is read first. Otherwise its changes would wait for the tick after this one.
    double now = clock_now();
    if (!has_rested && now >= next_tick())
      has_rested = tick(now) && is_done && !has_console_work && let_input_gather(now);
    double due = has_rested ? now : next_tick(); // After a rest the host does not wait, and so needs no alarm.
    if (!has_rested) set_alarm(alarm, due);
    double began = clock_now();
    uint64_t inputs = metrics.inputs;
    is_done = run_pass(!has_console_work && began < due) && !has_console_work;
    // Reading all that has gathered takes a while, and what comes meanwhile should not miss the tick either.
    if (has_rested && is_done && metrics.inputs != inputs) is_done = run_pass(false);
    bool has_heard = is_done && metrics.inputs != inputs;
    has_rested = has_heard && clock_now() - last_heard < GATHERING_SECONDS && let_input_gather(began);
    if (has_heard) last_heard = clock_now();
  }
  event_free(store_news);
  event_free(alarm);
}
