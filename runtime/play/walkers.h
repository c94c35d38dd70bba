// The Humanoids that the host walks: those that a script has told to move or to jump. One keeps to the ground, climbs
// steps, slides along walls, falls and rides as a player's character does. One that stands still costs no ticks.
#pragma once
#include "play/body.h"

enum { WALKER_LIMIT = 2000 };

// These three fail if there are too many walkers. They do nothing for a Humanoid that has no body in the workspace.
// Walks to the Humanoid's WalkToPoint.
bool walkers_go(Instance *humanoid, Problem *problem);
// Walks that way until told otherwise. Zero stops it.
bool walkers_steer(Instance *humanoid, Vec3 direction, Problem *problem);
bool walkers_jump(Instance *humanoid, Problem *problem);

// NULL if it has never been told to move.
Body *walkers_body(const Instance *humanoid);

// `is_stirred` says that parts may have moved under or into those that stand still.
void walkers_tick(double seconds, bool is_stirred);
double walkers_next_work(void);
// Whether one is on the move, and was told to be so lately that a script may be waiting for what comes of it.
bool walkers_are_awaited(void);
bool walkers_exist(void);
void walkers_close(void);
