#include "physics/wheels.h"
#include "world/joints.h"
#include "world/limbs.h"
#include "world/query.h"

#define LEAST_ALIGNMENT 0.7F   // of an axle with the seat's X axis: about 45 degrees
#define MOST_ECCENTRICITY 0.5F // times the radius: how far the axle may pass from the wheel's middle
#define GROUND_GAP 0.5F

static const Solid *largest_in(const Assembly *assembly) {
  const Solid *largest = NULL;
  array_each (piece, &assembly->pieces) {
    const Solid *solid = instance_solid((*piece)->part);
    if (!largest || solid_volume(solid) > solid_volume(largest)) largest = solid;
  }
  return largest;
}

static float radius_about(const Solid *solid, Vec3 axle) {
  Vec3 half = solid_half_size(solid);
  float radius = 0;
  for (int i = 0; i < 3; i++)
    if (fabsf(glms_vec3_dot(solid->frame.rotation.col[i], axle)) < LEAST_ALIGNMENT) radius = fmaxf(radius, half.raw[i]);
  return radius;
}

// Fills in the rest of a wheel that has its assembly. Rolling toward -Z is a negative turn about X.
static bool measure(Wheel *wheel, const Instance *hinge, const Instance *seat, bool is_second_end) {
  Instance *parts[2];
  joint_parts(hinge, NULL, parts);
  CFrame end = joint_end_offset(hinge, 0), frame = cframe_multiply(&instance_solid(parts[0])->frame, &end);
  const Solid *solid = largest_in(wheel->assembly);
  Vec3 axle = frame.rotation.col[0];
  float alignment = glms_vec3_dot(axle, instance_solid(seat)->frame.rotation.col[0]);
  float offset = glms_vec3_norm(glms_vec3_cross(axle, glms_vec3_sub(solid->frame.position, frame.position)));
  wheel->centre = solid->frame.position;
  wheel->radius = radius_about(solid, axle);
  wheel->sense = (alignment > 0) == is_second_end ? -1 : 1;
  return fabsf(alignment) > LEAST_ALIGNMENT && offset < MOST_ECCENTRICITY * wheel->radius;
}

static void consider(const Instance *hinge, const Instance *seat, Axles *axles) {
  Instance *parts[2];
  if (!class_is_hinge(hinge->class) || hinge->class == CLASS_ROTATE_V) return;
  if (!joint_is_active(hinge) || !joint_parts(hinge, NULL, parts)) return;
  bool is_second_end = assembly_of(parts[0]) == assembly_of(seat);
  Wheel wheel = {.hinge = hinge->id, .assembly = assembly_of(parts[is_second_end])};
  if (!wheel.assembly || wheel.assembly == assembly_of(seat)) return;
  bool fits = measure(&wheel, hinge, seat, is_second_end);
  if (hinge->class == CLASS_HINGE && instance_property(hinge, PROP_HINGE_ACTUATOR).item.value != 0)
    axles->has_motor |= fits;
  else if (!fits)
    axles->has_misfit = true;
  else if (axles->wheels.count < WHEEL_LIMIT)
    array_push(&axles->wheels, wheel);
}

void wheels_find(const Instance *seat, Axles *axles) {
  InstanceArray joints = {0};
  array_each (piece, &assembly_of(seat)->pieces) joints_collect((*piece)->part, &joints);
  array_each (joint, &joints) consider(*joint, seat, axles);
  array_free(&joints);
}

static bool is_ground(const Instance *part, void *own) {
  const Assembly *assembly = assembly_of(part), *const *pair = own;
  return assembly != pair[0] && assembly != pair[1] && !instance_is_root(part);
}

bool wheel_is_grounded(const Wheel *wheel, const Instance *seat) {
  const Assembly *own[] = {wheel->assembly, assembly_of(seat)};
  Query ground = {.solid_only = true, .accept = is_ground, .context = own};
  Vec3 down = vec3_opposite(instance_solid(seat)->frame.rotation.col[1]);
  SolidHit hit;
  return query_raycast(&ground, wheel->centre, down, wheel->radius + GROUND_GAP, &hit) != NULL;
}
