#include "world/saved_text.h"
#include "base/map.h"
#include "base/memory.h"
#include "world/storage.h"
#include "world/world.h"

static double saved_text_mb = 128;

const Setting saved_text_settings[] = {
    {"saved_text_mb", &saved_text_mb, 1, 4096,
     "Megabytes of text that scripts and imports may save on one owner's instances."},
    {0},
};

static Map totals; // by owner, to a count of bytes

static size_t *total_of(UserId owner) {
  uint64_t key = owner > 0 ? (uint64_t)owner : UINT64_MAX; // what no player owns is counted together
  size_t *total = map_get(&totals, key);
  if (!total) map_put(&totals, key, total = must_alloc(sizeof *total));
  return total;
}

static size_t text_in(const Instance *instance) {
  const Extras *extras = instance->extras;
  size_t length = 0;
  for (uint32_t i = 0; extras && i < extras->count; i++)
    length += field_text_length(extras->slots[i].field, &extras->slots[i].value);
  return length;
}

// Saved items and DataStores have limits of their own.
static void observe(const Change *change) {
  const Instance *instance = change->instance;
  // A service is transient only while a place changes it. That text counts, since a script may replace it.
  bool is_transient = instance->transient && instance->id >= FIRST_SERIAL;
  if (!change->in_game || is_transient || instance->class == CLASS_SAVED_ITEM || instance->class == CLASS_DATA_NODE)
    return;
  size_t more = 0;
  if (change->kind == CHANGE_SET)
    more = field_text_length(change->field, &change->after) - field_text_length(change->field, &change->before);
  if (change->kind == CHANGE_ADD || change->kind == CHANGE_KEEP) more = text_in(instance);
  if (change->kind == CHANGE_REMOVE) more = -text_in(instance);
  if (more) *total_of(instance->owner) += more;
}

void saved_text_open(void) { world_observe_for(observe, ROUTINE_NAMED | ROUTINE_PROPERTY | ROUTINE_PRESENCE); }

void saved_text_close(void) {
  world_unobserve(observe);
  for (size_t i = 0; i < totals.capacity; i++) free(totals.entries[i].value);
  map_free(&totals);
}

static bool has_room(const Instance *instance, size_t more, Problem *problem) {
  if (!more || (double)(*total_of(instance->owner) + more) <= saved_text_mb * (1 << 20)) return true;
  return fail(
      problem,
      "with %s, the world would save more than the %g MB of text that saved_text_mb allows. Each copy of a text counts",
      instance->name->bytes, saved_text_mb);
}

static bool has_room_for_tree(const Instance *root, bool transient, Problem *problem) {
  size_t more = 0;
  instance_each_within (item, root) more += item->transient == transient ? text_in(item) : 0;
  return has_room(root, more, problem);
}

bool saved_text_allows_set(const Instance *instance, Field field, const Value *value, Problem *problem) {
  if (!value_has_text(value) || !instance_is_saved(instance)) return true;
  Value now = instance_get(instance, field);
  size_t before = field_text_length(field, &now), after = field_text_length(field, value);
  return after <= before || has_room(instance, after - before, problem);
}

bool saved_text_allows_parent(const Instance *root, const Instance *parent, Problem *problem) {
  return instance_in_game(root) || !parent || !instance_in_game(parent) || has_room_for_tree(root, false, problem);
}

bool saved_text_allows_keep(const Instance *root, Problem *problem) {
  return !instance_in_game(root) || has_room_for_tree(root, true, problem);
}
