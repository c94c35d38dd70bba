// Which files are TestEZ's.
#pragma once
#include "cli/walk.h"

// Appends the *.spec.lua and *.spec.luau under a folder, but for those of other people's libraries.
bool testez_find_files(const char *folder, Paths *paths, Problem *problem);
// Whether a path leads through a folder of installed packages, a copy of TestEZ or a git submodule.
// It starts at `folder`; if that is NULL, only the names count.
bool testez_is_foreign(const char *folder, const char *path);
// Whether the file is named as TestEZ's are, and is not a spec of our own kind that only has such a name.
bool testez_is_file(const char *path);
