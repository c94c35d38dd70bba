#include "formats/rojo/bindings.h"
#include "lua/own_lua.h"
#include "pack/files.h"
#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

static int l_find(lua_State *L) {
  char *real = pack_real_path(reading_of(L)->pack, luaL_checkstring(L, 1));
  struct stat status;
  bool found = real && stat(real, &status) == 0 && (S_ISDIR(status.st_mode) || S_ISREG(status.st_mode));
  if (found) lua_pushstring(L, S_ISDIR(status.st_mode) ? "folder" : "file");
  if (found) lua_pushstring(L, real);
  free(real);
  return found ? 2 : 0;
}

static int l_list(lua_State *L) {
  lua_Integer room = luaL_checkinteger(L, 2);
  char *real = pack_real_path(reading_of(L)->pack, luaL_checkstring(L, 1));
  DIR *folder = real ? opendir(real) : NULL;
  if (!folder) lua_pushnil(L);
  if (!folder) lua_pushstring(L, strerror(errno));
  free(real);
  if (!folder) return 2;
  lua_newtable(L);
  for (const struct dirent *entry; room >= 0 && (entry = readdir(folder));) {
    if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
    lua_pushstring(L, entry->d_name);
    own_lua_append(L);
    room--;
  }
  closedir(folder);
  return 1;
}

static int l_read(lua_State *L) {
  Reading *reading = reading_of(L);
  Problem problem;
  reading->file.length = 0;
  if (pack_read_from_folder(reading->pack, luaL_checkstring(L, 1), (size_t)luaL_checkinteger(L, 2), &reading->file,
                            &problem)) {
    lua_pushlstring(L, (const char *)reading->file.data, reading->file.length);
    return 1;
  }
  return 0;
}

static int l_add_input(lua_State *L) {
  Reading *reading = reading_of(L);
  Pack *pack = reading->pack;
  const char *path = luaL_checkstring(L, 1);
  size_t length;
  const char *code = luaL_optlstring(L, 2, NULL, &length);
  bytes_put_string(&pack->place.inputs, path);
  PackSource *known =
      pack_find_file(&(PackSources){.items = pack->sources.items, .count = reading->manifests_sources}, path);
  if (!known) known = pack_find_file(&pack->models, path);
  if (known) known->is_in_place = true;
  if (known || !code) return 0;
  PackSource source = {.path = must_strdup(path), .is_in_place = true};
  bytes_put(&source.bytes, code, length + 1);
  source.bytes.length = length;
  array_push(&pack->sources, source);
  return 0;
}

const luaL_Reg disk_bindings[] = {
    {"find", l_find}, {"list", l_list}, {"read", l_read}, {"add_input", l_add_input}, {NULL, NULL},
};
