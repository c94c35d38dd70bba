#include "base/file.h"
#include "cli/bindings/bindings.h"
#include "cli/folder.h"
#include "cli/walk.h"
#include "lua/own_lua.h"
#include "store/copy.h"
#include "world/world.h"
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static int l_exists(lua_State *L) {
  lua_pushboolean(L, folder_exists(luaL_checkstring(L, 1)));
  return 1;
}

static int l_replace(lua_State *L) {
  Problem problem;
  const char *path = luaL_checkstring(L, 1), *text = luaL_checkstring(L, 2);
  return file_replace(path, FILE_SHARED, file_put_text, (void *)text, &problem) ? 0 : own_lua_raise(L, &problem);
}

static int l_read(lua_State *L) {
  Problem problem;
  Bytes content = {0};
  const char *path = luaL_checkstring(L, 1);
  size_t limit = (size_t)luaL_checkinteger(L, 2);
  struct stat status;
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return 0;
  bool read = file_read(path, limit, &content, &problem);
  if (read) lua_pushlstring(L, (const char *)content.data, content.length);
  if (!read) lua_pushnil(L);
  lua_pushstring(L, read ? NULL : problem.message);
  bytes_free(&content);
  return 2;
}

static int l_create(lua_State *L) {
  size_t length;
  const char *path = luaL_checkstring(L, 1), *content = luaL_checklstring(L, 2, &length);
  FILE *file = fopen(path, "wbx");
  bool written = file && fwrite(content, 1, length, file) == length;
  if (file && fclose(file) == 0 && written) return 0;
  Problem problem;
  problem_set(&problem, "cannot write %s: %s", path, strerror(errno));
  return own_lua_raise(L, &problem);
}

static int l_move(lua_State *L) {
  Problem problem;
  return folder_move(luaL_checkstring(L, 1), luaL_checkstring(L, 2), &problem) ? 0 : own_lua_raise(L, &problem);
}

static int l_swap(lua_State *L) {
  Problem problem;
  return folder_swap(luaL_checkstring(L, 1), luaL_checkstring(L, 2), &problem) ? 0 : own_lua_raise(L, &problem);
}

static int l_remove_if_empty(lua_State *L) {
  rmdir(luaL_checkstring(L, 1));
  return 0;
}

static int l_remove(lua_State *L) {
  Problem problem;
  return folder_remove(luaL_checkstring(L, 1), &problem) ? 0 : own_lua_raise(L, &problem);
}

static int l_make_private_folder(lua_State *L) {
  Problem problem;
  return folder_make(luaL_checkstring(L, 1), &problem) ? 0 : own_lua_raise(L, &problem);
}

static int l_make_shared_folder(lua_State *L) {
  lua_pushboolean(L, mkdir(luaL_checkstring(L, 1), 0777) == 0);
  return 1;
}

static int l_real_path(lua_State *L) {
  char path[PATH_MAX];
  if (!realpath(luaL_checkstring(L, 1), path)) return luaL_fileresult(L, false, NULL);
  lua_pushstring(L, path);
  return 1;
}

static void put_bytes(FILE *stream, void *context) {
  const Bytes *bytes = context;
  fwrite(bytes->data, 1, bytes->length, stream);
}

static bool copy_file(const char *from, const char *to, lua_Integer limit, Bytes *content, Problem *problem) {
  struct stat status;
  if (stat(from, &status) != 0) return fail(problem, "cannot read %s: %s", from, strerror(errno));
  if (!S_ISREG(status.st_mode)) return true;
  if (status.st_size > limit) return fail(problem, "%s makes the folder too large to copy", from);
  return file_read(from, (size_t)status.st_size, content, problem) &&
         file_replace(to, (int)(status.st_mode & 0777) | S_IWUSR, put_bytes, content, problem);
}

static int l_copy_file(lua_State *L) {
  Problem problem;
  Bytes content = {0};
  bool copied = copy_file(luaL_checkstring(L, 1), luaL_checkstring(L, 2), luaL_checkinteger(L, 3), &content, &problem);
  lua_pushinteger(L, (lua_Integer)content.length);
  bytes_free(&content);
  return copied ? 1 : own_lua_raise(L, &problem);
}

static int l_copy_database(lua_State *L) {
  Problem problem;
  const char *world = luaL_checkstring(L, 1), *to = luaL_checkstring(L, 2);
  world_open();
  bool copied = store_copy(world, to, &problem);
  world_close();
  return copied ? 0 : own_lua_raise(L, &problem);
}

static bool call_fill(const char *draft, void *L, Problem *problem) {
  lua_pushstring(L, draft);
  return lua_pcall(L, 1, 0, 0) == LUA_OK || fail(problem, "%s", lua_tostring(L, -1));
}

static int l_build_folder(lua_State *L) {
  Problem problem;
  return folder_build(luaL_checkstring(L, 1), call_fill, L, &problem) ? 0 : own_lua_raise(L, &problem);
}

static int l_with_scratch(lua_State *L) {
  Problem problem;
  return folder_with_scratch(luaL_checkstring(L, 1), call_fill, L, &problem) ? 0 : own_lua_raise(L, &problem);
}

static int l_walk(lua_State *L) {
  Problem problem;
  Paths paths = {0};
  bool complete = walk_files(luaL_checkstring(L, 1), luaL_checkstring(L, 2), &paths, &problem);
  own_lua_push_list(L, (const char *const *)paths.items, paths.count);
  lua_pushstring(L, complete ? NULL : problem.message);
  paths_free(&paths);
  return 2;
}

const luaL_Reg files_bindings[] = {
    {"exists", l_exists},
    {"replace", l_replace},
    {"read", l_read},
    {"create", l_create},
    {"move", l_move},
    {"swap", l_swap},
    {"remove", l_remove},
    {"remove_if_empty", l_remove_if_empty},
    {"make_private_folder", l_make_private_folder},
    {"make_shared_folder", l_make_shared_folder},
    {"real_path", l_real_path},
    {"copy_file", l_copy_file},
    {"copy_database", l_copy_database},
    {"build_folder", l_build_folder},
    {"with_scratch", l_with_scratch},
    {"walk", l_walk},
    {NULL, NULL},
};
