// A Humanoid's state and direction, as its body's moves show them. Nothing of this crosses the wire: the server follows
// every body, and a page follows its own. The ground is looked for only when a script asks, or listens.
#pragma once
#include "play/body.h"

// Call this after each move that the body makes by itself.
void gait_note_step(Body *body, Vec3 step, bool is_flying);
// An item of Enum.HumanoidStateType.
int gait_state(Body *body, bool is_flying);
// A level unit vector, or zero if it stands still.
Vec3 gait_direction(const Body *body);
Vec3 gait_velocity(const Body *body);

// Call this when a player's Humanoid.Jump, or the root's Velocity, is set. Both are cleared once the page has had time
// to see them.
void gait_note_request(Body *body);
void gait_tick(Body *body);
double gait_next_work(const Body *body);
