#include "lua/iterator.h"
#include "lua/budget.h"
#include "lua/frozen.h"
#include <lauxlib.h>

// The upvalue of an ordered iterator: 0 while it gives the keys from 1 on, and then the first of those that was absent.
#define GAP lua_upvalueindex(1)

// Leaves the arguments as a table that can be read raw, and a key.
static inline void check_arguments(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  if (lua_gettop(L) != 2) lua_settop(L, 2);
  frozen_open(L, 1);
}

static inline bool is_key_before(lua_State *L, lua_Integer gap) {
  return gap > 1 && lua_isinteger(L, -2) && (lua_Unsigned)lua_tointeger(L, -2) - 1 < (lua_Unsigned)gap - 1;
}

static inline void make_key_float(lua_State *L) {
  lua_Integer key = lua_tointeger(L, -2);
  double number = (double)key;
  if (number >= 0x1p63 || (lua_Integer)number != key) return; // Lua code has set a key that no float equals.
  lua_pushnumber(L, number);
  lua_replace(L, -3);
}

// Returns the entry after the key on top, passing over the keys from 1 up to `gap`.
static inline int give_next(lua_State *L, lua_Integer gap, bool gives_floats) {
  // A table keeps the key 1.0 as 1, and lua_next knows it only so.
  int is_whole = false;
  lua_Integer key = lua_type(L, -1) == LUA_TNUMBER ? lua_tointegerx(L, -1, &is_whole) : 0;
  if (is_whole) lua_pushinteger(L, key);
  for (; lua_next(L, 1); lua_pop(L, 1), budget_check(L)) {
    if (is_key_before(L, gap)) continue;
    if (gives_floats && lua_isinteger(L, -2)) make_key_float(L);
    return 2;
  }
  lua_pushnil(L);
  return 1;
}

int iterator_next(lua_State *L) {
  check_arguments(L);
  return give_next(L, 0, true);
}

static int next_as_stored(lua_State *L) {
  check_arguments(L);
  return give_next(L, 0, false);
}

static void set_gap(lua_State *L, lua_Integer gap) {
  lua_pushinteger(L, gap);
  lua_replace(L, GAP);
}

static inline int give_next_in_order(lua_State *L, bool gives_floats) {
  check_arguments(L);
  if (lua_isnil(L, 2)) set_gap(L, 0);
  lua_Integer gap = lua_tointeger(L, GAP);
  if (gap) return give_next(L, gap, gives_floats);
  lua_Integer place = (lua_Integer)((lua_Unsigned)lua_tointeger(L, 2) + 1);
  gives_floats ? lua_pushnumber(L, (double)place) : lua_pushinteger(L, place);
  if (lua_rawgeti(L, 1, place) != LUA_TNIL) return 2;
  set_gap(L, place);
  return give_next(L, place, gives_floats);
}

static int next_in_order(lua_State *L) { return give_next_in_order(L, false); }
static int next_float_in_order(lua_State *L) { return give_next_in_order(L, true); }

// A table with no key 1 needs no order, and so no closure.
void iterator_push(lua_State *L, int table, bool gives_floats) {
  lua_pushvalue(L, table);
  frozen_open(L, -1);
  bool has_list = lua_rawgeti(L, -1, 1) != LUA_TNIL;
  lua_pop(L, 2);
  if (!has_list) {
    lua_pushcfunction(L, gives_floats ? iterator_next : next_as_stored);
    return;
  }
  lua_pushinteger(L, 0);
  lua_pushcclosure(L, gives_floats ? next_float_in_order : next_in_order, 1);
}
