// Where the page draws a moving part. The replica has the newest pose that came, while the picture runs a little behind
// and glides between poses.
#pragma once
#include "wire/motion/pose.h"
#include "world/simulation.h"

// Moves the picture's time on to `now`, in seconds of the page's clock, and visits each part whose drawn pose changes.
// Returns whether any part is still gliding. The visitor may call glide_pose, but must not change the world.
bool glide_advance(double now, void (*visit)(Id part));
// NULL for a part that is drawn where the replica has it, as all are until the first glide_advance.
const CFrame *glide_pose(const Instance *part);
// Whether it is in a motion, even if the picture has caught up with that for the moment.
bool glide_is_moving(const Instance *part);
// Visits the parts that have a glide_pose, and may reach into that ball there.
void glide_each_near(Vec3 centre, float radius, void (*visit)(const Instance *part, void *context), void *context);
// How fast the part went between its two newest poses. It is zero for one that rests.
Twist glide_velocity(const Instance *part);

// The rest is for the motion channel.

// Poses have come that the server took at that time of its clock.
void glide_hear(double time);
// The part has just been given a pose of its motion, in place of `before`.
void glide_add(const Instance *part, const PoseHeader *header, const CFrame *before);
// The part has just been given an exact pose. It glides there if its motion may have led there, and otherwise jumps.
void glide_rest(const Instance *part);
// The part is drawn where the replica has it, from now on.
void glide_stop(const Instance *part);
// The same for every part. It also forgets the server's clock.
void glide_reset(void);
