#include "wire/world/encode_values.h"
#include "world/record.h"

enum {
  HINT_BITS = 13,
  NEAREST = 1 << 3,    // A guess that is off by fewer floats than this is taken at once,
  NEAR = 1 << 11,      // and one that is off by more is of no use.
  NEAR_STEP = 1 << 7,  // The same for a round step.
  FARTHEST_STEP = 2048 // studs
};

BitWriter section_bits;
Bytes section_bytes;

// Where in a list an item with some hash was last put. A hint is checked before use, so none is ever cleared.
typedef uint16_t Hints[1 << HINT_BITS];

static struct { Hints traits, vectors, rotations, floats, fields, values; } hints;

static inline uint16_t *hint_for(Hints table, const void *item, size_t size) {
  uint64_t hash = 0;
  for (size_t at = 0; at < size; at += sizeof hash) {
    uint64_t word = 0;
    memcpy(&word, (const char *)item + at, size - at < sizeof word ? size - at : sizeof word);
    hash = ((hash << 23 | hash >> 41) ^ word) * 0x9E3779B97F4A7C15U;
  }
  return &table[hash >> (64 - HINT_BITS)];
}

static inline uint32_t find_in(Hints table, const void *items, size_t count, const void *item, size_t size) {
  uint32_t place = *hint_for(table, item, size);
  return place < count && memcmp((const char *)items + place * size, item, size) == 0 ? place : NOT_LISTED;
}

#define FIND(list, item) find_in(hints.list, recall.list.items, recall.list.count, item, sizeof *(item))
#define ADD(list, item)                                                                                                \
  do {                                                                                                                 \
    *hint_for(hints.list, item, sizeof *(item)) = (uint16_t)recall.list.count;                                         \
    array_push(&recall.list, *(item));                                                                                 \
  } while (0)

// Each list begins with an item that has no hint.
uint32_t section_find_traits(const Traits *traits) {
  return memcmp(traits, recall.traits.items, sizeof *traits) == 0 ? 0 : FIND(traits, traits);
}

uint32_t section_find_vector(const Vec3 *vector) {
  return memcmp((const void *)vector, (const void *)recall.vectors.items, sizeof *vector) == 0 ? 0
                                                                                               : FIND(vectors, vector);
}

// Returns whether the item was listed.
static bool put_place(uint32_t place, size_t count) {
  if (!bits_put_flag(&section_bits, place != NOT_LISTED)) return false;
  bits_put(&section_bits, place, bits_needed((uint32_t)count - 1));
  return true;
}

static uint32_t floats_between(float number, float guess) {
  return (uint32_t)zigzag((int32_t)(float_bits(number) - float_bits(guess)));
}

static void put_near(uint32_t distance) {
  bits_put(&section_bits, FLOAT_NEAR, 2);
  bits_put_small(&section_bits, distance, 0);
}

static bool put_if_stepped(float number, float base) {
  float studs = number - base;
  if (!(fabsf(studs) < FARTHEST_STEP)) return false;
  int32_t steps = (int32_t)(studs * STEPS_IN_STUD + copysignf(0.5F, studs));
  uint32_t distance = floats_between(number, float_stepped(base, steps));
  if (distance >= NEAR_STEP) return false;
  bits_put(&section_bits, FLOAT_STEP, 2);
  bits_put_small(&section_bits, (uint32_t)zigzag(steps), STEPS_ORDER);
  bits_put_small(&section_bits, distance, 0);
  return true;
}

static void spell_float(float number, float guess) {
  uint32_t bits = float_bits(number);
  int8_t exponent_step = (int8_t)((bits >> MANTISSA_BITS) - (float_bits(guess) >> MANTISSA_BITS));
  bits_put(&section_bits, FLOAT_ELSE, 3);
  bits_put_small(&section_bits, (uint32_t)zigzag(exponent_step), EXPONENT_ORDER);
  bits_put(&section_bits, (bits % (1U << MANTISSA_BITS)) << 1 | bits >> 31, MANTISSA_BITS + 1);
}

// Tries the forms from the shortest on. One that is neither close to its guess nor listed is listed from now on.
static void put_float(float number, float base, float guess) {
  uint32_t distance = floats_between(number, guess);
  if (float_bits(number) == float_bits(base)) {
    bits_put(&section_bits, FLOAT_BASE, 2);
    return;
  }
  if (distance < NEAREST) {
    put_near(distance);
    return;
  }
  uint32_t place = FIND(floats, &number);
  if (place != NOT_LISTED) {
    bits_put(&section_bits, FLOAT_ELSE, 2);
    put_place(place, recall.floats.count);
  } else if (distance < NEAR) {
    put_near(distance);
  } else {
    if (!put_if_stepped(number, base)) spell_float(number, guess);
    ADD(floats, &number);
  }
}

void section_put_position(Vec3 position, Vec3 base, Vec3 guess) {
  for (int axis = 0; axis < 3; axis++) put_float(position.raw[axis], base.raw[axis], guess.raw[axis]);
}

uint32_t section_put_vector(const Vec3 *vector, uint32_t found, Vec3 base) {
  if (put_place(found, recall.vectors.count)) return found;
  section_put_position(*vector, base, base);
  ADD(vectors, vector);
  return (uint32_t)recall.vectors.count - 1;
}

static void spell_rotation(const mat3s *rotation) {
  int id = cframe_rotation_id(&(CFrame){.rotation = *rotation});
  if (bits_put_flag(&section_bits, id != 0)) {
    bits_put(&section_bits, (uint64_t)id, ROTATION_ID_BITS);
    return;
  }
  for (size_t i = 0; i < COUNT_OF(rotation_order); i++) {
    int n = rotation_order[i];
    uint32_t bits = float_bits(rotation->raw[n / 3][n % 3]);
    bits_put(&section_bits, bits >> 31, 1);
    put_float(float_of_bits(bits & INT32_MAX), 0, recall_guess_rotation(rotation, n));
  }
}

uint32_t section_put_rotation(const mat3s *rotation) {
  uint32_t found = FIND(rotations, rotation);
  if (put_place(found, recall.rotations.count)) return found;
  spell_rotation(rotation);
  ADD(rotations, rotation);
  return (uint32_t)recall.rotations.count - 1;
}

static void put_listed_value(const Value *value) {
  Value bare;
  memset(&bare, 0, sizeof bare);
  bare.type = value->type;
  memcpy(&bare.frame, &value->frame, value_types[value->type].size);
  if (put_place(FIND(values, &bare), recall.values.count)) return;
  record_put_value(&section_bytes, value);
  ADD(values, &bare);
  memcpy(&recall.values.items[recall.values.count - 1], &bare, sizeof bare); // Assignment need not copy padding.
}

uint32_t section_put_traits(const Traits *traits, uint32_t found, const Traits *base) {
  if (put_place(found, recall.traits.count)) return found;
  for (int i = 0; i < TRAIT_COUNT; i++)
    if (!bits_put_flag(&section_bits, traits->numbers[i] == base->numbers[i]))
      bytes_put_varint(&section_bytes, traits->numbers[i]);
  if (!bits_put_flag(&section_bits, traits->name == base->name)) {
    Value name = traits->name ? value_text(traits->name) : NIL;
    put_listed_value(&name);
  }
  ADD(traits, traits);
  return (uint32_t)recall.traits.count - 1;
}

void section_put_field(Field field, Field base) {
  if (bits_put_flag(&section_bits, field_equal(field, base))) return;
  if (put_place(FIND(fields, &field), recall.fields.count)) return;
  record_put_field(&section_bytes, field);
  ADD(fields, &field);
}

static void put_frame(const CFrame *frame, const CFrame *base) {
  if (!bits_put_flag(&section_bits, rotations_are_same(&frame->rotation, &base->rotation)))
    section_put_rotation(&frame->rotation);
  section_put_vector(&frame->position, section_find_vector(&frame->position), base->position);
}

void section_put_value(const Value *value, const Value *base, Id holder) {
  if (bits_put_flag(&section_bits, value_equal(value, base))) return;
  ValueForm form = value->type == VALUE_VECTOR3    ? FORM_VECTOR
                   : value->type == VALUE_CFRAME   ? FORM_FRAME
                   : value->type == VALUE_INSTANCE ? FORM_INSTANCE
                                                   : FORM_LISTED;
  bits_put(&section_bits, form, 2);
  switch (form) {
  case FORM_VECTOR: section_put_vector(&value->vector, section_find_vector(&value->vector), vector_in(base)); break;
  case FORM_FRAME: put_frame(&value->frame, frame_in(base)); break;
  case FORM_INSTANCE: bytes_put_varint(&section_bytes, zigzag((int64_t)(value->id - holder))); break;
  default: put_listed_value(value);
  }
}
