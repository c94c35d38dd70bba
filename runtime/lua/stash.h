// As lua_rawgetp and lua_rawsetp on the registry, but several times as fast, since Lua has a short way to an integer
// key. The key is negative, which keeps it apart from those of luaL_ref.
#pragma once
#include <lua.h>
#include <stdint.h>

static inline lua_Integer stash_key(const void *address) { return -(lua_Integer)(uintptr_t)address; }

static inline int stash_get(lua_State *L, const void *address) {
  return lua_rawgeti(L, LUA_REGISTRYINDEX, stash_key(address));
}
static inline void stash_set(lua_State *L, const void *address) {
  lua_rawseti(L, LUA_REGISTRYINDEX, stash_key(address));
}
