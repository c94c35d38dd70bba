#include "world/joints.h"
#include "base/list.h"
#include "base/map.h"
#include "world/limbs.h"

// One end of a joint. It is listed under the id that it names, so it holds again when a deleted part comes back.
typedef struct {
  Link link;
  Instance *joint;
  Id named;
} End;

static Map ends_of_joint; // End[2], for each joint in the game
static Map ends_naming;   // a list of Ends, for each id that any names

bool class_is_mover(ClassId class) {
  return (class >= CLASS_LINEAR_VELOCITY && class <= CLASS_TORQUE) || classes[class].base == CLASS_BODY_MOVER;
}

PropertyId joint_end_property(ClassId class, int end) {
  for (; class > CLASS_PART; class = classes[class].base) {
    if (class == CLASS_JOINT) return end ? PROP_JOINT_PART1 : PROP_JOINT_PART0;
    if (class == CLASS_WELD_CONSTRAINT) return end ? PROP_WELDED_PART1 : PROP_WELDED_PART0;
    if (class == CLASS_NO_COLLISION) return end ? PROP_PASSING_PART1 : PROP_PASSING_PART0;
    if (class == CLASS_CONSTRAINT) return end ? PROP_ATTACHMENT1 : PROP_ATTACHMENT0;
    if (class == CLASS_BODY_MOVER) return end ? PROP_NONE : PROP_PARENT;
  }
  return PROP_NONE;
}

bool class_is_joint(ClassId class) { return joint_end_property(class, 0) != PROP_NONE; }

static Id id_in(const Instance *instance, const Lens *lens, PropertyId property) {
  Value value = property ? lens_get(lens, instance, field_of(property)) : NIL;
  return value.type == VALUE_INSTANCE ? value.id : 0;
}

static Instance *referent(const Instance *instance, const Lens *lens, PropertyId property) {
  Id id = id_in(instance, lens, property);
  return id ? world_find(id) : NULL;
}

CFrame joint_end_offset(const Instance *joint, int end) {
  if (class_is_rotate(joint->class)) {
    CFrame frame = instance_property(joint, end ? PROP_JOINT_C1 : PROP_JOINT_C0).frame;
    const Vec3 *axes = frame.rotation.col;
    return (CFrame){{.col = {axes[2], axes[0], axes[1]}}, frame.position};
  }
  const Instance *named = referent(joint, NULL, joint_end_property(joint->class, end));
  bool is_attachment = named && named->class == CLASS_ATTACHMENT;
  return is_attachment ? instance_property(named, PROP_ATTACHMENT_CFRAME).frame : CFRAME_IDENTITY;
}

Instance *attachment_part(const Instance *attachment, const Lens *lens) {
  Instance *parent = referent(attachment, lens, PROP_PARENT);
  return parent && parent->is_part ? parent : NULL;
}

bool joint_parts(const Instance *joint, const Lens *lens, Instance *parts[2]) {
  for (int i = 0; i < 2; i++) {
    Instance *named = referent(joint, lens, joint_end_property(joint->class, i));
    if (named && named->class == CLASS_ATTACHMENT && instance_is_a(joint, CLASS_CONSTRAINT))
      named = attachment_part(named, lens);
    parts[i] = named && named->is_part ? named : NULL;
  }
  return class_is_joint(joint->class);
}

static bool is_enabled(const Instance *joint) {
  if (joint->class == CLASS_WELD_CONSTRAINT) return instance_is_on(joint, PROP_WELD_ENABLED);
  if (joint->class == CLASS_NO_COLLISION) return instance_is_on(joint, PROP_PASSING_ENABLED);
  if (instance_is_a(joint, CLASS_JOINT)) return instance_is_on(joint, PROP_JOINT_ENABLED);
  return !instance_is_a(joint, CLASS_CONSTRAINT) || instance_is_on(joint, PROP_CONSTRAINT_ENABLED);
}

static bool is_present(const Instance *instance) {
  return instance && instance->zone == ZONE_WORKSPACE && !instance->local;
}

static bool joins_body(const Instance *weld, Instance *const parts[2]) {
  if (!parts[0] || !parts[1]) return false;
  const char *name = weld->name->bytes;
  if (instance_is_limb(parts[0])) return instance_is_limb(parts[1]) || strcmp(name, "RightGrip") == 0;
  return weld->class == CLASS_WELD && strcmp(name, "SeatWeld") == 0 && instance_character(parts[1]);
}

bool weld_is_of_body(const Instance *weld) {
  Instance *parts[2];
  return joint_parts(weld, NULL, parts) && joins_body(weld, parts);
}

static bool acts_on(const Instance *joint, Instance *parts[2]) {
  if (!is_present(joint) || !joint_parts(joint, NULL, parts) || !is_enabled(joint) || !is_present(parts[0]))
    return false;
  if (class_is_mover(joint->class)) return true;
  if (!is_present(parts[1]) || parts[0] == parts[1]) return false;
  if (!class_is_weld(joint->class)) return true;
  return !(instance_is_on(parts[0], PROP_ANCHORED) && instance_is_on(parts[1], PROP_ANCHORED)) &&
         !joins_body(joint, parts);
}

bool joint_is_active(const Instance *joint) { return acts_on(joint, (Instance *[2]){0}); }

static void point_end(End *end, Id named) {
  if (end->named == named) return;
  if (end->named) {
    list_remove(&end->link);
    if (list_is_empty(map_get(&ends_naming, end->named))) free(map_remove(&ends_naming, end->named));
  }
  end->named = named;
  if (!named) return;
  Link *list = map_get(&ends_naming, named);
  if (!list) {
    list_init(list = must_alloc(sizeof *list));
    map_put(&ends_naming, named, list);
  }
  list_append(list, &end->link);
}

static void list_joint(Instance *joint) {
  End *ends = map_get(&ends_of_joint, joint->id);
  if (!ends) map_put(&ends_of_joint, joint->id, ends = must_alloc(2 * sizeof *ends));
  for (int i = 0; i < 2; i++) {
    ends[i].joint = joint;
    point_end(&ends[i], id_in(joint, NULL, joint_end_property(joint->class, i)));
  }
}

static void unlist_joint(const Instance *joint) {
  End *ends = map_remove(&ends_of_joint, joint->id);
  for (int i = 0; ends && i < 2; i++) point_end(&ends[i], 0);
  free(ends);
}

static void observe(const Change *change) {
  Instance *instance = change->instance;
  if (instance->is_part || !change->in_game || !class_is_joint(instance->class)) return;
  if (change->kind == CHANGE_REMOVE) unlist_joint(instance);
  if (change->kind == CHANGE_ADD ||
      (change->kind == CHANGE_SET && properties[change->field.property].type == VALUE_INSTANCE))
    list_joint(instance);
}

void joints_open(void) { world_observe_for(observe, ROUTINE_NONE); }

static void free_with_values(Map *map) {
  for (size_t i = 0; i < map->capacity; i++)
    if (map->entries[i].key) free(map->entries[i].value);
  map_free(map);
}

void joints_close(void) {
  world_unobserve(observe);
  free_with_values(&ends_of_joint);
  free_with_values(&ends_naming);
}

size_t joints_count(void) { return ends_of_joint.count; }

size_t joints_count_constraints(UserId owner) {
  size_t count = 0;
  for (size_t i = 0; i < ends_of_joint.capacity; i++) {
    const Instance *joint = ends_of_joint.entries[i].key ? ((End *)ends_of_joint.entries[i].value)->joint : NULL;
    count += joint && joint->owner == owner && class_is_moving_joint(joint->class);
  }
  return count;
}

static int by_id(const void *a, const void *b) {
  return (*(Instance *const *)a)->id < (*(Instance *const *)b)->id ? -1 : 1;
}

void joints_collect_all(InstanceArray *joints) {
  if (!ends_of_joint.count) return;
  size_t first = joints->count;
  for (size_t i = 0; i < ends_of_joint.capacity; i++)
    if (ends_of_joint.entries[i].key) array_push(joints, ((End *)ends_of_joint.entries[i].value)->joint);
  qsort(joints->items + first, joints->count - first, sizeof(Instance *), by_id);
}

bool joints_name(const Instance *instance) { return map_get(&ends_naming, instance->id) != NULL; }

static void collect_naming(const Instance *named, InstanceArray *joints) {
  Link *list = map_get(&ends_naming, named->id);
  if (!list) return;
  list_each (End, end, list, link) array_push(joints, end->joint);
}

void joints_collect(const Instance *part_or_attachment, InstanceArray *joints) {
  if (!ends_naming.count) return;
  collect_naming(part_or_attachment, joints);
  if (!part_or_attachment->is_part) return;
  instance_each_child (child, part_or_attachment)
    if (child->class == CLASS_ATTACHMENT) collect_naming(child, joints);
}

size_t assembly_collect_until(Instance *part, const Instance *weld, bool (*stops)(const Instance *part),
                              InstanceArray *parts) {
  Map seen = {0};
  size_t ends = 0;
  array_push(parts, part);
  for (size_t i = parts->count - 1; i < parts->count; i++) {
    Link *list = map_get(&ends_naming, parts->items[i]->id);
    if (!list) continue;
    list_each (End, end, list, link) {
      Instance *pair[2];
      ends++;
      if (end->joint == weld || !class_is_weld(end->joint->class) || !acts_on(end->joint, pair)) continue;
      Instance *other = pair[pair[0] == parts->items[i]];
      if (other == part || map_get(&seen, other->id) || (stops && stops(other))) continue;
      map_put(&seen, other->id, other);
      array_push(parts, other);
    }
  }
  map_free(&seen);
  return ends;
}

void assembly_collect(Instance *part, InstanceArray *parts) { assembly_collect_until(part, NULL, NULL, parts); }

static double root_rank(const Instance *part) {
  Vec3 size = instance_solid(part)->size;
  return instance_is_on(part, PROP_ANCHORED) ? INFINITY : (double)size.x * size.y * size.z;
}

Instance *assembly_root_among(Instance *const *parts, size_t count) {
  Instance *root = parts[0];
  for (size_t i = 1; i < count; i++) {
    double rank = root_rank(parts[i]), best = root_rank(root);
    if (rank > best || (rank == best && parts[i]->id < root->id)) root = parts[i];
  }
  return root;
}

CFrame weld_offset(const Instance *weld) { return weld_offset_turning(weld, 1); }

CFrame weld_offset_turning(const Instance *weld, int end) {
  CFrame offset = instance_property(weld, PROP_JOINT_C0).frame, c1 = instance_property(weld, PROP_JOINT_C1).frame;
  if (instance_is_a(weld, CLASS_MOTOR)) {
    double angle = remainder(instance_property(weld, PROP_CURRENT_ANGLE).number, 2 * GLM_PI);
    CFrame turn = cframe_from_axis_angle(vec3_axis(2), (float)(end ? angle : -angle));
    offset = cframe_multiply(&offset, &turn);
  }
  if (weld->class == CLASS_MOTOR_6D) {
    CFrame transform = instance_property(weld, PROP_MOTOR_TRANSFORM).frame;
    offset = cframe_multiply(&offset, &transform);
  }
  CFrame back = cframe_inverse(&c1);
  return cframe_multiply(&offset, &back);
}
