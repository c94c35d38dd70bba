#pragma once
#include "world/world.h"

// Which of the figure's six limbs the part is, in the order of client/world/characters.ts; or -1.
int characters_limb_number(const Instance *part);
// Notices when the teams or the leaderstats change.
void characters_observe(const Change *change);
