// The parts that may be carrying or pushing a player, for the checks of movement.c. A page shows a moving part where it
// was a moment ago, so the server cannot ask that a rider be exactly on it. It asks only that such a part be near.
#pragma once
#include "world/world.h"

// What the parts around a player add to what the character can do by itself. Each lasts until the time beside it.
typedef struct {
  float speed, launch; // studs a second: in any direction, and upward at the start of a flight
  double speed_ends, launch_ends;
  double lift_ends; // it may be standing on a moving part
  unsigned moves;   // counts the player's
} Boost;

// Call this for each change of a part in the workspace.
void carriers_observe(const Change *change);
// Call this for each change of Parent within the game, which may take parts into the workspace or out of it.
void carriers_observe_move(const Change *change);
// Whether a part has come, gone or changed since the last call, in a way that may matter to a body that stands still.
bool carriers_take_stir(void);
bool carriers_are_stirred(void);
// Whether what the last carriers_take_stir took may matter to a player's character whose root is there.
bool carriers_stirred_near(Vec3 position);
void carriers_close(void);

// Whether physics or a script has kept moving the part until a moment ago. Only a server knows of a script's.
bool carriers_is_moving(const Instance *part);
// Allows for a push that a script has given the character.
void carriers_push(Boost *boost, Vec3 velocity);
// Renews the boost from the parts around those soles. Returns whether one of them is a trampoline.
bool carriers_renew(Boost *boost, Vec3 soles);
