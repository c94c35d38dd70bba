// Which hinges a VehicleSeat turns: those on its own assembly whose axle lies across the seat, and passes through the
// middle of what hangs on it. So a door or a lid is no wheel.
#pragma once
#include "physics/assembly.h"

enum { WHEEL_LIMIT = 64 }; // Any more roll freely.

typedef struct {
  Id hinge;
  const Assembly *assembly;
  Vec3 centre;
  float radius;
  float sense; // 1 or -1: the sign of the hinge's speed at which it rolls toward the seat's front
} Wheel;

typedef struct {
  Array(Wheel) wheels;
  bool has_motor;  // some wheel has an actuator, and is not listed
  bool has_misfit; // some hinge has none, but is no wheel
} Axles;

// Adds them to `axles`. The seat must be awake.
void wheels_find(const Instance *seat, Axles *axles);
// Whether something solid lies just under the wheel, as the seat sees it.
bool wheel_is_grounded(const Wheel *wheel, const Instance *seat);
