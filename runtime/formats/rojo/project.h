// Reading a Rojo project as a pack's place. The rules are the Lua files beside this one.
#pragma once
#include "base/setting.h"
#include "pack/pack.h"

// While this is set, the pack in that folder is read for its TestEZ files: from that project file or, if there is
// none, with the folder's code as it lies. Its specs are never ignored, and a missing path is only noted.
typedef struct {
  const char *folder, *file;
} ProjectForTests;
extern ProjectForTests project_for_tests;

// Whether a player in a place file keeps the building tools, and may fly.
extern const Setting place_settings[];

// Whether the folder has a project's file.
bool project_is_in(const char *folder);
// Gives the pack the place of its folder's project, a service for it, and a name if it has none. It does nothing if
// the folder has no project, and is not a place file. It needs no open world, and calls world_collect. Without
// `wants_trees` it reads only the name, within the time that a manifest has.
bool project_read(Pack *pack, bool wants_trees, Problem *problem);
// Whether the pack's place was made with this file.
bool project_holds(const Pack *pack, const char *path);
// Whether a change to this file of the pack could change its place, apart from code and models.
bool project_reads_data(const Pack *pack, const char *path);
