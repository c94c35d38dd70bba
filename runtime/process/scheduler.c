#include "process/scheduler.h"
#include "process/alarms.h"
#include "process/clock.h"
#include "process/firing.h"
#include "process/hidden.h"
#include "process/now.h"
#include "process/scripts.h"
#include "process/signal.h"
#include "process/state.h"
#include "process/stop.h"
#include "process/turn.h"
#include <lauxlib.h>

#define LONGEST_WAIT 1e10 // seconds; a longer one never ends
#define CLOCK_ROUNDING 1e-6

static double last_tick;
static bool ticks_were_heard; // by a connection to Stepped or Heartbeat, at the end of the last tick
static Link after_settling = EMPTY_LIST(after_settling), after_next_tick = EMPTY_LIST(after_next_tick);

double scheduler_now(void) { return seconds_now; }

static void resume(void *job, void *firing) { turn_resume_job(job, firing, NULL); }
static void run_resume(Job *job) { turn_take(job->process, 0, resume, job, job->firing); }

static Job *suspend(lua_State *L, int index) {
  lua_State *thread = lua_tothread(L, index);
  lua_pushvalue(L, index);
  int reference = luaL_ref(L, LUA_REGISTRYINDEX), earlier_arguments = 0;
  Job *earlier = job_of_thread(thread);
  if (earlier) {
    earlier_arguments = earlier->wait.arguments;
    job_free(earlier);
  }
  Job *job = job_new(process_current(), run_resume);
  job_attach_thread(job, thread, reference);
  job->wait.arguments = earlier_arguments;
  job->since = seconds_now;
  return job;
}

static Job *suspend_running(lua_State *L) {
  if (!lua_isyieldable(L)) luaL_error(L, "cannot wait here, inside a callback from C such as a comparator");
  lua_pushthread(L);
  Job *job = suspend(L, lua_gettop(L));
  lua_pop(L, 1);
  return job;
}

static void set_alarm(Job *job, double seconds) {
  job->due = seconds_now + (seconds > 0 ? seconds : 0);
  if (job->due - seconds_now < seconds) job->due = nextafter(job->due, INFINITY);
  if (job->due < LONGEST_WAIT) alarms_add(job);
}

static int yield(lua_State *L, Job *job, lua_KContext context, lua_KFunction continuation) {
  job->gets_elapsed = !continuation;
  return lua_yieldk(L, 0, context, continuation);
}

int scheduler_wait(lua_State *L, double seconds, lua_KContext context, lua_KFunction continuation) {
  Job *job = suspend_running(L);
  set_alarm(job, seconds);
  return yield(L, job, context, continuation);
}

int scheduler_wait_delaying_close(lua_State *L, lua_KFunction continuation) {
  Job *job = suspend_running(L);
  job->delays_closing = true;
  set_alarm(job, 0);
  return yield(L, job, 0, continuation);
}

int scheduler_wait_settled(lua_State *L, bool next_tick, lua_KContext context, lua_KFunction continuation) {
  Job *job = suspend_running(L);
  job->depth = 0;
  list_append(next_tick ? &after_next_tick : &after_settling, &job->queue);
  return yield(L, job, context, continuation);
}

int scheduler_wait_units(lua_State *L, int64_t units, lua_KContext context, lua_KFunction continuation) {
  Job *job = suspend_running(L);
  job->depth = 0;
  clock_await(job, units);
  return yield(L, job, context, continuation);
}

void scheduler_resume_later(lua_State *L, int index, double seconds, int count) {
  Job *job = suspend(L, lua_absindex(L, index));
  job->wait.arguments += count;
  if (seconds < 0)
    job_make_ready(job);
  else
    set_alarm(job, seconds);
}

void scheduler_pass_later(lua_State *L, const Value *values, int count) {
  job_of_thread(L)->firing = firing_new(values, count);
}

void scheduler_delay(lua_State *L, double seconds, int count) {
  lua_State *thread = lua_newthread(L);
  if (!lua_checkstack(thread, count + 1)) luaL_error(L, "too many arguments");
  lua_insert(L, -count - 2);
  lua_xmove(L, thread, count + 1);
  scheduler_resume_later(L, -1, seconds > 0 ? seconds : 0, count);
}

uint64_t scheduler_park(lua_State *L, double timeout) {
  Job *job = suspend_running(L);
  job->depth = job_depth; // waiting for an answer does not make the chain of jobs longer
  set_alarm(job, timeout);
  return job_park(job);
}

bool scheduler_wake(uint64_t ticket, const Value *values, int count) {
  Job *job = job_unpark(ticket);
  if (!job) return false;
  job->firing = firing_new(values, count);
  job_make_ready(job);
  return true;
}

static void run(Job *job) {
  list_remove(&job->queue);
  if (job->process && state_is_slowed(job->process->state)) {
    list_append(&job->process->state->held, &job->queue);
    return;
  }
  job_depth = job->depth;
  job->run(job);
  job_depth = 0;
}

void scheduler_settle(void) {
  process_free_stopped();
  for (;;) {
    scripts_update();
    Job *job = job_first(&jobs_ready);
    if (!job) signal_disconnect_destroyed();
    if (!job) job = job_first(&after_settling);
    if (!job) break;
    run(job);
  }
  hidden_update_notes();
}

void scheduler_set_now(double time) {
  if (!(time > seconds_now)) return;
  if (floor(time / TICK_SECONDS + 0.5) > floor(seconds_now / TICK_SECONDS + 0.5)) budget_new_period();
  states_pay_debts(time - seconds_now);
  seconds_now = time;
  clock_follow(seconds_now);
}

static void wake_due_jobs(void) {
  states_release_jobs(&jobs_ready);
  double latest = seconds_now + CLOCK_ROUNDING;
  for (Job *job; (job = alarms_first()) && job->due <= latest;) {
    seconds_now = fmax(seconds_now, job->due); // rounding must not make a wait look shorter than was asked
    job->depth = 0;
    job_make_ready(job);
  }
}

static Signal tick_signal(EventId event) { return (Signal){CLASS_RUN_SERVICE, event, NULL}; }

static bool ticks_are_heard(void) {
  return signal_is_heard(tick_signal(EVENT_HEARTBEAT)) || signal_is_heard(tick_signal(EVENT_STEPPED));
}

void scheduler_tick(double time) {
  scheduler_set_now(time);
  budget_new_period();
  scripts_new_tick();
  Value times[] = {value_number(clock_seconds()),
                   value_number(ticks_were_heard ? seconds_now - last_tick : TICK_SECONDS)};
  Link finishing;
  list_init(&finishing);
  list_splice(&finishing, &after_next_tick);
  signal_fire(tick_signal(EVENT_STEPPED), times, 2);
  wake_due_jobs();
  signal_fire(tick_signal(EVENT_HEARTBEAT), times + 1, 1);
  scheduler_settle();
  clock_tick(scheduler_settle);
  list_splice(&after_settling, &finishing);
  scheduler_settle();
  last_tick = seconds_now;
  ticks_were_heard = ticks_are_heard();
  value_drop_temporaries();
  world_collect();
}

static bool has_waiting_job(void) {
  bool waiting = !list_is_empty(&jobs_ready) || !list_is_empty(&after_settling) || !list_is_empty(&after_next_tick);
  return waiting || states_hold_jobs() || clock_is_awaited();
}

double scheduler_next_work(void) {
  if (has_waiting_job() || ticks_are_heard()) return seconds_now;
  return fmin(alarms_first() ? alarms_first()->due : INFINITY, clock_next_work());
}

bool scheduler_has_due_thread(void) {
  if (has_waiting_job() || alarms_first()) return true;
  if (connections_waiting_threads(EVENT_HEARTBEAT) || connections_waiting_threads(EVENT_STEPPED)) return true;
  return connections_waiting_threads(EVENT_ONE_TIMER) && isfinite(clock_next_work());
}

static bool is_waiting(const Process *process) {
  list_each (Job, job, &process->jobs, of_process)
    if (job->place_in_heap || job->ticket || !list_is_empty(&job->queue)) return true;
  return false;
}

bool scheduler_is_waiting(bool (*counts)(const Process *process)) {
  array_each (process, &processes)
    if (counts(*process) && is_waiting(*process)) return true;
  return false;
}

void scheduler_open(void) {
  seconds_now = last_tick = 0;
  ticks_were_heard = false;
  clock_open();
}

void scheduler_close(void) { jobs_close(); }
