#include "lua/frozen.h"
#include "lua/budget.h"
#include <lauxlib.h>
#include <string.h>

// Their addresses are a guard's keys for the contents, and for the metatable that the script had set.
static const char CONTENTS = 0, METATABLE = 0;

// Until some script freezes a table, no other pays for looking.
static bool any_exists;

static const char *const EVENTS[] = {
    "__add",  "__band", "__bnot", "__bor", "__bxor",  "__call",      "__close", "__concat", "__div",     "__eq",
    "__idiv", "__iter", "__le",   "__len", "__lt",    "__metatable", "__mod",   "__mode",   "__mul",     "__name",
    "__pow",  "__shl",  "__shr",  "__sub", "__index", "__newindex",  "__pairs", "__unm",    "__tostring"};

// If the value is frozen, pushes its guard and its contents.
static inline bool push_guard_and_contents(lua_State *L, int index) {
  if (!any_exists || !lua_getmetatable(L, index)) return false;
  if (lua_rawgetp(L, -1, &CONTENTS) != LUA_TNIL) return true;
  lua_pop(L, 2);
  return false;
}

bool frozen_is(lua_State *L, int index) {
  if (!push_guard_and_contents(L, index)) return false;
  lua_pop(L, 2);
  return true;
}

void frozen_open(lua_State *L, int index) {
  if (!push_guard_and_contents(L, index)) return;
  lua_copy(L, -1, index < 0 ? index - 2 : index);
  lua_pop(L, 2);
}

static int refuse(lua_State *L) { return luaL_error(L, "attempt to modify a readonly table"); }

void frozen_refuse(lua_State *L, int index) {
  if (frozen_is(L, index)) refuse(L);
}

bool frozen_get_metatable(lua_State *L, int index) {
  if (!lua_getmetatable(L, index)) return false;
  if (!any_exists) return true;
  int type = lua_rawgetp(L, -1, &METATABLE);
  if (type == LUA_TTABLE)
    lua_replace(L, -2);
  else
    lua_pop(L, type == LUA_TNIL ? 1 : 2);
  return type != LUA_TBOOLEAN;
}

// Room for the list is made first, so that the copy of a list with holes has the same length.
void frozen_push_copy(lua_State *L, int index) {
  lua_pushvalue(L, index);
  frozen_open(L, -1);
  lua_Unsigned length = lua_rawlen(L, -1), listed = 0, others = 0;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1), budget_check(L)) {
    bool is_listed = lua_isinteger(L, -2) && (lua_Unsigned)lua_tointeger(L, -2) - 1 < length;
    listed += is_listed;
    others += !is_listed;
  }
  bool is_dense = length <= 4 * listed + LUA_MINSTACK;
  lua_createtable(L, is_dense ? (int)length : 0, (int)(is_dense ? others : others + listed));
  for (lua_pushnil(L); lua_next(L, -3); budget_check(L)) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
    lua_rawset(L, -4);
  }
  lua_replace(L, -2);
}

static int contents_length(lua_State *L) {
  frozen_open(L, 1);
  lua_pushinteger(L, (lua_Integer)lua_rawlen(L, 1));
  return 1;
}

// A new key goes to the script's own __newindex, which is the upvalue.
static int write_absent_key(lua_State *L) {
  push_guard_and_contents(L, 1);
  lua_pushvalue(L, 2);
  if (lua_rawget(L, -2) != LUA_TNIL) return refuse(L);
  lua_settop(L, 3);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  if (lua_isfunction(L, 1))
    lua_call(L, 3, 0);
  else
    lua_settable(L, 1);
  return 0;
}

// The script's own __index function must get the frozen table, and not its contents. Both are upvalues.
static int read_absent_key(lua_State *L) {
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_pushvalue(L, lua_upvalueindex(2));
  lua_pushvalue(L, 2);
  lua_call(L, 2, 1);
  return 1;
}

// Gives the contents, which are on top, the table's weakness and its answer for absent keys.
static void inherit(lua_State *L, int table) {
  lua_createtable(L, 0, 1);
  int type = luaL_getmetafield(L, table, "__index");
  if (type == LUA_TFUNCTION) {
    lua_pushvalue(L, table);
    lua_pushcclosure(L, read_absent_key, 2);
  }
  if (type != LUA_TNIL) lua_setfield(L, -2, "__index");
  if (luaL_getmetafield(L, table, "__mode") != LUA_TNIL) lua_setfield(L, -2, "__mode");
  lua_setmetatable(L, -2);
}

// Replaces the contents on top with a guard for them.
static void make_guard(lua_State *L, int table) {
  lua_createtable(L, 0, 5);
  lua_pushcfunction(L, contents_length);
  lua_setfield(L, -2, "__len");
  bool has_metatable = lua_getmetatable(L, table);
  if (!has_metatable) lua_pushboolean(L, false);
  lua_rawsetp(L, -2, &METATABLE);
  for (size_t i = 0; has_metatable && i < sizeof EVENTS / sizeof *EVENTS; i++)
    if (luaL_getmetafield(L, table, EVENTS[i]) != LUA_TNIL) lua_setfield(L, -2, EVENTS[i]);
  bool takes_new_keys = luaL_getmetafield(L, table, "__newindex") != LUA_TNIL;
  lua_pushcclosure(L, takes_new_keys ? write_absent_key : refuse, takes_new_keys);
  lua_setfield(L, -2, "__newindex");
  lua_insert(L, -2);
  if (has_metatable) inherit(L, table);
  lua_pushvalue(L, -1);
  lua_setfield(L, -3, "__index");
  lua_rawsetp(L, -2, &CONTENTS);
}

static bool is_event(lua_State *L, int index) {
  const char *key = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : "";
  for (size_t i = 0; *key == '_' && i < sizeof EVENTS / sizeof *EVENTS; i++)
    if (strcmp(key, EVENTS[i]) == 0) return true;
  return false;
}

// Other processes may share the table, so it reads the same wherever a stop interrupts this.
void frozen_freeze(lua_State *L, int index) {
  any_exists = true;
  index = lua_absindex(L, index);
  frozen_push_copy(L, index);
  make_guard(L, index);
  lua_setmetatable(L, index);
  for (lua_pushnil(L); lua_next(L, index); budget_check(L)) {
    lua_pop(L, 1);
    if (is_event(L, -1)) continue;
    lua_pushvalue(L, -1);
    lua_pushnil(L);
    lua_rawset(L, index);
  }
}
