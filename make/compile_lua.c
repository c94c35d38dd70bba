// Prints the bytecode of one file of the host's own Lua. It is built with the Lua that the program is linked to, since
// bytecode fits no other.
#include <lauxlib.h>
#include <stdlib.h>

static int write_piece(lua_State *L, const void *piece, size_t length, void *stream) {
  (void)L;
  return fwrite(piece, 1, length, stream) != length;
}

int main(int count, char **words) {
  lua_State *L = luaL_newstate();
  if (count != 2 || !L) return EXIT_FAILURE;
  int status = luaL_loadfilex(L, words[1], "t");
  if (status == LUA_OK)
    status = lua_dump(L, write_piece, stdout, 0);
  else
    fprintf(stderr, "%s\n", lua_tostring(L, -1));
  lua_close(L);
  return status == LUA_OK && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
