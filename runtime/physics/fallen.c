#include "physics/fallen.h"

void fallen_take(Instance *const *parts, size_t count) {
  for (size_t i = 0; i < count; i++) {
    Value built = instance_property(parts[i], PROP_BUILT_CFRAME);
    if (parts[i]->transient) {
      world_destroy(parts[i]);
      continue;
    }
    world_set_property(parts[i], PROP_ANCHORED, value_boolean(true));
    if (built.type == VALUE_CFRAME) world_set_property(parts[i], PROP_CFRAME, built);
    world_set_property(parts[i], PROP_BUILT_CFRAME, NIL);
  }
}
