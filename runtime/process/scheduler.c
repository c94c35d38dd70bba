#include "process/scheduler.h"
#include "lua/thread.h"
#include "process/inside.h"
#include <lauxlib.h>

// A pack may run this far ahead of its share of the CPU before it is slowed.
enum { DEBT_ALLOWANCE = 100000, INDEX_BACKLOG_LIMIT = 2048 };
#define LONGEST_WAIT 1e10 // seconds; a longer one never ends
#define CLOCK_ROUNDING 1e-6

int job_depth;

static double now, last_tick;
static bool was_beating;
static uint64_t job_count;
static Map parked; // by ticket
static Link ready = EMPTY_LIST(ready);
static Link after_settling = EMPTY_LIST(after_settling), after_next_tick = EMPTY_LIST(after_next_tick);

double scheduler_now(void) { return now; }

Job *job_new(Process *process, void (*run)(Job *job)) {
  Job *job = metered_alloc(sizeof *job);
  job->process = process;
  job->run = run;
  job->reference = LUA_NOREF;
  job->depth = job_depth + 1;
  job->order = ++job_count;
  list_init(&job->queue);
  list_init(&job->of_process);
  if (process) list_append(&process->inside->jobs, &job->of_process);
  return job;
}

void job_free(Job *job) {
  list_remove(&job->queue);
  list_remove(&job->of_process);
  alarms_remove(job);
  if (job->thread) {
    if (job->ticket) map_remove(&parked, job->ticket);
    if (job->awaited) signal_disconnect(job->awaited);
    *thread_job(job->thread) = NULL;
    luaL_unref(job->process->inside->vm->L, LUA_REGISTRYINDEX, job->reference);
  }
  if (job->firing) firing_release(job->firing);
  metered_free(job, sizeof *job);
}

void job_make_ready(Job *job) {
  alarms_remove(job);
  list_remove(&job->queue);
  list_append(&ready, &job->queue);
}

bool vm_is_slowed(const Vm *vm) {
  return script_options.serving && (vm->debt > DEBT_ALLOWANCE || !list_is_empty(&vm->held));
}

void job_begin(Process *process, uint64_t trigger) {
  // Or its first raycast would pay for indexing all that another process has built.
  static uint64_t last_process;
  if (process->serial != last_process && index_backlog() > INDEX_BACKLOG_LIMIT) index_settle();
  last_process = process->serial;
  actor_switch(&process->actor);
  budget_begin(process, trigger);
}

static bool is_finished_console_line(const Process *process) {
  return script_options.serving && process->program->kind == PROGRAM_MAIN && list_is_empty(&process->inside->jobs) &&
         list_is_empty(&process->inside->connections);
}

void job_end(void) {
  if (is_finished_console_line(process_current())) budget_condemn(process_current(), RUNG_PASSED);
  budget_end();
  actor_switch(NULL);
  value_drop_temporaries();
  budget_judge_memory();
  for (Process *process; (process = budget_next_condemned());) process_execute_verdict(process);
}

static void resume(Job *job, const Firing *firing) {
  lua_State *main = job->process->inside->vm->L, *thread = job->thread;
  lua_rawgeti(main, LUA_REGISTRYINDEX, job->reference); // keeps it alive while it runs
  if (thread_obstacle(main, thread)) {                  // it scheduled itself, and then ended
    job_free(job);
    lua_pop(main, 1);
    return;
  }
  int arguments = firing ? firing_push(firing, thread) : 0;
  if (job->gets_elapsed && lua_checkstack(thread, ++arguments)) lua_pushnumber(thread, now - job->since);
  thread_run(thread, NULL, arguments); // frees the job
  lua_pop(main, 1);
}

static void run_resume(Job *job) {
  job_begin(job->process, 0);
  resume(job, job->firing);
  job_end();
}

Job *job_parked(uint64_t ticket) { return map_get(&parked, ticket); }

void job_resume_parked(uint64_t ticket, const Firing *firing) {
  Job *job = job_parked(ticket);
  if (job) resume(job, firing);
}

static Job *suspend(lua_State *L, int index) {
  lua_State *thread = lua_tothread(L, index);
  lua_pushvalue(L, index);
  int reference = luaL_ref(L, LUA_REGISTRYINDEX), earlier_arguments = 0;
  if (*thread_job(thread)) {
    earlier_arguments = (*thread_job(thread))->arguments;
    job_free(*thread_job(thread));
  }
  Job *job = job_new(process_current(), run_resume);
  job->thread = thread;
  job->reference = reference;
  job->arguments = earlier_arguments;
  job->since = now;
  return *thread_job(thread) = job;
}

static Job *suspend_running(lua_State *L) {
  if (!lua_isyieldable(L)) luaL_error(L, "cannot wait here, inside a callback from C such as a comparator");
  lua_pushthread(L);
  Job *job = suspend(L, lua_gettop(L));
  lua_pop(L, 1);
  return job;
}

static void set_alarm(Job *job, double seconds) {
  job->due = now + (seconds > 0 ? seconds : 0);
  if (job->due - now < seconds) job->due = nextafter(job->due, INFINITY);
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

int scheduler_wait_settled(lua_State *L, bool next_tick, lua_KContext context, lua_KFunction continuation) {
  Job *job = suspend_running(L);
  job->depth = 0;
  list_append(next_tick ? &after_next_tick : &after_settling, &job->queue);
  return yield(L, job, context, continuation);
}

int scheduler_wait_units(lua_State *L, int64_t units, lua_KContext context, lua_KFunction continuation) {
  Job *job = suspend_running(L);
  job->depth = 0;
  job->due_unit = units;
  clock_await(job);
  return yield(L, job, context, continuation);
}

void scheduler_resume_later(lua_State *L, int index, double seconds, int count) {
  Job *job = suspend(L, lua_absindex(L, index));
  job->arguments += count;
  if (seconds < 0)
    job_make_ready(job);
  else
    set_alarm(job, seconds);
}

void scheduler_pass_later(lua_State *L, const Value *values, int count) {
  (*thread_job(L))->firing = firing_new(values, count);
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
  job->depth = job_depth; // an answer goes on with the asker's chain, rather than lengthen it
  job->ticket = job->order;
  map_put(&parked, job->ticket, job);
  set_alarm(job, timeout);
  return job->ticket;
}

void scheduler_wake(uint64_t ticket, const Value *values, int count) {
  Job *job = map_remove(&parked, ticket);
  if (!job) return;
  job->firing = firing_new(values, count);
  job_make_ready(job);
}

static Job *first_of(Link *queue) { return list_is_empty(queue) ? NULL : CONTAINER_OF(queue->next, Job, queue); }

static void run(Job *job) {
  list_remove(&job->queue);
  if (job->process && vm_is_slowed(job->process->inside->vm)) {
    list_append(&job->process->inside->vm->held, &job->queue);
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
    Job *job = first_of(&ready);
    if (!job) signal_disconnect_destroyed();
    if (!job) job = first_of(&after_settling);
    if (!job) break;
    run(job);
  }
  hidden_update_notes();
}

static void pay_debts(double seconds) {
  for (Link *link = vms.next; link != &vms; link = link->next) {
    Vm *vm = CONTAINER_OF(link, Vm, link);
    if (vm->debt) vm->debt = (int64_t)fmax(0, (double)vm->debt - seconds * 1e6 * script_limits.tick_share);
  }
}

void scheduler_set_now(double time) {
  if (!(time > now)) return;
  if (floor(time / TICK_SECONDS + 0.5) > floor(now / TICK_SECONDS + 0.5)) budget_new_period();
  pay_debts(time - now);
  now = time;
  clock_follow(now);
}

static void wake_due_jobs(void) {
  for (Link *link = vms.next; link != &vms; link = link->next) {
    Vm *vm = CONTAINER_OF(link, Vm, link);
    if (vm->debt <= DEBT_ALLOWANCE) list_splice(&ready, &vm->held);
  }
  double latest = now + CLOCK_ROUNDING;
  for (Job *job; (job = alarms_first()) && job->due <= latest;) {
    now = fmax(now, job->due); // rounding must not make a wait look shorter than was asked
    job->depth = 0;
    job_make_ready(job);
  }
}

static Signal tick_signal(EventId event) { return (Signal){CLASS_RUN_SERVICE, event, NULL}; }

static bool is_beating(void) {
  return signal_is_heard(tick_signal(EVENT_HEARTBEAT)) || signal_is_heard(tick_signal(EVENT_STEPPED));
}

void scheduler_tick(double time) {
  scheduler_set_now(time);
  budget_new_period();
  scripts_new_tick();
  Value times[] = {value_number(now), value_number(was_beating ? now - last_tick : TICK_SECONDS)};
  Link finishing;
  list_init(&finishing);
  list_splice(&finishing, &after_next_tick);
  signal_fire(tick_signal(EVENT_STEPPED), times, 2);
  wake_due_jobs();
  signal_fire(tick_signal(EVENT_HEARTBEAT), times + 1, 1);
  scheduler_settle();
  clock_tick();
  list_splice(&after_settling, &finishing);
  scheduler_settle();
  last_tick = now;
  was_beating = is_beating();
  value_drop_temporaries();
  world_collect();
}

static bool has_waiting_job(void) {
  bool waiting = !list_is_empty(&ready) || !list_is_empty(&after_settling) || !list_is_empty(&after_next_tick);
  for (Link *link = vms.next; link != &vms; link = link->next)
    waiting |= !list_is_empty(&CONTAINER_OF(link, Vm, link)->held);
  return waiting || clock_is_awaited();
}

double scheduler_next_work(void) {
  if (has_waiting_job() || is_beating()) return now;
  return fmin(alarms_first() ? alarms_first()->due : INFINITY, clock_next_work());
}

bool scheduler_has_due_thread(void) {
  if (has_waiting_job() || alarms_first()) return true;
  if (signal_waiting_threads(EVENT_HEARTBEAT) || signal_waiting_threads(EVENT_STEPPED)) return true;
  return signal_waiting_threads(EVENT_ONE_TIMER) && isfinite(clock_next_work());
}

static bool is_waiting(const Process *process) {
  const Link *jobs = &process->inside->jobs;
  for (const Link *link = jobs->next; link != jobs; link = link->next) {
    const Job *job = CONTAINER_OF(link, Job, of_process);
    if (job->place_in_heap || job->ticket || !list_is_empty(&job->queue)) return true;
  }
  return false;
}

bool scheduler_is_waiting(bool (*counts)(const Process *process)) {
  array_each (process, &processes)
    if (counts(*process) && is_waiting(*process)) return true;
  return false;
}

void scheduler_open(void) {
  now = last_tick = 0;
  was_beating = false;
  clock_open();
}

void scheduler_close(void) {
  for (Job *job; (job = first_of(&ready));) job_free(job);
  map_free(&parked);
}
