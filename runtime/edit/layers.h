// Which of two players' overlapping parts was pushed into the other: the one with the higher Layer. A part that
// overlaps nobody else's has layer 0, which takes no memory. Between equal layers nothing is known.
#pragma once
#include "edit/plan.h"

// After plan_apply: gives a layer to each part that the plan placed, moved, turned or resized.
void layers_update(const Plan *plan);

// The same for parts that the host has put somewhere.
void layers_place(const Instances *parts);

// Whether the part is large and opaque enough to be noticed.
bool layers_is_visible(const Instance *part);
// Whether the part was pushed into a solid, visible block of that player's, and is still in it.
bool layers_intrudes_on(const Instance *part, UserId owner);
// While this is on, layers_intrudes_on does only as much work in all as one commit may cost, and then answers false.
void layers_limit_searches(bool is_limited);
