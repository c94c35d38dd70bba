#include "lua/budget.h"
#include "process/inside.h"
#include <errno.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

// CPU time, not the wall clock's, so that a busy machine gets nobody stopped and an idle host gets no signals.
// A sample that took much longer than it should was spent in the kernel, and is not held against the script in full.
enum { SAMPLE_MICROSECONDS = 2000, LONGEST_SAMPLE = 12000, JAMMED_MICROSECONDS = 10000000 };
enum { COLLECTION_MICROSECONDS_PER_MB = 20000 }; // far more than any honest heap takes

volatile sig_atomic_t budget_alarm;
Process *budget_process;
void (*budget_on_jam)(const struct Pack *pack);

static Process *volatile sampled;
static Meter *volatile meter; // which of its two is running
static lua_State *volatile running;
static const Vm *volatile collected; // the state that the host is collecting, if any
static volatile int64_t collected_for;
static uint64_t period;
static bool some_state_is_over_cap;

// A collection starts right after an allocation, and makes none. So when one ends, this is how long it took.
volatile sig_atomic_t budget_allocated;
static volatile int64_t since_allocation;

static bool is_over_time(const Process *process) { return meter->spent - meter->forgiven > process->inside->budget; }
static size_t unreaped; // at least as many as are condemned and not stopped

static void hook(lua_State *L, lua_Debug *event);

static void sound_alarm(void) {
  budget_alarm = 1;
  lua_State *thread = running;
  if (thread) lua_sethook(thread, hook, LUA_MASKCOUNT, 1);
}

static int64_t cpu_microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

// One shot, armed again only when the handler is done: lua_sethook can take longer than a sample on a deep stack.
static void arm_timer(void) {
  setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_usec = SAMPLE_MICROSECONDS}, NULL);
}

static void give_up(const Pack *pack) {
  const char *words[] = {"blockyard: the pack ", pack ? pack->name->bytes : "being read",
                         " has jammed the Lua interpreter\n"};
  for (size_t i = 0; i < COUNT_OF(words); i++)
    if (write(STDERR_FILENO, words[i], strlen(words[i])) < 0) break;
  if (budget_on_jam) budget_on_jam(pack);
  _exit(1);
}

static void on_sample(int signal_number) {
  (void)signal_number;
  static int64_t last;
  int saved_errno = errno;
  int64_t now = cpu_microseconds(), elapsed = now - last < LONGEST_SAMPLE ? now - last : LONGEST_SAMPLE;
  last = now;
  since_allocation = budget_allocated ? elapsed : since_allocation + elapsed;
  budget_allocated = 0;
  if (collected && (collected_for += elapsed) > JAMMED_MICROSECONDS) give_up(collected->pack);
  Process *process = sampled;
  if (process) {
    process->cpu_seconds += (double)elapsed / 1e6;
    process->inside->vm->debt += elapsed;
    meter->spent += elapsed;
    if (is_over_time(process)) sound_alarm();
    if (!collected && meter->spent > process->inside->budget + JAMMED_MICROSECONDS) give_up(process->program->pack);
  }
  arm_timer();
  errno = saved_errno;
}

static void on_memory_alarm(Pool *pool) {
  Vm *vm = CONTAINER_OF(pool, Vm, pool);
  vm->over_cap = some_state_is_over_cap = true;
  pool->alarm = SIZE_MAX;
  if (budget_process) sound_alarm();
}

void budget_start_sampling(void) {
  if (account_on_alarm) return;
  account_on_alarm = on_memory_alarm;
  sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_sample, .sa_flags = SA_RESTART}, NULL);
  arm_timer();
}

void budget_forgive_collection(const Vm *vm) {
  int64_t fair = (int64_t)(vm->pool.bytes >> 20) * COLLECTION_MICROSECONDS_PER_MB;
  int64_t took = budget_allocated ? 0 : since_allocation < fair ? since_allocation : fair;
  if (budget_process && took > meter->forgiven) meter->forgiven = took;
}

void budget_new_period(void) { period++; }

void budget_begin(Process *process, uint64_t trigger) {
  ProcessInside *inside = process->inside;
  if (inside->period != period) inside->own = (Meter){0};
  if (trigger && inside->last_trigger != trigger) inside->for_others = (Meter){0};
  inside->period = period;
  inside->last_trigger = trigger;
  meter = trigger ? &inside->for_others : &inside->own;
  budget_alarm = is_over_time(process) || inside->condemned;
  sampled = budget_process = process;
}

void budget_end(void) {
  sampled = budget_process = NULL;
  budget_alarm = 0;
}

lua_State *budget_enter(lua_State *thread) {
  lua_State *before = running;
  running = thread;
  if (budget_alarm) sound_alarm();
  return before;
}

bool budget_is_stopping(void) { return budget_process && budget_process->inside->condemned; }

void budget_condemn(Process *process, Rung verdict) {
  if (process->inside->condemned) return;
  process->inside->condemned = true;
  process->inside->verdict = verdict;
  unreaped++;
  if (process == budget_process) sound_alarm();
}

Process *budget_next_condemned(void) {
  if (unreaped)
    array_each (process, &processes)
      if ((*process)->inside->condemned) return *process;
  unreaped = 0;
  return NULL;
}

static Process *holder_of_most(const Vm *vm, size_t *condemned_bytes) {
  Process *most = budget_process && budget_process->inside->vm == vm && !budget_is_stopping() ? budget_process : NULL;
  *condemned_bytes = 0;
  array_each (item, &processes) {
    Process *process = *item;
    if (process->inside->vm != vm) continue;
    if (process->inside->condemned)
      *condemned_bytes += process_memory(process);
    else if (!most || process_memory(process) > process_memory(most))
      most = process;
  }
  return most;
}

bool budget_refuse_allocation(void) {
  if (running) budget_condemn(budget_process, FAULT_MEMORY);
  return running != NULL;
}

void budget_collect(const Vm *vm) {
  collected_for = 0;
  collected = vm;
  lua_gc(running && budget_process->inside->vm == vm ? running : vm->L, LUA_GCCOLLECT);
  collected = NULL;
}

static void judge(Vm *vm) {
  budget_collect(vm);
  world_collect();
  size_t going = 0;
  for (Process *most; (most = holder_of_most(vm, &going)) && vm->pool.bytes - going > vm->cap;)
    budget_condemn(most, FAULT_MEMORY);
  vm->over_cap = false;
  vm_set_cap(vm, vm->cap);
  if (vm->pool.bytes > vm->cap) vm->pool.alarm = vm->pool.bytes + vm->cap / 8;
}

void budget_judge_memory(void) {
  if (!some_state_is_over_cap) return;
  some_state_is_over_cap = false;
  for (Link *link = vms.next; link != &vms; link = link->next)
    if (CONTAINER_OF(link, Vm, link)->over_cap) judge(CONTAINER_OF(link, Vm, link));
}

bool budget_is_broken(void) {
  if (!budget_process) return false;
  const Vm *vm = budget_process->inside->vm;
  if (vm->pool.bytes > 2 * vm->cap) budget_condemn(budget_process, FAULT_MEMORY);
  if (is_over_time(budget_process)) budget_condemn(budget_process, FAULT_TIME);
  return budget_is_stopping();
}

static bool must_stop(lua_State *L) {
  if (!budget_is_broken()) return false;
  if (!budget_process->inside->traceback) budget_process->inside->traceback = thread_traceback(L);
  return true;
}

static void raise_stop(lua_State *L) {
  lua_pushboolean(L, false); // no script gets to see it
  lua_error(L);
}

// A yield cannot be caught. Where there can be none, every instruction raises until the stack has unwound that far.
static void hook(lua_State *L, lua_Debug *event) {
  (void)event;
  if (!budget_is_stopping()) {
    lua_sethook(L, NULL, 0, 0);
    budget_alarm = 0;
    budget_judge_memory();
  }
  if (!must_stop(L)) return;
  sound_alarm();
  if (lua_isyieldable(L))
    lua_yield(L, 0);
  else
    raise_stop(L);
}

// Collecting garbage is left to the hook, as the caller may be holding on to some.
void budget_answer_alarm(lua_State *L) {
  if (must_stop(L)) raise_stop(L);
}
