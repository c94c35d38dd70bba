// Assemblies that are awake. One that sleeps, waits or is held has no Assembly, and its parts are scenery.
#pragma once
#include "physics/piece.h"

typedef struct Assembly {
  Link link;
  EngineBody *body;
  Array(Piece *) pieces;    // the body's pose is that of the first
  UserId owner;             // of the first, whose quota it counts against
  CFrame woke_at;           // the pose of the first when it woke
  Box woke_in;              // around all of them then
  bool has_left;            // it has moved from there, and what rested on it has been woken
  Vec3 lingers_at;          // a place from which its centre has hardly moved,
  int lingered;             // for this many ticks
  Array(Instance *) joints; // the constraints and movers that act on its body
  int guides;               // the hinges and sliders that join it to something which stands still
} Assembly;

// In the order in which they woke.
extern Link assemblies;

// NULL unless the part is awake.
Assembly *assembly_of(const Instance *part);
// Where the part is now. Between the steps of a tick, that is newer than its CFrame if it is awake.
CFrame assembly_part_pose(const Instance *part);

// Makes an Assembly of parts that have none. It has no body until it starts.
Assembly *assembly_new(Instance *const *parts, size_t count);
void assembly_start(Assembly *assembly);
// Frees it. Its pieces remember how fast they were going if `keeps_speed`.
void assembly_end(Assembly *assembly, bool keeps_speed);

// The velocity of the point of the assembly that is there.
Twist assembly_velocity_at(const Assembly *assembly, Vec3 point);
