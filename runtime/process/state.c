#include "process/state.h"
#include "lua/allocator.h"
#include "lua/budget.h"
#include <stdio.h>

enum { SPEC_UNCOLLECTED_KB = 1024 };

static Link states = EMPTY_LIST(states);

static size_t cap_for(ProgramKind kind) {
  double megabytes = script_options.memory_mb;
  if (kind == PROGRAM_SERVICE) megabytes = script_limits.services_mb;
  if (kind == PROGRAM_TOOL) megabytes = script_limits.tools_mb;
  return vm_bytes(megabytes);
}

static SharedState *open_state(const Program *program) {
  SharedState *state = must_alloc(sizeof *state);
  state->origin = program->origin;
  snprintf(state->name, sizeof state->name, "the pack %s", program->origin->name->bytes);
  list_init(&state->held);
  list_append(&states, &state->link);
  lua_State *running = budget_enter(NULL); // outside any thread, no allocation is refused
  state->vm = vm_open(allocator_reallocate, cap_for(program->kind), state->name, program->origin);
  // Most cases of a spec end before their garbage is worth collecting. A negative step puts the next collection off.
  if (script_options.frozen_time) lua_gc(state->vm->L, LUA_GCSTEP, -SPEC_UNCOLLECTED_KB);
  script_options.api->open(state->vm->L, program->kind == PROGRAM_SPEC);
  budget_enter(running);
  return state;
}

static void close_state(SharedState **slot) {
  SharedState *state = *slot;
  if (!state) return;
  *slot = NULL;
  vm_close(state->vm);
  list_remove(&state->link);
  free(state);
}

static SharedState **slot_of(SharedState *state) {
  return state->origin->tools == state ? &state->origin->tools : &state->origin->services;
}

SharedState *state_for(const Program *program) {
  SharedState **state = program->kind == PROGRAM_TOOL ? &program->origin->tools : &program->origin->services;
  // With no process left, only shared modules can be holding this much, and closing the state is the way to drop them.
  if (*state && !(*state)->process_count && (*state)->vm->pool.bytes > (*state)->vm->cap) close_state(state);
  if (*state) state_close_if_abandoned(*state);
  if (!*state) *state = open_state(program);
  (*state)->has_run_local_scripts |= program->is_local;
  budget_set_cap((*state)->vm, cap_for(program->kind) * ((*state)->has_run_local_scripts ? LOCAL_BUDGET_FACTOR : 1));
  return *state;
}

void states_close(Origin *origin) {
  close_state(&origin->tools);
  close_state(&origin->services);
}

void state_close_if_abandoned(SharedState *state) {
  if (state->vm->is_abandoned && !state->process_count) close_state(slot_of(state));
}

void states_close_packs(void) {
  list_each (SharedState, state, &states, link)
    if (!state->origin->operators) close_state(slot_of(state));
}

void states_pay_debts(double seconds) {
  list_each (SharedState, state, &states, link) {
    Vm *vm = state->vm;
    if (vm->debt) vm->debt = (int64_t)fmax(0, (double)vm->debt - seconds * 1e6 * script_limits.tick_share);
  }
}

void states_release_jobs(Link *queue) {
  list_each (SharedState, state, &states, link)
    if (state->vm->debt <= DEBT_ALLOWANCE) list_splice(queue, &state->held);
}

bool states_hold_jobs(void) {
  list_each (SharedState, state, &states, link)
    if (!list_is_empty(&state->held)) return true;
  return false;
}
