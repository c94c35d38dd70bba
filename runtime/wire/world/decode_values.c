#include "wire/world/decode_values.h"
#include "world/record.h"

BitReader unread_bits;
Reader unread_bytes;

// Returns whether the item is listed. If so, its place is in the list.
static bool read_place(size_t count, uint32_t *place) {
  if (!section_read_flag()) return false;
  *place = bits_read(&unread_bits, bits_needed((uint32_t)count - 1));
  unread_bytes.failed |= *place >= count;
  return *place < count;
}

static float read_near(float guess) {
  return float_of_bits(float_bits(guess) + (uint32_t)unzigzag(bits_read_small(&unread_bits, 0)));
}

static float read_spelt_float(float guess) {
  uint32_t exponent = (float_bits(guess) >> MANTISSA_BITS) + unzigzag(bits_read_small(&unread_bits, EXPONENT_ORDER));
  uint32_t rest = bits_read(&unread_bits, MANTISSA_BITS + 1);
  return float_of_bits(rest << 31 | (exponent & 0xFF) << MANTISSA_BITS | rest >> 1);
}

static float read_float(float base, float guess) {
  uint32_t form = bits_read(&unread_bits, 2), place;
  if (form == FLOAT_BASE) return base;
  if (form == FLOAT_NEAR) return read_near(guess);
  if (form == FLOAT_ELSE && read_place(recall.floats.count, &place)) return recall.floats.items[place];
  float number = form == FLOAT_ELSE
                     ? read_spelt_float(guess)
                     : read_near(float_stepped(base, (int32_t)unzigzag(bits_read_small(&unread_bits, STEPS_ORDER))));
  array_push(&recall.floats, number);
  return number;
}

Vec3 section_read_position(Vec3 base, Vec3 guess) {
  Vec3 position;
  for (int axis = 0; axis < 3; axis++) position.raw[axis] = read_float(base.raw[axis], guess.raw[axis]);
  return position;
}

uint32_t section_read_vector(Vec3 base) {
  uint32_t place;
  if (read_place(recall.vectors.count, &place)) return place;
  Vec3 vector = section_read_position(base, base);
  array_push(&recall.vectors, vector);
  return (uint32_t)recall.vectors.count - 1;
}

static mat3s read_spelt_rotation(void) {
  CFrame frame = CFRAME_IDENTITY;
  if (section_read_flag()) {
    unread_bytes.failed |= !cframe_set_rotation_id(&frame, (int)bits_read(&unread_bits, ROTATION_ID_BITS));
  } else {
    for (size_t i = 0; i < COUNT_OF(rotation_order); i++) {
      int n = rotation_order[i];
      uint32_t sign = bits_read(&unread_bits, 1) << 31;
      float size = read_float(0, recall_guess_rotation(&frame.rotation, n));
      frame.rotation.raw[n / 3][n % 3] = float_of_bits(float_bits(size) | sign);
    }
  }
  return frame.rotation;
}

uint32_t section_read_rotation(void) {
  uint32_t place;
  if (read_place(recall.rotations.count, &place)) return place;
  mat3s rotation = read_spelt_rotation();
  array_push(&recall.rotations, rotation);
  return (uint32_t)recall.rotations.count - 1;
}

static Value read_listed_value(void) {
  uint32_t place;
  if (read_place(recall.values.count, &place)) return recall.values.items[place];
  Value value = record_read_value(&unread_bytes);
  array_push(&recall.values, value);
  return value;
}

uint32_t section_read_traits(uint32_t base) {
  uint32_t place;
  if (read_place(recall.traits.count, &place)) return place;
  Traits traits = recall.traits.items[base];
  for (int i = 0; i < TRAIT_COUNT; i++)
    if (!section_read_flag()) traits.numbers[i] = (uint32_t)reader_varint(&unread_bytes);
  if (!section_read_flag()) {
    Value name = read_listed_value();
    traits.name = name.type == VALUE_TEXT ? name.text : NULL;
  }
  unread_bytes.failed |= !traits_are_valid(&traits);
  if (unread_bytes.failed) return base;
  array_push(&recall.traits, traits);
  return (uint32_t)recall.traits.count - 1;
}

Field section_read_field(Field base) {
  uint32_t place;
  if (section_read_flag()) return base;
  if (read_place(recall.fields.count, &place)) return recall.fields.items[place];
  Field field = record_read_field(&unread_bytes);
  array_push(&recall.fields, field);
  return field;
}

static Vec3 read_vector(Vec3 base) {
  uint32_t place = section_read_vector(base);
  return recall.vectors.items[place];
}

static Value read_frame(const CFrame *base) {
  CFrame frame = *base;
  if (!section_read_flag()) {
    uint32_t place = section_read_rotation();
    frame.rotation = recall.rotations.items[place];
  }
  frame.position = read_vector(base->position);
  return value_frame(frame);
}

Value section_read_value(const Value *base, Id holder) {
  if (section_read_flag()) return *base;
  switch (bits_read(&unread_bits, 2)) {
  case FORM_VECTOR: return value_vector(read_vector(vector_in(base)));
  case FORM_FRAME: return read_frame(frame_in(base));
  case FORM_INSTANCE: return value_instance(holder + (Id)unzigzag(reader_varint(&unread_bytes)));
  default: return read_listed_value();
  }
}
