#include "play/walkers.h"
#include "base/map.h"
#include "play/character.h"
#include "play/gait.h"
#include "play/humanoid.h"
#include "play/pushing.h"
#include "play/seats.h"
#include "play/touch.h"
#include "process/scheduler.h"
#include "process/signal.h"
#include "world/query.h"

#define PATIENCE_SECONDS 8.0
#define STEP_HEIGHT 1.45F
#define LONGEST_STRIDE 0.8F // so that it cannot pass through anything thin
#define TURN_RATE 12.0F     // radians a second
#define TRUNK_SHARE 0.9F    // of its width, so that it fits through a doorway as wide as itself
#define CORE_SHARE 0.5F

typedef struct {
  Body body;
  Vec3 direction;
  bool has_goal, wants_jump, is_grounded;
  bool is_awake;
  double gives_up_at, woken_at;
  float rise; // studs a second
} Walker;

static Array(Walker *) walkers;
static Map by_humanoid;

// A rig is as tall as its parts reach, and at least as wide as its root's longer side.
static void measure(Body *body, const Instance *humanoid, const Instance *root) {
  const Solid *solid = instance_solid(root);
  float centre = solid->frame.position.y, top = centre;
  body->leg = solid->size.y / 2 + (float)instance_property(humanoid, PROP_HIP_HEIGHT).number;
  instance_each_child (part, humanoid->parent) {
    if (!part->is_part) continue;
    float height = instance_solid(part)->frame.position.y, reach = solid_world_reach(instance_solid(part)).y;
    body->leg = fmaxf(body->leg, centre - (height - reach));
    top = fmaxf(top, height + reach);
  }
  float width = fmaxf(solid->size.x, solid->size.z);
  body->size = vec3_of(width, top - centre + body->leg, width);
  body->root = root->id;
}

static Instance *root_in_play(const Instance *humanoid) {
  return humanoid && humanoid->zone == ZONE_WORKSPACE && !instance_is_on(humanoid, PROP_DEAD) ? humanoid_root(humanoid)
                                                                                              : NULL;
}

// Sets `found` to NULL if the Humanoid has no body to walk.
static bool wake(const Instance *humanoid, Walker **found, Problem *problem) {
  const Instance *root = root_in_play(humanoid);
  Walker *walker = *found = root ? map_get(&by_humanoid, humanoid->id) : NULL;
  if (!root) return true;
  if (!walker) {
    if (walkers.count == WALKER_LIMIT) return fail(problem, "at most %d Humanoids can be walked at once", WALKER_LIMIT);
    map_put(&by_humanoid, humanoid->id, walker = *found = must_alloc(sizeof *walker));
    array_push(&walkers, walker);
    walker->body.humanoid = humanoid->id;
    walker->is_grounded = true;
  }
  if (!walker->is_awake) measure(&walker->body, humanoid, root);
  walker->is_awake = true;
  walker->woken_at = scheduler_now();
  return true;
}

bool walkers_go(Instance *humanoid, Problem *problem) {
  Walker *walker;
  if (!wake(humanoid, &walker, problem)) return false;
  if (!walker) return true;
  walker->direction = vec3_of(0, 0, 0);
  walker->has_goal = true;
  walker->gives_up_at = scheduler_now() + PATIENCE_SECONDS;
  return true;
}

bool walkers_steer(Instance *humanoid, Vec3 direction, Problem *problem) {
  Walker *walker;
  if (!wake(humanoid, &walker, problem)) return false;
  if (!walker) return true;
  walker->direction = glms_vec3_normalize(vec3_of(direction.x, 0, direction.z));
  walker->has_goal = false;
  return true;
}

bool walkers_jump(Instance *humanoid, Problem *problem) {
  Walker *walker;
  if (!wake(humanoid, &walker, problem)) return false;
  if (walker) walker->wants_jump = true;
  return true;
}

Body *walkers_body(const Instance *humanoid) {
  Walker *walker = map_get(&by_humanoid, humanoid->id);
  return walker ? &walker->body : NULL;
}

static float step_height(const Body *body) { return fminf(STEP_HEIGHT, body->size.y * 0.3F); }

static bool note_found(Instance *part, void *found) {
  (void)part;
  *(bool *)found = true;
  return false;
}

// The legs are left out, as steps go through them.
static bool overlaps(const Body *body, Vec3 soles, float width) {
  float height = body->size.y - step_height(body);
  Solid trunk = {cframe_at(soles), vec3_of(width, height, width), SHAPE_BLOCK};
  trunk.frame.position.y += body->size.y - height / 2;
  bool found = false;
  query_solid(&(Query){.solid_only = true, .accept = ride_is_scenery}, &trunk, note_found, &found);
  return found;
}

static bool is_blocked(const Body *body, Vec3 soles) { return overlaps(body, soles, body->size.x * TRUNK_SHARE); }
static bool is_embedded(const Body *body, Vec3 soles) { return overlaps(body, soles, body->size.x * CORE_SHARE); }

// It may scrape along a ledge that it has dropped from, and walk out of a wall that was put around it.
static bool may_go(const Body *body, Vec3 from, Vec3 to) {
  return !is_blocked(body, to) || (is_blocked(body, from) && (!is_embedded(body, to) || is_embedded(body, from)));
}

// It slides along a wall that it meets at an angle.
static Vec3 stride(const Body *body, Vec3 soles, Vec3 step) {
  Vec3 tries[] = {step, vec3_of(step.x, 0, 0), vec3_of(0, 0, step.z)};
  if (glms_vec3_norm2(step) == 0) return soles;
  for (size_t i = 0; i < COUNT_OF(tries); i++) {
    Vec3 next = glms_vec3_add(soles, tries[i]);
    if (may_go(body, soles, next)) return next;
  }
  return soles;
}

// Returns the new height of its soles.
static float rise_or_fall(Walker *walker, Vec3 soles, float seconds) {
  Body *body = &walker->body;
  float before = walker->rise, gap;
  walker->rise = fmaxf(before - (float)humanoid_gravity(0) * seconds, (float)-FASTEST_FALL);
  float lift = (before + walker->rise) / 2 * seconds;
  float reach = fmaxf(-lift, walker->is_grounded ? step_height(body) : 0);
  const Instance *ground = lift > 0 ? NULL : ride_find_ground(soles, step_height(body), reach, &gap);
  // One that was put into the ground climbs out.
  if (!ground && lift <= 0 && is_embedded(body, soles)) ground = ride_find_ground(soles, body->size.y, 0, &gap);
  ride_board(&body->ride, ground, NULL);
  walker->is_grounded = ground != NULL;
  bool bumps = lift > 0 && is_blocked(body, vec3_of(soles.x, soles.y + lift, soles.z)) && !is_blocked(body, soles);
  if (ground || bumps) walker->rise = 0;
  if (ground) return fabsf(gap) < 1e-3F ? soles.y : soles.y - gap;
  return bumps ? soles.y : soles.y + lift;
}

static Vec3 travel(Walker *walker, Vec3 soles, Vec3 way, float seconds) {
  int strides = 1 + (int)(fmaxf(glms_vec3_norm(way), walker->rise * seconds) / LONGEST_STRIDE);
  for (int i = 0; i < strides; i++) {
    soles = stride(&walker->body, soles, glms_vec3_divs(way, (float)strides));
    soles.y = rise_or_fall(walker, soles, seconds / (float)strides);
  }
  return soles;
}

static Vec3 way_to_goal(const Instance *humanoid, Vec3 soles) {
  const Instance *part = instance_referent(humanoid, PROP_WALK_TO_PART);
  Vec3 goal = instance_property(humanoid, PROP_WALK_TO_POINT).vector;
  if (part) goal = cframe_point_to_world(&instance_solid(part)->frame, goal);
  return vec3_of(goal.x - soles.x, 0, goal.z - soles.z);
}

static Vec3 own_way(const Walker *walker, const Instance *humanoid, Vec3 soles, float seconds) {
  float most = humanoid_walk_speed(humanoid, 0) * seconds;
  if (!walker->has_goal) return glms_vec3_scale(walker->direction, most);
  Vec3 way = way_to_goal(humanoid, soles);
  float length = glms_vec3_norm(way);
  return length <= most ? way : isfinite(length) ? glms_vec3_scale(way, most / length) : vec3_of(0, 0, 0);
}

static float turn_toward(const Instance *humanoid, const CFrame *pose, Vec3 way, float seconds) {
  if (glms_vec3_norm2(way) < 1e-6F || !instance_is_on(humanoid, PROP_AUTO_ROTATE)) return 0;
  Vec3 back = pose->rotation.col[2];
  float turn = remainderf(atan2f(-way.x, -way.z) - atan2f(back.x, back.z), 2 * GLM_PIf);
  return fabsf(turn) < 1e-3F ? 0 : glm_clamp(turn, -TURN_RATE * seconds, TURN_RATE * seconds);
}

// Moves the whole Model by `shift`, and turns it about the root's centre.
static void move_model(Instance *model, Vec3 centre, Vec3 shift, float turn) {
  CFrame pivot = model_pivot(model, NULL), spin = cframe_from_angles(vec3_of(0, turn, 0), ORDER_YXZ);
  Vec3 position = pivot.position;
  if (turn != 0) {
    pivot.position = glms_vec3_sub(position, centre);
    pivot = cframe_multiply(&spin, &pivot);
    position = glms_vec3_add(pivot.position, centre);
    pivot = cframe_orthonormalize(&pivot);
  }
  pivot.position = glms_vec3_add(position, shift);
  if (cframe_is_finite(&pivot)) model_pivot_to(model, NULL, &pivot, model_write_pose, NULL);
}

static void take_off(Walker *walker, Instance *humanoid, float launch) {
  float jump = walker->wants_jump && walker->is_grounded ? humanoid_jump_speed(humanoid, 0) : 0;
  if (jump + launch > 0) walker->rise = jump + launch;
  if (walker->wants_jump) world_set_property(humanoid, PROP_JUMP, value_boolean(false));
  walker->wants_jump = false;
}

static void finish_if_due(Walker *walker, const Instance *humanoid, Vec3 soles) {
  Value reached = value_boolean(glms_vec3_norm(way_to_goal(humanoid, soles)) < 0.05F);
  if (!reached.boolean && scheduler_now() < walker->gives_up_at) return;
  walker->has_goal = false;
  signal_fire(signal_of(humanoid, EVENT_MOVE_TO_FINISHED), &reached, 1);
}

// A player's character has a Body of its own, which rides and touches.
static void walk(Walker *walker, Instance *humanoid, const Instance *root, float seconds) {
  Body *body = &walker->body;
  CFrame pose = instance_solid(root)->frame;
  Player *player = character_player(humanoid);
  Vec3 from = vec3_of(pose.position.x, pose.position.y - body->leg, pose.position.z);
  Carriage carriage = player ? (Carriage){0} : ride_advance(&body->ride, NULL, from, seconds);
  Vec3 carried =
      stride(body, vec3_of(from.x, from.y + carriage.shift.y, from.z), vec3_of(carriage.shift.x, 0, carriage.shift.z));
  Vec3 way = own_way(walker, humanoid, carried, seconds);
  take_off(walker, humanoid, carriage.launch);
  Vec3 to = travel(walker, carried, way, seconds);
  bool is_held_up = hypotf(carried.x + way.x - to.x, carried.z + way.z - to.z) > 0.01F;
  if (is_held_up && seconds > 0)
    pushing_apply(body, player ? player->editor.id : humanoid->owner, glms_vec3_divs(way, seconds), seconds);
  float turn = carriage.turn + turn_toward(humanoid, &pose, way, seconds);
  if (turn != 0 || !glms_vec3_eqv(from, to)) move_model(humanoid->parent, pose.position, glms_vec3_sub(to, from), turn);
  if (!player) touch_along(body, pose.position, instance_solid(root)->frame.position);
  gait_note_step(player ? character_body(player) : body, vec3_of(way.x, to.y - carried.y, way.z), false);
  if (walker->has_goal) finish_if_due(walker, humanoid, to);
  if (!player && character_is_lost(to)) humanoid_kill(humanoid);
  walker->is_awake =
      walker->has_goal || glms_vec3_norm2(walker->direction) > 0 || !walker->is_grounded || ride_is_driven(&body->ride);
}

static void drop(Walker *walker) {
  touch_end_all(&walker->body);
  free(map_remove(&by_humanoid, walker->body.humanoid));
}

// Returns whether the walker is to be kept.
static bool advance(Walker *walker, float seconds, bool is_stirred) {
  Instance *humanoid = world_find(walker->body.humanoid);
  bool is_due = walker->is_awake || is_stirred;
  const Instance *root = is_due ? root_in_play(humanoid) : NULL;
  if (root && root->id != walker->body.root) measure(&walker->body, humanoid, root);
  if (root && seats_under(root))
    walker->is_awake = walker->has_goal = false;
  else if (root)
    walk(walker, humanoid, root, seconds);
  gait_tick(&walker->body);
  bool is_over = is_due ? !root || (character_player(humanoid) && !walker->has_goal) : !humanoid;
  if (is_over) drop(walker);
  return !is_over;
}

void walkers_tick(double seconds, bool is_stirred) {
  array_keep(walker, &walkers, advance(*walker, (float)seconds, is_stirred));
}

double walkers_next_work(void) {
  double next = INFINITY;
  array_each (walker, &walkers) next = fmin(next, (*walker)->is_awake ? 0 : gait_next_work(&(*walker)->body));
  return fmax(next, scheduler_now());
}

bool walkers_are_awaited(void) {
  array_each (walker, &walkers)
    if ((*walker)->is_awake && scheduler_now() < (*walker)->woken_at + 2 * PATIENCE_SECONDS) return true;
  return false;
}

bool walkers_exist(void) { return walkers.count > 0; }

void walkers_close(void) {
  array_each (walker, &walkers) drop(*walker);
  array_free(&walkers);
  map_free(&by_humanoid);
}
