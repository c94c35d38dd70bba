// A part that is pushed into a player's block can be removed by that player (edit/layers.h). A mesh that is drawn over
// the block from elsewhere could not even be clicked, so it is refused instead.
#pragma once
#include "edit/plan.h"

// Fails if a mesh that strays from its part would come to be drawn over a visible block that is closed to the player.
bool covering_allows(const Plan *plan, Problem *problem);
