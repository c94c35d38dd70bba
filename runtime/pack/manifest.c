#include "pack/manifest.h"
#include "base/suggest.h"
#include "edit/ladder.h"
#include "lua/budget.h"
#include "lua/compile.h"
#include "lua/own_lua.h"
#include "lua/trial.h"
#include "pack/files.h"
#include "process/options.h"
#include <ctype.h>
#include <lauxlib.h>
#include <strings.h>
#include <unistd.h>

enum { MANIFEST_MILLISECONDS = 200, FIRST_GAMEPAD_KEY = 1000 };

typedef struct {
  Pack *pack;
  char *label;
  Bytes source;
} Manifest;

static bool can_be_granted(PropertyId id) {
  return properties[id].name && !(properties[id].flags & (PROPERTY_INTERNAL | PROPERTY_SECRET));
}

// Whether players build instances of that class, or of one that is derived from it.
static bool is_built(ClassId class) {
  static bool built[CLASS_LIMIT];
  if (built[CLASS_PART]) return built[class];
  for (ClassId each = 1; each < CLASS_LIMIT; each++)
    if (ladder_may_create_class(each, true) || class_is_a(each, CLASS_BASE_PART))
      for (ClassId base = each; base; base = classes[base].base) built[base] = true;
  return built[class];
}

static bool is_for_players(PropertyId id) {
  return !(properties[id].flags & PROPERTY_READ_ONLY) && is_built(properties[id].class);
}

void manifest_grant_all(Rights *may) {
  may->create = may->destroy = may->attributes = may->tags = true;
  for (PropertyId id = 1; id < PROP_LIMIT; id++) may->properties[id] = can_be_granted(id) && is_for_players(id);
}

bool manifest_all_properties_grant(PropertyId id) { return can_be_granted(id) && is_for_players(id); }

// What manifest.lua asks of the host. Its class ManifestHost describes each.

static const Manifest *manifest_of(lua_State *L) { return lua_touserdata(L, lua_upvalueindex(1)); }

static int l_source(lua_State *L) {
  lua_pushstring(L, (const char *)manifest_of(L)->source.data);
  return 1;
}

static int l_hint(lua_State *L) {
  Suggestion suggestion = {.typed = lua_tostring(L, 1)};
  for (int i = 1; lua_rawgeti(L, 2, i) == LUA_TSTRING; i++) {
    suggestion_offer(&suggestion, lua_tostring(L, -1));
    lua_pop(L, 1);
  }
  lua_pushstring(L, suggestion_hint(&suggestion));
  return 1;
}

static int l_property_named(lua_State *L) {
  const char *typed = lua_tostring(L, 1);
  int initial = toupper((unsigned char)*typed);
  for (PropertyId id = 1; id < PROP_LIMIT; id++) {
    const char *name = properties[id].name;
    if (!can_be_granted(id) || toupper(*name) != initial || strcasecmp(name, typed) != 0) continue;
    lua_pushstring(L, name);
    return 1;
  }
  return 0;
}

static int l_why_unreadable(lua_State *L) {
  const Pack *pack = manifest_of(L)->pack;
  if (!pack->folder) return 0; // the page embeds the stock pack without its services
  budget_check(L);
  Suggestion suggestion = {.typed = lua_tostring(L, 1)};
  Problem problem;
  if (pack_read_file(pack, suggestion.typed, NULL, &problem)) return 0;
  array_each (source, &pack->sources) suggestion_offer(&suggestion, source->path);
  lua_pushfstring(L, "%s%s", problem.message, suggestion_hint(&suggestion));
  return 1;
}

static void append_name(lua_State *L, const char *name) {
  lua_pushstring(L, name);
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static int l_add_properties(lua_State *L) {
  for (PropertyId id = 1; id < PROP_LIMIT; id++)
    if (can_be_granted(id)) append_name(L, properties[id].name);
  return 1;
}

static void push_host(lua_State *L, Manifest *manifest) {
  static const luaL_Reg functions[] = {{"source", l_source},
                                       {"hint", l_hint},
                                       {"whyUnreadable", l_why_unreadable},
                                       {"propertyNamed", l_property_named},
                                       {"addProperties", l_add_properties},
                                       {0}};
  lua_newtable(L);
  lua_pushlightuserdata(L, manifest);
  luaL_setfuncs(L, functions, 1);
  lua_pushstring(L, manifest->label);
  lua_setfield(L, -2, "label");
  const EnumType *keys = &enum_types[ENUM_KEY_CODE];
  lua_createtable(L, (int)keys->count, 0);
  for (size_t i = 0; i < keys->count && keys->items[i].value < FIRST_GAMEPAD_KEY; i++)
    append_name(L, keys->items[i].name);
  lua_setfield(L, -2, "keys");
}

// These copy from the table on top of the stack, which manifest.lua has made and checked.

static char *copy_text(lua_State *L, const char *key) {
  char *text = lua_getfield(L, -1, key) == LUA_TSTRING ? must_strdup(lua_tostring(L, -1)) : NULL;
  lua_pop(L, 1);
  return text;
}

static bool copy_flag(lua_State *L, const char *key) {
  lua_getfield(L, -1, key);
  bool flag = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return flag;
}

// Several classes may each have a property of that name.
static void grant_named(Rights *may, const char *name) {
  for (PropertyId id = 1; id < PROP_LIMIT; id++)
    if (can_be_granted(id) && *properties[id].name == *name && strcmp(properties[id].name, name) == 0)
      may->properties[id] = true;
}

static void copy_rights(lua_State *L, Rights *may) {
  may->create = copy_flag(L, "create");
  may->destroy = copy_flag(L, "destroy");
  may->attributes = copy_flag(L, "attributes");
  may->tags = copy_flag(L, "tags");
  bool has_all = copy_flag(L, "properties");
  for (PropertyId id = 1; has_all && id < PROP_LIMIT; id++) may->properties[id] = manifest_all_properties_grant(id);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
    if (lua_type(L, -2) == LUA_TSTRING && lua_toboolean(L, -1)) grant_named(may, lua_tostring(L, -2));
}

static void copy_program(lua_State *L, Pack *pack) {
  int row = lua_gettop(L);
  ProgramKind kind = copy_flag(L, "isTool") ? PROGRAM_TOOL : PROGRAM_SERVICE;
  lua_getfield(L, row, "name");
  Program *program = pack_new_program(pack, kind, lua_tostring(L, -1));
  lua_getfield(L, row, "number");
  program->number = (int)lua_tointeger(L, -1);
  if (lua_getfield(L, row, "may") == LUA_TTABLE) copy_rights(L, &program->may);
  lua_settop(L, row);
  program->path = copy_text(L, "path");
  program->description = copy_text(L, "description");
  program->key = copy_text(L, "key");
  program->icon = copy_text(L, "icon");
  program->window = copy_text(L, "window");
  program->group = copy_text(L, "group");
  program->enabled = copy_flag(L, "enabled");
  program->selects = copy_flag(L, "selects");
}

static void copy_module(lua_State *L, Pack *pack) {
  array_push(&pack->modules, (PackModule){.name = copy_text(L, "name")});
  pack->modules.items[pack->modules.count - 1].path = copy_text(L, "path");
}

static void copy_dependency(lua_State *L, Pack *pack) {
  array_push(&pack->dependencies, (PackDependency){.name = copy_text(L, "name")});
  pack->dependencies.items[pack->dependencies.count - 1].least = copy_text(L, "least");
}

static void copy_each(lua_State *L, int list, Pack *pack, void (*copy)(lua_State *L, Pack *pack)) {
  for (int i = 1; lua_rawgeti(L, list, i) == LUA_TTABLE; i++) {
    copy(L, pack);
    lua_pop(L, 1);
  }
}

// The checks are loaded first, so that they take the library's functions before tools.lua can replace any.
static int evaluate(lua_State *L) {
  enum { NAME = 2, PROGRAMS, MODULES, DEPENDENCIES, VERSION };
  Manifest *manifest = lua_touserdata(L, 1);
  own_lua_push_file(L, "runtime/pack/manifest.lua");
  push_host(L, manifest);
  lua_call(L, 1, 1);
  if (!compile_source(L, manifest->label, (const char *)manifest->source.data, manifest->source.length))
    return lua_error(L);
  lua_call(L, 0, 1);
  lua_call(L, 1, 5);
  budget_check(L);
  manifest->pack->origin.name = text_from(lua_tostring(L, NAME));
  copy_each(L, PROGRAMS, manifest->pack, copy_program);
  copy_each(L, MODULES, manifest->pack, copy_module);
  copy_each(L, DEPENDENCIES, manifest->pack, copy_dependency);
  if (lua_isstring(L, VERSION)) manifest->pack->version = must_strdup(lua_tostring(L, VERSION));
  return 0;
}

static bool read_manifest(Pack *pack, Problem *problem) {
  Manifest manifest = {.pack = pack, .label = pack_file_label(pack, "tools.lua")};
  Trial trial = {manifest.label, vm_bytes(script_limits.tools_mb), MANIFEST_MILLISECONDS};
  bool read = pack_read_sources(pack, problem) && pack_read_file(pack, "tools.lua", &manifest.source, problem) &&
              trial_run(trial, evaluate, &manifest, problem) && pack_read_tool_scripts(pack, problem);
  free(manifest.label);
  bytes_free(&manifest.source);
  return read;
}

// A folder that cannot be opened counts too, so that reading it says why.
static bool may_have_manifest(const Pack *pack) {
  if (pack_is_place_file(pack)) return false;
  char *path = pack->folder ? pack_real_path(pack, "tools.lua") : NULL;
  bool found = path || !pack->folder || access(pack->folder, R_OK | X_OK) != 0;
  free(path);
  return found;
}

bool (*pack_place_reader)(Pack *pack, bool wants_trees, Problem *problem);

static Pack *read_pack(const char *folder, bool wants_trees, Problem *problem) {
  Pack *pack = pack_new(folder);
  bool read =
      (!may_have_manifest(pack) || read_manifest(pack, problem)) &&
      (!folder || !pack_place_reader || pack_place_reader(pack, wants_trees, problem)) &&
      (pack->origin.name || fail(problem, "%s is not a pack: it has no tools.lua or default.project.json", folder));
  if (!read) pack_free(pack);
  return read ? pack : NULL;
}

Pack *pack_read(const char *folder, Problem *problem) { return read_pack(folder, true, problem); }

Pack *pack_read_to_load(const char *folder, bool is_trusted, Problem *problem) {
  Pack *pack = read_pack(folder, is_trusted, problem);
  if (pack) pack->origin.trusted = is_trusted;
  return pack;
}
