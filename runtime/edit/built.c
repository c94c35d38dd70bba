#include "edit/built.h"
#include "edit/joining.h"
#include "edit/plot_rights.h"
#include "world/joints.h"

#define ALIKE_STUDS 0.01F

Solid built_solid(const Instance *part) {
  Solid solid = *instance_solid(part);
  if (built_has_moved(part)) solid.frame = instance_property(part, PROP_BUILT_CFRAME).frame;
  return solid;
}

static void forget_built_pose(Instance *part) { world_set_property(part, PROP_BUILT_CFRAME, NIL); }

// A rollback meets these two changes in reverse, and needs the built pose to come last.
void built_put_back(Instance *part) {
  Value pose = value_frame(built_solid(part).frame);
  forget_built_pose(part);
  world_set_property(part, PROP_CFRAME, pose);
}

static bool is_in_world(const Instance *part) { return part && part->zone == ZONE_WORKSPACE && !part->local; }

static bool is_fixed(const Instance *part) { return instance_is_on(part, PROP_ANCHORED) && !built_has_moved(part); }

// A weld between two anchored parts does not act, but will again.
static bool ties(const Instance *joint, Instance *parts[2]) {
  joint_parts(joint, NULL, parts);
  if (!is_in_world(parts[0]) || !is_in_world(parts[1]) || joint->class == CLASS_NO_COLLISION) return false;
  return joint_is_active(joint) || (class_is_weld(joint->class) && instance_is_on(parts[0], PROP_ANCHORED) &&
                                    instance_is_on(parts[1], PROP_ANCHORED));
}

static void add_once(Instance *part, Map *seen, Instances *parts) {
  if (!is_in_world(part) || map_get(seen, part->id) || instance_living_body(part)) return;
  map_put(seen, part->id, part);
  array_push(parts, part);
}

void built_collect_contraption(Instance *part, Map *seen, Instances *parts) {
  Instances joints = {0};
  size_t next = parts->count;
  for (add_once(part, seen, parts); next < parts->count; next++) {
    joints.count = 0;
    joints_collect(parts->items[next], &joints);
    array_each (joint, &joints) {
      Instance *pair[2];
      if (!ties(*joint, pair)) continue;
      Instance *other = pair[pair[0] == parts->items[next]];
      if (!is_fixed(other)) add_once(other, seen, parts);
    }
  }
  array_free(&joints);
}

static bool is_reposing(const Step *set) {
  return set->edit->field.property == PROP_CFRAME && instance_in_game(set->instance);
}

// A motor's speed or a joint's name has no bearing on where its parts can be.
static bool changes_geometry(const Plan *plan, const Step *set) {
  (void)plan;
  const Property *row = &properties[set->edit->field.property];
  return row->type == VALUE_INSTANCE || row->type == VALUE_CFRAME || (row->name && strcmp(row->name, "Enabled") == 0);
}

static bool links_parts(const Instance *joint) {
  return !class_is_mover(joint->class) && joint->class != CLASS_NO_COLLISION;
}

// Lists the parts that the joints link, in pairs.
static Instances list_joined(const Plan *plan, const Lens *lens) {
  Instances joints = joining_list_affected(plan, changes_geometry), parts = {0};
  array_each (joint, &joints) {
    Instance *pair[2];
    if (!links_parts(*joint) || !joint_parts(*joint, lens, pair) || !pair[0] || !pair[1]) continue;
    array_push(&parts, pair[0]);
    array_push(&parts, pair[1]);
  }
  array_free(&joints);
  return parts;
}

Instances built_list_settled(const Plan *plan) {
  Instances parts = {0};
  if (plan->request->restores) return parts;
  Lens lens = draft_lens(plan->request->draft);
  Instances joined = list_joined(plan, &lens);
  Map seen = {0};
  array_each (part, &joined) built_collect_contraption(*part, &seen, &parts);
  array_each (set, &plan->sets)
    if (is_reposing(set) && set->instance->is_part && (joints_count() || built_has_moved(set->instance)))
      built_collect_contraption(set->instance, &seen, &parts);
  array_each (set, &plan->sets)
    if (set->edit->field.property == PROP_ANCHORED && set->edit->after.boolean && built_has_moved(set->instance))
      built_collect_contraption(set->instance, &seen, &parts);
  array_keep(part, &parts, built_has_moved(*part));
  array_free(&joined);
  map_free(&seen);
  return parts;
}

void built_prepare(const Plan *plan) {
  array_each (set, &plan->sets) {
    if (!is_reposing(set) || !built_has_moved(set->instance)) continue;
    if (!draft_find(plan->request->draft, set->instance->id, field_of(PROP_BUILT_CFRAME)))
      forget_built_pose(set->instance);
  }
}

// The parts that a commit has had a hand in, by id.
typedef struct {
  Map created, reposed, joined;
} Touched;

// Where a pose beside `host` would be, if the host were at its built pose.
static CFrame as_built(const Instance *host, const CFrame *pose) {
  CFrame built = built_solid(host).frame, offset = cframe_to_object(&instance_solid(host)->frame, pose);
  CFrame result = cframe_multiply(&built, &offset);
  return cframe_orthonormalize(&result);
}

static bool have_moved_alike(const Instance *first, const Instance *second) {
  CFrame expected = as_built(first, &instance_solid(second)->frame), built = built_solid(second).frame;
  return cframe_is_near(&expected, &built, ALIKE_STUDS);
}

// Returns the part by which the new ones can be placed in the contraption as it was built, or NULL if there is none.
static const Instance *find_host(const Instances *parts, const Touched *touched) {
  const Instance *host = NULL;
  array_each (item, parts) {
    const Instance *part = *item, *ground = map_get(&touched->joined, part->id);
    if (map_get(&touched->reposed, part->id)) return NULL;
    if (ground == part && map_get(&touched->created, part->id)) continue;
    if (ground && ground != part && built_has_moved(part)) return NULL;
    if (ground && host && !have_moved_alike(host, ground)) return NULL;
    if (ground && !host) host = ground;
  }
  return host;
}

static bool fit_in(const Request *request, const Instances *parts, const Touched *touched, const Instance *host) {
  array_each (part, parts) {
    if (!map_get(&touched->created, (*part)->id)) continue;
    Solid solid = *instance_solid(*part);
    solid.frame = as_built(host, &solid.frame);
    if (!cframe_is_finite(&solid.frame) || !plot_rights_have_room(request, &solid)) return false;
    world_set_property(*part, PROP_BUILT_CFRAME, value_frame(solid.frame));
  }
  return true;
}

static void update_contraption(const Request *request, const Instances *parts, const Touched *touched) {
  const Instance *host = find_host(parts, touched);
  if (host && (!built_has_moved(host) || fit_in(request, parts, touched, host))) return;
  array_each (part, parts) forget_built_pose(*part);
}

// `joined` maps each part of a new joint to itself, or to the fixed part that it is joined to.
static void note_joined(Touched *touched, Instance *part, Instance *other) {
  if (is_fixed(other)) map_put(&touched->joined, part->id, other);
  if (!map_get(&touched->joined, part->id)) map_put(&touched->joined, part->id, part);
}

static void update_committed(const Plan *plan) {
  Touched touched = {0};
  Instances seeds = list_joined(plan, NULL), parts = {0};
  for (size_t i = 0; seeds.count && i < plan->created.count; i++)
    map_put(&touched.created, plan->created.items[i]->id, &touched);
  for (size_t i = 0; i < seeds.count; i++) note_joined(&touched, seeds.items[i], seeds.items[i ^ 1]);
  array_each (set, &plan->sets) {
    if (!is_reposing(set) || map_get(&touched.created, set->instance->id)) continue;
    map_put(&touched.reposed, set->instance->id, &touched);
    array_push(&seeds, set->instance);
  }
  Map seen = {0};
  array_each (seed, &seeds) {
    parts.count = 0;
    built_collect_contraption(*seed, &seen, &parts);
    update_contraption(plan->request, &parts, &touched);
  }
  map_free(&seen);
  map_free(&touched.created);
  map_free(&touched.reposed);
  map_free(&touched.joined);
  array_free(&parts);
  array_free(&seeds);
}

void built_note_restored(Restored *restored, const Instance *instance) {
  if (instance->is_part || class_is_joint(instance->class)) array_push(&restored->ids, instance->id);
}

static void mend_contraption(Instance *seed, const Map *placed, Map *seen, Instances *moved) {
  Instances parts = {0};
  built_collect_contraption(seed, seen, &parts);
  bool is_whole = true;
  array_each (part, &parts) is_whole = is_whole && map_get(placed, (*part)->id);
  array_each (part, &parts) {
    if (is_whole || !built_has_moved(*part)) continue;
    built_put_back(*part);
    if (moved) array_push(moved, *part);
  }
  array_free(&parts);
}

void built_mend(Restored *restored, Instances *moved) {
  Map placed = {0}, seen = {0};
  if (!joints_count()) restored->ids.count = 0;
  array_each (id, &restored->ids) map_put(&placed, *id, &placed);
  array_each (id, &restored->ids) {
    Instance *instance = world_find(*id), *pair[2];
    if (instance && instance->is_part) mend_contraption(instance, &placed, &seen, moved);
    if (instance && !instance->is_part && ties(instance, pair) && links_parts(instance))
      mend_contraption(pair[is_fixed(pair[0])], &placed, &seen, moved);
  }
  map_free(&placed);
  map_free(&seen);
  array_free(&restored->ids);
}

static void update_restored(Plan *plan) {
  Restored restored = {0};
  Instances joints = joining_list_affected(plan, changes_geometry);
  array_each (joint, &joints) built_note_restored(&restored, *joint);
  array_each (created, &plan->created) built_note_restored(&restored, *created);
  array_each (set, &plan->sets)
    if (is_reposing(set)) built_note_restored(&restored, set->instance);
  array_free(&joints);
  built_mend(&restored, &plan->settled);
}

void built_update(Plan *plan) {
  if (!joints_count()) return;
  if (plan->request->restores)
    update_restored(plan);
  else
    update_committed(plan);
}
