//   list    varint count, then the values
//   table   its type byte, varint length, varint pairs, then the items
//   other   as in world/record.h
#include "wire/values.h"
#include "process/options.h"
#include "wire/serials.h"
#include "world/record.h"

// These are the limits of api_check_arguments.
enum { DEPTH_LIMIT = 32, ITEM_LIMIT = 200000 };

static Value visible_instance(Id id) {
  const Instance *instance = world_find(id);
  return instance && instance_reaches(instance, instance_player(instance)) ? value_instance(id) : NIL;
}

static void put_value(Bytes *out, Value value) {
  if (value.type == VALUE_INSTANCE)
    value = script_side() == SIDE_SERVER ? visible_instance(value.id) : value_instance(serials_to_serial(value.id));
  if (value.type != VALUE_TABLE) {
    record_put_value(out, &value);
    return;
  }
  bytes_put_byte(out, VALUE_TABLE);
  bytes_put_varint(out, value.table->length);
  bytes_put_varint(out, value.table->pairs);
  for (size_t i = 0; i < value.table->length + 2 * (size_t)value.table->pairs; i++)
    put_value(out, value.table->items[i]);
}

void values_put(Bytes *out, const Value *values, int count) {
  bytes_put_varint(out, (uint64_t)count);
  for (int i = 0; i < count; i++) put_value(out, values[i]);
}

typedef struct {
  Reader *in;
  uint64_t entries; // of all the tables so far
  uint64_t unread;  // items that tables have made room for. Each needs a byte of the input
} Reading;

static Value read_value(Reading *reading, int depth);

static Value read_table(Reading *reading, int depth) {
  Reader *in = reading->in;
  uint64_t length = reader_varint(in), pairs = reader_varint(in), count = length + 2 * pairs;
  in->failed |= depth > DEPTH_LIMIT || length > ITEM_LIMIT || pairs > ITEM_LIMIT ||
                (reading->entries += length + pairs) > ITEM_LIMIT || (reading->unread += count) > reader_length(*in);
  if (in->failed) return NIL;
  Value table = value_table((uint32_t)length, (uint32_t)pairs);
  for (uint64_t i = 0; i < count && !in->failed; i++) {
    reading->unread--;
    Value item = read_value(reading, depth);
    bool is_key = i >= length && (i - length) % 2 == 0;
    in->failed |= is_key && item.type == VALUE_NUMBER && isnan(item.number);
    table.table->items[i] = value_retain(item);
  }
  return table;
}

static Value read_unstorable(Reader *in) {
  Value value = {.type = reader_byte(in)};
  if (value.type == VALUE_BUFFER)
    value.text = record_read_text(in);
  else
    reader_copy(in, value.ray, sizeof value.ray);
  return value;
}

static Value read_value(Reading *reading, int depth) {
  Reader *in = reading->in;
  if (!reader_is_empty(*in) && *in->at == VALUE_TABLE) {
    reader_byte(in);
    return read_table(reading, depth + 1);
  }
  if (!reader_is_empty(*in) && (*in->at == VALUE_BUFFER || *in->at == VALUE_RAY)) return read_unstorable(in);
  Value value = record_read_value(in);
  if (value.type == VALUE_INSTANCE)
    return script_side() == SIDE_SERVER ? visible_instance(value.id) : value_instance(serials_to_local(value.id));
  if (value_types[value.type].is_set_of_bits)
    in->failed |=
        (uint64_t)value.integer >> enum_types[value.type == VALUE_FACES ? ENUM_NORMAL_ID : ENUM_AXIS].count != 0;
  return value;
}

int values_read(Reader *in, Value *values, int room) {
  uint64_t count = reader_varint(in);
  in->failed |= count > (uint64_t)room;
  Reading reading = {.in = in};
  for (uint64_t i = 0; i < count && !in->failed; i++) values[i] = read_value(&reading, 0);
  return in->failed ? 0 : (int)count;
}
