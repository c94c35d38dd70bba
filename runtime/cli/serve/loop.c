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

static void tick(double now) {
  next_slot = host_next_slot(next_slot, now);
  host_tick(now);
  clients_flush();
  last_tick_seconds = clock_now() - now;
  metrics.ticks++;
  metrics.tick_seconds += last_tick_seconds;
}

static double next_tick(void) { return clients_need_tick() ? next_slot : fmax(next_slot, host_next_work()); }

// Waking costs more than a message does. So when input comes soon after other input, the host rests while more of it
// gathers: briefly while a snapshot is being sent, and otherwise until that input could next be shown to everyone.
// `began` is when the wait for the last input began. Returns whether it rested.
static bool let_input_gather(double began) {
  static double last_heard = -INFINITY;
  double now = clock_now();
  double rest = fmin(began + (clients_are_loading() ? GATHERING_SECONDS : TICK_SECONDS), next_tick()) - now;
  bool rests = now - last_heard < GATHERING_SECONDS && rest > 0;
  if (rests) nanosleep(&(struct timespec){.tv_nsec = (long)(rest * 1e9)}, NULL);
  metrics.rests += rests;
  last_heard = clock_now();
  return rests;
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
  bool has_rested = false;
  while (!*stopping) {
    bool has_console_work = console_work();
    // Input that gathered during a rest is read first. Otherwise its changes would wait for the tick after this one.
    double now = clock_now();
    if (!has_rested && now >= next_tick()) tick(now);
    double due = next_tick();
    set_alarm(alarm, due);
    double began = clock_now();
    uint64_t inputs = metrics.inputs;
    bool is_done = run_pass(!has_console_work && began < due) && !has_console_work;
    // Reading all that has gathered takes a while, and what comes meanwhile should not miss the tick either.
    if (has_rested && is_done && metrics.inputs != inputs) is_done = run_pass(false);
    has_rested = is_done && metrics.inputs != inputs && let_input_gather(began);
  }
  event_free(store_news);
  event_free(alarm);
}
