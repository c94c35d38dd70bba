// Reading a pack's files, and nothing outside it.
#pragma once
#include "pack/pack.h"
#include <lua.h>

enum { PACK_PATH_LIMIT = 1024 };

// The end of the error for a file that a tool loads, but that needs.h has not found.
#define NOT_SENT_TO_PAGES "it is not among the files that pages are sent. Write its whole path as a string in the tool"

// Visits the path of each file in the pack's folder that is not hidden, until `visit` returns false.
typedef bool (*PackFileVisitor)(const char *path, void *context);
bool pack_each_file(const Pack *pack, PackFileVisitor visit, void *context, Problem *problem);
// Whether the pack is no folder, but an .rbxl or .rbxlx file. Its only path is then "".
bool pack_is_place_file(const Pack *pack);

// Fills the pack's `sources` and `models` from its folder.
bool pack_read_sources(Pack *pack, Problem *problem);
// Adds the tools' scripts to `sources` whatever their names end in, within the same limit.
bool pack_read_tool_scripts(Pack *pack, Problem *problem);
PackSource *pack_find_file(const PackSources *files, const char *path);

// The length of the ".lua" or ".luau" that the path ends in, or 0.
size_t pack_source_ending(const char *path);
// A module's path may be written with or without that ending. This writes the files that it may mean, one for each
// `guess` from 0, and then returns false.
bool pack_module_file(const char *module, size_t guess, char path[PACK_PATH_LIMIT]);
static inline bool pack_is_relative(const char *path) {
  return strncmp(path, "./", 2) == 0 || strncmp(path, "../", 3) == 0 || strncmp(path, "@self/", 6) == 0;
}
// Writes the path from the pack's root that `target` has when seen from the file `home`. Fails if it leads outside.
bool pack_resolve(const char *home, const char *target, char path[PACK_PATH_LIMIT]);

// The absolute path, with no links in it, of something in the pack's folder or of that itself. NULL if it is missing or
// lies outside. The caller frees it.
char *pack_real_path(const Pack *pack, const char *path);
// As pack_read_file, but always from the disk.
bool pack_read_from_folder(const Pack *pack, const char *path, size_t limit, Bytes *out, Problem *problem);
// Appends a file of the pack; if `out` is NULL, only checks that it could. Fails for a path that leads out of the pack,
// through a link too.
bool pack_read_file(const Pack *pack, const char *path, Bytes *out, Problem *problem);
// What errors call a file of the pack. The caller frees it.
char *pack_file_label(const Pack *pack, const char *path);
// Pushes the chunk of a file of the pack, which is compiled once for each Lua state. Set its globals with
// lua_setupvalue just before calling it. Returns false if there is no such file, and raises a syntax error.
bool pack_push_file(lua_State *L, const Pack *pack, const char *path);
