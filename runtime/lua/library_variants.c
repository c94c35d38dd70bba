// The functions that Roblox code has in place of Lua's. Those that both dialects share ask dialect.h themselves.
#include "lua/library_parts.h"
#include "lua/numeral.h"
#include <math.h>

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
  lua_pushcfunction(L, dialect_next);
  lua_pushvalue(L, 1);
  lua_pushnil(L);
  return 3;
}

static int variant_floor(lua_State *L) {
  lua_pushnumber(L, floor(luaL_checknumber(L, 1)));
  return 1;
}

static int variant_ceil(lua_State *L) {
  lua_pushnumber(L, ceil(luaL_checknumber(L, 1)));
  return 1;
}

const LibraryVariant library_variants[] = {
    {"_G", "next", dialect_next},   {"_G", "pairs", variant_pairs},   {"_G", "tostring", variant_tostring},
    {"math", "ceil", variant_ceil}, {"math", "floor", variant_floor}, {0},
};
