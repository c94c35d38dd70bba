// Removes all that one player has built.
#pragma once
#include "world/world.h"

// Other people's blocks that were inside are moved out first. Returns how many of the player's instances went.
size_t clear_work_of(UserId player);
