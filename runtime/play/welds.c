#include "play/welds.h"
#include "play/controls/held.h"
#include "process/job.h"
#include "process/options.h"
#include "world/joints.h"
#include "world/limbs.h"
#include "world/motion.h"
#include "world/simulation.h"

// One catch-up looks at this many parts to place welds, and leaves the other welds for the next tick. Unless a script
// is paying for it, no one weld moves more.
enum { MOST_WORK = 4096 };
#define SAME_POSE 2e-4F
#define SLACK_STUDS 0.02F
#define SLACK_TURN 1e-3F

// A part that has been moved since the last catch-up.
typedef struct {
  Id part;
  CFrame from;
} Move;

// Rounding would deform what is carried every tick. So a part's offset is reused while it and its carrier are still
// where the last move left them.
typedef struct {
  CFrame offset, pose, carrier_pose;
} Carried;

// Ids in the order of adding, each at most once.
typedef struct {
  Array(Id) order;
  Map has;
} IdSet;

static Array(Move) moves;
static Map moved;   // the ids of `moves`, and during a catch-up those of the parts that they have carried
static Map carried; // a Carried by the part's id
static IdSet unplaced, turning;
static IdSet
    turned; // Motors that are unplaced as they turn. They have a line of their own, so that no weld waits on them
static bool is_due, is_queued, is_moving_parts;

static void add_id(IdSet *set, Id id) {
  if (map_get(&set->has, id)) return;
  map_put(&set->has, id, set);
  array_push(&set->order, id);
}

static void free_ids(IdSet *set) {
  array_free(&set->order);
  map_free(&set->has);
}

static const CFrame *pose_of(const Instance *part) { return &instance_solid(part)->frame; }

// Whether the host places the part itself, as one of a character or of the Tool in its hand.
static bool is_hosts(const Instance *part) {
  return instance_is_limb(part) || held_carrier(part) || (instance_is_root(part) && instance_character(part));
}

static bool is_pinned(const Instance *part) { return instance_is_on(part, PROP_ANCHORED) || is_hosts(part); }

static bool is_under_way(const Instance *part) {
  Twist twist = simulation ? simulation->velocity(part) : (Twist){0};
  return !glms_vec3_eq(twist.linear, 0) || !glms_vec3_eq(twist.angular, 0);
}

// A script's move is its own edit. The host's move of a saved part is motion, and so writes no history. So is that of
// a body under way, which an edit by the host would stop dead.
static void put(Instance *part, CFrame pose) {
  if (!cframe_is_finite(&pose)) return;
  pose = cframe_orthonormalize(&pose);
  if (actor->process || (part->transient && !is_under_way(part))) {
    world_set_property(part, PROP_CFRAME, value_frame(pose));
    return;
  }
  motion_simulate(part, &pose);
  if (simulation) simulation->disturb(part);
}

static bool is_exactly(const CFrame *a, const CFrame *b) {
  return value_equal(&(Value){VALUE_CFRAME, .frame = *a}, &(Value){VALUE_CFRAME, .frame = *b});
}

static void carry(Instance *part, const CFrame *from, const CFrame *to) {
  Carried *last = map_get(&carried, part->id);
  if (!last) map_put(&carried, part->id, last = must_alloc(sizeof *last));
  if (!is_exactly(&last->pose, pose_of(part)) || !is_exactly(&last->carrier_pose, from))
    last->offset = cframe_to_object(from, pose_of(part));
  put(part, cframe_multiply(to, &last->offset));
  last->pose = *pose_of(part);
  last->carrier_pose = *to;
}

// A part that was moved too stays where it was put, and carries what is welded to its other side.
static bool stops_pinned_carrier(const Instance *part) { return map_get(&moved, part->id) || is_pinned(part); }
static bool stops_loose_carrier(const Instance *part) { return map_get(&moved, part->id) || is_hosts(part); }

static void carry_welded(const Move *move) {
  Instance *carrier = world_find(move->part);
  if (!carrier) return;
  InstanceArray parts = {0};
  assembly_collect_until(carrier, NULL, is_pinned(carrier) ? stops_pinned_carrier : stops_loose_carrier, &parts);
  for (size_t i = 1; i < parts.count; i++) {
    carry(parts.items[i], &move->from, pose_of(carrier));
    map_put(&moved, parts.items[i]->id, &moved);
  }
  array_free(&parts);
}

// Moves one end of the weld to that pose, with all on its side, unless some of that is pinned or on both sides.
static bool move_side(const Instance *weld, Instance *end, const Instance *other_end, CFrame to, size_t *work) {
  if (is_pinned(end)) return false;
  InstanceArray side = {0};
  size_t ends = assembly_collect_until(end, weld, NULL, &side);
  *work += ends / 2 > side.count ? ends / 2 : side.count;
  bool is_free = actor->process || side.count <= MOST_WORK;
  array_each (part, &side) is_free = is_free && *part != other_end && !is_pinned(*part);
  CFrame from = *pose_of(end);
  if (is_free) put(end, to);
  for (size_t i = 1; is_free && i < side.count; i++) carry(side.items[i], &from, pose_of(end));
  array_free(&side);
  return is_free;
}

// How many parts are on that side of the weld. A side that cannot move outweighs any that can.
static size_t weigh_side(const Instance *weld, Instance *end, size_t *work) {
  if (is_pinned(end)) return SIZE_MAX;
  InstanceArray side = {0};
  *work += assembly_collect_until(end, weld, NULL, &side) / 2;
  size_t weight = side.count;
  array_each (part, &side)
    if (is_pinned(*part)) weight = SIZE_MAX;
  array_free(&side);
  return weight;
}

// A Motor steers a car's wheel, or opens its door, whichever end that is. It does not swing the car round them.
static int end_to_move(const Instance *weld, Instance *parts[2], size_t *work) {
  if (!instance_is_a(weld, CLASS_MOTOR) || is_pinned(parts[0])) return 1;
  return weigh_side(weld, parts[0], work) >= weigh_side(weld, parts[1], work);
}

static void place(const Instance *weld, size_t *work) {
  Instance *parts[2];
  if (!weld || !joint_is_active(weld)) return;
  joint_parts(weld, NULL, parts);
  int end = end_to_move(weld, parts, work);
  CFrame offset = weld_offset_turning(weld, end), back = cframe_inverse(&offset);
  CFrame wanted[] = {cframe_multiply(pose_of(parts[1]), &back), cframe_multiply(pose_of(parts[0]), &offset)};
  if (cframe_is_near(&wanted[1], pose_of(parts[1]), SAME_POSE)) return;
  if (!move_side(weld, parts[end], parts[!end], wanted[end], work))
    move_side(weld, parts[!end], parts[end], wanted[!end], work);
}

static void place_welds(IdSet *set) {
  IdSet due = *set;
  *set = (IdSet){0};
  size_t work = 0;
  array_each (id, &due.order) {
    if (work < MOST_WORK)
      place(world_find(*id), &work);
    else
      add_id(set, *id);
  }
  free_ids(&due);
}

void welds_catch_up(void) {
  if (script_side() == SIDE_PAGE || !is_due || actor->author.player > 0) return;
  is_due = false;
  is_moving_parts = true;
  array_each (move, &moves) carry_welded(move);
  moves.count = 0;
  map_free(&moved);
  place_welds(&unplaced);
  place_welds(&turned);
  is_moving_parts = false;
}

static void catch_up_as_host(void) {
  const Actor *caller = actor_switch(NULL);
  welds_catch_up();
  actor_switch(caller);
}

static void run_catch_up(Job *job) {
  job_free(job);
  is_queued = false;
  catch_up_as_host();
}

static void queue_catch_up(void) {
  is_due = true;
  if (is_queued) return;
  is_queued = true;
  const Actor *caller = actor_switch(NULL);
  list_append(jobs_ready.next, &job_new(NULL, run_catch_up)->queue);
  actor_switch(caller);
}

void welds_leave_behind(const Instance *part) {
  if (moves.count && moves.items[moves.count - 1].part == part->id) map_remove(&moved, moves.items[--moves.count].part);
}

static void note_move(const Instance *part, const CFrame *from) {
  if (!joints_name(part) || map_get(&moved, part->id)) return;
  map_put(&moved, part->id, &moved);
  array_push(&moves, (Move){part->id, *from});
  queue_catch_up();
}

// No observer hears of the limbs that follow a root.
static void note_limbs(const Instance *root, const CFrame *from) {
  instance_each_child (limb, root->parent) {
    if (!instance_is_limb(limb) || !joints_name(limb)) continue;
    CFrame limb_from = limbs_pose(limb, from);
    note_move(limb, &limb_from);
  }
}

static void observe_pose(const Change *change) {
  const Instance *part = change->instance;
  bool is_scripts = actor->process && actor->author.player <= 0;
  if (change->is_simulated || (!is_scripts && (actor->author.player || !instance_character(part)))) return;
  if (instance_is_root(part) && instance_character(part)) note_limbs(part, &change->before.frame);
  note_move(part, &change->before.frame);
}

static double step_of(const Instance *motor) {
  double left =
      instance_property(motor, PROP_DESIRED_ANGLE).number - instance_property(motor, PROP_CURRENT_ANGLE).number;
  return copysign(fmin(fabs(left), fabs(instance_property(motor, PROP_MOTOR_VELOCITY).number)), left);
}

static void note_weld(const Instance *joint) {
  if (!instance_is_a(joint, CLASS_JOINT) || !class_is_weld(joint->class)) return;
  bool is_turning = instance_is_a(joint, CLASS_MOTOR) && step_of(joint) != 0;
  add_id(is_turning ? &turned : &unplaced, joint->id);
  if (is_turning) add_id(&turning, joint->id);
  queue_catch_up();
}

// Studio's welds are often a hundredth of a stud out. Placing each would walk its whole building, in the time of
// whichever script next set a property.
static bool is_nearly_in_place(const Instance *joint) {
  Instance *parts[2];
  if (!instance_is_a(joint, CLASS_JOINT) || instance_is_a(joint, CLASS_MOTOR)) return false;
  if (!joint_parts(joint, NULL, parts) || !parts[0] || !parts[1]) return false;
  CFrame offset = weld_offset(joint), wanted = cframe_multiply(pose_of(parts[0]), &offset);
  float gap = glms_vec3_distance(wanted.position, pose_of(parts[1])->position);
  wanted.position = pose_of(parts[1])->position;
  return gap < SLACK_STUDS && cframe_is_near(&wanted, pose_of(parts[1]), SLACK_TURN);
}

// For a weld that begins to act, though nothing of its own has changed.
static void note_if_astray(const Instance *joint) {
  if (!is_nearly_in_place(joint)) note_weld(joint);
}

static void note_welds_of(const Instance *part) {
  InstanceArray joints = {0};
  if (joints_name(part)) joints_collect(part, &joints);
  array_each (joint, &joints) note_if_astray(*joint);
  array_free(&joints);
}

static void note_arrival(const Instance *instance) {
  if (instance->is_part)
    note_welds_of(instance);
  else
    note_if_astray(instance);
}

void welds_observe(const Change *change) {
  const Instance *instance = change->instance;
  if (change->kind == CHANGE_REMOVE && carried.count) free(map_remove(&carried, instance->id));
  if (!joints_count() || is_moving_parts || !change->in_game || instance->zone != ZONE_WORKSPACE) return;
  if (change->kind == CHANGE_ADD) note_arrival(instance);
  if (change->kind != CHANGE_SET) return;
  PropertyId property = change->field.property;
  if (property == PROP_CFRAME) {
    observe_pose(change);
  } else if (property == PROP_ANCHORED && !change->after.boolean) {
    note_welds_of(instance);
  } else if (property == PROP_PARENT && change->zone_before != ZONE_WORKSPACE) {
    instance_each_within (item, instance) note_arrival(item);
  } else if (class_is_a(properties[property].class, CLASS_JOINT)) {
    note_weld(instance);
  }
}

// Setting the angle lists the Motor again, unless it has arrived.
static void turn(Instance *motor) {
  if (!motor || !joint_is_active(motor)) return;
  double step = step_of(motor), angle = instance_property(motor, PROP_CURRENT_ANGLE).number;
  double desired = instance_property(motor, PROP_DESIRED_ANGLE).number;
  world_set_property(motor, PROP_CURRENT_ANGLE, value_number(step == desired - angle ? desired : angle + step));
}

void welds_tick(void) {
  if (!welds_have_work()) return;
  IdSet due = turning;
  turning = (IdSet){0};
  array_each (id, &due.order) turn(world_find(*id));
  free_ids(&due);
  is_due = true;
  catch_up_as_host();
}

bool welds_have_work(void) { return turning.order.count || unplaced.order.count || turned.order.count; }

void welds_open(void) {
  InstanceArray joints = {0};
  joints_collect_all(&joints);
  array_each (joint, &joints)
    if (instance_is_a(*joint, CLASS_MOTOR) && step_of(*joint) != 0) add_id(&turning, (*joint)->id);
  array_free(&joints);
}

void welds_close(void) {
  for (size_t i = 0; i < carried.capacity; i++)
    if (carried.entries[i].key) free(carried.entries[i].value);
  map_free(&carried);
  map_free(&moved);
  array_free(&moves);
  free_ids(&unplaced);
  free_ids(&turning);
  free_ids(&turned);
  is_queued = is_due = false;
}
