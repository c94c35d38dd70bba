#include "world/value.h"
#include "base/account.h"
#include "base/memory.h"
#include <string.h>

static Array(Value) temporaries;

static Value temporary(Value value) {
  array_push(&temporaries, value);
  return value;
}

static size_t item_count(const Table *table) { return table->length + 2 * (size_t)table->pairs; }

Value value_lend(Value value) { return temporary(value_retain(value)); }
Value value_bytes(const char *bytes, size_t length) { return temporary(value_text(text_new(bytes, length))); }
Value value_string(const char *string) { return value_bytes(string, strlen(string)); }

Value value_table(uint32_t length, uint32_t pairs) {
  Table header = {1, length, pairs};
  Table *table = metered_alloc(sizeof header + item_count(&header) * sizeof(Value));
  *table = header;
  return temporary((Value){VALUE_TABLE, .table = table});
}

size_t value_mark_temporaries(void) { return temporaries.count; }

void value_drop_temporaries_since(size_t mark) {
  while (temporaries.count > mark) value_release(temporaries.items[--temporaries.count]);
}

void value_drop_temporaries(void) { value_drop_temporaries_since(0); }

void value_free_table(Table *table) {
  size_t count = item_count(table);
  for (size_t i = 0; i < count; i++) value_release(table->items[i]);
  metered_free(table, sizeof(Table) + count * sizeof(Value));
}

const ValueTypeInfo value_types[VALUE_TYPE_COUNT] = {
    [VALUE_NIL] = {"nil", .size = 0},
    [VALUE_BOOLEAN] = {"boolean", .size = sizeof(bool)},
    [VALUE_INTEGER] = {"number", .size = 8},
    [VALUE_NUMBER] = {"number", .size = 8},
    [VALUE_TEXT] = {"string", .size = sizeof(Text *)},
    [VALUE_VECTOR3] = {"Vector3", sizeof(Vec3), .floats = 3},
    [VALUE_CFRAME] = {"CFrame", sizeof(CFrame), .floats = 12},
    [VALUE_COLOR3] = {"Color3", sizeof(Color3), .floats = 3},
    [VALUE_VECTOR2] = {"Vector2", sizeof(Vec2), .floats = 2},
    [VALUE_ENUM] = {"EnumItem", .size = 4},
    [VALUE_INSTANCE] = {"Instance", .size = sizeof(Id)},
    [VALUE_FACES] = {"Faces", 8, .is_set_of_bits = true},
    [VALUE_AXES] = {"Axes", 8, .is_set_of_bits = true},
    [VALUE_BRICK_COLOR] = {"BrickColor", sizeof(float), .floats = 1},
    [VALUE_UDIM] = {"UDim", 2 * sizeof(float), .floats = 2},
    [VALUE_UDIM2] = {"UDim2", 4 * sizeof(float), .floats = 4},
    [VALUE_RECT] = {"Rect", 4 * sizeof(float), .floats = 4},
    [VALUE_NUMBER_RANGE] = {"NumberRange", 2 * sizeof(float), .floats = 2},
    [VALUE_NUMBER_KEYPOINT] = {"NumberSequenceKeypoint", 3 * sizeof(float), .floats = 3},
    [VALUE_COLOR_KEYPOINT] = {"ColorSequenceKeypoint", 4 * sizeof(float), .floats = 4},
    [VALUE_NUMBER_SEQUENCE] = {"NumberSequence", .size = sizeof(Text *)},
    [VALUE_COLOR_SEQUENCE] = {"ColorSequence", .size = sizeof(Text *)},
    [VALUE_FONT] = {"Font", .size = sizeof(Text *)},
    [VALUE_BUFFER] = {"buffer", .size = sizeof(Text *)},
    [VALUE_RAY] = {"Ray", 2 * sizeof(Vec3), .floats = 6},
    [VALUE_MATTER] = {"PhysicalProperties", 5 * sizeof(float), .floats = 5},
    [VALUE_TABLE] = {"table", .size = sizeof(Table *)},
};

bool value_equal(const Value *a, const Value *b) {
  return a->type == b->type && memcmp((const void *)&a->frame, (const void *)&b->frame, value_types[a->type].size) == 0;
}

bool value_is_finite(const Value *value) {
  if (value->type == VALUE_NUMBER) return isfinite(value->number);
  const float *floats = (const float *)&value->frame;
  bool finite = true;
  for (int i = 0; i < value_types[value->type].floats; i++) finite &= isfinite(floats[i]) != 0;
  return finite;
}
