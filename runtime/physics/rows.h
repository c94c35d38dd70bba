// Before each step, every constraint and mover is put to the engine as rows. A row asks for a speed along one
// direction, or about one axis, of the second end relative to the first. These are the kinds of row that they are made
// of.
#pragma once
#include "physics/engine.h"
#include "world/instance.h"

// No motor, spring or mover gives the heavier of its bodies more than this, in studs a second squared.
#define MOST_ACCELERATION 50000.0F

typedef struct {
  EngineBody *body; // NULL if it stands still, or if the rows are not to move it
  Vec3 centre, velocity, spin;
  float mass;
} RowEnd;

typedef struct {
  const Instance *joint;
  CFrame frames[2]; // of the Attachments, in the world
  RowEnd ends[2];
  EngineRows *rows; // the same kinds come in the same order at each step, so each starts from its last impulse
  bool is_working;  // it is driving something, which must stay awake
} Rows;

static inline float rows_number(const Rows *rows, PropertyId id) {
  return (float)instance_property(rows->joint, id).number;
}
static inline float rows_radians(const Rows *rows, PropertyId id) { return glm_rad(rows_number(rows, id)); }
static inline Vec3 rows_vector(const Rows *rows, PropertyId id) { return instance_property(rows->joint, id).vector; }
static inline int rows_choice(const Rows *rows, PropertyId id) { return instance_property(rows->joint, id).item.value; }
static inline bool rows_flag(const Rows *rows, PropertyId id) { return instance_is_on(rows->joint, id); }

// A way in which the ends can move.
typedef struct {
  Vec3 direction, levers[2];
  float arms[2]; // the lengths from the centres to the points
  bool is_turn;
  float speed; // now
} Way;

// Along a unit direction, between a point of each end.
Way way_along(const Rows *rows, Vec3 direction, Vec3 first, Vec3 second);
Way way_about(const Rows *rows, Vec3 axis);

// Keeps `error`, which grows along the way, at zero.
void rows_hold(Rows *rows, Way way, float error);
// Keeps `gap`, which grows along the way if `sign` is 1 and shrinks if it is -1, from going below zero.
void rows_stop(Rows *rows, Way way, float sign, float gap, float bounce);
void rows_limit(Rows *rows, Way way, float value, float least, float most, float bounce);
// Aims for a speed, with a force or a torque of at most `cap`.
void rows_drive(Rows *rows, Way way, float speed, float cap);
void rows_spring(Rows *rows, Way way, float stretch, float stiffness, float damping, float cap);
// A steady force or torque.
void rows_force(Rows *rows, Way way, float force);

// The turn, as an axis times an angle, that takes one unit direction to the other by the shortest way.
Vec3 turn_between(Vec3 from, Vec3 to);
// The same for two rotations.
Vec3 turn_between_frames(const CFrame *from, const CFrame *to);

// These add the rows of a Constraint that joins two parts, and those of a mover.
void rows_of_linkage(Rows *rows);
void rows_of_mover(Rows *rows);
// Whether the mover needs an Attachment1.
bool mover_follows(const Instance *mover);
