// The time and memory limits of running Lua code.
//
// A timer samples the CPU and charges the running process. Only when that is over a limit is a hook armed, which
// stops the process by yielding and never resuming. C code that can run long polls budget_check instead.
#pragma once
#include <lua.h>
#include <signal.h>
#include <stdbool.h>

extern volatile sig_atomic_t budget_alarm;
void budget_answer_alarm(lua_State *L);

// One load and a branch. Raises if the running process has broken a limit; the script cannot carry on from that.
static inline void budget_check(lua_State *L) {
  if (budget_alarm) budget_answer_alarm(L);
}

// Whether the running process is being stopped. No more of its code may run: no message handler, no __close.
bool budget_is_stopping(void);

// Lua's collector and its table code run no hook, and crafted tables can hold them for minutes. Nothing can safely
// break in there. So 10 s past a budget the host names the pack, calls this from a signal handler if it is set, and
// exits.
struct Pack;
extern void (*budget_on_jam)(const struct Pack *pack);
