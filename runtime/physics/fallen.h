// What becomes of bodies that end up where they may not be. One that falls off the world is destroyed if a script made
// it, as in Roblox. Nothing that is saved is lost: its contraption goes back to how it was built, and is anchored
// there. So does a player's that stays in a plot where that player may not build. Their owners are told.
#pragma once
#include "world/world.h"

// Whether the point is below FallenPartsDestroyHeight, or so far away that nothing could come back from there.
bool fallen_is_outside(Vec3 point);

// Takes the assemblies of those parts that reach below FallenPartsDestroyHeight. It edits the world, and may move other
// assemblies too, so call it between steps and never from an observer.
void fallen_take(Instance *const *parts, size_t count);

// Looks after plots, and may edit the world. Call it at every tick before motion_tick, also while all bodies sleep.
void fallen_tick(double now);
