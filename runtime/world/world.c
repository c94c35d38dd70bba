#include "world/world.h"
#include "base/memory.h"
#include "math/color.h"
#include "world/collision_groups.h"
#include "world/entering.h"
#include "world/joints.h"
#include "world/limbs.h"
#include "world/model.h"
#include "world/motion.h"
#include "world/people.h"
#include "world/plots.h"
#include "world/registry.h"
#include "world/saved_text.h"
#include "world/spawns.h"
#include "world/storage.h"
#include "world/timers.h"
#include "world/tree.h"
#include <string.h>

#define CLASS(code, id, name, base, flags, doc)                                                                        \
  _Static_assert(!((flags)&CLASS_FIXED) || (code) < FIRST_SERIAL, "a fixed class's code is its instance's id");
#define PROPERTY(...)
#define EVENT(...)
#include "world/classes.def"

// One list for each routine kind of change, by the place of its bit, and the last for all other changes.
enum { OBSERVER_LISTS = 7, UNUSUAL = 1 << (OBSERVER_LISTS - 1) };
_Static_assert(UNUSUAL == ROUTINE_ALL + 1, "each routine kind has a list");
typedef Array(WorldObserver) Observers;
static Observers observers[OBSERVER_LISTS];

void world_observe_for(WorldObserver observer, unsigned routines) {
  for (int list = 0; list < OBSERVER_LISTS; list++)
    if ((routines | UNUSUAL) >> list & 1) array_push(&observers[list], observer);
}

void world_observe(WorldObserver observer) { world_observe_for(observer, ROUTINE_ALL); }

// The search starts at the end, where a commit's own observer is.
static void remove_observer(Observers *list, WorldObserver observer) {
  size_t after = list->count;
  while (after > 0 && list->items[after - 1] != observer) after--;
  if (after > 0) array_remove(list, &list->items[after - 1]);
}

void world_unobserve(WorldObserver observer) {
  for (int list = 0; list < OBSERVER_LISTS; list++) remove_observer(&observers[list], observer);
}

static bool is_block(ClassId class) {
  return class == CLASS_PART || class == CLASS_WEDGE_PART || class == CLASS_CORNER_WEDGE_PART ||
         class == CLASS_TRUSS_PART;
}

static unsigned routine_of(const Change *change) {
  if (change->field.name && change->in_game) return ROUTINE_NAMED;
  if (!is_block(change->instance->class)) return UNUSUAL;
  if (change->kind != CHANGE_SET) return ROUTINE_PRESENCE;
  if (change->field.property == PROP_PARENT) return ROUTINE_PARENT;
  if (!change->in_game) return ROUTINE_OUTSIDE;
  return change->field.property == PROP_CFRAME ? ROUTINE_POSE : ROUTINE_PROPERTY;
}

static void publish(const Change *change) {
  int list = __builtin_ctz(routine_of(change));
  array_each (observer, &observers[list]) (*observer)(change);
}

// Sets all but the two values. It goes member by member, as clearing a whole Change takes longer than most observers.
static inline void begin_change(Change *change, ChangeKind kind, Instance *instance, Field field) {
  change->kind = kind;
  change->instance = instance;
  change->author = actor->author;
  change->in_game = instance_in_game(instance);
  change->is_motion = change->is_simulated = false;
  change->field = field;
  change->zone_before = instance->zone;
}

static inline void name_instance(Value *value, const Instance *instance) {
  value->type = instance ? VALUE_INSTANCE : VALUE_NIL;
  value->id = instance_id(instance);
}

static void announce(ChangeKind kind, Instance *instance) {
  Change change;
  begin_change(&change, kind, instance, field_of(PROP_NONE));
  name_instance(&change.before, NULL);
  name_instance(&change.after, NULL);
  publish(&change);
}

void world_announce_collected(Instance *instance) {
  instance->destroyed = true;
  announce(CHANGE_DESTROY, instance);
}

static bool is_indexed(const Instance *instance) {
  return instance->is_part && instance->zone == ZONE_WORKSPACE && !instance_is_limb(instance);
}

static bool is_personal(const Instance *instance) {
  return instance->class == CLASS_PLAYER_GUI || instance->class == CLASS_PLAYER_SCRIPTS ||
         (instance->parent && instance->parent->personal);
}

static void enter_zone(Instance *instance, Zone zone) {
  bool was_indexed = is_indexed(instance);
  instance->zone = (uint8_t)zone;
  if (instance_in_game(instance)) {
    instance->personal = zone <= ZONE_SHARED && is_personal(instance);
    instance->public = zone <= ZONE_SHARED && !instance->personal && !instance->local;
  }
  instance->depth = instance->parent ? instance->parent->depth + 1 : 0;
  if (was_indexed && !is_indexed(instance)) index_remove(&((Part *)instance)->entry);
  if (!was_indexed && is_indexed(instance)) index_add(&((Part *)instance)->entry);
}

static Zone zone_of_service(ClassId class) {
  switch (class) {
  case CLASS_WORKSPACE: return ZONE_WORKSPACE;
  case CLASS_SERVER_STORAGE:
  case CLASS_SERVER_SCRIPT_SERVICE: return ZONE_SERVER;
  case CLASS_RECORDS: return ZONE_RECORDS;
  default: return ZONE_SHARED;
  }
}

void world_open(void) {
  for (ClassId class = CLASS_DATA_MODEL; class < CLASS_LIMIT; class ++) {
    if (!class_has(class, CLASS_FIXED)) continue;
    Instance *service = registry_allocate(class, class);
    ClassId parent = class_is_a(class, CLASS_STARTER_PLAYER_SCRIPTS) ? CLASS_STARTER_PLAYER : CLASS_DATA_MODEL;
    if (class != CLASS_DATA_MODEL && class != CLASS_RECORDS) tree_link(service, world_service(parent));
    enter_zone(service, zone_of_service(class));
  }
  people_open();
  saved_text_open();
  spawns_open();
  joints_open();
  plots_open();
  timers_open();
}

void world_close(void) {
  motion_close();
  model_close();
  collision_groups_close();
  timers_close();
  plots_close();
  joints_close();
  spawns_close();
  saved_text_close();
  people_close();
  index_clear();
  registry_close();
  value_drop_temporaries();
}

static Instance *add_ground_part(ClassId class, const char *name, Vec3 size, float top) {
  Instance *part = world_create(class);
  CFrame frame = CFRAME_IDENTITY;
  frame.position.y = top - size.y / 2;
  world_set_property(part, PROP_NAME, value_string(name));
  world_set_property(part, PROP_OWNER, value_integer(OWNER_OPERATOR));
  world_set_property(part, PROP_SIZE, value_vector(size));
  world_set_property(part, PROP_CFRAME, value_frame(frame));
  world_set_property(part, PROP_LOCKED, value_boolean(true));
  world_set_parent(part, world_service(CLASS_WORKSPACE));
  return part;
}

void world_furnish(void) {
  Instance *baseplate = add_ground_part(CLASS_PART, "Baseplate", vec3_of(2048, 16, 2048), 0);
  world_set_property(baseplate, PROP_COLOR, value_color(color_from_bytes((const uint8_t[]){106, 153, 92})));
  Instance *spawn = add_ground_part(CLASS_SPAWN_LOCATION, "SpawnLocation", vec3_of(12, 1, 12), 1);
  world_set_property(spawn, PROP_SPAWN_DURATION, value_integer(0));
}

// A script that moves a BodyPart moves the whole body. Any other pose of one is only a copy of where its root has it.
static bool move_by_limb(const Instance *limb, const CFrame *pose) {
  Instance *root = limbs_root(limb);
  CFrame root_pose = limbs_root_pose(limb, pose);
  if (root && actor->process && cframe_is_finite(&root_pose))
    world_set_property(root, PROP_CFRAME, value_frame(root_pose));
  return root != NULL;
}

void world_set(Instance *instance, Field field, Value value) {
  Change change;
  change.before = instance_get(instance, field);
  if (value_equal(&change.before, &value)) return;
  if (field.property == PROP_CFRAME && instance_is_limb(instance) && move_by_limb(instance, &value.frame)) return;
  begin_change(&change, CHANGE_SET, instance, field);
  change.after = value;
  bool is_pose = field.property == PROP_CFRAME || field.property == PROP_WORLD_PIVOT;
  change.is_motion = is_pose && (motion_hooks || !list_is_empty(&movers)) && change.in_game && motion_note(&change);
  if (field.property == PROP_BUILT_CFRAME) motion_end(instance); // If it moves on, it then remembers this pose.
  text_retain(field.name);
  value_retain(change.before);
  storage_put(instance, field, &value);
  if (property_reshapes(field.property) && is_indexed(instance)) index_moved(&((Part *)instance)->entry);
  if ((is_pose && instance_is_root(instance)) || field.property == PROP_BODY_OFFSET) limbs_follow(instance);
  publish(&change);
  value_release(change.before);
  text_release(field.name);
  if (field.property == PROP_CFRAME && instance->extras) motion_placed(instance);
}

void world_set_simulated(Instance *part, PropertyId property, const CFrame *pose) {
  Change change;
  begin_change(&change, CHANGE_SET, part, field_of(property));
  change.author = (Author){0};
  change.is_motion = property == PROP_CFRAME;
  change.is_simulated = change.in_game = true;
  change.before = instance_property(part, property);
  change.after = value_frame(*pose);
  storage_put(part, change.field, &change.after);
  if (change.is_motion && is_indexed(part)) index_moved(&((Part *)part)->entry);
  if (change.is_motion && instance_is_root(part)) limbs_follow(part);
  publish(&change);
}

bool world_can_refer(Field field, const Value *value, Problem *problem) {
  ClassId wanted = properties[field.property].refers_to;
  const Instance *referent = wanted && value->type == VALUE_INSTANCE ? world_find(value->id) : NULL;
  if (!referent || instance_is_a(referent, wanted)) return true;
  return fail(problem, "%s must be a %s, not a %s", field_name(field), classes[wanted].name,
              classes[referent->class].name);
}

bool world_can_parent(const Instance *instance, const Instance *parent, Problem *problem) {
  const char *name = instance->name->bytes;
  if (instance->parent == parent) return true;
  if (class_has(instance->class, CLASS_FIXED)) return fail(problem, "%s cannot be moved", name);
  if (instance->destroyed) return fail(problem, "the Parent of %s is locked, as it was destroyed", name);
  if (!parent) return true;
  if (instance_is_within(parent, instance)) return fail(problem, "%s cannot be put inside itself", name);
  if (parent->depth + 1 + instance_height(instance) > TREE_DEPTH_LIMIT)
    return fail(problem, "putting %s there would nest instances more than %d deep", name, TREE_DEPTH_LIMIT);
  return true;
}

static void announce_removal(Instance *root) {
  for (Instance *item = tree_last(root); item; item = tree_previous(item, root)) {
    motion_end(item);
    announce(CHANGE_REMOVE, item);
  }
}

void world_set_parent(Instance *instance, Instance *parent) {
  Instance *old = instance->parent;
  if (old == parent) return;
  Zone zone_before = instance->zone, zone = parent ? parent->zone : ZONE_DETACHED;
  bool was_in = instance_in_game(instance), is_in = zone >= ZONE_WORKSPACE;
  motion_end(instance);
  if (was_in && !is_in) announce_removal(instance);
  tree_unlink(instance);
  if (parent) tree_link(instance, parent);
  instance_each_within (item, instance) enter_zone(item, zone);
  if (instance_is_limb(instance)) limbs_follow(instance);
  if (old && !was_in) registry_queue_for_collection(old);
  if (!is_in) registry_queue_for_collection(instance);
  Change change;
  begin_change(&change, CHANGE_SET, instance, field_of(PROP_PARENT));
  change.in_game = was_in && is_in;
  change.zone_before = zone_before;
  name_instance(&change.before, old);
  name_instance(&change.after, parent);
  publish(&change);
  if (is_in && !was_in)
    instance_each_within (item, instance) announce(CHANGE_ADD, item);
}

void world_enter(Instance *instance, Instance *parent) {
  tree_link(instance, parent);
  enter_zone(instance, parent->zone);
  if (instance_is_limb(instance)) limbs_follow(instance);
  announce(CHANGE_ADD, instance);
}

static void begin_destroying(Instance *root) {
  instance_each_within (instance, root)
    if (!instance->destroyed) announce(CHANGE_DESTROY, instance);
  world_set_parent(root, NULL);
}

void world_destroy_whole(Instance *root) {
  if (root->destroyed) return;
  begin_destroying(root);
  instance_each_within (instance, root) instance->destroyed = true;
}

void world_destroy(Instance *root) {
  if (root->destroyed) return;
  begin_destroying(root);
  for (Instance *instance = tree_last(root), *previous; instance; instance = previous) {
    previous = tree_previous(instance, root);
    if (instance->watched || (instance->parent && instance->parent->watched)) world_set_parent(instance, NULL);
    tree_unlink(instance);
    enter_zone(instance, ZONE_DETACHED);
    instance->destroyed = true;
    registry_queue_for_collection(instance);
  }
}

void world_keep(Instance *root) {
  instance_each_within (instance, root) {
    if (!instance->transient || instance->local) continue;
    motion_end(instance);
    instance->transient = false;
    announce(CHANGE_KEEP, instance);
  }
}
