// Explosions, which kill, break welds and throw loose parts.
#pragma once
#include "world/world.h"

// An Explosion that enters the workspace goes off once its script has yielded.
void explosion_observe(const Change *change);
// Removes those that pages have had time to draw.
void explosion_tick(double now);
double explosion_next_work(void);
void explosion_close(void);
