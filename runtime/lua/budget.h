// The time and memory limits of running Lua code.
//
// The sampler charges the running budget. When that is over a limit, a hook stops the code by yielding and never
// resuming. C code that can run long polls budget_check instead.
#pragma once
#include "base/problem.h"
#include "lua/sampler.h"
#include "lua/unwind.h"
#include "lua/vm.h"
#include <signal.h>

// Microseconds of CPU. The longest garbage collection is discounted, as other code may have made the garbage.
typedef struct {
  volatile int64_t spent, discounted, granted;
} Meter;

typedef enum { STOP_NONE, STOP_ASKED, STOP_TIME, STOP_MEMORY, STOP_JAM } StopReason;

// What one user of a Lua state may spend, and has spent. Fill in the first four members, and call budget_open.
typedef struct {
  Vm *vm;
  int64_t microseconds;                    // how long it may run in one period, or for one trigger
  const Account *lua_memory, *host_memory; // what it holds of the state's pool
  Meter own, for_others;
  uint64_t period, last_trigger;
  double cpu_seconds; // in all
  StopReason stop;    // why its code must not go on
  char *traceback;    // where it was stopped, or NULL. The owner of the budget frees it
  Link link;
} Budget;

void budget_open(Budget *budget);
void budget_close(Budget *budget);

// Between these two calls, CPU time is charged to the budget. A `trigger` other than 0 names an event that someone else
// caused. Each such event gets the full time again, so that nobody can use up another's budget.
void budget_begin(Budget *budget, uint64_t trigger);
void budget_end(void);
bool budget_is_running(const Budget *budget);
// Gives every budget its full time again.
void budget_new_period(void);
// Gives the running budget that much more time, up to 2 s in all for one period or trigger.
void budget_grant(int64_t microseconds);
// Names the thread that now runs, or NULL, and returns the one that ran before.
lua_State *budget_enter(lua_State *thread);

extern volatile sig_atomic_t budget_alarm;
void budget_answer_alarm(lua_State *L);

// Raises if the running budget is over a limit; the script cannot carry on from that. It costs next to nothing.
static inline void budget_check(lua_State *L) {
  sampler_poll();
  if (budget_alarm) budget_answer_alarm(L);
}

// Marks the running budget to stop if it is over a limit, and says whether it is marked. It runs no Lua.
bool budget_is_broken(void);
// Whether the running budget is marked to stop. No more of its code may run: no message handler, no __close.
bool budget_is_stopping(void);
// Records the thread's stack as the place where the running budget was stopped, unless one is recorded already.
void budget_record_stop(lua_State *thread);
// Marks a budget to stop. The first reason stands.
void budget_stop(Budget *budget, StopReason reason);
// The oldest open budget that is marked to stop, or NULL.
Budget *budget_next_to_stop(void);
// Writes "file:line: NAME was stopped: " and the limit that it broke.
void budget_describe_stop(const Budget *budget, const char *name, Problem *problem);

void budget_set_cap(Vm *vm, size_t cap);
// Collects all of the state's garbage.
void budget_collect(Vm *vm);
// In each state that is over its cap, marks the budgets that hold most to stop. Do not call it inside a binding.
void budget_enforce_caps(void);

// Lua's collector and its table code run no hook, and crafted tables can hold them for minutes. That is a jam.

// Makes a call that uses the state. In the page, and for a trial, a jam soon cuts the call off. The state is then
// abandoned, and all its budgets are marked to stop.
void budget_guard(Vm *vm, Attempt attempt, void *first, void *second);
// Between a call with true and one with false, the guarded call is not cut off. Use it around malloc and free.
void budget_shield(bool is_up);
// Other states cannot be cut off safely. So 10 s past a budget the host names the state, calls this from a signal
// handler with the state's `owner` if it is set, and exits.
extern void (*budget_on_jam)(const void *owner);
// If this is set, it hears of each garbage collection that was long enough to hold everyone up.
extern void (*budget_on_long_collection)(const Vm *vm, double seconds);

// Hears of CPU time, with the thread that spent it and the level of that thread's stack from which to read. The thread
// is NULL for time outside any. The handler must not run or change the thread.
typedef void (*SampleHandler)(lua_State *thread, int level, int64_t microseconds);
// Replaces the handler, after telling the old one of the time so far. NULL is none. A page takes no samples.
void budget_profile(SampleHandler handler);

// If this is set, it is Lua's line hook in every state that is opened from then on. It must not raise or yield. Lua is
// then many times slower, so each budget of under a second lasts longer to match. A page has no such hook.
extern lua_Hook budget_on_line;

// The rest is for vm.c, the allocator and the sampler.

void budget_start_sampling(void);
// Call this on a new state, before it has threads.
void budget_watch(const Vm *vm);
// Charges the running budget, if any. A signal handler may call it.
void budget_charge(int64_t microseconds);
// Ends the call that budget_guard is making, if it has jammed.
void budget_leave_jam(void);
// Takes that much off the running budget's meter, in place of a smaller discount.
void budget_discount(int64_t microseconds);
// The allocator sets this for each new Lua object, and each state reports the end of each collection.
extern volatile sig_atomic_t budget_allocated;
void budget_end_collection(const Vm *vm);
// Says whether the allocator may fail, and if so marks the running budget to stop. It may fail only inside a thread,
// where Lua can raise the error.
bool budget_refuse_allocation(void);
