// Finding a place where a character is free of players' blocks. A position is that of the centre of its root.
// No search passes through a part that belongs to no player, so a game's own walls hold.
// A function that takes a pointer moves the position and returns true, or leaves it and returns false.
#pragma once
#include "world/query.h"

// Whether a character there is inside a solid part that `accept` takes. NULL takes all.
bool free_space_is_inside(Vec3 position, bool (*accept)(const Instance *part, void *context), void *context);

// Moves the character out of the parts that it is inside: on top of them if that is near, or else to one side.
bool free_space_lift(Vec3 *position);
// Moves it out of players' blocks, and out of any space that they enclose.
bool free_space_leave_blocks(Vec3 *position);
// Moves it through the blocks that it stands at, trying first the way that it faces.
bool free_space_pass_wall(Vec3 *position, float yaw);
