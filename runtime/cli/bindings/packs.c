#include "base/file.h"
#include "cli/bindings/bindings.h"
#include "cli/installed.h"
#include "lua/compile.h"
#include "lua/own_lua.h"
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

static int l_read(lua_State *L) {
  Problem problem;
  Pack *pack = pack_read(luaL_optstring(L, 1, NULL), &problem);
  if (!pack) return own_lua_raise(L, &problem);
  lua_newtable(L);
  own_lua_set_string(L, "name", pack->origin.name->bytes);
  own_lua_set_boolean(L, "is_file", pack_is_place_file(pack));
  push_handle(L, pack);
  lua_setfield(L, -2, "handle");
  lua_newtable(L);
  array_each (program, &pack->programs) {
    push_program(L, *program);
    own_lua_append(L);
  }
  lua_setfield(L, -2, "programs");
  set_texts(L, "inputs", bytes_span(&pack->place.inputs));
  set_texts(L, "notes", bytes_span(&pack->place.notes));
  return 1;
}

static int l_add(lua_State *L) {
  Problem problem;
  return pack_add(*(Pack **)luaL_checkudata(L, 1, handle_type), &problem) ? 0 : own_lua_raise(L, &problem);
}

static int l_scripts(lua_State *L) {
  const Pack *pack = *(Pack **)luaL_checkudata(L, 1, handle_type);
  Trees roots = trees_read_with_scripts(bytes_span(&pack->place.trees));
  lua_newtable(L);
  array_each (root, &roots)
    instance_each_within (item, *root) {
      if (!instance_is_a(item, CLASS_SOURCE_CONTAINER)) continue;
      lua_newtable(L);
      own_lua_set_string(L, "label", instance_property(item, PROP_SCRIPT_FILE).text->bytes);
      own_lua_set_string(L, "source", instance_property(item, PROP_SOURCE).text->bytes);
      own_lua_append(L);
    }
  array_free(&roots);
  world_collect();
  return 1;
}

static int collect(lua_State *L, const void *piece, size_t size, void *dump) {
  (void)L;
  bytes_put(dump, piece, size);
  return 0;
}

static void push_bytecode(lua_State *L, lua_State *scratch) {
  Bytes dump = {0};
  lua_dump(scratch, collect, &dump, false);
  lua_pushlstring(L, (const char *)dump.data, dump.length);
  bytes_free(&dump);
}

// The file is compiled in a state of its own, and is never run.
static int l_compile(lua_State *L) {
  const char *path = luaL_checkstring(L, 1), *source = luaL_optstring(L, 2, NULL);
  Problem problem;
  Bytes text = {0};
  lua_State *scratch = luaL_newstate();
  bool read = source || file_read(path, SOURCE_SIZE_LIMIT, &text, &problem);
  bool compiled = source ? compile_for_inspection(scratch, DIALECT_ROBLOX, path, source, strlen(source))
                         : read && compile_for_inspection(scratch, dialect_of_file(path), path, (const char *)text.data,
                                                          text.length);
  if (compiled) {
    push_bytecode(L, scratch);
  } else {
    lua_pushnil(L);
    lua_pushstring(L, read ? lua_tostring(scratch, -1) : problem.message);
  }
  lua_close(scratch);
  bytes_free(&text);
  return compiled ? 1 : 2;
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

const luaL_Reg packs_bindings[] = {
    {"read", l_read},
    {"add", l_add},
    {"scripts", l_scripts},
    {"compile", l_compile},
    {"add_installed", l_add_installed},
    {"installed", l_installed},
    {"trust_entries", l_trust_entries},
    {"is_trusted", l_is_trusted},
    {"trust_entry", l_trust_entry},
    {NULL, NULL},
};
