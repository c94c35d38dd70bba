#include "api/globals.h"
#include "api/api.h"
#include "api/luau/luau.h"
#include "api/require.h"
#include "api/spellings.h"
#include "lua/budget.h"
#include "process/clock.h"
#include "process/launch.h"
#include <string.h>

enum { GLOBALS_ROOM = 96, BORROWED_ROOM = 16 };
static const char BORROWED[] = "blockyard.borrowed";

static int refuse_new_key(lua_State *L) { return luaL_error(L, "attempt to modify a readonly table"); }

static void push_locked_metatable(lua_State *L, const char *name, const char *event, lua_CFunction function) {
  if (!luaL_newmetatable(L, name)) return;
  lua_pushnil(L);
  lua_setfield(L, -2, "__name");
  lua_pushcfunction(L, function);
  lua_setfield(L, -2, event);
  lua_pushliteral(L, "The metatable is locked");
  lua_setfield(L, -2, "__metatable");
}

// Replaces the table on top with a copy.
static void copy_library(lua_State *L) {
  int size = 0;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) size++;
  lua_createtable(L, 0, size);
  for (lua_pushnil(L); lua_next(L, -3); lua_rawset(L, -4)) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
  }
  if (!lua_getmetatable(L, -2)) push_locked_metatable(L, "blockyard.library", "__newindex", refuse_new_key);
  lua_setmetatable(L, -2);
  lua_replace(L, -2);
}

static void set_instance(lua_State *L, const char *name, const Instance *instance) {
  api_push_instance(L, instance);
  lua_setfield(L, -2, name);
}

Dialect globals_dialect(const char *path, const Instance *script) {
  if (!script) return dialect_of_file(path);
  return instance_property(script, PROP_SCRIPT_ROBLOX).boolean ? DIALECT_ROBLOX : DIALECT_LUA;
}

// The `script` of a .luau file is named after it, and is in no tree.
static Instance *script_for_file(const char *path) {
  Process *process = process_current();
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path, *main = process->program->path;
  bool is_main = main && strcmp(main, path) == 0;
  Instance *script = world_create(!is_main                   ? CLASS_MODULE_SCRIPT
                                  : process_is_tool(process) ? CLASS_LOCAL_SCRIPT
                                                             : CLASS_SCRIPT);
  process_adopt(process, script);
  world_set_property(script, PROP_NAME, value_bytes(name, strlen(name) - strlen(".luau")));
  return script;
}

static void push_copied_globals(lua_State *L, bool is_roblox) {
  lua_createtable(L, 0, GLOBALS_ROOM);
  lua_pushglobaltable(L);
  for (lua_pushnil(L); lua_next(L, -2); lua_rawset(L, -5)) {
    if (!is_roblox && luau_is_own_global(lua_tostring(L, -2))) {
      lua_pop(L, 1);
      lua_pushnil(L);
    }
    if (lua_istable(L, -1)) copy_library(L);
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
  }
  lua_pop(L, 1);
  lua_pushvalue(L, -1);
  lua_setfield(L, -2, "_G");
  if (!is_roblox) return;
  luau_adapt_globals(L);
  push_locked_metatable(L, "blockyard.roblox", "__index", spellings_index_globals);
  lua_setmetatable(L, -2);
}

static int index_shared_globals(lua_State *L) {
  bool is_service = lua_type(L, 2) == LUA_TSTRING && strcmp(lua_tostring(L, 2), "service") == 0;
  api_push_instance(L, is_service ? process_current()->self : NULL);
  return 1;
}

static int index_borrowed_globals(lua_State *L) {
  lua_pushglobaltable(L);
  lua_pushvalue(L, 2);
  if (lua_rawget(L, -2) == LUA_TNIL) return process_is_tool(process_current()) ? 0 : index_shared_globals(L);
  lua_pushvalue(L, 2);
  lua_pushvalue(L, -2);
  lua_rawset(L, 1);
  return 1;
}

// Code that is embedded in the binary neither changes a library nor hands one out, and never looks at _G. So it needs
// no copies: it gets each of the state's own globals when it first uses it.
static void push_borrowed_globals(lua_State *L) {
  lua_createtable(L, 0, BORROWED_ROOM);
  push_locked_metatable(L, BORROWED, "__index", index_borrowed_globals);
  lua_setmetatable(L, -2);
}

// Adds those that differ from one file or process to the next.
static void add_own_globals(lua_State *L, const Pack *pack, const char *path, const Instance *script) {
  require_push(L, pack, path, script);
  lua_setfield(L, -2, "require");
  set_instance(L, "game", world_service(CLASS_DATA_MODEL));
  set_instance(L, "workspace", world_service(CLASS_WORKSPACE));
  set_instance(L, "Workspace", world_service(CLASS_WORKSPACE));
  set_instance(L, "script",
               !script && path && dialect_of_file(path) == DIALECT_ROBLOX ? script_for_file(path) : script);
  set_instance(L, process_is_tool(process_current()) ? "tool" : "service", process_current()->self);
}

void globals_push(lua_State *L, const Pack *pack, const char *path, const Instance *script) {
  luaL_checkstack(L, 12, NULL);
  bool is_roblox = globals_dialect(path, script) == DIALECT_ROBLOX;
  bool is_stock_file = !pack->folder && !pack->origin.operators && path && !script;
  if (is_stock_file && !is_roblox)
    push_borrowed_globals(L);
  else
    push_copied_globals(L, is_roblox);
  add_own_globals(L, pack, path, script);
}

static int index_shared_roblox_globals(lua_State *L) { return spellings_index_globals(L) || index_shared_globals(L); }

void globals_share_service(lua_State *L) {
  lua_pushnil(L);
  lua_setfield(L, -2, "service");
  if (lua_getmetatable(L, -1)) { // Only borrowed globals have one, and those of Roblox code.
    luaL_getmetatable(L, BORROWED);
    bool is_borrowed = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    if (is_borrowed) return;
    push_locked_metatable(L, "blockyard.roblox_module", "__index", index_shared_roblox_globals);
  } else {
    push_locked_metatable(L, "blockyard.module", "__index", index_shared_globals);
  }
  lua_setmetatable(L, -2);
}

void api_push_builtin(lua_State *L, const char *asset_name, const luaL_Reg *primitives) {
  process_push_private(L);
  if (lua_getfield(L, -1, asset_name) == LUA_TNIL) {
    lua_pop(L, 1);
    launch_push_asset(L, asset_name);
    luaL_checkstack(L, 12, NULL);
    push_borrowed_globals(L);
    add_own_globals(L, pack_of(process_current()->program), NULL, NULL);
    lua_setupvalue(L, -2, 1);
    lua_newtable(L);
    if (primitives) luaL_setfuncs(L, primitives, 0);
    lua_call(L, 1, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, asset_name);
  }
  lua_replace(L, -2);
}

int api_call_builtin(lua_State *L, const char *asset_name, const char *function) {
  api_push_builtin(L, asset_name, NULL);
  lua_getfield(L, -1, function);
  lua_insert(L, 1);
  lua_pop(L, 1);
  if (lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0) == LUA_OK) return lua_gettop(L);
  budget_check(L);
  const char *message = lua_tostring(L, -1);
  const char *cause = message && strncmp(message, asset_name, strlen(asset_name)) == 0 ? strchr(message, ' ') : NULL;
  return cause ? luaL_error(L, "%s", cause + 1) : lua_error(L);
}

static int print_line(lua_State *L, bool is_warning) {
  int count = lua_gettop(L);
  luaL_Buffer line;
  luaL_buffinit(L, &line);
  for (int i = 1; i <= count; i++) {
    budget_check(L);
    if (i > 1) luaL_addchar(&line, is_warning ? ' ' : '\t');
    library_tolstring(L, i, NULL);
    luaL_addvalue(&line);
  }
  luaL_addchar(&line, 0);
  process_print(process_current(), luaL_buffaddr(&line), luaL_bufflen(&line) - 1, is_warning);
  return 0;
}

static int l_print(lua_State *L) { return print_line(L, false); }
static int l_warn(lua_State *L) { return print_line(L, true); }

static int l_typeof(lua_State *L) {
  luaL_checkany(L, 1);
  if (lua_type(L, 1) != LUA_TUSERDATA || api_tagged(L, 1, TAG_PROXY) ||
      luaL_getmetafield(L, 1, "__name") != LUA_TSTRING)
    lua_pushstring(L, luaL_typename(L, 1));
  return 1;
}

static int l_time(lua_State *L) {
  lua_pushnumber(L, clock_seconds());
  return 1;
}

static int l_tick(lua_State *L) {
  lua_pushnumber(L, clock_unix_seconds());
  return 1;
}

// clang-format off
const ApiType api_globals = {
    .name = "_G",
    .functions = (const ApiMember[]){
        {"print", l_print, "(...: any)", "Writes a line of output. A tool's goes to its player."},
        {"warn", l_warn, "(...: any)", "Writes a warning."},
        {"typeof", l_typeof, "(value: any): string", "As type, but names the API's own types, such as Vector3 and Instance."},
        {"time", l_time, "(): number", "Seconds since the world opened."},
        {"tick", l_tick, "(): number", "Seconds since 1970, moving as time() does."},
        {0}},
};
// clang-format on
