#include "world/notable.h"
#include "world/world.h"

Notables notables;

void notables_find(void) {
  instance_each_within (instance, world_service(CLASS_DATA_MODEL))
    if (!instance->is_part || instance->extras || !instance_is_on(instance, PROP_ANCHORED))
      array_push(&notables, instance);
}

void notables_forget(void) { array_free(&notables); }
