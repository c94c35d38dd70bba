#include "lua/coroutine.h"
#include "lua/budget.h"
#include "lua/thread.h"
#include <lauxlib.h>
#include <lualib.h>

static lua_State *check_thread(lua_State *L) {
  luaL_argexpected(L, lua_type(L, 1) == LUA_TTHREAD, 1, "coroutine");
  return lua_tothread(L, 1);
}

static int refuse(lua_State *L, const char *why) {
  lua_pushstring(L, why);
  return -1;
}

// Passes the top `count` values in. Returns how many came back, or -1 with an error on the stack.
static int exchange(lua_State *L, lua_State *thread, int count) {
  ThreadStatus before = thread_status(L, thread);
  if (before == THREAD_DEAD) return refuse(L, "cannot resume dead coroutine");
  if (before != THREAD_SUSPENDED) return refuse(L, "cannot resume non-suspended coroutine");
  if (!lua_checkstack(thread, count)) return refuse(L, "too many arguments to resume");
  budget_check(L);
  lua_xmove(L, thread, count);
  int results = 0, status = thread_resume(thread, L, count, &results);
  budget_check(L);
  if (status != LUA_OK && status != LUA_YIELD) {
    lua_xmove(thread, L, 1);
    return -1;
  }
  if (!lua_checkstack(L, results + 1)) {
    lua_pop(thread, results);
    return refuse(L, "too many results to resume");
  }
  lua_xmove(thread, L, results);
  return results;
}

static int l_resume(lua_State *L) {
  int results = exchange(L, check_thread(L), lua_gettop(L) - 1);
  lua_pushboolean(L, results >= 0);
  lua_replace(L, 1);
  if (results >= 0) return results + 1;
  lua_rotate(L, 2, 1);
  lua_settop(L, 2);
  return 2;
}

static int call_wrapped(lua_State *L) {
  lua_State *thread = lua_tothread(L, lua_upvalueindex(1));
  int results = exchange(L, thread, lua_gettop(L));
  if (results >= 0) return results;
  bool failed = lua_status(thread) != LUA_OK && lua_status(thread) != LUA_YIELD;
  if (failed && thread_close(L, thread) != LUA_OK) lua_xmove(thread, L, 1);
  if (lua_type(L, -1) == LUA_TSTRING) {
    luaL_where(L, 1);
    lua_insert(L, -2);
    lua_concat(L, 2);
  }
  return lua_error(L);
}

static int l_wrap(lua_State *L) {
  luaL_checktype(L, 1, LUA_TFUNCTION);
  lua_State *thread = lua_newthread(L);
  lua_pushvalue(L, 1);
  lua_xmove(L, thread, 1);
  lua_pushcclosure(L, call_wrapped, 1);
  return 1;
}

static int l_status(lua_State *L) {
  lua_pushstring(L, thread_status_name(thread_status(L, check_thread(L))));
  return 1;
}

static int l_running(lua_State *L) {
  thread_prevent_reuse(L); // the script may keep it
  lua_pushboolean(L, lua_pushthread(L));
  return 2;
}

static int l_close(lua_State *L) {
  lua_State *thread = check_thread(L);
  ThreadStatus status = thread_status(L, thread);
  if (status == THREAD_RUNNING || status == THREAD_NORMAL)
    return luaL_error(L, "cannot close a %s coroutine", thread_status_name(status));
  bool closed = thread_close(L, thread) == LUA_OK;
  budget_check(L);
  lua_pushboolean(L, closed);
  if (!closed) lua_xmove(thread, L, 1);
  return closed ? 1 : 2;
}

void coroutine_open(lua_State *L) {
  static const luaL_Reg replacements[] = {{"resume", l_resume}, {"wrap", l_wrap},       {"status", l_status},
                                          {"close", l_close},   {"running", l_running}, {NULL, NULL}};
  luaL_requiref(L, LUA_COLIBNAME, luaopen_coroutine, true);
  luaL_setfuncs(L, replacements, 0);
  lua_pop(L, 1);
}
