// Touched, for a simulated part that moves into a character. touch.h looks only where a part is at each tick, and only
// for bodies that the host follows. This adds the way that a fast part has come, and non-players that never walked.
#pragma once
#include "world/world.h"

void strikes_observe(const Change *change);
void strikes_close(void);
