#include "edit/clear.h"
#include "edit/plan.h"

typedef struct {
  Instance *instance;
  Instance *ancestor; // the nearest ancestor that stays
} Foreign;

typedef struct {
  UserId player;
  size_t count;
  Instances roots;
  Array(Foreign) foreign;
} Clearing;

// `root` is the player's instance with which the children of `parent` would go, or NULL.
static void sort_children(Clearing *clearing, const Instance *parent, const Instance *root) {
  instance_each_child (child, parent) {
    bool goes = !child->transient && child->owner == clearing->player;
    bool is_foreign = root && !goes && !child->transient && plan_is_block(child);
    clearing->count += goes;
    if (goes && !root) array_push(&clearing->roots, child);
    if (is_foreign) array_push(&clearing->foreign, (Foreign){child, root->parent});
    sort_children(clearing, child, is_foreign ? NULL : goes && !root ? child : root);
  }
}

size_t clear_work_of(UserId player) {
  Clearing clearing = {.player = player};
  sort_children(&clearing, world_service(CLASS_DATA_MODEL), NULL);
  array_each (block, &clearing.foreign) {
    Instance *home = block->instance->zone == ZONE_WORKSPACE ? plan_home_for(block->instance) : NULL;
    world_set_parent(block->instance, home ? home : block->ancestor);
  }
  // The last goes first, so that they come back in their old order.
  while (clearing.roots.count) world_destroy(clearing.roots.items[--clearing.roots.count]);
  array_free(&clearing.roots);
  array_free(&clearing.foreign);
  return clearing.count;
}
