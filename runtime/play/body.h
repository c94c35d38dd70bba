// What the host knows of a body. character.c makes and places a player's, and movement.c follows its moves. walkers.c
// moves the others.
#pragma once
#include "base/allowance.h"
#include "base/memory.h"
#include "play/carriers.h"
#include "play/ride.h"
#include "world/limbs.h"

#define ROOT_SIZE ((Vec3){{2, 5, 2}})

// The page is sent these and the root's height in "welcome", and moves its character by them. The units are studs and
// seconds.
#define GRAVITY 196.2 // unless the workspace says otherwise: see humanoid_gravity
#define FASTEST_FALL 150.0
#define FLYING_FACTOR 3  // times WalkSpeed
#define TRUNK_HEIGHT 0.7 // of the trunk's middle, above the root's centre
#define HEAD_HEIGHT 1.6  // likewise

// How a body has been moving: see gait.h.
typedef struct {
  int state;         // as last announced, or 0 until then
  float speed;       // likewise
  Vec3 step;         // the latest
  double stepped_at; // when that was
  float step_seconds;
  bool is_asked; // Humanoid.Jump or the root's Velocity has been set
  double asked_at;
} Gait;

typedef struct {
  Id root, humanoid;
  Vec3 size;          // of the upright box that touches things
  float leg;          // from the root's centre down to the soles
  Array(Id) touching; // sorted
  Gait gait;
  Ride ride;

  // The rest is for a player's.
  bool needs_spawn; // it is gone, or has yet to come
  bool is_asked;    // LoadCharacter was called
  bool needs_touch, needs_death, needs_paint;
  bool is_returning; // the next body appears where the player left off, and not on a spawn
  bool is_dead;
  double respawn_at; // if it is dead
  Id shield;         // the ForceField that its spawn gave it
  double shield_ends;
  Allowance travel;   // in seconds at full speed
  Vec3 footing;       // where the character last stood, or could have flown
  double air_seconds; // the least time that its moves since then can have taken
  Boost boost;
  Vec3 lean; // the way that it pushes, at most a unit long
  double leans_until;
  Id left_seat;        // which does not take it again until it has moved clear
  double sits_after;   // no seat takes it before this
  double drives_until; // when the controls that it holds are let go; 0 for never
} Body;
