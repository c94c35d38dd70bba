#include "formats/landing.h"
#include "play/pointer.h"
#include "world/query.h"

enum { POINTING_RANGE = 300, HALF_A_BODY = 3, STEP_AHEAD = 8, CLEARANCE = 16 }; // studs
#define OFF_THE_WALL 0.0625F

typedef struct {
  Vec3 point, normal;
} Surface;

// The least that any point of the parts' own boxes has along a unit direction.
static float least_along(const Instance *holder, Vec3 direction) {
  float least = INFINITY;
  instance_each_within (item, holder) {
    if (!item->is_part) continue;
    const Solid *solid = instance_solid(item);
    Vec3 half = solid_half_size(solid);
    float reach = 0;
    for (int axis = 0; axis < 3; axis++)
      reach += fabsf(glms_vec3_dot(solid->frame.rotation.col[axis], direction)) * half.raw[axis];
    least = fminf(least, glms_vec3_dot(solid->frame.position, direction) - reach);
  }
  return least;
}

// The box is aligned to the world's axes.
static void bounds_of(const Instance *holder, Vec3 *low, Vec3 *high) {
  for (int axis = 0; axis < 3; axis++) {
    low->raw[axis] = least_along(holder, vec3_axis(axis));
    high->raw[axis] = -least_along(holder, vec3_opposite(vec3_axis(axis)));
  }
}

// What is under the pointer, or else the ground ahead of the player.
static Surface surface_for(Player *player, Vec3 size) {
  Pointer pointer = pointer_cast(player, NULL);
  Vec3 at = player->editor.position;
  if (pointer.target && glms_vec3_distance(pointer.position, at) < POINTING_RANGE)
    return (Surface){pointer.position, pointer.normal};
  float ahead = STEP_AHEAD + hypotf(size.x, size.z) / 2;
  return (Surface){vec3_of(at.x - sinf(player->yaw) * ahead, at.y - HALF_A_BODY, at.z - cosf(player->yaw) * ahead),
                   vec3_axis(1)};
}

// The height of what lies within `range` under that point of a wall; -INFINITY if nothing does.
static float floor_under(Surface wall, float range) {
  Vec3 origin = glms_vec3_muladds(wall.normal, OFF_THE_WALL, wall.point);
  SolidHit hit;
  return query_raycast(NULL, origin, vec3_of(0, -1, 0), range, &hit) ? origin.y - hit.distance : -INFINITY;
}

// Along the surface the model moves by whole studs, so that what was on the grid stays on it.
static Vec3 shift_onto(Surface surface, const Instance *holder, Vec3 low, Vec3 high) {
  Vec3 shift = glms_vec3_sub(surface.point, glms_vec3_center(low, high)), normal = surface.normal;
  for (int axis = 0; axis < 3; axis++) shift.raw[axis] = roundf(shift.raw[axis]);
  int outward = (int)face_nearest(normal) % 3;
  if (outward != 1) shift.y = fmaxf(shift.y, floor_under(surface, (high.y - low.y) / 2 + 1) - low.y);
  shift.raw[outward] = 0;
  float gap = least_along(holder, normal) + glms_vec3_dot(glms_vec3_sub(shift, surface.point), normal);
  shift.raw[outward] = -gap / normal.raw[outward];
  return shift;
}

static void shift_pose(Instance *instance, PropertyId property, Vec3 shift) {
  Value pose = instance_property(instance, property);
  if (pose.type == VALUE_NIL) return;
  pose.frame.position = glms_vec3_add(pose.frame.position, shift);
  if (value_is_finite(&pose)) world_set_property(instance, property, pose);
}

static void shift_point(Instance *instance, PropertyId property, Vec3 shift) {
  Value point = value_vector(glms_vec3_add(instance_property(instance, property).vector, shift));
  if (value_is_finite(&point)) world_set_property(instance, property, point);
}

static void shift_all(Instance *holder, Vec3 shift) {
  instance_each_within (item, holder) {
    if (item->is_part) shift_pose(item, PROP_CFRAME, shift);
    if (item->class == CLASS_MODEL) shift_pose(item, PROP_WORLD_PIVOT, shift);
    if (item->class == CLASS_BODY_POSITION) shift_point(item, PROP_BODY_POSITION, shift);
    if (item->class == CLASS_ALIGN_POSITION) shift_point(item, PROP_PULL_GOAL, shift);
  }
}

void landing_move(Player *player, Instance *holder) {
  Vec3 low, high;
  bounds_of(holder, &low, &high);
  shift_all(holder, shift_onto(surface_for(player, glms_vec3_sub(high, low)), holder, low, high));
}

Vec3 landing_lift(Instance *holder) {
  Vec3 low, high;
  bounds_of(holder, &low, &high);
  Vec3 shift = vec3_of(0, high.y - low.y + CLEARANCE, 0);
  shift_all(holder, shift);
  return glms_vec3_add(glms_vec3_center(low, high), shift);
}
