#include "play/ride.h"
#include "base/memory.h"
#include "play/humanoid.h"
#include "world/query.h"

#define STEEPEST 0.5F // the Y of the normal of the steepest slope that a character can stand on
#define FOOT 0.55F    // from the middle of the soles to each of the four outer rays
// A part has teleported if it goes further at once than these studs, and this speed, allow.
#define LONGEST_STEP 8.0
#define FASTEST_CARRIER 200.0

// A name tag is a Model with a Humanoid too, but has no root.
bool ride_is_scenery(const Instance *part, void *unused) {
  (void)unused;
  const Instance *character = instance_character(part);
  return !character || !humanoid_root(instance_find_child_of_class(character, CLASS_HUMANOID));
}

const Instance *ride_find_ground(Vec3 soles, float above, float below, float *gap) {
  static const float feet[][2] = {{0, 0}, {FOOT, FOOT}, {-FOOT, FOOT}, {FOOT, -FOOT}, {-FOOT, -FOOT}};
  Query solids = {.solid_only = true, .accept = ride_is_scenery};
  const Instance *ground = NULL;
  float nearest = above + below;
  for (size_t i = 0; i < COUNT_OF(feet); i++) {
    SolidHit hit;
    Vec3 origin = glms_vec3_add(soles, vec3_of(feet[i][0], above, feet[i][1]));
    const Instance *part = query_raycast(&solids, origin, vec3_of(0, -1, 0), nearest, &hit);
    if (!part || hit.normal.y < STEEPEST || (ground && hit.distance >= nearest)) continue;
    ground = part;
    nearest = hit.distance;
  }
  if (ground && gap) *gap = nearest - above;
  return ground;
}

void ride_board(Ride *ride, const Instance *part, const Lens *lens) {
  if (part && part->id != ride->part) ride->frame = lens_get(lens, part, field_of(PROP_CFRAME)).frame;
  ride->part = instance_id(part);
}

Vec3 ride_surface_velocity(const Instance *part) {
  if (!instance_is_on(part, PROP_ANCHORED)) return vec3_of(0, 0, 0);
  return glms_vec3_clamp(instance_property(part, PROP_VELOCITY).vector, -FASTEST_PUSH, FASTEST_PUSH);
}

bool ride_is_driven(const Ride *ride) {
  const Instance *part = world_find(ride->part);
  Vec3 velocity = part ? ride_surface_velocity(part) : vec3_of(0, 0, 0);
  return velocity.x != 0 || velocity.z != 0;
}

static Carriage carriage_between(const CFrame *before, const CFrame *after, Vec3 soles) {
  Vec3 arm = glms_vec3_sub(soles, before->position);
  Vec3 swung = cframe_vector_to_world(after, cframe_vector_to_object(before, arm));
  Vec3 ahead = cframe_vector_to_world(after, cframe_vector_to_object(before, vec3_of(0, 0, 1)));
  return (Carriage){.shift = glms_vec3_add(glms_vec3_sub(after->position, before->position), glms_vec3_sub(swung, arm)),
                    .turn = atan2f(ahead.x, fabsf(ahead.z))};
}

Carriage ride_advance(Ride *ride, const Lens *lens, Vec3 soles, double seconds) {
  const Instance *part = world_find(ride->part);
  Carriage carriage = {0};
  if (!part || part->zone != ZONE_WORKSPACE || !instance_is_on(part, PROP_CAN_COLLIDE)) {
    ride->part = 0;
    return carriage;
  }
  Value before = value_frame(ride->frame), after = lens_get(lens, part, field_of(PROP_CFRAME));
  ride->frame = after.frame;
  if (!value_equal(&before, &after)) carriage = carriage_between(&before.frame, &after.frame, soles);
  if (!(glms_vec3_norm(carriage.shift) <= LONGEST_STEP + FASTEST_CARRIER * seconds)) return (Carriage){0};
  Vec3 velocity = ride_surface_velocity(part);
  carriage.shift = glms_vec3_muladds(vec3_of(velocity.x, 0, velocity.z), (float)seconds, carriage.shift);
  carriage.launch = fmaxf(velocity.y, 0);
  return carriage;
}
