// Says in the log when an instance in the game names a sound or a picture that players cannot get.
#pragma once
#include "world/world.h"

void media_notices_observe(const Change *change);
