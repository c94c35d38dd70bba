// Reading a Rojo project as a pack's place. The rules are the Lua files beside this one.
#pragma once
#include "pack/pack.h"

// Whether the folder has a project's file.
bool project_is_in(const char *folder);
// Gives the pack the place of its folder's project, a service for it, and a name if it has none. It does nothing if
// the folder has no project. It needs no open world, and calls world_collect.
bool project_read(Pack *pack, Problem *problem);
// Whether a change to this file of the pack could change its place, apart from code and models.
bool project_reads_data(const Pack *pack, const char *path);
