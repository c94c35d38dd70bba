#include "base/map.h"
#include "base/memory.h"
#include "world/model.h"
#include "world/registry.h"
#include "world/storage.h"
#include "world/tree.h"
#include "world/world.h"

typedef struct {
  Id original;
  Instance *copy;
} Pair;

// This is static, so that it does not leak when `admit` leaves by a long jump.
static Array(Pair) pairs;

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

static void point_references_at_copies(void) {
  Map copies = {0};
  array_each (pair, &pairs) {
    Extras *extras = pair->copy->extras;
    for (uint32_t i = 0; extras && i < extras->count; i++) {
      Value *value = &extras->slots[i].value;
      if (value->type != VALUE_INSTANCE) continue;
      if (!copies.count)
        array_each (other, &pairs) map_put(&copies, other->original, other->copy);
      const Instance *copy = map_get(&copies, value->id);
      if (copy) value->id = copy->id;
    }
  }
  map_free(&copies);
}

Instance *model_clone(const Instance *root, const Lens *lens, bool (*admit)(const Instance *original, void *context),
                      void *context) {
  Instance *copy_at_depth[TREE_DEPTH_LIMIT + 1] = {0};
  pairs.count = 0;
  for (const Instance *original = root; original;) {
    bool copied = lens_get(lens, original, field_of(PROP_ARCHIVABLE)).boolean && admit(original, context);
    int depth = original->depth - root->depth;
    if (copied) copy_at_depth[depth] = copy_of(original, lens, depth ? copy_at_depth[depth - 1] : NULL);
    original = copied ? instance_next(original, root) : instance_after(original, root);
  }
  point_references_at_copies();
  if (pairs.capacity > 4096) array_free(&pairs);
  return copy_at_depth[0];
}
