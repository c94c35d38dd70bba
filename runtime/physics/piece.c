#include "physics/piece.h"
#include "base/map.h"
#include "world/collision_groups.h"

enum { KEPT_STEPS = 120 }; // for which scenery stays after the last body has left it

uint64_t physics_step;

static Map by_id;
static Link idle = EMPTY_LIST(idle);

Piece *piece_find(const Instance *part) { return map_get(&by_id, part->id); }

static void note_need(Piece *piece) {
  piece->needed_at = physics_step;
  list_remove(&piece->by_need);
  list_append(&idle, &piece->by_need);
}

Piece *piece_for(Instance *part) {
  Piece *piece = piece_find(part);
  if (piece) return piece;
  piece = must_alloc(sizeof *piece);
  piece->part = part;
  list_init(&piece->in_queue);
  list_init(&piece->by_need);
  note_need(piece);
  map_put(&by_id, part->id, piece);
  return piece;
}

void piece_free(Piece *piece) {
  piece_drop_scenery(piece);
  list_remove(&piece->in_queue);
  list_remove(&piece->by_need);
  map_remove(&by_id, piece->part->id);
  array_free(&piece->intruders);
  free(piece);
}

static CFrame centroid_frame(const Solid *solid) {
  return (CFrame){solid->frame.rotation, cframe_point_to_world(&solid->frame, solid_centroid(solid))};
}

// Both wedges are a rectangular base and what stands on it: an edge or an apex.
static void add_corners(EngineShape *shape, const Solid *solid) {
  static const Vec3 wedge[] = {{{-1, -1, -1}}, {{1, -1, -1}}, {{-1, -1, 1}}, {{1, -1, 1}}, {{-1, 1, 1}}, {{1, 1, 1}}};
  static const Vec3 corner[] = {{{-1, -1, -1}}, {{1, -1, -1}}, {{-1, -1, 1}}, {{1, -1, 1}}, {{1, 1, -1}}};
  const Vec3 *signs = solid->shape == SHAPE_WEDGE ? wedge : corner;
  shape->corner_count = solid->shape == SHAPE_WEDGE ? COUNT_OF(wedge) : COUNT_OF(corner);
  for (int i = 0; i < shape->corner_count; i++)
    shape->corners[i] = glms_vec3_sub(glms_vec3_mul(signs[i], shape->half), solid_centroid(solid));
}

static EngineShape read_shape(Piece *piece) {
  static const EngineShapeKind kinds[] = {[SHAPE_BALL] = ENGINE_BALL,
                                          [SHAPE_BLOCK] = ENGINE_BOX,
                                          [SHAPE_CYLINDER] = ENGINE_CYLINDER,
                                          [SHAPE_WEDGE] = ENGINE_HULL,
                                          [SHAPE_CORNER_WEDGE] = ENGINE_HULL};
  const Instance *part = piece->part;
  const Solid *solid = instance_solid(part);
  piece->matter = matter_of(part, NULL);
  piece->group = (uint8_t)collision_group_of(part);
  piece->group_mask = collision_groups()->masks[piece->group];
  piece->is_solid = instance_is_on(part, PROP_CAN_COLLIDE);
  piece->is_loose = simulation_takes(part);
  piece->is_driven = false;
  piece->entered_at = physics_step;
  EngineShape shape = {kinds[solid->shape], centroid_frame(solid), solid_half_size(solid),
                       .mass = solid_volume(solid) * piece->matter.density, .tag = piece};
  if (shape.kind == ENGINE_HULL) add_corners(&shape, solid);
  return shape;
}

EngineShape piece_take_shape(Piece *piece) {
  piece_drop_scenery(piece);
  list_remove(&piece->by_need);
  return read_shape(piece);
}

void piece_stop(Piece *piece) {
  piece->assembly = NULL;
  piece->intruders.count = 0;
  note_need(piece);
}

void piece_forget_motion(Piece *piece) {
  piece->velocity = (Twist){0};
  piece->impulse = piece->turning_impulse = piece->central_impulse = vec3_of(0, 0, 0);
  piece->has_set_linear = piece->has_set_angular = false;
}

float piece_inner_radius(const Piece *piece) {
  const Solid *solid = instance_solid(piece->part);
  return glms_vec3_min(solid_half_size(solid)) * (solid->shape >= SHAPE_WEDGE ? 0.4F : 1);
}

static Vec3 surface_speed(const Piece *piece, PropertyId property, float most) {
  return piece->is_loose ? vec3_of(0, 0, 0)
                         : glms_vec3_clamp(instance_property(piece->part, property).vector, -most, most);
}

void piece_need_as_scenery(Piece *piece) {
  if (piece->needed_at != physics_step) note_need(piece);
  if (piece->scenery) return;
  EngineShape shape = read_shape(piece);
  Vec3 surface = surface_speed(piece, PROP_VELOCITY, FASTEST_BODY);
  Vec3 spin = surface_speed(piece, PROP_ANGULAR_VELOCITY, FASTEST_SPIN);
  piece->is_driven = glms_vec3_norm2(surface) + glms_vec3_norm2(spin) > 0;
  piece->scenery = engine_add_scenery(&shape, surface, spin);
}

void piece_move_scenery(Piece *piece) {
  if (!piece->scenery) return;
  CFrame frame = centroid_frame(instance_solid(piece->part));
  engine_move_scenery(piece->scenery, &frame);
  piece->entered_at = physics_step;
}

void piece_drop_scenery(Piece *piece) {
  if (piece->scenery) engine_remove(piece->scenery);
  piece->scenery = NULL;
}

void pieces_expire(bool at_once) {
  list_each (Piece, piece, &idle, by_need) {
    if (!at_once && physics_step - piece->needed_at < KEPT_STEPS) break;
    piece_drop_scenery(piece);
    if (!piece->holds && list_is_empty(&piece->in_queue))
      piece_free(piece);
    else if (!at_once)
      note_need(piece);
  }
}

void pieces_close(void) {
  list_each (Piece, piece, &idle, by_need) piece_free(piece);
  map_free(&by_id);
  physics_step = 0;
}

Box box_around(const Solid *solid) { return (Box){solid->frame.position, solid_world_reach(solid)}; }

Box box_union(Box a, Box b) {
  Vec3 low = glms_vec3_minv(glms_vec3_sub(a.centre, a.half), glms_vec3_sub(b.centre, b.half));
  Vec3 high = glms_vec3_maxv(glms_vec3_add(a.centre, a.half), glms_vec3_add(b.centre, b.half));
  return (Box){glms_vec3_center(low, high), glms_vec3_scale(glms_vec3_sub(high, low), 0.5F)};
}

void box_each_part(Box box, float margin, IndexVisitor visit, void *context) {
  CFrame frame = cframe_at(box.centre);
  index_overlap_box(&frame, glms_vec3_scale(glms_vec3_adds(box.half, margin), 2), visit, context);
}
