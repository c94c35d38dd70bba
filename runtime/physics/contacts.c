#include "physics/contacts.h"
#include "edit/protection.h"
#include "physics/constraints.h"
#include "physics/touches.h"
#include "play/ride.h"

#define RESTING_DEPTH 0.25F // studs by which a part may have sunk into what it rests on
#define DOOR_SLACK 0.1F     // studs
#define WALL_SHARE 0.5F     // of its inner radius, within which the centre of a fast part may not come to a wall

bool contacts_are_friends(const Instance *a, const Instance *b) {
  return a->owner == b->owner || (protection_lets_push(a->owner, b) && protection_lets_push(b->owner, a));
}

bool contacts_count(const Instance *part) { return !part->local && ride_is_scenery(part, NULL); }

static Intruder *find_intruder(const Piece *piece, const Instance *part) {
  array_each (intruder, &piece->intruders)
    if (intruder->part == part->id) return intruder;
  return NULL;
}

static double layer_of(const Piece *piece) { return instance_property(piece->part, PROP_LAYER).number; }

// How far a stranger's scenery may be inside the piece without pushing it. That is as far as it was before the piece
// moved, or any distance if it is a conveyor or was built into the piece.
static float slack_for(const Piece *scenery, Piece *piece, float depth) {
  if (scenery->is_driven) return INFINITY;
  Intruder *known = find_intruder(piece, scenery->part);
  float slack = known ? known->depth : 0;
  bool is_new = scenery->entered_at == physics_step || piece->entered_at == physics_step;
  if (!is_new || depth <= slack) return slack;
  slack = depth > RESTING_DEPTH || layer_of(scenery) > layer_of(piece) ? INFINITY : depth;
  if (known)
    known->depth = slack;
  else
    array_push(&piece->intruders, (Intruder){scenery->part->id, slack});
  return slack;
}

static bool may_touch(const Piece *a, const Piece *b) {
  return a->group_mask >> b->group & b->group_mask >> a->group & 1;
}

static bool bodies_may_meet(void *tag_a, void *tag_b) {
  const Assembly *a = tag_a, *b = tag_b;
  return a->owner == b->owner || contacts_are_friends(a->pieces.items[0]->part, b->pieces.items[0]->part);
}

static bool may_meet(void *tag_a, void *tag_b) {
  const Piece *a = tag_a, *b = tag_b;
  return a->is_solid && b->is_solid && may_touch(a, b);
}

// `a` is awake. Sets `slack` if they may overlap a little.
static bool collide(Piece *a, Piece *b, float depth, float *slack) {
  if (!may_meet(a, b) || constraints_part(a->part, b->part)) return false;
  if (contacts_are_friends(a->part, b->part)) return true;
  if (b->assembly) return false;
  if (!protection_lets_push(b->part->owner, a->part)) *slack = slack_for(b, a, depth);
  return isfinite(*slack);
}

static float blend(float a, float a_weight, float b, float b_weight) {
  return a_weight + b_weight > 0 ? (a * a_weight + b * b_weight) / (a_weight + b_weight) : (a + b) / 2;
}

// A door that was built flush with its frame could not turn without some slack, as its corners swing out.
static bool is_in_frame(const Piece *door, const Piece *frame) {
  return door->assembly && door->assembly->guides && !frame->assembly;
}

static bool meet(void *tag_a, void *tag_b, float depth, EngineGrip *grip) {
  Piece *a = tag_a, *b = tag_b;
  float slack = 0;
  if (!(a->assembly ? collide(a, b, depth, &slack) : collide(b, a, depth, &slack))) return false;
  if (depth > -TOUCH_GAP && touches_matter(a->part, b->part)) touches_note(a->part, b->part);
  const Matter *x = &a->matter, *y = &b->matter;
  grip->friction = blend(x->friction, x->friction_weight, y->friction, y->friction_weight);
  grip->slack = fmaxf(slack, is_in_frame(a, b) || is_in_frame(b, a) ? DOOR_SLACK : 0);
  grip->bounce = blend(x->elasticity, x->elasticity_weight, y->elasticity, y->elasticity_weight);
  return true;
}

// The index has each awake part where it was as the tick began, which is near enough only if it is slow.
static bool is_wall(const IndexEntry *entry, void *context) {
  Piece *piece = context;
  Instance *part = instance_of_entry(entry);
  if (!instance_is_on(part, PROP_CAN_COLLIDE) || !contacts_count(part)) return false;
  Piece *other = piece_for(part);
  if (other->assembly && !engine_is_slow(other->assembly->body)) return false;
  if (!other->assembly) piece_need_as_scenery(other);
  return collide(piece, other, 0, &(float){0});
}

// The centre of a part never crosses a wall, so the engine always pushes the part back out on the side that it came
// from.
static float share_before_wall(Piece *piece, const CFrame *pose, Vec3 move) {
  Vec3 centroid = cframe_point_to_world(&piece->offset, solid_centroid(instance_solid(piece->part)));
  Vec3 direction = vec3_unit(move);
  float length = glms_vec3_norm(move), clearance = WALL_SHARE * piece_inner_radius(piece);
  SolidHit hit;
  if (!index_raycast(cframe_point_to_world(pose, centroid), direction, length + clearance, is_wall, piece, &hit))
    return 1;
  return fmaxf(hit.distance - clearance, 0) / length;
}

static float limit_move(void *tag, Vec3 move) {
  const Assembly *assembly = tag;
  CFrame pose = engine_pose(assembly->body);
  float share = 1;
  array_each (piece, &assembly->pieces)
    if ((*piece)->is_solid) share = fminf(share, share_before_wall(*piece, &pose, move));
  return share;
}

const EngineHooks contact_hooks = {bodies_may_meet, may_meet, meet, limit_move};
