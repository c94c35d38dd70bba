// The sandbox's library and compiler in a bare Lua state, beside the stock library, with a budget that tests control.
#include "base/actor.h"
#include "check.h"
#include "lua/budget.h"
#include "lua/compile.h"
#include "lua/library.h"
#include <lauxlib.h>
#include <lualib.h>

volatile sig_atomic_t budget_alarm;
static lua_Integer checks_left;

void budget_answer_alarm(lua_State *L) {
  if (--checks_left < 0) luaL_error(L, "out of budget");
}

bool budget_is_stopping(void) { return budget_alarm && checks_left < 0; }
void budget_shield(bool is_up) { (void)is_up; }

// within(checks, f, ...) is pcall(f, ...) under a budget that runs out after that many looks at it.
static int within(lua_State *L) {
  checks_left = luaL_checkinteger(L, 1);
  budget_alarm = true;
  bool finished = lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 0) == LUA_OK;
  budget_alarm = false;
  lua_pushboolean(L, finished);
  lua_replace(L, 1);
  return lua_gettop(L);
}

// compile(source [, name]) returns the chunk or the message.
static int compile(lua_State *L) {
  size_t length;
  const char *source = luaL_checklstring(L, 1, &length);
  compile_source(L, luaL_optstring(L, 2, "file.lua"), source, length);
  return 1;
}

static int switch_random(lua_State *L) {
  static RandomState states[2];
  static const Actor actors[] = {{.random = &states[0]}, {.random = &states[1]}};
  actor_switch(&actors[lua_toboolean(L, 1)]);
  return 0;
}

static void push_harness(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"within", within}, {"compile", compile}, {"switch_random", switch_random}, {0}};
  static const luaL_Reg STOCK[] = {{"string", luaopen_string}, {"table", luaopen_table}, {"math", luaopen_math}, {0}};
  luaL_newlib(L, FUNCTIONS);
  for (const luaL_Reg *library = STOCK; library->name; library++) {
    lua_pushcfunction(L, library->func);
    lua_call(L, 0, 1);
    lua_setfield(L, -2, library->name);
  }
}

static bool passes(const char *path) {
  lua_State *L = luaL_newstate();
  push_harness(L);
  library_open(L);
  luaL_requiref(L, "coroutine", luaopen_coroutine, true);
  lua_pop(L, 1);
  bool passed = luaL_loadfile(L, path) == LUA_OK;
  if (passed) {
    lua_insert(L, -2);
    passed = lua_pcall(L, 1, 0, 0) == LUA_OK;
  }
  if (!passed) puts(lua_tostring(L, -1));
  lua_close(L);
  return passed;
}

static void replacements_agree_with_stock(void) { CHECK(passes("spec/host/library/against_stock.lua")); }
static void long_work_is_interrupted(void) { CHECK(passes("spec/host/library/interrupted.lua")); }
static void sources_compile_or_are_explained(void) { CHECK(passes("spec/host/library/compiled.lua")); }
static void luau_is_translated(void) { CHECK(passes("spec/host/library/translated.lua")); }

int main(void) {
  RUN(replacements_agree_with_stock);
  RUN(long_work_is_interrupted);
  RUN(sources_compile_or_are_explained);
  RUN(luau_is_translated);
  return check_summary();
}
