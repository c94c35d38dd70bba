#include "process/turn.h"
#include "lua/compile.h"
#include "lua/traceback.h"
#include "process/firing.h"
#include "process/now.h"
#include "process/options.h"
#include "process/stop.h"
#include "world/lacking.h"
#include <lauxlib.h>
#include <stdio.h>
#include <string.h>

enum { INDEX_BACKLOG_LIMIT = 2048, MESSAGE_LIMIT = 2000 };

Process *turn_process;

void turn_take(Process *process, uint64_t trigger, Attempt work, void *first, void *second) {
  // Index what another process has built first: otherwise this one's first raycast would pay for it.
  static uint64_t last_process;
  if (process->serial != last_process && index_backlog() > INDEX_BACKLOG_LIMIT) index_settle();
  last_process = process->serial;
  actor_switch(&process->actor);
  turn_process = process;
  budget_begin(&process->budget, trigger);
  budget_guard(process->budget.vm, work, first, second);
  turn_end();
}

static bool is_finished_console_line(const Process *process) {
  return script_options.serving && process->program->kind == PROGRAM_MAIN && list_is_empty(&process->jobs) &&
         list_is_empty(&process->connections);
}

void turn_end(void) {
  if (is_finished_console_line(process_current())) budget_stop(&process_current()->budget, STOP_ASKED);
  budget_end();
  turn_process = NULL;
  actor_switch(NULL);
  value_drop_temporaries();
  budget_enforce_caps();
  for (Budget *budget; (budget = budget_next_to_stop());) process_stop_marked(CONTAINER_OF(budget, Process, budget));
}

static bool calls_lacking_global(const char *reason) {
  static const char START[] = "attempt to call a nil value (global '";
  if (strncmp(reason, START, strlen(START)) != 0) return false;
  char name[64];
  snprintf(name, sizeof name, "%.*s", (int)strcspn(reason + strlen(START), "'"), reason + strlen(START));
  return lacking_has(LACKING_GLOBALS, name);
}

static const char *hint_for(const char *message) {
  const char *reason = compile_error_reason(message);
  bool misses_tool = strcmp(reason, "attempt to index a nil value (global 'tool')") == 0;
  if (misses_tool && !process_is_tool(process_current()))
    return "This program cannot be run on free mode: a tool needs a player. Load its pack with `blockyard serve "
           "--pack DIR`, or give it a player in a test with `blockyard spec`";
  return calls_lacking_global(reason) ? "Roblox has it, but Blockyard lacks it" : NULL;
}

// This does not call __tostring, which would run the script's code outside any thread.
static char *describe_error(lua_State *thread, const char *traceback) {
  char text[MESSAGE_LIMIT];
  if (lua_type(thread, -1) == LUA_TSTRING)
    snprintf(text, sizeof text, "%s", lua_tostring(thread, -1));
  else if (lua_type(thread, -1) == LUA_TNUMBER)
    snprintf(text, sizeof text, "%.14g", lua_tonumber(thread, -1));
  else
    snprintf(text, sizeof text, "(the error is a %s value)", luaL_typename(thread, -1));
  const char *hint = hint_for(text);
  int place_length = compile_error_reason(text) == text ? traceback_place_length(traceback) : 0;
  return must_format("%.*s%s%s%s", place_length, traceback, text, hint ? ". " : "", hint ? hint : "");
}

void turn_run_thread(lua_State *thread, lua_State *from, int arguments) {
  int results = 0, status = thread_resume(thread, from, arguments, &results);
  if (budget_is_stopping()) return;
  if (status == LUA_OK || status == LUA_YIELD) {
    lua_pop(thread, results);
    return;
  }
  char *traceback = traceback_of(thread), *message = describe_error(thread, traceback);
  process_fault(process_current(), status == LUA_ERRMEM ? FAULT_MEMORY : FAULT_ERROR, message, traceback);
  free(message);
  free(traceback);
  thread_close(NULL, thread); // closes its to-be-closed variables
  if (!budget_is_stopping()) lua_settop(thread, 0);
}

void turn_resume_job(Job *job, const Firing *firing, lua_State *from) {
  lua_State *main = job->process->budget.vm->L, *thread = job->thread;
  lua_rawgeti(main, LUA_REGISTRYINDEX, job->reference);  // keeps it alive while it runs
  if (thread_status(main, thread) != THREAD_SUSPENDED) { // it scheduled itself, and then ended
    job_free(job);
    lua_pop(main, 1);
    return;
  }
  int arguments = firing ? firing_push(firing, thread) : 0;
  if (job->gets_elapsed && lua_checkstack(thread, ++arguments)) lua_pushnumber(thread, seconds_now - job->since);
  turn_run_thread(thread, from, arguments); // frees the job
  lua_pop(main, 1);
}
