// The table of instances by serial number, as the rest of world/ uses it.
#pragma once
#include "world/world.h"

// A new instance that world_collect does not know of. An id of 0 takes the next serial number.
Instance *registry_allocate(Id id, ClassId class);
// Has the next world_collect look at the instance's tree.
void registry_queue_for_collection(Instance *instance);
void registry_close(void);

// The registry calls this just before it frees a `watched` instance.
void world_announce_collected(Instance *instance);
