// Firing Touched and TouchEnded, on a character's root part and on the parts that it meets.
#pragma once
#include "play/body.h"

// Fires the events as if the root part were at that position.
void touch_at(Body *body, Vec3 position);
// Does the same at points along a straight move.
void touch_along(Body *body, Vec3 from, Vec3 to);
// Fires Touched, unless the body is touching the part already. An observer may call this.
void touch_add(Body *body, const Instance *part);
// Fires TouchEnded for every part that the character is touching.
void touch_end_all(Body *body);
