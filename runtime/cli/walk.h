// Finds the files under a folder.
#pragma once
#include "base/memory.h"
#include "base/problem.h"

typedef Array(char *) Paths;

// Appends, in order of name, the files under `root` whose names end with `suffix`; or `root` itself, if it is a file.
// Leaves out hidden files and folders, and node_modules.
// A suffix that ends in .lua finds .luau too.
bool walk_files(const char *root, const char *suffix, Paths *paths, Problem *problem);
// The part of a path from walk_files that follows its root.
const char *walk_path_within(const char *root, const char *path);
void paths_free(Paths *paths);
