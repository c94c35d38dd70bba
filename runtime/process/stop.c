#include "process/stop.h"
#include "lua/chunks.h"
#include "process/connection.h"
#include "process/faults.h"
#include "process/hidden.h"
#include "process/holds.h"
#include "process/job.h"
#include "process/keeper.h"
#include "process/now.h"
#include "process/overrides.h"
#include "process/state.h"
#include <lauxlib.h>
#include <string.h>

static ProcessList stopped;

// What is saved, such as a player's block, must outlive a transient folder that it was put in.
static void move_out_saved(const Instance *root) {
  for (Instance *item = root->first_child, *next; item; item = next) {
    next = item->transient ? instance_next(item, root) : instance_after(item, root);
    if (!item->transient) world_set_parent(item, root->parent);
  }
}

// What has run a pack out of memory is not kept.
static void hand_over_what_it_made(const Process *process) {
  Process *keeper = process->budget.stop == STOP_MEMORY ? NULL : keeper_of(process);
  if (!keeper) return;
  array_each (id, &process->made) {
    Instance *instance = world_find(*id);
    if (!process_made(process, instance) || instance->destroyed || instance->zone == ZONE_GUI) continue;
    if (!class_has(instance->class, CLASS_CREATABLE) && !instance_in_game(instance)) continue;
    world_give_to(instance, &keeper->actor);
    process_remember(keeper, instance);
  }
}

static void destroy_what_it_made(Process *process) {
  size_t in_game = 0;
  array_each (id, &process->made) {
    const Instance *instance = world_find(*id);
    in_game += process_made(process, instance) && instance_in_game(instance);
  }
  hidden_report_replaced(process, in_game);
  array_each (id, &process->made) {
    Instance *instance = world_find(*id);
    if (!process_made(process, instance) || instance->destroyed) continue;
    if (instance_in_game(instance)) move_out_saved(instance);
    world_destroy(instance);
  }
  array_free(&process->made);
  world_release(process->self);
  if (process->gui) world_release(process->gui);
}

static void release_lua(Process *process) {
  while (!list_is_empty(&process->jobs)) job_free(CONTAINER_OF(process->jobs.next, Job, of_process));
  connections_remove_all_of(process);
  lua_State *L = process->budget.vm->L;
  luaL_unref(L, LUA_REGISTRYINDEX, process->globals);
  luaL_unref(L, LUA_REGISTRYINDEX, process->private_table);
  chunks_release_globals(L);
  process->state->process_count--;
  account_close(process->actor.lua_memory);
}

static void unlist(const Process *process) {
  size_t at = processes.count - 1;
  while (processes.items[at] != process) at--;
  array_remove(&processes, &processes.items[at]);
}

void process_stop(Process *process) {
  if (process->stopped) return;
  if (budget_is_running(&process->budget)) {
    budget_stop(&process->budget, STOP_ASKED);
    return;
  }
  const Actor *before = actor_switch(NULL);
  unlist(process);
  budget_close(&process->budget);
  process->stopped = true;
  process_tell_stopped(process);
  release_lua(process);
  holds_release_all(process);
  overrides_restore(process);
  hidden_bring_back(process);
  draft_clear(&process->draft);
  hand_over_what_it_made(process);
  destroy_what_it_made(process);
  account_leave_pool(process->actor.host_memory);
  account_close(process->actor.host_memory);
  actor_unregister(&process->actor);
  process->actor = (Actor){.process = process};
  array_push(&stopped, process);
  actor_switch(before);
}

// Stopping changes the list, so this walks it from the end.
void process_stop_all_of(const Origin *origin) {
  for (size_t i = processes.count; i-- > 0;)
    if (processes.items[i]->program->origin == origin) process_stop(processes.items[i]);
}

void process_free_stopped(void) {
  array_each (process, &stopped) {
    free((*process)->budget.traceback);
    free(*process);
  }
  stopped.count = 0;
}

// As in Roblox, an error in Roblox code ends only its own thread, however often it comes. A flood is thinned instead.
static void report_error_of_roblox_code(Process *process, const Refusal *refusal, const char *traceback) {
  enum { ERRORS_PER_SECOND = 1, ERROR_BURST = 20 };
  if (!script_options.serving || allowance_take(&process->errors, seconds_now, 1, ERRORS_PER_SECOND, ERROR_BURST))
    process_tell_refused(process, refusal, traceback);
}

void process_fault(Process *process, Rung fault, const char *message, const char *traceback) {
  Refusal refusal;
  refusal_begin(&refusal, process->program->number, fault);
  problem_set(&refusal.problem, "%s", message);
  draft_clear(&process->draft);
  if (fault == FAULT_ERROR && process->program->is_roblox) {
    report_error_of_roblox_code(process, &refusal, traceback);
    return;
  }
  process_tell_refused(process, &refusal, traceback);
  bool is_one_too_many = faults_count(process->program, process->editor, fault);
  if (is_one_too_many || fault != FAULT_ERROR) process_stop(process);
}

static void report_broken_limit(Process *process) {
  const Program *program = process->program;
  const Budget *budget = &process->budget;
  Problem problem;
  char *name = program->origin->operators
                   ? must_strdup(program->name)
                   : must_format("%s of the pack %s", program->name, program->origin->name->bytes);
  budget_describe_stop(budget, name, &problem);
  free(name);
  process_fault(process, budget->stop == STOP_MEMORY ? FAULT_MEMORY : FAULT_TIME, problem.message,
                budget->traceback ? budget->traceback : "");
}

void process_stop_marked(Process *process) {
  const Budget *budget = &process->budget;
  if (budget->stop != STOP_ASKED) report_broken_limit(process);
  process_stop(process);
  if (budget->stop == STOP_MEMORY) {
    budget_collect(budget->vm);
    budget_set_cap(budget->vm, budget->vm->cap);
  }
  state_close_if_abandoned(process->state);
}
