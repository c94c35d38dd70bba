#include "cli/bindings/bindings.h"
#include "cli/installed.h"
#include "cli/trust.h"
#include "lua/own_lua.h"
#include "pack/dependencies.h"
#include "pack/files.h"
#include "pack/manifest.h"
#include "world/trees.h"

static const char handle_type[] = "Pack";

static int l_free_handle(lua_State *L) {
  pack_free(*(Pack **)lua_touserdata(L, 1));
  return 0;
}

// The registry holds each handle, so that a pack lasts until the state is closed.
static void push_handle(lua_State *L, Pack *pack) {
  *(Pack **)lua_newuserdatauv(L, sizeof(Pack *), 0) = pack;
  luaL_newmetatable(L, handle_type);
  lua_pushcfunction(L, l_free_handle);
  lua_setfield(L, -2, "__gc");
  lua_setmetatable(L, -2);
  lua_pushvalue(L, -1);
  luaL_ref(L, LUA_REGISTRYINDEX);
}

static void push_program(lua_State *L, const Program *program) {
  lua_newtable(L);
  own_lua_set_string(L, "name", program->name);
  own_lua_set_string(L, "path", program->path);
  own_lua_set_string(L, "kind", program->kind == PROGRAM_TOOL ? "tool" : "service");
  own_lua_set_string(L, "key", program->key);
  own_lua_set_boolean(L, "enabled", program->enabled);
  own_lua_set_boolean(L, "is_place", program->is_place);
  lua_newtable(L);
  own_lua_set_boolean(L, "create", program->may.create);
  own_lua_set_boolean(L, "destroy", program->may.destroy);
  own_lua_set_boolean(L, "attributes", program->may.attributes);
  own_lua_set_boolean(L, "tags", program->may.tags);
  for (PropertyId id = 1; id < PROP_LIMIT; id++) {
    if (!program->may.properties[id]) continue;
    lua_pushstring(L, properties[id].name);
    own_lua_append(L);
  }
  lua_setfield(L, -2, "may");
}

static void set_texts(lua_State *L, const char *key, Reader texts) {
  lua_newtable(L);
  while (!reader_is_empty(texts)) {
    Reader text = reader_counted(&texts);
    lua_pushlstring(L, (const char *)text.at, reader_length(text));
    own_lua_append(L);
  }
  lua_setfield(L, -2, key);
}

static void set_needs(lua_State *L, const Pack *pack) {
  lua_newtable(L);
  array_each (module, &pack->modules) own_lua_set_string(L, module->name, module->path);
  lua_setfield(L, -2, "modules");
  lua_newtable(L);
  array_each (need, &pack->dependencies) {
    lua_newtable(L);
    own_lua_set_string(L, "name", need->name);
    own_lua_set_string(L, "least", need->least);
    own_lua_append(L);
  }
  lua_setfield(L, -2, "dependencies");
}

static void push_facts(lua_State *L, const Pack *pack) {
  lua_newtable(L);
  own_lua_set_string(L, "name", pack->origin.name->bytes);
  own_lua_set_string(L, "version", pack->version);
  own_lua_set_string(L, "folder", pack->folder);
  own_lua_set_boolean(L, "is_file", pack_is_place_file(pack));
  lua_newtable(L);
  array_each (program, &pack->programs) {
    push_program(L, *program);
    own_lua_append(L);
  }
  lua_setfield(L, -2, "programs");
  set_needs(L, pack);
  set_texts(L, "inputs", bytes_span(&pack->place.inputs));
  set_texts(L, "notes", bytes_span(&pack->place.notes));
}

static int l_read(lua_State *L) {
  Problem problem;
  const char *folder = luaL_optstring(L, 1, NULL);
  Pack *pack = lua_toboolean(L, 2) ? pack_read_to_load(folder, false, &problem) : pack_read(folder, &problem);
  if (!pack) return own_lua_raise(L, &problem);
  push_facts(L, pack);
  push_handle(L, pack);
  lua_setfield(L, -2, "handle");
  return 1;
}

static Pack *check_handle(lua_State *L) { return *(Pack **)luaL_checkudata(L, 1, handle_type); }

static int l_add(lua_State *L) {
  Problem problem;
  return pack_add(check_handle(L), &problem) ? 0 : own_lua_raise(L, &problem);
}

static int l_loaded(lua_State *L) {
  lua_newtable(L);
  array_each (pack, &packs) {
    push_facts(L, *pack);
    own_lua_append(L);
  }
  return 1;
}

// The stock pack has a handle already. An installed one gets one here, so that it is freed too.
static int l_unload(lua_State *L) {
  Pack *pack = pack_named(luaL_checkstring(L, 1));
  if (pack && pack->folder) push_handle(L, pack);
  if (pack) array_remove_value(&packs, pack);
  return 0;
}

static int l_check_dependencies(lua_State *L) {
  Problem problem;
  return dependencies_are_met(check_handle(L), &problem) ? 0 : own_lua_raise(L, &problem);
}

static int l_check_dependents(lua_State *L) {
  Problem problem;
  return dependencies_accept(check_handle(L), &problem) ? 0 : own_lua_raise(L, &problem);
}

static void push_row(lua_State *L, const Instance *item, const Map *rows) {
  lua_newtable(L);
  own_lua_set_string(L, "name", item->name->bytes);
  if (item->parent) own_lua_set_integer(L, "parent_row", (lua_Integer)(uintptr_t)map_get(rows, item->parent->id));
  if (!instance_is_a(item, CLASS_SOURCE_CONTAINER)) return;
  own_lua_set_string(L, "label", instance_property(item, PROP_SCRIPT_FILE).text->bytes);
  own_lua_set_string(L, "source", instance_property(item, PROP_SOURCE).text->bytes);
}

static int l_place_rows(lua_State *L) {
  const Pack *pack = check_handle(L);
  Trees roots = trees_read_with_scripts(bytes_span(&pack->place.trees));
  Reader homes = bytes_span(&pack->place.homes);
  Map rows = {0};
  lua_newtable(L);
  array_each (root, &roots) {
    uint64_t home = reader_varint(&homes);
    instance_each_within (item, *root) {
      push_row(L, item, &rows);
      if (item == *root && home != CLASS_DATA_MODEL) own_lua_set_string(L, "service", classes[home].name);
      own_lua_append(L);
      map_put(&rows, item->id, (void *)(uintptr_t)lua_rawlen(L, -1));
    }
  }
  map_free(&rows);
  array_free(&roots);
  world_collect();
  return 1;
}

static int l_editable_properties(lua_State *L) {
  lua_newtable(L);
  for (PropertyId id = 1; id < PROP_LIMIT; id++) {
    if (!manifest_all_properties_grant(id)) continue;
    lua_pushstring(L, properties[id].name);
    own_lua_append(L);
  }
  return 1;
}

static int l_add_installed(lua_State *L) {
  Problem problem;
  return installed_load(luaL_checkstring(L, 1), &problem) ? 0 : own_lua_raise(L, &problem);
}

static int l_installed(lua_State *L) {
  Problem problem;
  Paths folders = {0};
  bool listed = installed_folders(luaL_checkstring(L, 1), &folders, &problem);
  own_lua_push_list(L, (const char *const *)folders.items, folders.count);
  lua_pushstring(L, listed ? NULL : problem.message);
  paths_free(&folders);
  return 2;
}

static int l_trust_entries(lua_State *L) {
  Paths entries = installed_trust_entries(luaL_checkstring(L, 1));
  own_lua_push_list(L, (const char *const *)entries.items, entries.count);
  paths_free(&entries);
  return 1;
}

static int l_is_trusted(lua_State *L) {
  lua_pushboolean(L, installed_trusts(luaL_checkstring(L, 1), luaL_checkstring(L, 2)));
  return 1;
}

static int l_trust_entry(lua_State *L) {
  char *entry = installed_trust_entry(luaL_checkstring(L, 1), luaL_checkstring(L, 2));
  lua_pushstring(L, entry);
  free(entry);
  return 1;
}

static int l_confirm(lua_State *L) {
  lua_pushboolean(L, trust_confirm(luaL_checkstring(L, 1)));
  return 1;
}

const luaL_Reg packs_bindings[] = {
    {"read", l_read},
    {"add", l_add},
    {"loaded", l_loaded},
    {"unload", l_unload},
    {"check_dependencies", l_check_dependencies},
    {"check_dependents", l_check_dependents},
    {"place_rows", l_place_rows},
    {"editable_properties", l_editable_properties},
    {"add_installed", l_add_installed},
    {"installed", l_installed},
    {"trust_entries", l_trust_entries},
    {"is_trusted", l_is_trusted},
    {"trust_entry", l_trust_entry},
    {"confirm", l_confirm},
    {NULL, NULL},
};
