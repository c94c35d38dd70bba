// Explosions, which hit parts and kill, but push nothing.
#pragma once
#include "world/world.h"

// An Explosion that enters the workspace goes off once its script has yielded.
void explosion_observe(const Change *change);
