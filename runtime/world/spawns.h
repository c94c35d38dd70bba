#pragma once
#include "world/world.h"

enum { SPAWNS_IN_USE = 1024 };

// The world calls these as it opens and closes.
void spawns_open(void);
void spawns_close(void);

// Fills `found` with the enabled SpawnLocations in the workspace, in the order of their arrival, and counts them.
size_t spawns_find(const Instance *found[SPAWNS_IN_USE]);
