#include "base/file.h"
#include "cli/bindings/bindings.h"
#include "cli/folder.h"
#include "cli/options.h"
#include "cli/walk.h"
#include "lua/own_lua.h"
#include <sys/stat.h>

static int l_exists(lua_State *L) {
  lua_pushboolean(L, folder_exists(luaL_checkstring(L, 1)));
  return 1;
}

static int l_replace(lua_State *L) {
  Problem problem;
  const char *path = luaL_checkstring(L, 1), *text = luaL_checkstring(L, 2);
  return file_replace(path, FILE_SHARED, file_put_text, (void *)text, &problem) ? 0 : own_lua_raise(L, &problem);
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

typedef struct {
  const char *from;
  size_t limit;
} Copy;

static bool fill_copy(const char *temporary, const void *context, Problem *problem) {
  const Copy *copy = context;
  return folder_copy(copy->from, temporary, copy->limit, problem);
}

static int l_copy_folder(lua_State *L) {
  Problem problem;
  Copy copy = {luaL_checkstring(L, 1), (size_t)luaL_checkinteger(L, 3)};
  return folder_build(luaL_checkstring(L, 2), fill_copy, &copy, &problem) ? 0 : own_lua_raise(L, &problem);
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

static int l_shell_quote(lua_State *L) {
  char *quoted = shell_quote(luaL_checkstring(L, 1));
  lua_pushstring(L, quoted);
  free(quoted);
  return 1;
}

const luaL_Reg files_bindings[] = {
    {"exists", l_exists},
    {"replace", l_replace},
    {"remove", l_remove},
    {"make_private_folder", l_make_private_folder},
    {"make_shared_folder", l_make_shared_folder},
    {"copy_folder", l_copy_folder},
    {"walk", l_walk},
    {"shell_quote", l_shell_quote},
    {NULL, NULL},
};
