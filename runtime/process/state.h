// The Lua states that processes share: one for an origin's tools, and one for the rest of its programs.
// On the real clock, a state that has used more than its share of the CPU is slowed: its jobs are held until it has
// paid. A page counts time so generously that this only gives the browser a turn, after a second of one pack's work.
#pragma once
#include "base/allowance.h"
#include "lua/vm.h"
#include "process/options.h"

// A state may run this many microseconds ahead of its share before it is slowed.
enum { DEBT_ALLOWANCE = 100000 };
// A game's client code does far more than a tool, and holds up nobody else. It gets so many times a tool's time, and
// its state so many times the memory.
enum { LOCAL_BUDGET_FACTOR = 4 };

typedef struct SharedState {
  Vm *vm;
  Origin *origin;
  size_t process_count;
  bool has_run_local_scripts;
  Link held; // jobs
  Link link;
  char name[64]; // of the Vm
  // These are for page/stalls.c.
  int64_t debt_before;
  Allowance stalls;
} SharedState;

// The state for a new process of the program. It is opened if need be.
SharedState *state_for(const Program *program);
// No process of the origin may be running.
void states_close(Origin *origin);
// Closes a state that has jammed, once its last process has stopped.
void state_close_if_abandoned(SharedState *state);
// Closes the states of every origin except the operator's.
void states_close_packs(void);

static inline bool state_is_slowed(const SharedState *state) {
  return script_options.serving && (state->vm->debt > DEBT_ALLOWANCE || !list_is_empty(&state->held));
}

// Takes each state's share of that much time off its debt.
void states_pay_debts(double seconds);
// Moves the held jobs of each state that has paid enough to the end of `queue`.
void states_release_jobs(Link *queue);
bool states_hold_jobs(void);
