#include "lua/thread.h"
#include "lua/budget.h"
#include "lua/compile.h"
#include "process/inside.h"
#include <lauxlib.h>
#include <stdio.h>
#include <string.h>

// Lua 5.4.4 does not count nested closes against the C stack.
enum { TRACEBACK_LINES = 12, FRAMES_SEARCHED = 40, CLOSE_DEPTH_LIMIT = 16, MESSAGE_LIMIT = 2000 };

char *thread_traceback(lua_State *thread) {
  Bytes text = {0};
  lua_Debug frame;
  for (int level = 0, lines = 0; lines < TRACEBACK_LINES && level < FRAMES_SEARCHED; level++) {
    if (!lua_getstack(thread, level, &frame) || !lua_getinfo(thread, "Sln", &frame)) break;
    if (frame.currentline <= 0 || strncmp(frame.source, "@runtime/", 9) == 0) continue;
    char line[512];
    const char *name = frame.name ? frame.name : *frame.what == 'm' ? "the main chunk" : "a function";
    int length = snprintf(line, sizeof line, "%s%.300s:%d: in %.100s", lines++ ? "\n" : "", frame.source + 1,
                          frame.currentline, name);
    bytes_put(&text, line, (size_t)length);
  }
  bytes_put_byte(&text, 0);
  return (char *)text.data;
}

const char *thread_obstacle(lua_State *L, lua_State *thread) {
  lua_Debug frame;
  if (thread == L) return "running";
  if (*thread_job(thread) == THREAD_KILLED) return "dead";
  if (lua_status(thread) != LUA_OK) return lua_status(thread) == LUA_YIELD ? NULL : "dead";
  if (lua_getstack(thread, 0, &frame)) return "normal";
  return lua_gettop(thread) == 0 ? "dead" : NULL;
}

// A thread that a stop has interrupted may have its hooks off for good, so it must never run again.
static void leave(lua_State *thread, lua_State *outer) {
  if (budget_is_stopping()) {
    ProcessInside *inside = budget_process->inside;
    if (!inside->traceback) inside->traceback = thread_traceback(thread);
    if (*thread_job(thread) && *thread_job(thread) != THREAD_KILLED) job_free(*thread_job(thread));
    *thread_job(thread) = THREAD_KILLED;
  }
  budget_enter(outer);
}

int thread_resume(lua_State *thread, lua_State *from, int arguments, int *results) {
  if (*thread_job(thread)) {
    arguments += (*thread_job(thread))->arguments;
    job_free(*thread_job(thread));
  }
  lua_State *outer = budget_enter(thread);
  int status = lua_resume(thread, from, arguments, results);
  leave(thread, outer);
  return status;
}

void thread_retire(lua_State *thread) {
  void *vm;
  lua_getallocf(thread, &vm);
  if (((Vm *)vm)->spare == thread) ((Vm *)vm)->spare = NULL;
}

int thread_close(lua_State *L, lua_State *thread) {
  static int depth;
  thread_retire(thread); // Lua 5.4.4 leaves a reset thread its old message handler
  if (*thread_job(thread) == THREAD_KILLED || budget_is_stopping()) return LUA_OK;
  if (depth >= CLOSE_DEPTH_LIMIT) return L ? luaL_error(L, "coroutines are closed too deep inside each other") : LUA_OK;
  if (*thread_job(thread)) job_free(*thread_job(thread));
  lua_State *outer = budget_enter(thread);
  depth++;
  int status = lua_resetthread(thread);
  depth--;
  leave(thread, outer);
  return status;
}

lua_State *thread_borrow(Vm *vm) {
  if (!vm->spare) vm->spare = lua_newthread(vm->L);
  return vm->spare;
}

void thread_give_back(Vm *vm, lua_State *thread) {
  if (vm->spare == thread && lua_status(thread) == LUA_OK && !*thread_job(thread)) return;
  vm->spare = NULL;
  lua_settop(vm->L, 0);
}

static const char *hint_for(const char *message) {
  bool misses_tool = strcmp(compile_error_reason(message), "attempt to index a nil value (global 'tool')") == 0;
  if (misses_tool && !process_is_tool(process_current()))
    return "This program cannot be run on free mode: a tool needs a player. Load its pack with `blockyard serve "
           "--pack DIR`, or give it a player in a test with `blockyard spec`";
  return compile_luau_hint(message);
}

// Without __tostring, which would run the script's code outside any thread.
static char *describe_error(lua_State *thread, const char *traceback) {
  char text[MESSAGE_LIMIT];
  if (lua_type(thread, -1) == LUA_TSTRING)
    snprintf(text, sizeof text, "%s", lua_tostring(thread, -1));
  else if (lua_type(thread, -1) == LUA_TNUMBER)
    snprintf(text, sizeof text, "%.14g", lua_tonumber(thread, -1));
  else
    snprintf(text, sizeof text, "(the error is a %s value)", luaL_typename(thread, -1));
  const char *place_end = compile_error_reason(text) != text ? NULL : strstr(traceback, " in "), *hint = hint_for(text);
  int place_length = place_end ? (int)(place_end - traceback) + 1 : 0;
  return must_format("%.*s%s%s%s", place_length, traceback, text, hint ? ". " : "", hint ? hint : "");
}

void thread_run(lua_State *thread, lua_State *from, int arguments) {
  int results = 0, status = thread_resume(thread, from, arguments, &results);
  if (budget_is_stopping()) return;
  if (status == LUA_OK || status == LUA_YIELD) {
    lua_pop(thread, results);
    return;
  }
  char *traceback = thread_traceback(thread), *message = describe_error(thread, traceback);
  process_fault(process_current(), status == LUA_ERRMEM ? FAULT_MEMORY : FAULT_ERROR, message, traceback);
  free(message);
  free(traceback);
  thread_close(NULL, thread); // for its to-be-closed variables
  if (!budget_is_stopping()) lua_settop(thread, 0);
}
