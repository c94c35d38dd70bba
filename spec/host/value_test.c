// What every row of the class table and every value type gets by being listed. These tests need no change for a new
// one.
#include "check.h"
#include "world/packed.h"
#include "world/record.h"

static unsigned short seed[3] = {1, 2, 3};

static Value any_value(ValueType type) {
  Value value = {.type = type};
  for (int i = 0; i < value_types[type].floats; i++) ((float *)&value.frame)[i] = (float)erand48(seed);
  if (value_types[type].is_set_of_bits) value.integer = nrand48(seed) % 8;
  return value;
}

static void each_type_of_floats_or_bits_survives_a_record(void) {
  world_open();
  Field field = field_named(FIELD_ATTRIBUTE, value_string("Sample").text);
  int tried = 0;
  for (ValueType type = 0; type < VALUE_TYPE_COUNT; type++) {
    CHECK(value_types[type].name);
    if (!value_type_is_storable(type) || !(value_types[type].floats || value_types[type].is_set_of_bits)) continue;
    Instance *folder = world_create(CLASS_FOLDER);
    Value value = any_value(type);
    Bytes record = {0};
    world_set(folder, field, value);
    record_put(&record, folder);
    Value read = instance_get(record_restore(folder->id + 1000, bytes_span(&record)), field);
    bytes_free(&record);
    CHECK(value_equal(&read, &value));
    tried++;
  }
  world_close();
  CHECK(tried >= 6);
}

static void a_packed_value_is_read_only_if_it_is_valid(void) {
  Value samples[] = {value_sequence_parse(VALUE_NUMBER_SEQUENCE, "0 1 0  0.5 2 1  1 3 0"),
                     value_sequence_parse(VALUE_COLOR_SEQUENCE, "0 1 0 0 0  1 0 0 1 0"),
                     value_font((Font){700, 1, "a family"})};
  int refused = 0;
  for (int round = 0; round < 3000; round++) {
    const Value *sample = &samples[round % 3];
    Bytes bytes = {0};
    record_put_value(&bytes, sample);
    bool is_damaged = round >= 3;
    if (is_damaged) bytes.data[1 + (size_t)nrand48(seed) % (bytes.length - 1)] = (uint8_t)nrand48(seed);
    Reader in = bytes_span(&bytes);
    Value read = record_read_value(&in);
    bytes_free(&bytes);
    refused += in.failed;
    CHECK(is_damaged ? in.failed || packed_is_valid(&read) : value_equal(&read, sample));
  }
  CHECK(refused > 300);
  value_drop_temporaries();
}

static void each_font_stands_for_its_own_item(void) {
  const EnumType *fonts = &enum_types[ENUM_FONT];
  for (size_t i = 0; i < fonts->count; i++) {
    Value face = value_font(font_of_enum(fonts->items[i].value));
    CHECK(font_to_enum(font_of(&face)) == fonts->items[i].value);
  }
  value_drop_temporaries();
}

static void each_class_survives_a_record(void) {
  world_open();
  for (ClassId class = 1; class < CLASS_LIMIT; class ++) {
    if (!class_has(class, CLASS_CREATABLE)) continue;
    const Instance *original = world_create(class);
    Bytes record = {0};
    record_put(&record, original);
    const Instance *copy = record_restore(original->id + 1000, bytes_span(&record));
    bytes_free(&record);
    CHECK(copy && copy->class == class);
  }
  world_close();
}

int main(void) {
  RUN(each_type_of_floats_or_bits_survives_a_record);
  RUN(a_packed_value_is_read_only_if_it_is_valid);
  RUN(each_font_stands_for_its_own_item);
  RUN(each_class_survives_a_record);
  return check_summary();
}
