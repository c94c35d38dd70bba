#include "process/clock.h"
#include "base/system.h"
#include "lua/library.h"
#include "process/holds.h"
#include "process/now.h"
#include "process/options.h"
#include "process/prefetch.h"
#include "process/signal.h"
#include "world/timers.h"

// Timers that are due but do not fit in a tick wait for the next; world time stays at their unit until then.
enum { TIMERS_PER_PERIOD = 256, TIMERS_PER_VIRTUAL_TICK = 100000, SYNCHRONOUS = 1 };
#define SECONDS_PER_REAL_TICK 0.008
// A reading may be this late, in seconds, without a page's time going back.
#define LATE_READING_SECONDS 1.0
// Every case of a spec begins at the first moment of 2030, in UTC.
#define SPEC_UNIX_SECONDS 1893456000.0

Id (*clock_serial_of)(Id id);

static Link awaiting = EMPTY_LIST(awaiting); // jobs, by `due_unit`
static double followed;                      // the host's time at the last clock_follow
static int64_t real_time_goal;
static double unit_fraction;
static double seconds_offset, unix_offset; // from the host's time
static ClockReading adopted;
static double adopted_at;
static bool has_date;

static bool is_page(void) { return script_side() == SIDE_PAGE; }
static Value clock_property(PropertyId property) { return instance_property(world_service(CLASS_CLOCK), property); }
static bool is_synchronous(void) { return clock_property(PROP_CLOCK_MODE).item.value == SYNCHRONOUS; }

void clock_open(void) {
  followed = unit_fraction = 0;
  real_time_goal = 0;
  library_calendar = script_options.serving ? NULL : clock_unix_seconds;
  if (script_options.frozen_time) clock_set_unix_seconds(SPEC_UNIX_SECONDS);
}

bool clock_is_awaited(void) { return !list_is_empty(&awaiting); }

void clock_await(Job *job, int64_t units) {
  job->due_unit = units < TIME_LIMIT - timers_now() ? timers_now() + units : TIME_LIMIT;
  Link *next = awaiting.next;
  while (next != &awaiting && CONTAINER_OF(next, Job, queue)->due_unit <= job->due_unit) next = next->next;
  list_append(next, &job->queue);
}

// How far world time may run just now. The answer lies in the past while it must stand still.
static int64_t goal(void) {
  if (clock_is_awaited()) return job_first(&awaiting)->due_unit;
  if (script_options.frozen_time) return -1;
  if (!is_synchronous()) return real_time_goal;
  return holds_exist() || timers_next_due() > TIME_LIMIT ? -1 : timers_next_due();
}

void clock_follow(double now) {
  if (is_page()) {
    timers_move_to(clock_project(&adopted, now - adopted_at));
    return;
  }
  if (real_time_goal < timers_now() || is_synchronous()) real_time_goal = timers_now();
  if (!is_synchronous() && !script_options.frozen_time) {
    unit_fraction += (now - followed) / clock_property(PROP_UNIT_SECONDS).number;
    double whole = floor(unit_fraction + 1e-6);
    real_time_goal += (int64_t)whole;
    unit_fraction -= whole;
    int64_t limit = goal(), next = timers_next_due();
    timers_move_to(limit < next ? limit : next - 1);
  }
  followed = now;
}

double clock_next_work(void) {
  if (is_page()) return INFINITY;
  int64_t next = timers_next_due();
  if (next <= goal()) return followed;
  if (next == TIME_NEVER || script_options.frozen_time || is_synchronous()) return INFINITY;
  int64_t reached = real_time_goal > timers_now() ? real_time_goal : timers_now();
  return followed + ((double)(next - reached) - unit_fraction) * clock_property(PROP_UNIT_SECONDS).number;
}

static bool fire_next_timer(void) {
  Instance *instance;
  Text *name;
  int64_t next = timers_next_due(), limit = goal();
  if (next > timers_now() && next <= limit) prefetch_due_timers();
  if (!timers_take(limit, &instance, &name)) return false;
  Value arguments[] = {value_instance(instance->id), value_text(name)};
  signal_fire((Signal){instance->id, EVENT_ONE_TIMER, name}, arguments, 2);
  value_drop_temporaries();
  return true;
}

void clock_tick(void (*settle)(void)) {
  if (is_page()) return;
  double deadline = script_options.serving ? system_seconds() + SECONDS_PER_REAL_TICK : 0;
  for (int fired = 1; fire_next_timer(); fired++) {
    settle();
    if (script_options.serving ? system_seconds() > deadline : fired >= TIMERS_PER_VIRTUAL_TICK) return;
    if (!script_options.serving && fired % TIMERS_PER_PERIOD == 0) budget_new_period();
  }
  timers_move_to(goal());
  for (Job *job; (job = job_first(&awaiting)) && job->due_unit <= timers_now();) job_make_ready(job);
}

double clock_seconds(void) { return seconds_offset + seconds_now; }

// It moves with the host's clock, so that it agrees with task.wait when that clock is virtual.
double clock_unix_seconds(void) {
  if (!has_date) clock_set_unix_seconds(system_clock_seconds(CLOCK_REALTIME));
  return unix_offset + seconds_now;
}

void clock_set_unix_seconds(double seconds) {
  unix_offset = seconds - seconds_now;
  has_date = true;
}

ClockReading clock_read(void) {
  ClockReading reading = {timers_now(), .seconds = clock_seconds(), .unix_seconds = clock_unix_seconds()};
  if (is_synchronous() || script_options.frozen_time) return reading;
  if (real_time_goal > reading.units) reading.units = real_time_goal;
  reading.fraction = unit_fraction;
  reading.unit_seconds = clock_property(PROP_UNIT_SECONDS).number;
  return reading;
}

int64_t clock_project(const ClockReading *reading, double seconds) {
  if (reading->unit_seconds == 0) return reading->units;
  return reading->units + (int64_t)floor(reading->fraction + seconds / reading->unit_seconds + 1e-6);
}

static void adopt_offset(double *offset, double wanted) {
  if (wanted > *offset || wanted < *offset - LATE_READING_SECONDS) *offset = wanted;
}

void clock_adopt(const ClockReading *reading) {
  if (adopted.unix_seconds == 0) seconds_offset = unix_offset = -INFINITY;
  adopted = *reading;
  has_date = true;
  adopted_at = seconds_now;
  if (timers_now() > clock_project(reading, LATE_READING_SECONDS)) timers_set_now(reading->units);
  timers_move_to(reading->units);
  adopt_offset(&seconds_offset, reading->seconds - seconds_now);
  adopt_offset(&unix_offset, reading->unix_seconds - seconds_now);
}

static Id turn_of(Id id) { return clock_serial_of && clock_serial_of(id) ? clock_serial_of(id) : id; }
bool clock_fires_before(Id first, Id second) { return turn_of(first) < turn_of(second); }
