// Standing on a part, and being carried by it. A page carries its player by this, and the host carries non-players and
// the players of a spec.
#pragma once
#include "world/model.h"

#define FASTEST_PUSH 1000.0F // of any Velocity that moves a character, in studs a second

typedef struct {
  Id part;      // 0 while it stands on nothing
  CFrame frame; // where the part was when last seen
} Ride;

typedef struct {
  Vec3 shift;
  float turn;   // radians about +Y
  float launch; // studs a second at which the part throws its rider up
} Carriage;

// The solid part, other than a character's, that is highest under the soles, within those distances above and below
// them. If there is one and `gap` is not NULL, that is set to how far below them it is.
const Instance *ride_find_ground(Vec3 soles, float above, float below, float *gap);
// As a Query's `accept`, this passes over the parts of characters.
bool ride_is_scenery(const Instance *part, void *unused);

// `part` may be NULL.
void ride_board(Ride *ride, const Instance *part, const Lens *lens);
// What the part has done to its rider since it was last seen, that many seconds ago. A teleport leaves the rider
// behind.
Carriage ride_advance(Ride *ride, const Lens *lens, Vec3 soles, double seconds);
// Zero unless the part is a conveyor or a trampoline.
Vec3 ride_surface_velocity(const Instance *part);
// Whether the part moves its rider even while it stands still.
bool ride_is_driven(const Ride *ride);
