#include "base/map.h"
#include "base/memory.h"
#include "world/joints.h"
#include "world/model.h"
#include "world/registry.h"
#include "world/storage.h"
#include "world/tree.h"
#include "world/world.h"

typedef struct {
  Id original;
  Instance *copy;
} Pair;

typedef struct {
  const Lens *lens;
  bool (*admit)(const Instance *original, void *context);
  void *context;
} Cloning;

// These are static, so that they do not leak when `admit` leaves by a long jump.
static Array(Pair) pairs;
static Map copies_by_id; // of the originals; filled only when it is needed
static InstanceArray joints;

static void overlay_field(Field field, const Value *value, void *copy) {
  if (field.property != PROP_PARENT) storage_put(copy, field, value);
}

static Instance *copy_of(const Instance *original, const Lens *lens, Instance *parent) {
  Instance *copy = parent ? registry_allocate(0, original->class) : world_create(original->class);
  storage_copy(copy, original);
  if (lens) lens->each_overlaid(lens->context, original, overlay_field, copy);
  if (parent) tree_link(copy, parent);
  if (parent) copy->depth = parent->depth + 1;
  array_push(&pairs, (Pair){original->id, copy});
  return copy;
}

static Instance *copy_for(Id original) {
  if (!copies_by_id.count)
    array_each (pair, &pairs) map_put(&copies_by_id, pair->original, pair->copy);
  return map_get(&copies_by_id, original);
}

static void point_references_at_copies(void) {
  array_each (pair, &pairs) {
    Extras *extras = pair->copy->extras;
    for (uint32_t i = 0; extras && i < extras->count; i++) {
      Value *value = &extras->slots[i].value;
      const Instance *copy = value->type == VALUE_INSTANCE ? copy_for(value->id) : NULL;
      if (copy) value->id = copy->id;
    }
  }
}

static bool admits(const Cloning *cloning, const Instance *original) {
  return lens_get(cloning->lens, original, field_of(PROP_ARCHIVABLE)).boolean &&
         cloning->admit(original, cloning->context);
}

static Instance *copy_tree(const Cloning *cloning, const Instance *root) {
  Instance *copy_at_depth[TREE_DEPTH_LIMIT + 1] = {0};
  for (const Instance *original = root; original;) {
    bool copied = admits(cloning, original);
    int depth = original->depth - root->depth;
    if (copied) copy_at_depth[depth] = copy_of(original, cloning->lens, depth ? copy_at_depth[depth - 1] : NULL);
    original = copied ? instance_next(original, root) : instance_after(original, root);
  }
  return copy_at_depth[0];
}

static void copy_if_between_copies(const Cloning *cloning, const Instance *joint) {
  Instance *parts[2];
  joint_parts(joint, cloning->lens, parts);
  Instance *holder = parts[0] && !copy_for(joint->id) ? copy_for(parts[0]->id) : NULL;
  bool is_whole = parts[1] ? copy_for(parts[1]->id) != NULL : class_is_mover(joint->class);
  if (holder && is_whole && holder->depth < TREE_DEPTH_LIMIT && admits(cloning, joint))
    map_put(&copies_by_id, joint->id, copy_of(joint, cloning->lens, holder));
}

static void copy_outside_joints(const Cloning *cloning) {
  joints.count = 0;
  for (size_t i = 0; i < pairs.count && joints_count(); i++)
    if (pairs.items[i].copy->is_part) joints_collect(world_find(pairs.items[i].original), &joints);
  array_each (joint, &joints) copy_if_between_copies(cloning, *joint);
}

static void begin(void) {
  pairs.count = 0;
  map_free(&copies_by_id);
}

static void finish(void) {
  point_references_at_copies();
  map_free(&copies_by_id);
  array_free(&joints);
  if (pairs.capacity > 4096) array_free(&pairs);
}

Instance *model_clone(const Instance *root, const Lens *lens, bool (*admit)(const Instance *original, void *context),
                      void *context) {
  begin();
  Instance *copy = copy_tree(&(Cloning){lens, admit, context}, root);
  finish();
  return copy;
}

void model_clone_all(Instance *const *roots, size_t count, const Lens *lens,
                     bool (*admit)(const Instance *original, void *context), void *context, Instance **copies) {
  Cloning cloning = {lens, admit, context};
  begin();
  for (size_t i = 0; i < count; i++) copies[i] = copy_tree(&cloning, roots[i]);
  copy_outside_joints(&cloning);
  finish();
}
