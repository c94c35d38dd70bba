// Finds the files under a folder.
#pragma once
#include "base/memory.h"
#include "base/problem.h"

typedef Array(char *) Paths;

// Appends, in order of name, the files under `root` whose names end with `suffix`; or `root` itself, if it is a file.
// Leaves out hidden files and folders, and node_modules.
bool walk_files(const char *root, const char *suffix, Paths *paths, Problem *problem);
void paths_free(Paths *paths);
