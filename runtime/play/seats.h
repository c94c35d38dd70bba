// Sitting. The server seats a character, keeps its root on the seat, and gets it up. A page works out where a seated
// root is drawn from where the seat is drawn, so the two never part. driving.h has a VehicleSeat's controls.
#pragma once
#include "play/player.h"
#include "world/model.h"

enum { SITTER_LIMIT = 2000 };

static inline bool instance_is_seat(const Instance *instance) {
  return instance->class == CLASS_SEAT || instance->class == CLASS_VEHICLE_SEAT;
}
// The Humanoid on a seat, or NULL.
Instance *seats_occupant(const Instance *seat);
// The seat in the workspace on which the character with that root sits, or NULL.
const Instance *seats_under(const Instance *root);
// Where the root of the seat's occupant belongs.
CFrame seats_pose(const Instance *seat, const Lens *lens);

// Nothing happens if the seat is taken, the Humanoid is dead or has no root, or either is outside the workspace.
// It fails only at SITTER_LIMIT.
bool seats_sit(Instance *seat, Instance *humanoid, Problem *problem);
// Seats the player on a free seat that the character is touching. Unless the character has moved by itself, no player's
// seat counts, so that nobody can be scooped up. One who leans toward the seat of a car that they may drive climbs in.
void seats_offer(Player *player, bool has_moved);
// Returns whether the player was sitting.
bool seats_get_up(Player *player);

void seats_observe(const Change *change);
// Gets up whoever is due to, and moves the rest with their seats. Call it after anything that may have moved one.
void seats_tick(void);
bool seats_have_work(void);
void seats_close(void);
