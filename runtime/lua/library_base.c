// The base functions that differ from Lua's own.
#include "lua/library_parts.h"
#include <string.h>

static lua_CFunction stock_xpcall, stock_collectgarbage, stock_pairs, stock_rawget, stock_rawlen, stock_rawset;

// The registry's key for a weak table from objects to their numbers. Its slot 1 holds the last number given.
static const char SERIALS = 0;

lua_Integer library_serial(lua_State *L, int index) {
  index = lua_absindex(L, index);
  lua_rawgetp(L, LUA_REGISTRYINDEX, &SERIALS);
  lua_pushvalue(L, index);
  lua_rawget(L, -2);
  lua_Integer serial = lua_tointeger(L, -1);
  if (!serial) {
    lua_rawgeti(L, -2, 1);
    serial = lua_tointeger(L, -1) + 1;
    lua_pop(L, 1);
    lua_pushinteger(L, serial);
    lua_rawseti(L, -3, 1);
    lua_pushvalue(L, index);
    lua_pushinteger(L, serial);
    lua_rawset(L, -4);
  }
  lua_pop(L, 2);
  return serial;
}

static bool shows_address(lua_State *L, int index, int type) {
  if (type == LUA_TBOOLEAN || type == LUA_TNIL) return false;
  if (luaL_getmetafield(L, index, "__tostring") == LUA_TNIL) return true;
  lua_pop(L, 1);
  return false;
}

const char *library_tolstring(lua_State *L, int index, size_t *length) {
  int type = lua_type(L, index);
  if (type == LUA_TSTRING || type == LUA_TNUMBER) {
    lua_pushvalue(L, index);
    return dialect_to_text(L, -1, length);
  }
  if (!shows_address(L, index, type)) return luaL_tolstring(L, index, length);
  index = lua_absindex(L, index);
  lua_Integer serial = library_serial(L, index);
  int name_type = luaL_getmetafield(L, index, "__name");
  lua_pushfstring(L, "%s: #%I", name_type == LUA_TSTRING ? lua_tostring(L, -1) : luaL_typename(L, index), serial);
  if (name_type != LUA_TNIL) lua_remove(L, -2);
  return lua_tolstring(L, -1, length);
}

static int base_tostring(lua_State *L) {
  luaL_checkany(L, 1);
  library_tolstring(L, 1, NULL);
  return 1;
}

// Hooks are off inside a finalizer. Lua looks for __gc only here, so adding it to the metatable later does nothing.
static int base_setmetatable(lua_State *L) {
  int type = lua_type(L, 2);
  if (lua_type(L, 1) != LUA_TTABLE) return luaL_typeerror(L, 1, "table");
  luaL_argexpected(L, type == LUA_TTABLE || type == LUA_TNIL, 2, "nil or table");
  if (lua_getmetatable(L, 1)) {
    if (luaL_getmetafield(L, 1, "__metatable") != LUA_TNIL) return luaL_error(L, "cannot change a protected metatable");
    frozen_refuse(L, 1);
  }
  lua_pushvalue(L, lua_upvalueindex(1));
  luaL_argcheck(L, type == LUA_TNIL || lua_rawget(L, 2) == LUA_TNIL, 2, "__gc is not available in the sandbox");
  lua_settop(L, 2);
  lua_setmetatable(L, 1);
  return 1;
}

static int base_getmetatable(lua_State *L) {
  luaL_checkany(L, 1);
  if (!frozen_get_metatable(L, 1)) {
    lua_pushnil(L);
    return 1;
  }
  lua_pushvalue(L, lua_upvalueindex(1));
  if (lua_rawget(L, -2) == LUA_TNIL) lua_pop(L, 1);
  return 1;
}

static int base_next(lua_State *L) {
  if (lua_type(L, 1) != LUA_TTABLE) return luaL_typeerror(L, 1, "table");
  if (lua_gettop(L) != 2) lua_settop(L, 2);
  frozen_open(L, 1);
  if (lua_next(L, 1)) return 2;
  lua_pushnil(L);
  return 1;
}

static int base_pairs(lua_State *L) {
  if (lua_isnone(L, 1) || luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) return stock_pairs(L);
  lua_pushcfunction(L, base_next);
  lua_pushvalue(L, 1);
  lua_pushnil(L);
  return 3;
}

static int base_rawget(lua_State *L) {
  frozen_open(L, 1);
  return stock_rawget(L);
}

static int base_rawlen(lua_State *L) {
  frozen_open(L, 1);
  return stock_rawlen(L);
}

static int base_rawset(lua_State *L) {
  frozen_refuse(L, 1);
  return stock_rawset(L);
}

// The error that stops a process is raised inside a hook, where a handler would run with hooks off.
static int handle_unless_stopping(lua_State *L) {
  if (budget_is_stopping()) return 1;
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  lua_call(L, lua_gettop(L) - 1, 1);
  return 1;
}

bool library_is_handler_shim(lua_CFunction function) { return function == handle_unless_stopping; }

static int base_xpcall(lua_State *L) {
  luaL_checktype(L, 2, LUA_TFUNCTION);
  lua_pushvalue(L, 2);
  lua_pushcclosure(L, handle_unless_stopping, 1);
  lua_replace(L, 2);
  return stock_xpcall(L);
}

static int base_collectgarbage(lua_State *L) {
  luaL_argcheck(L, strcmp(luaL_optstring(L, 1, ""), "count") == 0, 1, "only \"count\" is available in the sandbox");
  return stock_collectgarbage(L);
}

static void open_serials(lua_State *L) {
  lua_newtable(L);
  lua_createtable(L, 0, 1);
  lua_pushliteral(L, "k");
  lua_setfield(L, -2, "__mode");
  lua_setmetatable(L, -2);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &SERIALS);
}

void library_patch_base(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"collectgarbage", base_collectgarbage},
                                       {"tostring", base_tostring},
                                       {"xpcall", base_xpcall},
                                       {"next", base_next},
                                       {"pairs", base_pairs},
                                       {"rawget", base_rawget},
                                       {"rawlen", base_rawlen},
                                       {"rawset", base_rawset},
                                       {NULL, NULL}};
  stock_xpcall = library_stock(L, "xpcall");
  stock_collectgarbage = library_stock(L, "collectgarbage");
  stock_pairs = library_stock(L, "pairs");
  stock_rawget = library_stock(L, "rawget");
  stock_rawlen = library_stock(L, "rawlen");
  stock_rawset = library_stock(L, "rawset");
  luaL_setfuncs(L, FUNCTIONS, 0);
  lua_pushliteral(L, "__metatable");
  lua_pushcclosure(L, base_getmetatable, 1);
  lua_setfield(L, -2, "getmetatable");
  lua_pushliteral(L, "__gc");
  lua_pushcclosure(L, base_setmetatable, 1);
  lua_setfield(L, -2, "setmetatable");
  open_serials(L);
}
