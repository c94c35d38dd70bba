// The signals that changes to the world fire.
#pragma once
#include "world/world.h"

// An observer of the world.
void changes_fire_signals(const Change *change);
