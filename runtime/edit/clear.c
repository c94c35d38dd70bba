#include "edit/clear.h"
#include "edit/plan.h"

typedef struct {
  Instance *instance;
  Instance *refuge; // the nearest ancestor that stays
} Stray;

typedef struct {
  UserId player;
  size_t count;
  Instances roots;
  Array(Stray) strays;
} Clearing;

// `root` is the player's instance with which the children of `parent` would go, or NULL.
static void sort_children(Clearing *clearing, const Instance *parent, const Instance *root) {
  instance_each_child (child, parent) {
    bool goes = !child->transient && child->owner == clearing->player;
    bool is_stray = root && !goes && !child->transient && plan_is_block(child);
    clearing->count += goes;
    if (goes && !root) array_push(&clearing->roots, child);
    if (is_stray) array_push(&clearing->strays, (Stray){child, root->parent});
    sort_children(clearing, child, is_stray ? NULL : goes && !root ? child : root);
  }
}

size_t clear_work_of(UserId player) {
  Clearing clearing = {.player = player};
  sort_children(&clearing, world_service(CLASS_DATA_MODEL), NULL);
  array_each (stray, &clearing.strays) {
    Instance *home = stray->instance->zone == ZONE_WORKSPACE ? plan_home_for(stray->instance) : NULL;
    world_set_parent(stray->instance, home ? home : stray->refuge);
  }
  // The last goes first, so that they come back in their old order.
  while (clearing.roots.count) world_destroy(clearing.roots.items[--clearing.roots.count]);
  array_free(&clearing.roots);
  array_free(&clearing.strays);
  return clearing.count;
}
