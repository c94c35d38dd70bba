#include "cli/bindings/bindings.h"
#include "lua/own_lua.h"
#include <minizip/unzip.h>
#include <sys/stat.h>

enum { NAME_LIMIT = 1024, MADE_ON_UNIX = 3, MADE_ON_MAC = 19, FLAG_ENCRYPTED = 1 };

static const char zip_type[] = "Zip";

static int l_close(lua_State *L) {
  unzFile *zip = luaL_checkudata(L, 1, zip_type);
  if (*zip) unzClose(*zip);
  *zip = NULL;
  return 0;
}

static int l_open(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  unzFile *zip = lua_newuserdatauv(L, sizeof(unzFile), 0);
  *zip = unzOpen64(path);
  luaL_newmetatable(L, zip_type);
  lua_pushcfunction(L, l_close);
  lua_setfield(L, -2, "__gc");
  lua_setmetatable(L, -2);
  return *zip ? 1 : 0;
}

static unzFile check_zip(lua_State *L) { return *(unzFile *)luaL_checkudata(L, 1, zip_type); }

static int l_entry(lua_State *L) {
  unzFile zip = check_zip(L);
  int status = lua_toboolean(L, 2) ? unzGoToFirstFile(zip) : unzGoToNextFile(zip);
  if (status == UNZ_END_OF_LIST_OF_FILE) return 0;
  unz_file_info64 info;
  char name[NAME_LIMIT];
  if (status != UNZ_OK || unzGetCurrentFileInfo64(zip, &info, name, sizeof name, NULL, 0, NULL, 0) != UNZ_OK) {
    lua_pushboolean(L, false);
    return 1;
  }
  bool has_mode = info.version >> 8 == MADE_ON_UNIX || info.version >> 8 == MADE_ON_MAC;
  lua_newtable(L);
  lua_pushlstring(L, name, info.size_filename < sizeof name ? info.size_filename : sizeof name);
  lua_setfield(L, -2, "name");
  lua_pushnumber(L, (lua_Number)info.uncompressed_size);
  lua_setfield(L, -2, "size");
  own_lua_set_boolean(L, "is_link", has_mode && S_ISLNK(info.external_fa >> 16));
  own_lua_set_boolean(L, "is_encrypted", info.flag & FLAG_ENCRYPTED);
  own_lua_set_boolean(L, "is_readable", info.compression_method == 0 || info.compression_method == Z_DEFLATED);
  return 1;
}

// Minizip inflates no more than the size that the entry states, and then compares the checksum.
static int l_read(lua_State *L) {
  unzFile zip = check_zip(L);
  int size = (int)luaL_checkinteger(L, 2);
  luaL_Buffer buffer;
  char *bytes = luaL_buffinitsize(L, &buffer, (size_t)size);
  if (unzOpenCurrentFile(zip) != UNZ_OK) return 0;
  int length = unzReadCurrentFile(zip, bytes, (unsigned)size);
  if (unzCloseCurrentFile(zip) != UNZ_OK || length != size) return 0;
  luaL_pushresultsize(&buffer, (size_t)size);
  return 1;
}

const luaL_Reg zip_bindings[] = {{"open", l_open}, {"entry", l_entry}, {"read", l_read}, {NULL, NULL}};
