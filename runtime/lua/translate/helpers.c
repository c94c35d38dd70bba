// The functions that translated code calls. They are upvalues of its chunk, so no script can reach or replace them.
// Their errors name the line that called them.
#include "lua/iterator.h"
#include "lua/library.h"
#include "lua/numeral.h"
#include "lua/translate/translate.h"
#include <float.h>
#include <lauxlib.h>
#include <math.h>

enum { SHORT_TEXT = 256 };

static bool has_metamethod(lua_State *L, int index, const char *event) {
  if (luaL_getmetafield(L, index, event) == LUA_TNIL) return false;
  lua_pop(L, 1);
  return true;
}

// Returns what a generic `for` needs. In Lua a table that can be called is an iterator, and a fourth value is closed.
static int iterate_with(lua_State *L, bool gives_floats) {
  if (lua_tocfunction(L, 1) == iterator_next && lua_istable(L, 2) && lua_isnoneornil(L, 3)) { // `in next, t`
    iterator_push(L, 2, gives_floats);
    lua_pushvalue(L, 2);
    return 2;
  }
  if (lua_type(L, 1) == LUA_TFUNCTION && lua_gettop(L) <= 3) return lua_gettop(L);
  lua_settop(L, 4);
  bool is_callable = lua_type(L, 1) == LUA_TFUNCTION || has_metamethod(L, 1, "__call");
  if (is_callable && dialect_of_caller(L) == DIALECT_LUA) return 4;
  if (luaL_getmetafield(L, 1, "__iter") != LUA_TNIL) {
    lua_pushvalue(L, 1);
    lua_call(L, 1, 3);
    return 3;
  }
  lua_settop(L, 3);
  if (is_callable) return 3;
  if (!lua_istable(L, 1))
    return dialect_of_caller(L) == DIALECT_LUA
               ? 3
               : luaL_error(L, "attempt to iterate over a %s value", luaL_typename(L, 1));
  iterator_push(L, 1, gives_floats);
  lua_pushvalue(L, 1);
  return 2;
}

static int iterate(lua_State *L) { return iterate_with(L, false); }
static int iterate_floats(lua_State *L) { return iterate_with(L, true); }

// Pushes all the arguments as one string, if they are strings and numbers that make a short one. That is the usual
// case, and needs no string for each number.
static bool push_short_text(lua_State *L, int count, bool is_roblox) {
  char text[SHORT_TEXT + NUMERAL_ROOM];
  size_t used = 0, length;
  for (int i = 1; i <= count; i++, used += length) {
    int type = lua_type(L, i);
    if (used > SHORT_TEXT) return false;
    if (type == LUA_TSTRING) {
      const char *piece = lua_tolstring(L, i, &length);
      if (length > SHORT_TEXT - used) return false;
      memcpy(text + used, piece, length);
    } else if (type == LUA_TNUMBER && (is_roblox || dialect_of_caller(L) == DIALECT_ROBLOX)) {
      length = numeral_write(lua_tonumber(L, i), text + used);
    } else {
      return false;
    }
  }
  lua_pushlstring(L, text, used);
  return true;
}

static int join(lua_State *L) {
  int count = lua_gettop(L);
  if (push_short_text(L, count, false)) return 1;
  for (int i = 1; i <= count; i++) {
    library_tolstring(L, i, NULL);
    lua_replace(L, i);
  }
  lua_concat(L, count);
  return 1;
}

// The metamethods of strings would only fail in their own words.
static bool push_metamethod(lua_State *L, int index, const char *event) {
  return lua_type(L, index) != LUA_TSTRING && luaL_getmetafield(L, index, event) != LUA_TNIL;
}

// Replaces the two values on top with what the metamethod of either makes of them, if there is one.
static bool call_metamethod(lua_State *L, const char *event) {
  if (!push_metamethod(L, -2, event) && !push_metamethod(L, -1, event)) return false;
  lua_insert(L, -3);
  lua_call(L, 2, 1);
  return true;
}

// From the right, as `..` goes: each run of strings and numbers at once, and anything else through __concat.
static int concat(lua_State *L) {
  if (push_short_text(L, lua_gettop(L), true)) return 1;
  while (lua_gettop(L) > 1) {
    int run = 0;
    while (run < lua_gettop(L) && lua_isstring(L, -1 - run)) run++;
    for (int i = 1; run > 1 && i <= run; i++)
      if (lua_type(L, -i) == LUA_TNUMBER) numeral_replace(L, -i);
    if (run > 1)
      lua_concat(L, run);
    else if (!call_metamethod(L, "__concat"))
      return luaL_error(L, "attempt to concatenate %s with %s", luaL_typename(L, -2), luaL_typename(L, -1));
  }
  return 1;
}

static int operate_on_objects(lua_State *L, const char *event) {
  lua_settop(L, 2);
  if (call_metamethod(L, event)) return 1;
  return luaL_error(L, "attempt to perform arithmetic (%s) on %s and %s", event + 2, luaL_typename(L, 1),
                    luaL_typename(L, 2));
}

static int mod(lua_State *L) {
  int has_a, has_b;
  double a = lua_tonumberx(L, 1, &has_a), b = lua_tonumberx(L, 2, &has_b);
  if (!has_a || !has_b) return operate_on_objects(L, "__mod");
  lua_pushnumber(L, a - floor(a / b) * b);
  return 1;
}

static int divide(lua_State *L) {
  int has_a, has_b;
  double a = lua_tonumberx(L, 1, &has_a), b = lua_tonumberx(L, 2, &has_b);
  if (!has_a || !has_b) return operate_on_objects(L, "__idiv");
  lua_pushnumber(L, floor(a / b));
  return 1;
}

// Lua refuses a loop's step of zero. Luau takes it for a step down that gets nowhere.
static int step(lua_State *L) {
  lua_settop(L, 1);
  if (lua_isnumber(L, 1)) lua_pushnumber(L, lua_tonumber(L, 1) == 0 ? -DBL_TRUE_MIN : lua_tonumber(L, 1));
  return 1;
}

// Their addresses stand for nil and false, between box and unbox.
static char boxes[2];

static int box(lua_State *L) {
  lua_settop(L, 1);
  if (!lua_toboolean(L, 1)) lua_pushlightuserdata(L, &boxes[lua_isboolean(L, 1)]);
  return 1;
}

static int unbox(lua_State *L) {
  const void *address = lua_touserdata(L, 1);
  if (address == &boxes[0]) lua_pushnil(L);
  if (address == &boxes[1]) lua_pushboolean(L, false);
  return 1;
}

static int return_all(lua_State *L, int status, lua_KContext context) {
  (void)status;
  (void)context;
  return lua_gettop(L);
}

static int call_bound(lua_State *L) {
  lua_pushvalue(L, lua_upvalueindex(2));
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_rotate(L, 1, 2);
  lua_callk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, return_all);
  return lua_gettop(L);
}

// For a method whose name Lua cannot spell: takes the object and the name, and returns the method bound to the object.
static int method(lua_State *L) {
  const char *name = lua_tostring(L, 2);
  if (!lua_istable(L, 1) && !has_metamethod(L, 1, "__index"))
    return luaL_error(L, "attempt to index a %s value", luaL_typename(L, 1));
  if (lua_getfield(L, 1, name) == LUA_TNIL) return luaL_error(L, "attempt to call a nil value (method '%s')", name);
  lua_remove(L, 2);
  lua_pushcclosure(L, call_bound, 2);
  return 1;
}

int translate_push_helpers(lua_State *L) {
  static const lua_CFunction HELPERS[] = {iterate, iterate_floats, join, concat, mod, divide, box, unbox, method, step};
  int count = sizeof HELPERS / sizeof *HELPERS;
  luaL_checkstack(L, count, NULL);
  for (int i = 0; i < count; i++) lua_pushcfunction(L, HELPERS[i]);
  return count;
}
