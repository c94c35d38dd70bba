// Which files are TestEZ's.
#pragma once
#include "cli/walk.h"

// Appends the files under a folder that are named as TestEZ's are.
bool testez_find_files(const char *folder, Paths *paths, Problem *problem);
// Takes other people's specs out of the paths from `first` on, which lie under the folder. A *_spec.lua counts as one
// only in a Rojo project, whose packages may bring specs for Busted.
void testez_drop_foreign(const char *folder, Paths *paths, size_t first, bool logs);
// Whether a path leads through a folder of installed packages, a copy of TestEZ or a git submodule.
// It starts at `folder`; if that is NULL, only the names count.
bool testez_is_foreign(const char *folder, const char *path);
// Whether the file is named as TestEZ's are, and is not a spec of our own kind that only has such a name.
bool testez_is_file(const char *path);
