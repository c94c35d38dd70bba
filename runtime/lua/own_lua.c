#include "lua/own_lua.h"
#include "base/assets.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/suggest.h"
#include <lualib.h>

static const Asset *check_asset(lua_State *L, const char *path) {
  const Asset *asset = asset_find(path);
  if (!asset) luaL_error(L, "the file %s is not embedded", path);
  return asset;
}

void own_lua_push_file(lua_State *L, const char *path) {
  const Asset *compiled = asset_find(lua_pushfstring(L, "compiled/%s", path));
  const Asset *asset = compiled ? compiled : check_asset(L, path);
  const char *name = lua_pushfstring(L, "@%s", path);
  if (luaL_loadbufferx(L, asset->bytes, asset->length, name, compiled ? "b" : "t") != LUA_OK) lua_error(L);
  lua_replace(L, -3);
  lua_pop(L, 1);
}

static int l_load_module(lua_State *L) {
  own_lua_push_file(L, lua_pushfstring(L, "%s.lua", luaL_gsub(L, lua_tostring(L, 1), ".", "/")));
  lua_call(L, 0, 1);
  return 1;
}

static int l_require(lua_State *L) {
  luaL_requiref(L, luaL_checkstring(L, 1), l_load_module, false);
  return 1;
}

static int l_asset(lua_State *L) {
  const Asset *asset = check_asset(L, luaL_checkstring(L, 1));
  lua_pushlstring(L, asset->bytes, asset->length);
  return 1;
}

static int l_write(lua_State *L) {
  size_t length;
  const char *text = luaL_checklstring(L, 1, &length);
  fwrite(text, 1, length, stdout);
  return 0;
}

static int l_log(lua_State *L) {
  log_event("%s", luaL_checkstring(L, 1));
  return 0;
}

static int l_escape(lua_State *L) {
  size_t length;
  const char *text = luaL_checklstring(L, 1, &length);
  Bytes escaped = {0};
  log_escape(&escaped, text, length, lua_toboolean(L, 2));
  lua_pushlstring(L, (const char *)escaped.data, escaped.length);
  bytes_free(&escaped);
  return 1;
}

static int l_suggest(lua_State *L) {
  Suggestion suggestion = {.typed = luaL_checkstring(L, 1)};
  luaL_checktype(L, 2, LUA_TTABLE);
  for (int at = 1; lua_rawgeti(L, 2, at) == LUA_TSTRING; at++) {
    suggestion_offer(&suggestion, lua_tostring(L, -1));
    lua_pop(L, 1);
  }
  lua_pushstring(L, suggestion_hint(&suggestion));
  return 1;
}

static const luaL_Reg own_functions[] = {
    {"asset", l_asset}, {"write", l_write}, {"log", l_log}, {"escape", l_escape}, {"suggest", l_suggest}, {NULL, NULL},
};

static const luaL_Reg libraries[] = {
    {LUA_GNAME, luaopen_base},       {LUA_STRLIBNAME, luaopen_string}, {LUA_TABLIBNAME, luaopen_table},
    {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8},
};

lua_State *own_lua_open(void) {
  lua_State *L = luaL_newstate();
  if (!L) abort();
  for (size_t at = 0; at < COUNT_OF(libraries); at++) luaL_requiref(L, libraries[at].name, libraries[at].func, true);
  lua_settop(L, 0);
  lua_register(L, "require", l_require);
  own_lua_provide(L, "runtime.lua.own_lua", own_functions);
  return L;
}

void own_lua_provide(lua_State *L, const char *module, const luaL_Reg *functions) {
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  luaL_getsubtable(L, -1, module);
  luaL_setfuncs(L, functions, 0);
  lua_pop(L, 2);
}

// The stack holds the arguments, and then the names of the module and of the function.
static int call_by_name(lua_State *L) {
  luaL_requiref(L, lua_tostring(L, -2), l_load_module, false);
  lua_getfield(L, -1, lua_tostring(L, -2));
  lua_insert(L, 1);
  lua_pop(L, 3);
  lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
  return lua_gettop(L);
}

bool own_lua_call(lua_State *L, const char *module, const char *function, int arguments, int results,
                  Problem *problem) {
  lua_pushcfunction(L, call_by_name);
  lua_insert(L, -arguments - 1);
  lua_pushstring(L, module);
  lua_pushstring(L, function);
  if (lua_pcall(L, arguments + 2, results, 0) == LUA_OK) return true;
  problem_set(problem, "%s", luaL_tolstring(L, -1, NULL));
  lua_pop(L, 2);
  return false;
}

int own_lua_raise(lua_State *L, const Problem *problem) {
  lua_pushstring(L, problem->message);
  return lua_error(L);
}

void own_lua_push_list(lua_State *L, const char *const *strings, size_t count) {
  lua_newtable(L);
  for (size_t at = 0; at < count; at++) {
    lua_pushstring(L, strings[at]);
    own_lua_append(L);
  }
}

void own_lua_set_string(lua_State *L, const char *key, const char *value) {
  lua_pushstring(L, value);
  lua_setfield(L, -2, key);
}

void own_lua_set_boolean(lua_State *L, const char *key, bool value) {
  lua_pushboolean(L, value);
  lua_setfield(L, -2, key);
}

void own_lua_set_integer(lua_State *L, const char *key, lua_Integer value) {
  lua_pushinteger(L, value);
  lua_setfield(L, -2, key);
}

void own_lua_append(lua_State *L) { lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1); }
