#include "physics/assembly.h"
#include "physics/constraints.h"
#include "physics/quota.h"
#include "physics/vehicles.h"

#define MASSLESS_SHARE 1e-6F // of its mass that a Massless part keeps
#define SAFE_SHARE 0.2F      // of its inner radius that a part may move in a step, unwatched

Link assemblies = EMPTY_LIST(assemblies);

Assembly *assembly_of(const Instance *part) {
  const Piece *piece = piece_find(part);
  return piece ? piece->assembly : NULL;
}

CFrame assembly_part_pose(const Instance *part) {
  const Piece *piece = piece_find(part);
  if (!piece || !piece->assembly) return instance_solid(part)->frame;
  CFrame pose = engine_pose(piece->assembly->body);
  return cframe_multiply(&pose, &piece->offset);
}

Twist assembly_velocity_at(const Assembly *assembly, Vec3 point) {
  Vec3 spin = engine_spin(assembly->body), arm = glms_vec3_sub(point, engine_centre(assembly->body));
  return (Twist){glms_vec3_add(engine_velocity(assembly->body), glms_vec3_cross(spin, arm)), spin};
}

Assembly *assembly_new(Instance *const *parts, size_t count) {
  Assembly *assembly = must_alloc(sizeof *assembly);
  const Solid *first = instance_solid(parts[0]);
  assembly->owner = parts[0]->owner;
  assembly->woke_at = first->frame;
  assembly->woke_in = box_around(first);
  for (size_t i = 0; i < count; i++) {
    const Solid *solid = instance_solid(parts[i]);
    Piece *piece = piece_for(parts[i]);
    piece->assembly = assembly;
    CFrame offset = i == 0 ? CFRAME_IDENTITY : cframe_to_object(&first->frame, &solid->frame);
    piece->offset = cframe_orthonormalize(&offset);
    assembly->woke_in = box_union(assembly->woke_in, box_around(solid));
    array_push(&assembly->pieces, piece);
  }
  list_append(&assemblies, &assembly->link);
  return assembly;
}

// An assembly goes on with the momentum of its pieces, unless a script has chosen its velocity.
static Twist starting_velocity(const Assembly *assembly, const EngineShape *shapes) {
  Twist twist = {0};
  for (size_t i = 0; i < assembly->pieces.count; i++) {
    const Twist *own = &assembly->pieces.items[i]->velocity;
    float share = shapes[i].mass / engine_mass(assembly->body);
    twist = (Twist){glms_vec3_muladds(own->linear, share, twist.linear),
                    glms_vec3_muladds(own->angular, share, twist.angular)};
  }
  array_each (piece, &assembly->pieces) {
    if ((*piece)->has_set_linear) twist.linear = (*piece)->velocity.linear;
    if ((*piece)->has_set_angular) twist.angular = (*piece)->velocity.angular;
  }
  return twist;
}

static void apply_impulses(const Assembly *assembly, const Piece *piece) {
  Vec3 arm = glms_vec3_sub(instance_solid(piece->part)->frame.position, engine_centre(assembly->body));
  engine_push(assembly->body, glms_vec3_add(piece->impulse, piece->central_impulse),
              glms_vec3_add(piece->turning_impulse, glms_vec3_cross(arm, piece->impulse)));
}

void assembly_start(Assembly *assembly) {
  size_t count = assembly->pieces.count;
  EngineShape *shapes = must_alloc(count * sizeof *shapes);
  float thinnest = INFINITY;
  for (size_t i = 0; i < count; i++) {
    Piece *piece = assembly->pieces.items[i];
    shapes[i] = piece_take_shape(piece);
    vehicles_note_awake(piece->part);
    if (i > 0 && instance_is_on(piece->part, PROP_MASSLESS)) shapes[i].mass *= MASSLESS_SHARE;
    thinnest = fminf(thinnest, piece_inner_radius(piece));
  }
  float safe_speed = fminf(SAFE_SHARE * thinnest / (float)STEP_SECONDS, FASTEST_BODY);
  assembly->body =
      engine_add_body(shapes, count, &assembly->woke_at, safe_speed, &quota_of(assembly->owner)->pairs, assembly);
  Twist twist = starting_velocity(assembly, shapes);
  engine_set_velocity(assembly->body, twist.linear, twist.angular);
  array_each (piece, &assembly->pieces) {
    apply_impulses(assembly, *piece);
    piece_forget_motion(*piece);
  }
  free(shapes);
}

void assembly_end(Assembly *assembly, bool keeps_speed) {
  if (assembly->body) {
    array_each (piece, &assembly->pieces)
      if (keeps_speed) (*piece)->velocity = assembly_velocity_at(assembly, assembly_part_pose((*piece)->part).position);
    constraints_detach(assembly);
    engine_remove(assembly->body);
  }
  array_each (piece, &assembly->pieces) piece_stop(*piece);
  list_remove(&assembly->link);
  array_free(&assembly->pieces);
  free(assembly);
}
