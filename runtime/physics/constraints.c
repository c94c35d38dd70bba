#include "physics/constraints.h"
#include "base/map.h"
#include "physics/rows.h"
#include "play/shortfall.h"
#include "world/joints.h"
#include "world/limbs.h"

enum { MOST_LIVE = 8192 };

// A constraint or a mover that acts on something awake.
typedef struct {
  Link link;
  Instance *joint;
  Instance *parts[2];      // in the order of Rows, so a mover's own part is the second. Its first may be NULL
  CFrame offsets[2];       // of the Attachments, from their parts
  Assembly *assemblies[2]; // NULL for a part that is not awake
  EngineJoint *in_engine;
  EngineRows rows;
  uint64_t parted;  // the pair of parts that it stops from colliding, or 0
  Assembly *guided; // the one that counts it among its `guides`, or NULL
} Live;

static Link lives = EMPTY_LIST(lives);
static Map live_by_id;
static Map parted_pairs; // for each pair of parts, how many Lives stop it from colliding
static Map drives;       // a HingeDrive by the hinge's id
static Array(Id) bereft; // parts to disturb once the removal that is under way has ended
static bool is_removing;

static void count_pair(uint64_t key, int change) {
  int *count = map_get(&parted_pairs, key);
  if (!count) map_put(&parted_pairs, key, count = must_alloc(sizeof *count));
  *count += change;
  if (*count == 0) free(map_remove(&parted_pairs, key));
}

bool constraints_part(const Instance *a, const Instance *b) {
  return parted_pairs.count && map_get(&parted_pairs, pair_key(a->id, b->id));
}

static void drop(Instance *joint) {
  Live *live = map_remove(&live_by_id, joint->id);
  if (!live) return;
  if (live->in_engine) engine_remove_joint(live->in_engine);
  if (live->parted) count_pair(live->parted, -1);
  if (live->guided) live->guided->guides--;
  for (int i = 0; i < 2; i++)
    if (live->assemblies[i]) array_remove_value(&live->assemblies[i]->joints, joint);
  list_remove(&live->link);
  free(live);
}

// Gives the parts of a joint that is active and no weld, as joint_parts does.
static bool find_parts(const Instance *joint, Instance *parts[2]) {
  if (class_is_weld(joint->class) || !joint_is_active(joint)) return false;
  joint_parts(joint, NULL, parts);
  if (parts[1] && parts[1]->zone != ZONE_WORKSPACE) parts[1] = NULL;
  return parts[1] || !mover_follows(joint);
}

// Parts that turn on each other would otherwise rub wherever they touch.
static bool stops_collision(ClassId class) {
  return class == CLASS_NO_COLLISION || class_is_hinge(class) || class == CLASS_BALL_SOCKET ||
         class == CLASS_CYLINDRICAL;
}

static void enter_engine(Live *live) {
  ClassId class = live->joint->class;
  EngineBody *bodies[2] = {0};
  for (int i = 0; i < 2; i++) {
    if (!live->assemblies[i]) continue;
    array_push(&live->assemblies[i]->joints, live->joint);
    bodies[i] = live->assemblies[i]->body;
  }
  if (class != CLASS_NO_COLLISION) live->in_engine = engine_add_joint(bodies, &live->rows);
  if (stops_collision(class)) count_pair(live->parted = pair_key(live->parts[0]->id, live->parts[1]->id), 1);
  if ((bodies[0] && bodies[1]) || !(class_is_hinge(class) || class_is_a(class, CLASS_SLIDER))) return;
  live->guided = live->assemblies[bodies[1] != NULL];
  if (live->guided) live->guided->guides++;
}

static void add(Instance *joint) {
  Instance *parts[2];
  if (!find_parts(joint, parts)) return;
  bool is_mover = class_is_mover(joint->class);
  Assembly *awake[] = {assembly_of(parts[0]), parts[1] ? assembly_of(parts[1]) : NULL};
  if (is_mover && awake[1] == awake[0]) awake[1] = NULL;
  if (awake[0] == awake[1]) return;
  if (live_by_id.count >= MOST_LIVE) {
    shortfall_tell("Constraint", "at most 8192 constraints and movers act at once, and the others hold nothing");
    return;
  }
  Live *live = must_alloc(sizeof *live);
  live->joint = joint;
  for (int i = 0; i < 2; i++) {
    int end = is_mover ? 1 - i : i;
    live->parts[i] = parts[end];
    live->offsets[i] = joint_end_offset(joint, end);
    live->assemblies[i] = awake[end];
  }
  enter_engine(live);
  list_append(&lives, &live->link);
  map_put(&live_by_id, joint->id, live);
}

static void each_joint(const Instance *part_or_attachment, void (*visit)(Instance *joint)) {
  InstanceArray joints = {0};
  joints_collect(part_or_attachment, &joints);
  array_each (joint, &joints) visit(*joint);
  array_free(&joints);
}

static void attach(Instance *joint) {
  drop(joint);
  add(joint);
}

// The world may already name other parts for these joints, so they are not looked up there.
void constraints_detach(Assembly *assembly) {
  while (assembly->joints.count) drop(assembly->joints.items[assembly->joints.count - 1]);
  array_free(&assembly->joints);
}

void constraints_attach(const Instance *part) { each_joint(part, attach); }

void constraints_each_neighbour(const Instance *part, void (*visit)(Instance *neighbour)) {
  InstanceArray joints = {0};
  joints_collect(part, &joints);
  array_each (joint, &joints) {
    Instance *parts[2];
    if ((*joint)->class != CLASS_NO_COLLISION && find_parts(*joint, parts) && parts[1]) visit(parts[parts[0] == part]);
  }
  array_free(&joints);
}

static void step(Live *live) {
  Rows rows = {.joint = live->joint, .rows = &live->rows};
  for (int i = 0; i < 2; i++) {
    CFrame pose = live->parts[i] ? assembly_part_pose(live->parts[i]) : CFRAME_IDENTITY;
    EngineBody *body = live->assemblies[i] ? live->assemblies[i]->body : NULL;
    rows.frames[i] = live->parts[i] ? cframe_multiply(&pose, &live->offsets[i]) : pose;
    if (body)
      rows.ends[i] = (RowEnd){body, engine_centre(body), engine_velocity(body), engine_spin(body), engine_mass(body)};
  }
  live->rows.count = 0;
  if (class_is_mover(live->joint->class))
    rows_of_mover(&rows);
  else
    rows_of_linkage(&rows);
  for (int i = 0; i < 2; i++)
    if (rows.is_working && live->assemblies[i]) engine_keep_awake(live->assemblies[i]->body);
}

void constraints_step(void) {
  list_each (Live, live, &lives, link)
    if (live->in_engine) step(live);
}

// While instances leave the game, a part that physics has already forgotten still seems to be there.
static void disturb(Instance *part) {
  if (!part || !part->is_part) return;
  if (is_removing)
    array_push(&bereft, part->id);
  else
    simulation->disturb(part);
}

// The joint holds other things than it did, or in another way.
static void rebuild(Instance *joint) {
  const Live *live = map_get(&live_by_id, joint->id);
  Instance *parts[4] = {live ? live->parts[0] : NULL, live ? live->parts[1] : NULL};
  joint_parts(joint, NULL, parts + 2);
  drop(joint);
  for (int i = 0; i < 4; i++) disturb(parts[i]);
}

// Rows read their settings at each step, so what is awake only needs to stay so.
static void wake(Instance *joint) {
  Instance *parts[2];
  if (!find_parts(joint, parts)) return;
  const Live *live = map_get(&live_by_id, joint->id);
  for (int i = 0; i < 2; i++) {
    if (!live) disturb(parts[i]);
    if (live && live->assemblies[i]) engine_keep_awake(live->assemblies[i]->body);
  }
}

HingeDrive joint_hinge_drive(const Instance *hinge) {
  const HingeDrive *drive = map_get(&drives, hinge->id);
  return drive ? *drive : (HingeDrive){0};
}

void joint_drive_hinge(const Instance *hinge, float radians_per_second, float max_torque) {
  HingeDrive wanted = max_torque > 0 ? (HingeDrive){radians_per_second, max_torque} : (HingeDrive){0};
  HingeDrive before = joint_hinge_drive(hinge);
  if (wanted.speed == before.speed && wanted.torque == before.torque) return;
  free(map_remove(&drives, hinge->id));
  if (wanted.torque > 0) map_put(&drives, hinge->id, memcpy(must_alloc(sizeof wanted), &wanted, sizeof wanted));
  wake((Instance *)hinge);
}

static bool is_structural(PropertyId property) {
  return properties[property].type == VALUE_INSTANCE || property == PROP_CONSTRAINT_ENABLED ||
         property == PROP_JOINT_ENABLED || property == PROP_WELD_ENABLED || property == PROP_PASSING_ENABLED ||
         property == PROP_JOINT_C0 || property == PROP_JOINT_C1 || property == PROP_PULL_MODE ||
         property == PROP_AIM_MODE;
}

// The part that a change took the joint or the Attachment from.
static void disturb_former(const Change *change) {
  Instance *former = change->before.type == VALUE_INSTANCE ? world_find(change->before.id) : NULL;
  disturb(former && former->class == CLASS_ATTACHMENT ? attachment_part(former, NULL) : former);
}

static void observe_joint(const Change *change) {
  PropertyId property = change->field.property;
  if (change->kind == CHANGE_REMOVE) free(map_remove(&drives, change->instance->id));
  if (change->kind != CHANGE_SET || is_structural(property)) {
    disturb_former(change);
    rebuild(change->instance);
  } else if (property && properties[property].class != CLASS_INSTANCE) {
    wake(change->instance);
  }
}

static void rebuild_what_names(Instance *instance) {
  if (class_is_joint(instance->class)) rebuild(instance);
  if (instance->is_part || instance->class == CLASS_ATTACHMENT) each_joint(instance, rebuild);
}

static void observe_move(const Instance *part) {
  each_joint(part, wake);
  if (!instance_is_root(part) || !part->parent) return;
  instance_each_child (limb, part->parent)
    if (instance_is_limb(limb)) each_joint(limb, wake);
}

void constraints_observe(const Change *change) {
  Instance *instance = change->instance;
  is_removing = change->kind == CHANGE_REMOVE;
  while (!is_removing && bereft.count) disturb(world_find(bereft.items[--bereft.count]));
  if (!change->in_game || change->kind == CHANGE_KEEP || change->kind == CHANGE_DESTROY) return;
  if (!joints_count() && !class_is_joint(instance->class)) return;
  PropertyId property = change->field.property;
  if (property == PROP_PARENT && (change->zone_before == ZONE_WORKSPACE) != (instance->zone == ZONE_WORKSPACE))
    instance_each_within (item, instance) rebuild_what_names(item);
  if (class_is_joint(instance->class)) {
    observe_joint(change);
  } else if (change->kind != CHANGE_SET || property == PROP_ANCHORED || property == PROP_ATTACHMENT_CFRAME) {
    rebuild_what_names(instance);
  } else if (property == PROP_PARENT && instance->class == CLASS_ATTACHMENT) {
    disturb_former(change);
    rebuild_what_names(instance);
  } else if (property == PROP_CFRAME) {
    observe_move(instance);
  }
}

void constraints_close(void) {
  list_each (Live, live, &lives, link) drop(live->joint);
  for (size_t i = 0; i < drives.capacity; i++)
    if (drives.entries[i].key) free(drives.entries[i].value);
  array_free(&bereft);
  is_removing = false;
  map_free(&drives);
  map_free(&live_by_id);
  map_free(&parted_pairs);
}
