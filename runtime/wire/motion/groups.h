// Which moving parts are joined to each other, and so must reach a page together, or they would be drawn apart.
#pragma once
#include "world/motion.h"

typedef struct {
  uint32_t leader; // the lowest slot of the group; a Mover that is joined to none leads itself
  uint32_t size;   // on a leader, how many the group has
} Membership;

// Fills in one Membership for the slot of each Mover that is moving.
void groups_find(Membership *by_slot, size_t count);
