// What becomes of parts that fall off the world. What a script made is destroyed, as in Roblox. Nothing that is saved
// is lost: it goes back to where it was built, anchored, and its owner is told.
#pragma once
#include "world/world.h"

// Takes an assembly that is below FallenPartsDestroyHeight. It edits the world, and may move or destroy parts of other
// assemblies too, so call it between steps and never from an observer. Parts that are destroyed by now are skipped.
void fallen_take(Instance *const *parts, size_t count);
