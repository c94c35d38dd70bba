// Reading a pack's files, and nothing outside it.
#pragma once
#include "pack/pack.h"
#include <lua.h>

// Fills the pack's `sources` from its folder.
bool pack_read_sources(Pack *pack, Problem *problem);
// Appends a file of the pack. Fails for a path that leads out of it, through a link too.
bool pack_read_file(const Pack *pack, const char *path, Bytes *out, Problem *problem);
// What errors call a file of the pack. The caller frees it.
char *pack_file_label(const Pack *pack, const char *path);
// Pushes the chunk of a file of the pack, which is compiled once for each Lua state. Set its globals with
// lua_setupvalue just before calling it. Returns false if there is no such file, and raises a syntax error.
bool pack_push_file(lua_State *L, const Pack *pack, const char *path);
