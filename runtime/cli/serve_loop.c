#include "cli/serve_loop.h"
#include "cli/console.h"
#include "cli/host.h"
#include "net/metrics.h"
#include "net/net.h"
#include "script/scheduler.h"
#include "store/store.h"
#include <time.h>

#define GATHERING_SECONDS 0.004

static double next_slot; // no tick starts before it

static void on_store_news(evutil_socket_t descriptor, short what, void *context) {
  (void)descriptor, (void)what, (void)context;
  store_woken();
  net_want_tick();
}

static void on_alarm(evutil_socket_t descriptor, short what, void *context) {
  (void)descriptor, (void)what, (void)context;
}

// Ticks keep to a grid while there is work. After a rest, the first one starts at once.
static void tick(double now) {
  next_slot = (now - next_slot < TICK_SECONDS ? next_slot : now) + TICK_SECONDS;
  host_tick(now);
  net_flush();
  metrics.ticks++;
  metrics.tick_seconds += net_now() - now;
}

static double next_tick(void) { return net_wants_tick() ? next_slot : fmax(next_slot, host_next_work()); }

// Waking costs more than a message does. So when input comes hard on the heels of other input, the next is left to
// gather for a moment. `began` is when the wait for this pass's input began.
static void let_input_gather(double began) {
  static double last_heard = -INFINITY;
  double now = net_now(), rest = fmin(began + GATHERING_SECONDS, next_tick()) - now;
  bool is_busy = now - last_heard < GATHERING_SECONDS;
  if (is_busy && rest > 0) nanosleep(&(struct timespec){.tv_nsec = (long)(rest * 1e9)}, NULL);
  last_heard = is_busy ? net_now() : now;
}

void serve_until(struct event_base *base, const bool *stopping) {
  struct event *alarm = evtimer_new(base, on_alarm, NULL);
  struct event *store_news = event_new(base, store_wake_fd(), EV_READ | EV_PERSIST, on_store_news, NULL);
  event_add(store_news, NULL);
  double alarm_at = INFINITY;
  while (!*stopping) {
    bool has_chores = console_work();
    double now = net_now();
    if (now >= next_tick()) tick(now), now = net_now();
    double due = next_tick();
    if (due != alarm_at || !evtimer_pending(alarm, NULL)) {
      struct timeval delay = net_interval((alarm_at = due) - now);
      event_base_update_cache_time(base);
      evtimer_add(alarm, &delay);
    }
    uint64_t inputs = metrics.inputs;
    event_base_loop(base, has_chores ? EVLOOP_ONCE | EVLOOP_NONBLOCK : EVLOOP_ONCE);
    if (metrics.inputs != inputs) let_input_gather(now);
  }
  event_free(store_news);
  event_free(alarm);
}
