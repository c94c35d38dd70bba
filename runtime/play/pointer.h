// The ray under a player's pointer. It is cast only when someone asks.
#pragma once
#include "play/player.h"

#define POINTER_RANGE 1000.0F

typedef struct {
  Vec3 origin, direction;
  Instance *target; // NULL on a miss
  Vec3 position;    // on a miss, the end of the ray
  Vec3 normal;      // on a miss, against the ray
  Face face;
} Pointer;

// The ray passes through the player's own character, and through `filter` (which may be NULL) and its descendants.
Pointer pointer_cast(Player *player, const Instance *filter);
// Fills in only the origin and the direction, and casts nothing.
Pointer pointer_ray(const Player *player);
