// Rigid bodies, as a library gives them. Only engine.cpp knows which. Lengths are studs, and vectors are in the
// world's axes. Nothing here knows an instance, and the same calls in the same order give the same results.
#pragma once
#include <stdbool.h>
#include <stddef.h>

#define STEP_SECONDS (1.0 / 240)

// C++ cannot read cglm's structs, so it has twins of the same layout.
#ifdef __cplusplus
struct Vec3 {
  float x, y, z;
};
struct CFrame {
  Vec3 columns[3], position;
};
extern "C" {
#else
#include "math/cframe.h"
#endif

typedef struct EngineBody EngineBody;

typedef enum { ENGINE_BALL, ENGINE_BOX, ENGINE_CYLINDER, ENGINE_HULL } EngineShapeKind;

typedef struct {
  EngineShapeKind kind;
  CFrame frame; // in the world, at its centre of mass. A cylinder lies along X
  Vec3 half;    // half its size, unless it is a hull
  Vec3 corners[6];
  int corner_count;
  float mass;
  void *tag; // names it to the hooks
} EngineShape;

typedef struct {
  float friction, bounce;
  float slack; // how far the shapes may sink into each other before they push back
} EngineGrip;

// Bodies that share a budget may find that many new pairs of things close together, and test that many, until its
// counts are zeroed. A body that would pass either is crowded: it meets nothing from then on, and must be removed.
typedef struct {
  int most, found, tested;
} EngineBudget;

// Hooks may add scenery, but must remove nothing.
typedef struct {
  // These two rule pairs out early: of bodies that both move, and of shapes.
  bool (*bodies_may_meet)(void *body_tag_a, void *body_tag_b);
  bool (*may_meet)(void *tag_a, void *tag_b);
  // Says whether two shapes that touch, or are `depth` studs into each other, collide, and if so how.
  bool (*meet)(void *tag_a, void *tag_b, float depth, EngineGrip *grip);
  // Says what share of this step's move a body may make. It is asked only of a body faster than its `safe_speed`.
  float (*limit_move)(void *body_tag, Vec3 move);
} EngineHooks;

void engine_open(const EngineHooks *given, float fastest, float fastest_spin);
// Every body must have been removed.
void engine_close(void);
void engine_set_gravity(float downward);
void engine_step(void);

// A body that moves. Its pose is `frame` now, and follows it from then on.
EngineBody *engine_add_body(const EngineShape *shapes, size_t count, const CFrame *frame, float safe_speed,
                            EngineBudget *budget, void *tag);
// A body that stands still. Its surface carries what touches it at that velocity, which is usually zero.
EngineBody *engine_add_scenery(const EngineShape *shape, Vec3 surface, Vec3 surface_spin);
void engine_move_scenery(EngineBody *body, const CFrame *shape_frame);
// Its joints must have been removed.
void engine_remove(EngineBody *body);

CFrame engine_pose(const EngineBody *body);
Vec3 engine_centre(const EngineBody *body); // of mass
float engine_mass(const EngineBody *body);
// The angular impulse that would change its spin by that much.
Vec3 engine_spin_impulse(const EngineBody *body, Vec3 change);
Vec3 engine_velocity(const EngineBody *body); // of its centre
Vec3 engine_spin(const EngineBody *body);
// These two also keep it awake.
void engine_set_velocity(EngineBody *body, Vec3 linear, Vec3 angular);
void engine_push(EngineBody *body, Vec3 impulse, Vec3 angular_impulse);

// Bodies that touch or are joined come to rest together, once all have been slow for a while.
bool engine_is_resting(const EngineBody *body);
bool engine_is_crowded(const EngineBody *body);
bool engine_is_slow(const EngineBody *body);
void engine_keep_awake(EngineBody *body);
// Lets it come to rest with up to that speed and spin, where they are more than any body may have.
void engine_allow_in_rest(EngineBody *body, float speed, float spin);

// One demand of a joint. Its speed is the sum, over both bodies, of `linear` times the velocity and `angular` times the
// spin. The engine applies an impulse from `least` to `most` along those vectors, so as to bring that to `speed`.
typedef struct {
  Vec3 linear[2], angular[2];
  float arms[2]; // from the centre of each body to where a force acts on it; 0 for a torque
  float speed;
  float softness; // how far the speed falls short for each unit of impulse
  float least, most;
  float impulse; // what the last step applied, from which the next one starts
} EngineRow;

typedef struct {
  EngineRow items[10];
  int count;
} EngineRows;

typedef struct EngineJoint EngineJoint;

// One of the bodies may be NULL. Each step reads the rows as they are then, so they must outlast the joint.
EngineJoint *engine_add_joint(EngineBody *const bodies[2], EngineRows *rows);
void engine_remove_joint(EngineJoint *joint);

#ifdef __cplusplus
}
#endif
