#include "process/overrides.h"

// The overrides of one property form a chain, in the order of their services' last writes.
typedef struct Override {
  Id id;
  PropertyId property;
  Value before, after;
  struct Override *older, *newer;
} Override;

// The newest override of each property. A chain that is not listed here has been overwritten by someone else, and
// restores nothing.
static Map newest;

static uint64_t key_of(Id id, PropertyId property) { return id * PROP_LIMIT + property; }

static bool is_override(const Process *process, const Instance *instance, PropertyId property) {
  const Program *program = process->program;
  if (program->kind != PROGRAM_SERVICE || program->script) return false; // a Script's changes stay, as in Roblox
  return properties[property].flags & PROPERTY_UNSAVED || (instance->transient && !instance->maker);
}

static void assign(Value *slot, Value value) {
  value_retain(value);
  value_release(*slot);
  *slot = value;
}

// Takes the override out of its chain, as if its service had never written.
static void unlink_override(Override *override) {
  uint64_t key = key_of(override->id, override->property);
  if (override->newer) assign(&override->newer->before, override->before);
  if (override->newer) override->newer->older = override->older;
  if (override->older) override->older->newer = override->newer;
  if (map_get(&newest, key) == override) {
    map_remove(&newest, key);
    if (override->older) map_put(&newest, key, override->older);
  }
  override->older = override->newer = NULL;
}

static void put_on_top(Override *override, Value before) {
  uint64_t key = key_of(override->id, override->property);
  unlink_override(override);
  assign(&override->before, before);
  override->older = map_get(&newest, key);
  if (override->older) override->older->newer = override;
  map_put(&newest, key, override);
}

void overrides_note(Process *process, const Instance *instance, PropertyId property, const Value *value) {
  uint64_t key = key_of(instance->id, property);
  Value now = instance_property(instance, property);
  const Override *top = map_get(&newest, key);
  bool is_temporary = is_override(process, instance, property);
  if (top && (!is_temporary || !value_equal(&now, &top->after))) map_remove(&newest, key);
  if (!is_temporary) return;
  Override *override = map_get(&process->overrides, key);
  if (!override) {
    map_put(&process->overrides, key, override = metered_alloc(sizeof *override));
    *override = (Override){instance->id, property, NIL, NIL, NULL, NULL};
  }
  if (map_get(&newest, key) != override) put_on_top(override, now);
  assign(&override->after, *value);
}

static void restore(Override *override) {
  Instance *instance =
      map_get(&newest, key_of(override->id, override->property)) == override ? world_find(override->id) : NULL;
  Value now = instance ? instance_property(instance, override->property) : NIL;
  if (instance && value_equal(&now, &override->after))
    world_set_property(instance, override->property, override->before);
  unlink_override(override);
  value_release(override->before);
  value_release(override->after);
  metered_free(override, sizeof *override);
}

void overrides_restore(Process *process) {
  Map *overrides = &process->overrides;
  for (size_t i = 0; i < overrides->capacity; i++)
    if (overrides->entries[i].value) restore(overrides->entries[i].value);
  map_free(overrides);
  if (!newest.count) map_free(&newest);
}
