// What the host knows of a player's body. character.c makes and places it, and movement.c and touch.c follow its moves.
#pragma once
#include "base/allowance.h"
#include "base/memory.h"
#include "world/value.h"

#define ROOT_SIZE ((Vec3){{2, 5, 2}})

typedef struct {
  Id root, humanoid;
  bool needs_spawn, needs_touch, host_is_moving;
  bool is_returning;  // the next body appears where the player left off, and not on a spawn
  Allowance travel;   // in seconds at full speed
  Vec3 footing;       // where the character last stood, or could have flown
  double air_seconds; // the least time that its moves since then can have taken
  Array(Id) touching; // sorted
} Body;
