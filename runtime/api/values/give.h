// Each of these pushes one result and returns 1, so that a binding can end with `return give_number(L, x)`.
#pragma once
#include "api/values/values.h"
#include "lua/dialect.h"

static inline int give_nil(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

static inline int give_number(lua_State *L, double number) {
  lua_pushnumber(L, number);
  return 1;
}

// Roblox code gets a float, whose products cannot wrap.
static inline int give_integer(lua_State *L, lua_Integer integer) {
  if (dialect_of_caller(L) == DIALECT_ROBLOX) return give_number(L, (double)integer);
  lua_pushinteger(L, integer);
  return 1;
}

static inline int give_boolean(lua_State *L, bool boolean) {
  lua_pushboolean(L, boolean);
  return 1;
}

static inline int give_string(lua_State *L, const char *string) {
  lua_pushstring(L, string);
  return 1;
}

static inline int give_vector(lua_State *L, Vec3 vector) {
  api_push_vector(L, vector);
  return 1;
}

static inline int give_enum(lua_State *L, EnumId type, int value) {
  api_push_enum(L, type, value);
  return 1;
}
