// The functions that Roblox code has in place of Lua's. Those that both dialects share ask dialect.h themselves.
#include "lua/iterator.h"
#include "lua/library_parts.h"
#include "lua/numeral.h"
#include "lua/thread.h"
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

static int variant_tostring(lua_State *L) {
  luaL_checkany(L, 1);
  lua_settop(L, 1);
  if (lua_type(L, 1) == LUA_TNUMBER)
    numeral_replace(L, 1);
  else
    library_tolstring(L, 1, NULL);
  return 1;
}

static int variant_pairs(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  iterator_push(L, 1, true);
  lua_pushvalue(L, 1);
  lua_pushnil(L);
  return 3;
}

static int next_in_list(lua_State *L) {
  if (lua_type(L, 1) != LUA_TTABLE) return luaL_typeerror(L, 1, "table");
  lua_Integer place = (lua_Integer)((lua_Unsigned)luaL_checkinteger(L, 2) + 1);
  lua_pushinteger(L, place);
  if (lua_rawgeti(L, 1, place) != LUA_TNIL) return 2;
  lua_pop(L, 1);
  frozen_open(L, 1);
  return lua_rawgeti(L, 1, place) == LUA_TNIL ? 0 : 2;
}

static int variant_ipairs(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_pushcfunction(L, next_in_list);
  lua_pushvalue(L, 1);
  lua_pushinteger(L, 0);
  return 3;
}

// Raises the value on top. A number becomes text too, and text gets the place of the function at that level.
static int raise_at(lua_State *L, lua_Integer level) {
  if (level <= 0 || !lua_isstring(L, -1)) return lua_error(L);
  if (lua_type(L, -1) == LUA_TNUMBER) numeral_replace(L, -1);
  luaL_where(L, level < INT_MAX ? (int)level : INT_MAX);
  lua_insert(L, -2);
  lua_concat(L, 2);
  return lua_error(L);
}

static int variant_error(lua_State *L) {
  lua_Integer level = dialect_opt_integer(L, 2, 1);
  lua_settop(L, 1);
  return raise_at(L, level);
}

static int variant_assert(lua_State *L) {
  if (lua_toboolean(L, 1)) return lua_gettop(L);
  luaL_checkany(L, 1);
  lua_settop(L, 2);
  if (lua_isnil(L, 2)) lua_pushliteral(L, "assertion failed!");
  return raise_at(L, 1);
}

static int push_float(lua_State *L, double number) {
  lua_pushnumber(L, number);
  return 1;
}

static int variant_select(lua_State *L) {
  int count = lua_gettop(L) - 1;
  if (lua_type(L, 1) == LUA_TSTRING && *lua_tostring(L, 1) == '#') return push_float(L, count);
  lua_Integer first = dialect_check_integer(L, 1);
  luaL_argcheck(L, first != 0 && first >= -count, 1, "index out of range");
  return first < 0 ? (int)-first : first > count ? 0 : count + 1 - (int)first;
}

// Luau reads whatever C does, such as "inf" and "nan".
static int variant_tonumber(lua_State *L) {
  lua_Integer base = dialect_opt_integer(L, 2, 10);
  luaL_checkany(L, 1);
  luaL_argcheck(L, base >= 2 && base <= 36, 2, "base out of range");
  if (base == 10 && lua_type(L, 1) == LUA_TNUMBER) return push_float(L, lua_tonumber(L, 1));
  const char *text = base == 10 && !lua_isstring(L, 1) ? "" : dialect_check_text(L, 1, NULL);
  char *end;
  double number = base == 10 ? strtod(text, &end) : (double)strtoull(text, &end, (int)base);
  while (end > text && isspace((uint8_t)*end)) end++;
  if (end > text && !*end) return push_float(L, number);
  lua_pushnil(L);
  return 1;
}

static int variant_running(lua_State *L) {
  thread_prevent_reuse(L); // the script may keep it
  lua_pushthread(L);
  return 1;
}

static int variant_abs(lua_State *L) { return push_float(L, fabs(luaL_checknumber(L, 1))); }
static int variant_ceil(lua_State *L) { return push_float(L, ceil(luaL_checknumber(L, 1))); }
static int variant_floor(lua_State *L) { return push_float(L, floor(luaL_checknumber(L, 1))); }
static int variant_round(lua_State *L) { return push_float(L, round(luaL_checknumber(L, 1))); }

static inline int push_extreme(lua_State *L, bool is_greatest) {
  double extreme = luaL_checknumber(L, 1);
  for (int i = 2, count = lua_gettop(L); i <= count; i++) {
    double number = luaL_checknumber(L, i);
    if (is_greatest ? number > extreme : number < extreme) extreme = number;
  }
  return push_float(L, extreme);
}

static int variant_max(lua_State *L) { return push_extreme(L, true); }
static int variant_min(lua_State *L) { return push_extreme(L, false); }

static int variant_modf(lua_State *L) {
  double whole, fraction = modf(luaL_checknumber(L, 1), &whole);
  return push_float(L, whole) + push_float(L, fraction);
}

// Converts a value as a letter of LibraryVariant.conversions says.
static void convert(lua_State *L, int index, char conversion) {
  if (conversion == '.' || !lua_isnumber(L, index)) return;
  if (conversion == 't') {
    if (lua_type(L, index) == LUA_TNUMBER) numeral_replace(L, index);
    return;
  }
  if (conversion == 'i')
    lua_pushinteger(L, dialect_check_integer(L, index));
  else
    lua_pushnumber(L, lua_tonumber(L, index));
  lua_replace(L, index);
}

// Lua's function runs in this frame, so that its errors have its name. So the first upvalues are its own.
enum { OWN_UPVALUES = 2, FUNCTION, CONVERSIONS };

static int call_converted(lua_State *L) {
  const char *conversion = lua_touserdata(L, lua_upvalueindex(CONVERSIONS));
  for (int i = 1, count = *conversion == '.' && !conversion[1] ? 0 : lua_gettop(L); i <= count;
       i++, conversion += conversion[1] != '\0')
    convert(L, i, *conversion);
  int results = lua_tocfunction(L, lua_upvalueindex(FUNCTION))(L);
  if (results > 2) luaL_checkstack(L, 1, NULL);
  for (int i = 1; i <= results; i++) {
    if (!lua_isinteger(L, -i)) continue;
    lua_pushnumber(L, lua_tonumber(L, -i));
    lua_replace(L, -i - 1);
  }
  return results;
}

// The library is on top. Each state makes the closure once.
static void push_converting(lua_State *L, const LibraryVariant *variant) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, variant) != LUA_TNIL) return;
  lua_pop(L, 1);
  lua_getfield(L, -1, variant->name);
  for (int i = 1; i <= OWN_UPVALUES; i++)
    if (!lua_getupvalue(L, -i, i)) lua_pushnil(L);
  lua_rotate(L, -OWN_UPVALUES - 1, -1);
  lua_pushlightuserdata(L, (void *)variant->conversions);
  lua_pushcclosure(L, call_converted, CONVERSIONS);
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, variant);
}

void library_set_variants(lua_State *L, const LibraryVariant *variants) {
  for (const LibraryVariant *variant = variants; variant->name; variant++) {
    lua_getfield(L, -1, variant->library);
    if (variant->function)
      lua_pushcfunction(L, variant->function);
    else
      push_converting(L, variant);
    lua_pushstring(L, variant->name);
    lua_insert(L, -2);
    lua_rawset(L, -3);
    lua_pop(L, 1);
  }
}

const LibraryVariant library_variants[] = {
    {"_G", "assert", variant_assert, NULL},
    {"_G", "error", variant_error, NULL},
    {"_G", "ipairs", variant_ipairs, NULL},
    {"_G", "next", iterator_next, NULL},
    {"_G", "pairs", variant_pairs, NULL},
    {"_G", "select", variant_select, NULL},
    {"_G", "tonumber", variant_tonumber, NULL},
    {"_G", "tostring", variant_tostring, NULL},
    {"_G", "unpack", library_raw_unpack, NULL},
    {"coroutine", "running", variant_running, NULL},
    {"math", "abs", variant_abs, NULL},
    {"math", "ceil", variant_ceil, NULL},
    {"math", "floor", variant_floor, NULL},
    {"math", "max", variant_max, NULL},
    {"math", "min", variant_min, NULL},
    {"math", "modf", variant_modf, NULL},
    {"math", "round", variant_round, NULL},
    {"table", "concat", library_raw_concat, NULL},
    {"table", "insert", library_raw_insert, NULL},
    {"table", "move", library_raw_move, NULL},
    {"table", "remove", library_raw_remove, NULL},
    {"table", "sort", library_raw_sort, NULL},
    {"table", "unpack", library_raw_unpack, NULL},
    {"math", "fmod", NULL, "f"},
    {"math", "frexp", NULL, "."},
    {"math", "ldexp", NULL, ".i"},
    {"math", "random", NULL, "."},
    {"math", "sign", NULL, "."},
    {"string", "byte", NULL, "."},
    {"string", "char", NULL, "i"},
    {"string", "len", NULL, "t"},
    {"string", "unpack", NULL, "..i"},
    {"utf8", "char", NULL, "i"},
    {"utf8", "codepoint", NULL, "ti"},
    {"utf8", "len", NULL, "ti"},
    {"utf8", "offset", NULL, "ti"},
    {"bit32", "band", NULL, "."},
    {"bit32", "bnot", NULL, "."},
    {"bit32", "bor", NULL, "."},
    {"bit32", "bxor", NULL, "."},
    {"bit32", "byteswap", NULL, "."},
    {"bit32", "extract", NULL, "."},
    {"bit32", "lrotate", NULL, "."},
    {"bit32", "replace", NULL, "."},
    {"bit32", "rrotate", NULL, "."},
    {"bit32", "arshift", NULL, "."},
    {"bit32", "lshift", NULL, "."},
    {"bit32", "rshift", NULL, "."},
    {0},
};
