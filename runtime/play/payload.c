#include "play/payload.h"
#include "world/world.h"

enum {
  ENTRIES_LIMIT = 200000,
  OBJECTS_LIMIT = 50000,
  NUMBER_KEYS_LIMIT = 2048, // Numbers can be chosen to collide as keys, and then cost the square of their count.
  MOST_OVERHEAD = 11,       // bytes of one value
};

static void measure(Value *value, const Instance *player, Payload *size) {
  const Instance *instance = value->type == VALUE_INSTANCE ? world_find(value->id) : NULL;
  if (instance && !(player ? instance_reaches(instance, player) : instance->public)) *value = NIL;
  size->bytes += MOST_OVERHEAD + (value_has_text(value) ? value->text->length : 4U * value_types[value->type].floats);
  size->objects += value->type > VALUE_NUMBER;
  if (value->type != VALUE_TABLE) return;
  Table *table = value->table;
  double number_keys = 0;
  for (size_t i = 0; i < table->length + 2 * (size_t)table->pairs; i++) {
    bool is_key = i >= table->length && (i - table->length) % 2 == 0;
    number_keys += is_key && (table->items[i].type == VALUE_INTEGER || table->items[i].type == VALUE_NUMBER);
    measure(&table->items[i], player, size);
  }
  size->entries += table->length + table->pairs;
  size->collisions += number_keys * number_keys;
}

Payload payload_measure(Value *values, int count, const Instance *player) {
  Payload size = {0};
  for (int i = 0; i < count; i++) measure(&values[i], player, &size);
  return size;
}

bool payload_fits(Payload size, double bytes) {
  return size.bytes <= bytes && size.entries <= ENTRIES_LIMIT && size.objects <= OBJECTS_LIMIT &&
         sqrt(size.collisions) <= NUMBER_KEYS_LIMIT;
}
