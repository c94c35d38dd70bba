// Which joints hold which parts. Here a joint is any weld, Rotate, Constraint, NoCollisionConstraint or BodyMover.
// This only reads the world. play/welds.h moves welded parts into place, and physics/ simulates the rest.
#pragma once
#include "base/memory.h"
#include "world/model.h"

typedef Array(Instance *) InstanceArray;

// The world calls these. Its other observers find the lists already up to date.
void joints_open(void);
void joints_close(void);

// The hinges of older files, which name parts as a weld does.
static inline bool class_is_rotate(ClassId class) { return class == CLASS_ROTATE || class == CLASS_ROTATE_V; }
// A weld holds its two parts rigidly: a WeldConstraint, or a JointInstance such as Weld and Motor6D.
static inline bool class_is_weld(ClassId class) {
  return class == CLASS_WELD_CONSTRAINT || (!class_is_rotate(class) && class_is_a(class, CLASS_JOINT));
}
static inline bool class_is_hinge(ClassId class) { return class == CLASS_HINGE || class_is_rotate(class); }
// A mover needs only one part: a BodyMover, or a Constraint such as LinearVelocity.
bool class_is_mover(ClassId class);
bool class_is_joint(ClassId class);
// Whether it is a joint that can cost something in every tick, which a plain weld cannot.
static inline bool class_is_moving_joint(ClassId class) {
  return class_is_joint(class) && (!class_is_weld(class) || class_is_a(class, CLASS_MOTOR));
}

// The property that names end 0 or 1 of a joint of that class: a part, an Attachment, or a BodyMover's Parent.
// PROP_NONE if it has no such end.
PropertyId joint_end_property(ClassId class, int end);
// Where that end of a Constraint or a Rotate is, relative to its part. Its X axis is the joint's axis.
CFrame joint_end_offset(const Instance *joint, int end);
// The part that an Attachment is on, or NULL.
Instance *attachment_part(const Instance *attachment, const Lens *lens);
// The parts that the instance joins or pushes, whether or not it is enabled or in the game. Either may be NULL.
// Returns false, with both NULL, if it is no joint.
bool joint_parts(const Instance *joint, const Lens *lens, Instance *parts[2]);
// Whether it acts: it is enabled, and it is in the workspace with all the parts that it needs. A weld between two
// anchored parts does not act, and neither does a joint that a LocalScript made.
bool joint_is_active(const Instance *joint);

// Whether it is one of the welds that a character has only for scripts to find: a limb's, a RightGrip or a SeatWeld.
// The host places those parts itself, so such a weld never acts.
bool weld_is_of_body(const Instance *weld);

// Where a JointInstance wants Part1, relative to Part0.
CFrame weld_offset(const Instance *weld);
// The same, where a Motor's angle turns that end against the other. It turns end 1 in weld_offset.
CFrame weld_offset_turning(const Instance *weld, int end);

// How many joints are in the game.
size_t joints_count(void);
// How many of that owner's are constraints, movers or Motors. It looks at every joint.
size_t joints_count_constraints(UserId owner);
// Appends them all, oldest first.
void joints_collect_all(InstanceArray *joints);
// Whether any of them names this very instance as an end.
bool joints_name(const Instance *instance);
// Appends the joints in the game, active or not, that name an Attachment, or a part or any of its Attachments.
// One that names both of its ends there comes twice.
void joints_collect(const Instance *part_or_attachment, InstanceArray *joints);

// Appends the part, and then all that active welds join to it, nearest first.
void assembly_collect(Instance *part, InstanceArray *parts);
// The same, without that weld, and without the parts at which `stops` and all beyond them. Either may be NULL.
// Returns how many ends of joints it looked at.
size_t assembly_collect_until(Instance *part, const Instance *weld, bool (*stops)(const Instance *part),
                              InstanceArray *parts);
// The part that stands for an assembly: an anchored one, or else the largest, and of equals the oldest.
Instance *assembly_root_among(Instance *const *parts, size_t count);
