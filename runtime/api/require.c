#include "api/require.h"
#include "api/api.h"
#include "api/globals.h"
#include "api/task.h"
#include "base/suggest.h"
#include "lua/budget.h"
#include "lua/compile.h"
#include "lua/thread.h"
#include "pack/files.h"
#include "process/keeper.h"
#include "process/launch.h"
#include "process/scheduler.h"
#include "process/turn.h"
#include <string.h>

// Each file's `require` knows where it is: the pack's name (nil for the operator's), and its path or its script.
#define HOME_PACK lua_upvalueindex(1)
#define HOME lua_upvalueindex(2)

// The stack of a require, and the slots of a module's entry in the cache.
enum { TARGET = 1, CACHE, ENTRY };
enum { ENTRY_DONE = 1, ENTRY_FAILED, ENTRY_VALUE, ENTRY_THREAD, ENTRY_PROCESS };

enum { LOAD_MICROSECONDS = 200, LOAD_BYTES_PER_MICROSECOND = 2 };

static void push_script_chunk(lua_State *L, const Instance *script) {
  const Text *source = instance_property(script, PROP_SOURCE).text;
  const Text *file = instance_property(script, PROP_SCRIPT_FILE).text;
  const Text *name = file->length ? file : instance_full_name(script);
  // A game's first Script often requires all of its code at once, which takes longer than one budget to compile.
  if (file->length && (!process_is_tool(process_current()) || process_is_local(process_current())))
    budget_grant(LOAD_MICROSECONDS + source->length / LOAD_BYTES_PER_MICROSECOND);
  bool compiled = compile_as(L, globals_dialect(NULL, script), name->bytes, source->bytes, source->length);
  budget_check(L);
  if (!compiled) lua_error(L);
}

int require_run_program(lua_State *L) {
  const Program *program = process_current()->program;
  const Instance *script = world_find(program->script);
  if ((program->is_place && !program->path) || (program->script && !script)) return 0;
  launch_push_globals(L);
  if (script) push_script_chunk(L, script);
  if (!script && !pack_push_file(L, pack_of(program), program->path))
    return luaL_error(L, "cannot read %s", program->path);
  lua_insert(L, -2);
  lua_setupvalue(L, -2, 1);
  lua_callk(L, 0, 0, 0, api_return_nothing);
  return 0;
}

static int return_entry(lua_State *L) {
  bool failed = lua_rawgeti(L, ENTRY, ENTRY_FAILED) != LUA_TNIL;
  lua_rawgeti(L, ENTRY, ENTRY_VALUE);
  return failed ? lua_error(L) : 1;
}

static void set_slot(lua_State *L, int slot) { lua_rawseti(L, ENTRY, slot); }

static int finish_module(lua_State *L, int status, lua_KContext is_script) {
  budget_check(L);
  bool failed = status != LUA_OK && status != LUA_YIELD;
  if (!failed && is_script && lua_gettop(L) != ENTRY + 1) {
    failed = true;
    lua_settop(L, ENTRY);
    lua_pushfstring(L, "the module %s must return exactly one value", luaL_tolstring(L, TARGET, NULL));
    lua_remove(L, -2);
  }
  if (lua_gettop(L) == ENTRY) lua_pushboolean(L, true);
  lua_settop(L, ENTRY + 1);
  set_slot(L, ENTRY_VALUE);
  lua_pushboolean(L, true);
  set_slot(L, failed ? ENTRY_FAILED : ENTRY_DONE);
  lua_pushnil(L);
  set_slot(L, ENTRY_THREAD);
  return return_entry(L);
}

// Runs the chunk on top of the stack.
static int run_module(lua_State *L, const Pack *pack, const char *path, const Instance *script) {
  globals_push(L, pack, path, script);
  if (!process_is_tool(process_current())) globals_share_service(L);
  lua_setupvalue(L, -2, 1);
  lua_pushthread(L);
  set_slot(L, ENTRY_THREAD);
  lua_pushinteger(L, (lua_Integer)process_current()->serial);
  set_slot(L, ENTRY_PROCESS);
  lua_KContext is_script = script != NULL;
  return finish_module(L, lua_pcallk(L, 0, LUA_MULTRET, 0, is_script, finish_module), is_script);
}

static bool has_slot(lua_State *L, int slot) {
  bool has = lua_rawgeti(L, ENTRY, slot) != LUA_TNIL;
  lua_pop(L, 1);
  return has;
}

// Whether another thread, of a process that still runs, is in the middle of loading the module.
static bool is_loading(lua_State *L) {
  lua_rawgeti(L, ENTRY, ENTRY_THREAD);
  lua_rawgeti(L, ENTRY, ENTRY_PROCESS);
  lua_State *thread = lua_tothread(L, -2);
  uint64_t serial = (uint64_t)lua_tointeger(L, -1);
  lua_pop(L, 2);
  if (thread == L) luaL_error(L, "the module %s was required recursively", luaL_tolstring(L, TARGET, NULL));
  if (!thread || thread_status(L, thread) == THREAD_DEAD) return false;
  array_each (process, &processes)
    if ((*process)->serial == serial) return true;
  return false;
}

// Leaves the cache and the module's entry on the stack. Each tool has its own cache, one player's LocalScripts share
// one, and other processes share the state's.
static void open_entry(lua_State *L, const char *key) {
  lua_settop(L, TARGET);
  if (process_is_tool(process_current()))
    keeper_push_shared(L);
  else
    luaL_getsubtable(L, LUA_REGISTRYINDEX, "blockyard.modules");
  luaL_getsubtable(L, CACHE, key);
}

static int l_require(lua_State *L);

static int try_again(lua_State *L, int status, lua_KContext context) {
  (void)status;
  (void)context;
  return l_require(L);
}

static bool has_run(lua_State *L) { return has_slot(L, ENTRY_DONE) || has_slot(L, ENTRY_FAILED); }

static int require_script(lua_State *L, const Instance *script);

static int drop_result(lua_State *L, int status, lua_KContext context) {
  (void)status, (void)context;
  budget_check(L);
  return 0;
}

static int require_first_argument(lua_State *L) { return require_script(L, api_to_instance(L, TARGET)); }

// The error stays in the module's entry, for whoever requires it.
static int require_quietly(lua_State *L) {
  lua_pushcfunction(L, require_first_argument);
  lua_insert(L, 1);
  return drop_result(L, lua_pcallk(L, 1, 0, 0, 0, drop_result), 0);
}

// The module runs at once, but its threads and connections are the runner's, and so outlive the script that asked.
static void run_in(Process *runner, lua_State *L, const Instance *script) {
  lua_State *thread = lua_newthread(L);
  lua_pushcfunction(L, require_quietly);
  api_push_instance(L, script);
  lua_xmove(L, thread, 2);
  const Actor *before = actor_switch(&runner->actor);
  turn_run_thread(thread, L, 1);
  actor_switch(before);
  lua_pop(L, 1);
  budget_check(L);
}

static int require_script(lua_State *L, const Instance *script) {
  if (script->class != CLASS_MODULE_SCRIPT)
    return luaL_error(L, "cannot require %s: it is a %s, not a ModuleScript", script->name->bytes,
                      classes[script->class].name);
  char key[32];
  snprintf(key, sizeof key, "#%llu", (unsigned long long)script->id);
  open_entry(L, key);
  if (has_run(L)) return return_entry(L);
  Process *runner = is_loading(L) ? NULL : keeper_module_runner(process_current());
  if (runner) run_in(runner, L, script);
  if (has_run(L)) return return_entry(L);
  if (is_loading(L)) return scheduler_wait(L, 0, 0, try_again);
  push_script_chunk(L, script);
  return run_module(L, pack_of(process_current()->program), NULL, script);
}

static bool push_module_file(lua_State *L, const Pack *pack, const char *module, char path[PACK_PATH_LIMIT]) {
  for (size_t i = 0; pack_module_file(module, i, path); i++)
    if (pack_push_file(L, pack, path)) return true;
  pack_module_file(module, 0, path);
  return false;
}

// Whether a page would lack the file, though it has the file that asks for it. A spec must fail where a page would.
static bool is_withheld(lua_State *L, const Pack *pack, const char *path) {
  if (!process_is_tool(process_current()) || lua_isnil(L, HOME_PACK) || lua_type(L, HOME) != LUA_TSTRING) return false;
  const Pack *home_pack = pack_named(lua_tostring(L, HOME_PACK));
  const PackSource *home = home_pack ? pack_find_file(&home_pack->sources, lua_tostring(L, HOME)) : NULL;
  const PackSource *file = pack_find_file(&pack->sources, path);
  return home && home->for_tools && file && !file->for_tools;
}

// The cache is keyed by the file's path, however the script spelled it.
static int require_file(lua_State *L, const Pack *pack, const char *module) {
  char path[PACK_PATH_LIMIT];
  if (!push_module_file(L, pack, module, path))
    return luaL_error(L, "cannot require \"%s\": the pack has no file %s", lua_tostring(L, TARGET), path);
  if (is_withheld(L, pack, path))
    return luaL_error(L, "cannot require \"%s\": " NOT_SENT_TO_PAGES, lua_tostring(L, TARGET));
  char key[PACK_PATH_LIMIT + 32];
  snprintf(key, sizeof key, "%llu:%s", (unsigned long long)pack->serial, path);
  open_entry(L, key);
  if (has_run(L)) return return_entry(L);
  if (is_loading(L)) return scheduler_wait(L, 0, 0, try_again);
  pack_push_file(L, pack, path);
  return run_module(L, pack, path, NULL);
}

static int require_exported(lua_State *L, const char *target) {
  const char *slash = strchr(target, '/');
  lua_pushlstring(L, target + 1, slash ? (size_t)(slash - target - 1) : strlen(target + 1));
  const Pack *pack = pack_named(lua_tostring(L, -1));
  if (!pack) return luaL_error(L, "cannot require \"%s\": no pack named %s is loaded", target, lua_tostring(L, -1));
  Suggestion suggestion = {.typed = slash ? slash + 1 : ""};
  array_each (module, &pack->modules) {
    suggestion_offer(&suggestion, module->name);
    if (strcmp(module->name, suggestion.typed) == 0) return require_file(L, pack, module->path);
  }
  return luaL_error(L, "cannot require \"%s\": its pack lists no such module%s", target, suggestion_hint(&suggestion));
}

static int require_relative(lua_State *L, const char *target) {
  const Pack *pack =
      lua_isnil(L, HOME_PACK) ? pack_of(process_current()->program) : pack_named(lua_tostring(L, HOME_PACK));
  if (!pack) return luaL_error(L, "cannot require \"%s\": its pack is no longer loaded", target);
  char path[PACK_PATH_LIMIT];
  if (!pack_resolve(lua_isstring(L, HOME) ? lua_tostring(L, HOME) : "", target, path))
    return luaL_error(L, "cannot require \"%s\": that is outside the pack", target);
  return require_file(L, pack, path);
}

// As in Roblox, "./" is the script's parent, "@self/" is the script and "@game/" is the root.
static int require_in_tree(lua_State *L, Instance *from, const char *path) {
  for (const char *step = path; *step && from; step += *step == '/') {
    size_t size = strcspn(step, "/");
    if (size == 2 && strncmp(step, "..", 2) == 0)
      from = api_parent(from);
    else if (size != 1 || *step != '.')
      from = api_find_child(from, step, size);
    step += size;
  }
  if (!from || !process_sees(process_current(), from))
    return luaL_error(L, "cannot require \"%s\": there is no such ModuleScript", lua_tostring(L, TARGET));
  return require_script(L, from);
}

static int l_require(lua_State *L) {
  value_drop_temporaries();
  const Instance *module = api_to_instance(L, TARGET);
  if (module) return require_script(L, module);
  luaL_argexpected(L, lua_type(L, TARGET) == LUA_TSTRING, TARGET, "a path or a ModuleScript");
  const char *target = lua_tostring(L, TARGET);
  luaL_argcheck(L, lua_rawlen(L, TARGET) < PACK_PATH_LIMIT / 4, TARGET, "the path is too long");
  Instance *script = api_to_instance(L, HOME);
  if (strncmp(target, "@game/", 6) == 0) return require_in_tree(L, world_service(CLASS_DATA_MODEL), target + 6);
  if (script && strncmp(target, "@self/", 6) == 0) return require_in_tree(L, script, target + 6);
  if (*target == '@' && !pack_is_relative(target)) return require_exported(L, target);
  if (!pack_is_relative(target))
    return luaL_error(L, "cannot require \"%s\": a path starts with ./ or ../, or with @ and a pack's name", target);
  return script ? require_in_tree(L, api_parent(script), target) : require_relative(L, target);
}

void require_push(lua_State *L, const Pack *pack, const char *path, const Instance *script) {
  lua_pushstring(L, pack->origin.operators ? NULL : pack->origin.name->bytes);
  if (script) api_push_instance(L, script);
  if (!script) lua_pushstring(L, path);
  lua_pushcclosure(L, l_require, 2);
}
