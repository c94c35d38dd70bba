// Opens the stock libraries, then removes or replaces whatever reaches outside or can outlast a hook.
#include "lua/library_parts.h"
#include "lua/sampler.h"
#include <lualib.h>
#include <string.h>

enum { UTF8_TEXT_LIMIT = 16 << 20, DATE_FORMAT_LIMIT = 4096, GLOBALS_ROOM = 128 };

lua_CFunction library_stock(lua_State *L, const char *name) {
  lua_getfield(L, -1, name);
  lua_CFunction function = lua_tocfunction(L, -1);
  lua_pop(L, 1);
  return function;
}

static int call_if_short(lua_State *L) {
  lua_Integer limit = lua_tointeger(L, lua_upvalueindex(2));
  if (lua_type(L, 1) == LUA_TSTRING && lua_rawlen(L, 1) > (lua_Unsigned)limit)
    return luaL_argerror(L, 1, lua_pushfstring(L, "longer than the limit of %I bytes", limit));
  return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

void library_limit_text(lua_State *L, const char *name, lua_Integer limit) {
  lua_getfield(L, -1, name);
  lua_pushinteger(L, limit);
  lua_pushcclosure(L, call_if_short, 2);
  lua_setfield(L, -2, name);
}

static void patch_utf8(lua_State *L) {
  library_limit_text(L, "len", UTF8_TEXT_LIMIT);
  library_limit_text(L, "offset", UTF8_TEXT_LIMIT);
}

static int os_clock(lua_State *L) {
  lua_pushnumber(L, sampler_seconds());
  return 1;
}

double (*library_calendar)(void);

// Lua's own function is the first upvalue of each of these two.
static int os_time(lua_State *L) {
  if (!library_calendar || !lua_isnoneornil(L, 1)) return lua_tocfunction(L, lua_upvalueindex(1))(L);
  lua_pushinteger(L, (lua_Integer)library_calendar());
  return 1;
}

static int os_date(lua_State *L) {
  if (library_calendar && lua_isnoneornil(L, 2)) {
    lua_settop(L, 1);
    lua_pushinteger(L, (lua_Integer)library_calendar());
  }
  return call_if_short(L);
}

static void patch_os(lua_State *L) {
  lua_getfield(L, -1, "date");
  lua_pushinteger(L, DATE_FORMAT_LIMIT);
  lua_pushcclosure(L, os_date, 2);
  lua_setfield(L, -2, "date");
  lua_getfield(L, -1, "time");
  lua_pushcclosure(L, os_time, 1);
  lua_setfield(L, -2, "time");
  lua_pushcfunction(L, os_clock);
  lua_setfield(L, -2, "clock");
}

// Each word of the list has a space on both sides.
static bool has_word(const char *list, const char *word) {
  for (const char *at = list; (at = strstr(at + 1, word));)
    if (at[-1] == ' ' && at[strlen(word)] == ' ') return true;
  return false;
}

// `names` lists what stays, so that a later Lua's additions do not slip in.
static void keep_only(lua_State *L, const char *names) {
  for (lua_pushnil(L); lua_next(L, -2);) {
    lua_pop(L, 1);
    if (has_word(names, lua_tostring(L, -1))) continue;
    lua_pushvalue(L, -1);
    lua_pushnil(L);
    lua_rawset(L, -4);
  }
}

static const struct {
  const char *name;
  lua_CFunction open;
  void (*patch)(lua_State *L);
  const char *kept;
} LIBRARIES[] = {
    {LUA_GNAME, luaopen_base, library_patch_base,
     " _VERSION assert collectgarbage error getmetatable ipairs next pairs pcall rawequal rawget rawlen rawset select"
     " setmetatable tonumber tostring type xpcall "},
    {"string", luaopen_string, library_patch_string,
     " byte char find format gmatch gsub len lower match pack packsize rep reverse sub unpack upper "},
    {"table", luaopen_table, library_patch_table, " concat insert move pack remove sort unpack "},
    {"math", luaopen_math, library_patch_math, NULL},
    {"utf8", luaopen_utf8, patch_utf8, " char charpattern codepoint codes len offset "},
    {"os", luaopen_os, patch_os, " clock date difftime time "},
};

static void add(lua_State *L, const LibraryAddition *addition) {
  lua_pushglobaltable(L);
  if (strcmp(addition->library, LUA_GNAME) == 0)
    lua_pushvalue(L, -1);
  else
    luaL_getsubtable(L, -1, addition->library);
  lua_pushcfunction(L, addition->function);
  lua_setfield(L, -2, addition->name);
  lua_pop(L, 2);
}

void library_open(lua_State *L) {
  lua_createtable(L, 0, GLOBALS_ROOM); // Growing the table that Lua made would cost more than filling it.
  lua_rawseti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
  for (size_t i = 0; i < sizeof LIBRARIES / sizeof *LIBRARIES; i++) {
    luaL_requiref(L, LIBRARIES[i].name, LIBRARIES[i].open, true);
    if (LIBRARIES[i].kept) keep_only(L, LIBRARIES[i].kept);
    LIBRARIES[i].patch(L);
    lua_pop(L, 1);
  }
  for (const LibraryAddition *addition = library_additions; addition->name; addition++) add(L, addition);
  // Before 5.4.8, Lua makes this text where it cannot survive a refused allocation. If it exists, that needs none.
  lua_pushboolean(L, true);
  lua_setfield(L, LUA_REGISTRYINDEX, "error in error handling");
}
