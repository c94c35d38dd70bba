#include "lua/budget.h"
#include "base/memory.h"
#include "lua/traceback.h"
#include "world/world.h"
#include <string.h>
#include <unistd.h>

enum { FATAL_JAM_MICROSECONDS = 10000000, LONG_COLLECTION_MICROSECONDS = 250000 };
// One sample adds little to a jam, so that a pause of the whole process is not taken for one.
enum { GUARDED_JAM_MICROSECONDS = SAMPLER_IN_PAGE ? 30000 : 250000, JAM_PER_SAMPLE = 4000 };
enum { LINE_HOOK_SLOWDOWN = 20, LONG_BUDGET_MICROSECONDS = 1000000 };
enum { COLLECTION_MICROSECONDS_PER_MB = 20000 }; // far more than any honest heap takes

volatile sig_atomic_t budget_alarm;
lua_Hook budget_on_line;
void (*budget_on_jam)(const void *owner);
void (*budget_on_long_collection)(const Vm *vm, double seconds);

static Link budgets = EMPTY_LIST(budgets);   // oldest first
static Link over_cap = EMPTY_LIST(over_cap); // of states
static bool some_may_stop;                   // false only if no open budget is marked to stop

static Budget *current;          // the running budget
static Budget *volatile sampled; // the same, for the signal handler
static Meter *volatile meter;    // the one of its two meters that is running
static lua_State *volatile running;
static const Vm *volatile collected; // the state that the host is collecting, if any
static volatile int64_t collected_for;
static uint64_t period;

static volatile sig_atomic_t is_guarded, is_shielded;
static volatile int64_t stuck_for; // how long the code has been due to stop, or the host has been collecting

// A collection starts right after an allocation, and makes none. So when one ends, this is how long it took.
volatile sig_atomic_t budget_allocated;
static volatile int64_t since_allocation;

static bool is_over_time(const Budget *budget) {
  return meter->spent - meter->discounted > budget->microseconds + meter->granted;
}

static void hook(lua_State *L, lua_Debug *event);

static int line_mask(void) { return !SAMPLER_IN_PAGE && budget_on_line ? LUA_MASKLINE : 0; }

static void sound_alarm(void) {
  budget_alarm = 1;
  lua_State *thread = running;
  if (thread) lua_sethook(thread, hook, LUA_MASKCOUNT | line_mask(), 1);
}

// A signal handler cannot read a stack. So for a profile it only adds up the time, and asks for a hook at the thread's
// next instruction, call or return. The return is what gives a host function's time to the line that called it.
enum { SAMPLE_MASK = LUA_MASKCOUNT | LUA_MASKCALL | LUA_MASKRET };

// Only the handler writes the first member, and only other code writes the second.
typedef struct {
  volatile int64_t spent, reported;
} Unreported;

static volatile SampleHandler on_sample;
static Unreported in_thread, in_host;

static bool is_profiling(void) { return !SAMPLER_IN_PAGE && on_sample; }

// A guarded call may be cut off anywhere, so it must not enter the profiler.
static void ask_for_sample(int64_t elapsed) {
  lua_State *thread = is_guarded ? NULL : running;
  (thread ? &in_thread : &in_host)->spent += elapsed;
  if (thread && !budget_alarm) lua_sethook(thread, hook, SAMPLE_MASK | (lua_gethookmask(thread) & LUA_MASKLINE), 1);
}

static void report_time(Unreported *time, lua_State *thread, int level) {
  int64_t microseconds = time->spent - time->reported;
  time->reported += microseconds;
  if (microseconds > 0) on_sample(thread, level, microseconds);
}

static void take_sample(lua_State *thread, int level) {
  if (!is_profiling() || is_guarded) return;
  report_time(&in_thread, thread, level);
  report_time(&in_host, NULL, 0);
}

void budget_profile(SampleHandler handler) {
  take_sample(running, 0);
  on_sample = handler;
}

// The page leaves its jams long before this, so there it could only be a tab that slept.
static void exit_jammed(const Vm *vm) {
  if (SAMPLER_IN_PAGE) return;
  const char *words[] = {"blockyard: ", vm->name, " has jammed the Lua interpreter\n"};
  for (size_t i = 0; i < COUNT_OF(words); i++)
    if (write(STDERR_FILENO, words[i], strlen(words[i])) < 0) break;
  if (budget_on_jam) budget_on_jam(vm->owner);
  _exit(1);
}

void budget_charge(int64_t elapsed) {
  since_allocation = budget_allocated ? elapsed : since_allocation + elapsed;
  budget_allocated = 0;
  if (collected && (collected_for += elapsed) > FATAL_JAM_MICROSECONDS) exit_jammed(collected);
  Budget *budget = sampled;
  if (budget) {
    budget->cpu_seconds += (double)elapsed * SAMPLER_SLOWDOWN / 1e6;
    budget->vm->debt += elapsed;
    meter->spent +=
        line_mask() && budget->microseconds < LONG_BUDGET_MICROSECONDS ? elapsed / LINE_HOOK_SLOWDOWN : elapsed;
    if (is_over_time(budget)) sound_alarm();
    if (!collected && meter->spent > budget->microseconds + FATAL_JAM_MICROSECONDS) exit_jammed(budget->vm);
  }
  if (is_profiling()) ask_for_sample(elapsed);
  if (collected || (budget && is_over_time(budget))) stuck_for += elapsed < JAM_PER_SAMPLE ? elapsed : JAM_PER_SAMPLE;
}

void budget_shield(bool is_up) { is_shielded = is_up; }

void budget_leave_jam(void) {
  if (is_guarded && !is_shielded && stuck_for > GUARDED_JAM_MICROSECONDS) unwind_throw_jam();
}

// A trial is cut off at any instruction, so not even its stack can be read.
static void abandon(Vm *vm) {
  vm->is_abandoned = true;
  if (current) budget_stop(current, STOP_TIME);
  if (current && running && !vm->is_trial) budget_record_stop(running);
  running = NULL;
  collected = NULL;
  list_remove(&vm->over_cap);
  vm->pool.alarm = SIZE_MAX;
  list_each (Budget, budget, &budgets, link)
    if (budget->vm == vm) budget_stop(budget, STOP_JAM);
}

void budget_guard(Vm *vm, Attempt attempt, void *first, void *second) {
  if (vm->is_abandoned) return;
  if (is_guarded || !(SAMPLER_IN_PAGE || vm->is_trial)) {
    attempt(first, second);
    return;
  }
  stuck_for = 0;
  is_guarded = true;
  bool finished = unwind_try_jam(attempt, first, second);
  is_guarded = false;
  if (!finished) abandon(vm);
}

static void on_memory_alarm(Pool *pool) {
  Vm *vm = CONTAINER_OF(pool, Vm, pool);
  if (list_is_empty(&vm->over_cap)) list_append(&over_cap, &vm->over_cap);
  pool->alarm = SIZE_MAX;
  if (current) sound_alarm();
}

static void rest_hook(lua_State *L) {
  lua_sethook(L, hook, SAMPLER_INSTRUCTIONS ? LUA_MASKCOUNT : line_mask(), SAMPLER_INSTRUCTIONS);
}

void budget_watch(const Vm *vm) {
  rest_hook(vm->L); // new threads copy it
}

void budget_start_sampling(void) {
  if (account_on_alarm) return;
  account_on_alarm = on_memory_alarm;
  sampler_start();
}

void budget_grant(int64_t microseconds) {
  enum { MOST_GRANTED = 2000000 };
  if (current)
    meter->granted = meter->granted + microseconds < MOST_GRANTED ? meter->granted + microseconds : MOST_GRANTED;
}

void budget_discount(int64_t microseconds) {
  if (current && microseconds > meter->discounted) meter->discounted = microseconds;
}

// The page allows so much more time that an honest collection needs no discount.
void budget_end_collection(const Vm *vm) {
  if (budget_allocated || SAMPLER_IN_PAGE) return;
  int64_t took = since_allocation, fair = (int64_t)(vm->pool.bytes >> 20) * COLLECTION_MICROSECONDS_PER_MB;
  budget_discount(took < fair ? took : fair);
  if (took > LONG_COLLECTION_MICROSECONDS && budget_on_long_collection && !vm->is_trial)
    budget_on_long_collection(vm, (double)took / 1e6);
}

void budget_new_period(void) { period++; }

void budget_open(Budget *budget) {
  list_append(&budgets, &budget->link);
  if (budget->vm->is_abandoned) budget_stop(budget, STOP_JAM);
}

void budget_close(Budget *budget) { list_remove(&budget->link); }

void budget_begin(Budget *budget, uint64_t trigger) {
  if (budget->period != period) budget->own = (Meter){0};
  if (trigger && budget->last_trigger != trigger) budget->for_others = (Meter){0};
  budget->period = period;
  budget->last_trigger = trigger;
  meter = trigger ? &budget->for_others : &budget->own;
  budget_alarm = is_over_time(budget) || budget->stop;
  sampler_restart();
  sampled = current = budget;
}

void budget_end(void) {
  if (current) sampler_read();
  sampled = current = NULL;
  budget_alarm = 0;
}

bool budget_is_running(const Budget *budget) { return budget == current; }

lua_State *budget_enter(lua_State *thread) {
  lua_State *before = running;
  if (is_profiling()) take_sample(before, 0);
  running = thread;
  sampler_poll(); // a thread may end before its first hook
  if (budget_alarm) sound_alarm();
  return before;
}

bool budget_is_stopping(void) { return current && current->stop; }

void budget_stop(Budget *budget, StopReason reason) {
  if (budget->stop) return;
  budget->stop = reason;
  some_may_stop = true;
  if (budget == current) sound_alarm();
}

Budget *budget_next_to_stop(void) {
  if (some_may_stop)
    list_each (Budget, budget, &budgets, link)
      if (budget->stop) return budget;
  some_may_stop = false;
  return NULL;
}

void budget_describe_stop(const Budget *budget, const char *name, Problem *problem) {
  const char *traceback = budget->traceback ? budget->traceback : "";
  if (budget->stop == STOP_TIME)
    problem_set(problem, "it ran for more than %g ms without yielding", (double)budget->microseconds / 1000);
  else if (budget->stop == STOP_JAM)
    problem_set(problem, "a script of its pack jammed the Lua interpreter");
  else
    problem_set(problem, "it held the most memory when the limit of %zu MB was reached", budget->vm->cap >> 20);
  problem_set(problem, "%.*s%s was stopped: %s", traceback_place_length(traceback), traceback, name, problem->message);
}

static size_t bytes_held(const Budget *budget) { return budget->lua_memory->bytes + budget->host_memory->bytes; }

// Of the state's budgets that are not marked to stop, returns the one that holds most. Adds up what the others hold.
static Budget *holder_of_most(const Vm *vm, size_t *stopping_bytes) {
  Budget *most = current && current->vm == vm && !current->stop ? current : NULL;
  *stopping_bytes = 0;
  list_each (Budget, budget, &budgets, link) {
    if (budget->vm != vm) continue;
    if (budget->stop)
      *stopping_bytes += bytes_held(budget);
    else if (!most || bytes_held(budget) > bytes_held(most))
      most = budget;
  }
  return most;
}

bool budget_refuse_allocation(void) {
  if (running) budget_stop(current, STOP_MEMORY);
  return running != NULL;
}

// The slack keeps a state that lives near its cap from being collected in full again and again.
void budget_set_cap(Vm *vm, size_t cap) {
  vm->cap = cap;
  vm->pool.alarm = cap + cap / 8;
}

static void collect(void *L, void *unused) {
  (void)unused;
  lua_gc(L, LUA_GCCOLLECT);
}

void budget_collect(Vm *vm) {
  since_allocation = collected_for = 0;
  collected = vm;
  budget_guard(vm, collect, running && current->vm == vm ? running : vm->L, NULL);
  collected = NULL;
  stuck_for = 0;
}

// It is kept out of line, so that the common call to budget_enforce_caps, which finds nothing, stays cheap.
__attribute__((noinline)) static void enforce_cap(Vm *vm) {
  budget_collect(vm);
  if (vm->is_abandoned) return;
  world_collect(); // frees the instances that only the garbage was holding
  size_t stopping_bytes = 0;
  for (Budget *most; (most = holder_of_most(vm, &stopping_bytes)) && vm->pool.bytes - stopping_bytes > vm->cap;)
    budget_stop(most, STOP_MEMORY);
  list_remove(&vm->over_cap);
  budget_set_cap(vm, vm->cap);
  if (vm->pool.bytes > vm->cap) vm->pool.alarm = vm->pool.bytes + vm->cap / 8;
}

void budget_enforce_caps(void) {
  while (!list_is_empty(&over_cap)) enforce_cap(CONTAINER_OF(over_cap.next, Vm, over_cap));
}

bool budget_is_broken(void) {
  if (!current) return false;
  if (current->vm->pool.bytes > 2 * current->vm->cap) budget_stop(current, STOP_MEMORY);
  if (is_over_time(current)) budget_stop(current, STOP_TIME);
  return budget_is_stopping();
}

void budget_record_stop(lua_State *thread) {
  if (!current->traceback) current->traceback = traceback_of(thread);
}

static bool must_stop(lua_State *L) {
  stuck_for = 0;
  if (!budget_is_broken()) return false;
  take_sample(L, 0); // No hook asks for one once the alarm is on, and the stack is about to go.
  budget_record_stop(L);
  return true;
}

static void raise_stop(lua_State *L) {
  lua_pushboolean(L, false); // no script gets to see it
  lua_error(L);
}

// Only a count hook may yield, so a stop is left to the next instruction. A function that is only now being called has
// taken none of the time.
static void answer_sample(lua_State *L, const lua_Debug *event) {
  take_sample(L, event->event == LUA_HOOKCALL);
  rest_hook(L);
  if (budget_alarm) sound_alarm();
}

// A yield cannot be caught. Where the thread cannot yield, every instruction raises until the stack has unwound that
// far.
static void hook(lua_State *L, lua_Debug *event) {
  if (!SAMPLER_IN_PAGE && event->event == LUA_HOOKLINE) {
    budget_on_line(L, event);
    return;
  }
  if (!SAMPLER_IN_PAGE && (event->event != LUA_HOOKCOUNT || lua_gethookmask(L) & LUA_MASKRET)) {
    answer_sample(L, event);
    return;
  }
  sampler_read();
  if (!budget_alarm && lua_gethookcount(L) == SAMPLER_INSTRUCTIONS) return;
  if (!budget_is_stopping()) {
    rest_hook(L);
    budget_alarm = 0;
    budget_enforce_caps();
  }
  if (!must_stop(L)) return;
  sound_alarm();
  if (lua_isyieldable(L))
    lua_yield(L, 0);
  else
    raise_stop(L);
}

// Collecting garbage is left to the hook, as the caller may be using objects that nothing else refers to.
void budget_answer_alarm(lua_State *L) {
  if (must_stop(L)) raise_stop(L);
}
