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

// A table keeps the key 1.0 as 1, and lua_next knows it only so.
int library_next(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 2);
  int is_whole = false;
  lua_Integer key = lua_type(L, 2) == LUA_TNUMBER ? lua_tointegerx(L, 2, &is_whole) : 0;
  if (is_whole) lua_pushinteger(L, key);
  if (lua_next(L, 1)) return 2;
  lua_pushnil(L);
  return 1;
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
    {"_G", "next", library_next},
    {"_G", "tostring", variant_tostring},
    {"math", "ceil", variant_ceil},
    {"math", "floor", variant_floor},
    {0},
};
