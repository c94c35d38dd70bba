#include "lua/chunks.h"
#include "lua/budget.h"
#include "lua/compile.h"
#include <lauxlib.h>

void chunks_compile(lua_State *L, const char *name, const char *source, size_t length) {
  bool compiled = compile_source(L, name, source, length);
  budget_check(L);
  if (!compiled) lua_error(L);
}

static const char CHUNKS[] = "blockyard.chunks";

bool chunks_find(lua_State *L) {
  luaL_getsubtable(L, LUA_REGISTRYINDEX, CHUNKS);
  lua_pushvalue(L, -2);
  bool found = lua_rawget(L, -2) == LUA_TFUNCTION;
  if (found) lua_copy(L, -1, -3);
  lua_pop(L, 2);
  return found;
}

void chunks_add(lua_State *L, const char *name, const char *source, size_t length) {
  int key = lua_gettop(L);
  lua_getfield(L, LUA_REGISTRYINDEX, CHUNKS);
  lua_pushvalue(L, key);
  chunks_compile(L, name, source, length);
  lua_copy(L, -1, key);
  lua_rawset(L, -3);
  lua_settop(L, key);
}

void chunks_release_globals(lua_State *L) {
  if (lua_getfield(L, LUA_REGISTRYINDEX, CHUNKS) == LUA_TTABLE)
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
      lua_pushnil(L);
      lua_setupvalue(L, -2, 1);
    }
  lua_pop(L, 1);
}
