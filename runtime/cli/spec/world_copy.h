// A real map for specs to run on: a copy, in memory, of a saved world.
#pragma once
#include "cli/spec/case.h"

// Reads the world as of one moment, and applies its settings. It changes nothing there, and the world may be served.
// No world may be open. The copy lasts until world_copy_free, which may follow a failure too.
const WorldCopy *world_copy_read(const char *folder, Problem *problem);
void world_copy_free(void);
