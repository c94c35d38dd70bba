// Records must come back bit for bit, whatever they hold and whatever came before them in their section.
#include "check.h"
#include "math/color.h"
#include "wire/world/decode.h"
#include "world/record.h"

enum { SEEDS = 60, INSTANCES = 600, HOUSE_PARTS = 50, HOUSES = 40 };

static unsigned short seed[3];
static Array(Instance *) made;
static Bytes sent;
static size_t visited;

static size_t pick(size_t count) { return (size_t)nrand48(seed) % count; }

// Round, nearly round, repeated, tiny and arbitrary numbers each have their own form.
static float any_float(bool may_be_infinite) {
  static const float odd[] = {0, -0.0F, 1, -1, 1e-45F, 3.4e38F, -3.4e38F, 2047.99F, 2048};
  static float last[8];
  float number = (float)((int)pick(4000) - 2000) / 20;
  switch (pick(7)) {
  case 0: break;
  case 1: number = float_of_bits(float_bits(number) + (uint32_t)pick((size_t)1 << pick(14))); break;
  case 2: number = last[pick(COUNT_OF(last))]; break;
  case 3: number = float_of_bits(float_bits(last[pick(COUNT_OF(last))]) - (uint32_t)pick(9)); break;
  case 4: number = odd[pick(COUNT_OF(odd))]; break;
  case 5: number = float_of_bits(0x7F800000U | (uint32_t)pick(3) << pick(32)); break;
  default: number = float_of_bits((uint32_t)jrand48(seed));
  }
  last[pick(COUNT_OF(last))] = number;
  return may_be_infinite || isfinite(number) ? number : 0.5F;
}

static Vec3 any_vector(bool may_be_infinite) {
  Vec3 vector;
  for (int axis = 0; axis < 3; axis++) vector.raw[axis] = any_float(may_be_infinite);
  return vector;
}

static CFrame any_frame(bool may_be_infinite) {
  CFrame frame = CFRAME_IDENTITY;
  size_t kind = pick(4);
  if (kind == 0) cframe_set_rotation_id(&frame, (int)pick(36));
  if (kind == 1) frame = cframe_from_angles(vec3_of(pick(2), pick(100) / 7.0F, pick(3)), ORDER_XYZ);
  for (int axis = 0; kind == 2 && axis < 3; axis++) frame.rotation.col[axis] = any_vector(may_be_infinite);
  frame.position = any_vector(may_be_infinite);
  return frame;
}

static Value any_name(void) {
  static const char *const names[] = {"Part", "Model", "Wall", "Roof", "x"};
  return value_string(names[pick(COUNT_OF(names))]);
}

static Value any_value(void) {
  switch (pick(7)) {
  case 0: return value_vector(any_vector(true));
  case 1: return value_frame(any_frame(true));
  case 2: return value_number(any_float(true));
  case 3: return value_integer((int64_t)pick(3) - 1);
  case 4: return value_color((Color3){any_float(true), 0, 1});
  case 5: return value_boolean(pick(2));
  default: return any_name();
  }
}

static Instance *any_made(void) { return made.count ? made.items[pick(made.count)] : world_service(CLASS_WORKSPACE); }

static void vary_part(Instance *part) {
  const EnumType *materials = &enum_types[ENUM_MATERIAL];
  if (pick(4)) world_set_property(part, PROP_CFRAME, value_frame(any_frame(false)));
  if (!pick(3)) world_set_property(part, PROP_SIZE, value_vector(any_vector(false)));
  if (!pick(4)) world_set_property(part, PROP_COLOR, value_color(color_from_bytes((uint8_t[]){pick(256), 7, 255})));
  if (!pick(6))
    world_set_property(part, PROP_MATERIAL, value_enum(ENUM_MATERIAL, materials->items[pick(materials->count)].value));
  if (!pick(6)) world_set_property(part, PROP_TRANSPARENCY, value_number(any_float(false)));
  if (!pick(6)) world_set_property(part, PROP_CAN_COLLIDE, value_boolean(false));
  if (!pick(6) && part->class == CLASS_PART) world_set_property(part, PROP_SHAPE, value_enum(ENUM_PART_TYPE, pick(5)));
}

static void make_any(void) {
  static const ClassId kinds[] = {CLASS_PART, CLASS_PART, CLASS_WEDGE_PART, CLASS_MODEL, CLASS_OBJECT_VALUE};
  if (!pick(20)) world_skip_ids_below(world_next_id() + ((Id)1 << pick(40)));
  Instance *instance = world_create(kinds[pick(COUNT_OF(kinds))]), *parent = any_made();
  instance->transient = !pick(5);
  if (instance->is_part) vary_part(instance);
  if (instance->class == CLASS_OBJECT_VALUE)
    world_set_property(instance, PROP_OBJECT_VALUE, value_instance(pick(2) ? instance->id - 1 : any_made()->id));
  if (!pick(3)) world_set_property(instance, PROP_NAME, any_name());
  if (!pick(5)) world_set_property(instance, PROP_OWNER, value_integer(pick(2) ? OWNER_OPERATOR : INT32_MAX));
  while (!pick(3)) world_set(instance, field_named(FIELD_ATTRIBUTE, any_name().text), any_value());
  world_set_parent(instance, pick(4) && parent->depth < 20 ? parent : world_service(CLASS_WORKSPACE));
  array_push(&made, instance);
}

static void write_field(Field field, const Value *value, void *out) {
  record_put_field(out, field);
  record_put_value(out, value);
}

static void compare_put(const WireRecord *record, const Instance *instance) {
  Bytes wanted = {0}, got = {0};
  instance_each_field(instance, write_field, &wanted);
  traits_each_field(record->traits, &record->frame, record->size, write_field, &got);
  array_each (one, &record->fields) write_field(one->field, &one->value, &got);
  CHECK(reader_equal(bytes_span(&wanted), bytes_span(&got)));
  CHECK(record->parent == instance->parent->id && record->traits->numbers[TRAIT_CLASS] == instance->class);
  CHECK(record->traits->numbers[TRAIT_TRANSIENT] == instance->transient);
  bytes_free(&wanted);
  bytes_free(&got);
}

static void compare(const WireRecord *record) {
  const Instance *instance = world_find(record->id);
  CHECK(instance);
  visited++;
  if (instance && record->operation == OPERATION_PUT) compare_put(record, instance);
  if (!instance || record->operation != OPERATION_SET) return;
  Value value = instance_get(instance, record->fields.items->field);
  CHECK(value_equal(&value, &record->fields.items->value));
}

static void begin(void) {
  sent.length = visited = 0;
  encode_begin(&sent);
}

static Reader end(void) {
  encode_end();
  return reader_of(sent.data + SECTION_HEAD_BYTES, sent.length - SECTION_HEAD_BYTES);
}

static Reader any_section(size_t records) {
  begin();
  for (size_t i = 0, next = 0; i < records; i++, next = pick(10) ? next + 1 : pick(made.count)) {
    const Instance *instance = made.items[next % made.count];
    switch (pick(8)) {
    case 0: encode_field(instance->id, field_named(FIELD_ATTRIBUTE, any_name().text)); break;
    case 1: encode_field(instance->id, field_of(instance->is_part ? PROP_CFRAME : PROP_NAME)); break;
    case 2: encode_place(instance->id); break;
    default: encode_whole(instance->id);
    }
  }
  return end();
}

static void open_any_world(void) {
  world_open();
  for (int i = 0; i < INSTANCES; i++) make_any();
}

static void close_world(void) {
  array_free(&made);
  world_close();
}

static void every_record_comes_back_bit_for_bit(void) {
  for (int i = 0; i < SEEDS; i++) {
    open_any_world();
    size_t records = i ? 1 + pick(3 * INSTANCES) : 100000;
    decode_section(any_section(records), compare);
    CHECK(visited == records);
    close_world();
  }
}

static void check_is_sound(const WireRecord *record) {
  if (record->operation != OPERATION_PUT) return;
  CHECK(traits_are_valid(record->traits));
  if (class_is_a(record->traits->numbers[TRAIT_CLASS], CLASS_BASE_PART))
    CHECK(cframe_is_finite(&record->frame) && vec3_is_finite(record->size));
}

static void damaged_sections_give_only_sound_records(void) {
  open_any_world();
  for (int i = 0; i < 100 * SEEDS; i++) {
    Reader section = any_section(1 + pick(40));
    CHECK(reader_length(section) > 0);
    sent.data[SECTION_HEAD_BYTES + pick(reader_length(section))] ^= 1 << pick(8);
    if (!pick(4)) section.end -= pick(reader_length(section));
    decode_section(section, check_is_sound);
  }
  close_world();
}

static size_t bytes_of_world(void) {
  begin();
  array_each (instance, &made) encode_whole((*instance)->id);
  decode_section(end(), compare);
  return visited == made.count ? sent.length : SIZE_MAX;
}

static void add_part(const CFrame *frame, Vec3 size) {
  Instance *part = world_create(CLASS_PART);
  world_set_property(part, PROP_CFRAME, value_frame(*frame));
  world_set_property(part, PROP_SIZE, value_vector(size));
  world_set_parent(part, world_service(CLASS_WORKSPACE));
  array_push(&made, part);
}

static Vec3 random_vector(void) { return vec3_of(erand48(seed) * 9, erand48(seed) * 9, erand48(seed) * 9); }

static void copies_cost_a_few_bytes_for_each_part(void) {
  world_open();
  for (int i = 0; i < HOUSE_PARTS; i++)
    add_part(&(CFrame){cframe_from_angles(random_vector(), ORDER_XYZ).rotation, random_vector()}, random_vector());
  size_t first = bytes_of_world();
  for (int house = 1; house <= HOUSES; house++) {
    for (int i = 0; i < HOUSE_PARTS; i++) {
      Solid solid = *instance_solid(made.items[i]);
      solid.frame.position.x += (float)house * 31.7F;
      add_part(&solid.frame, solid.size);
    }
  }
  CHECK(bytes_of_world() - first < 4 * HOUSES * HOUSE_PARTS);
  close_world();
}

static void a_lone_block_on_the_grid_takes_few_bytes(void) {
  world_open();
  CFrame frame = cframe_at(vec3_of(-130, 0.5F, 62));
  add_part(&frame, vec3_of(4, 4, 4));
  CHECK(bytes_of_world() <= SECTION_HEAD_BYTES + 20);
  close_world();
}

int main(void) {
  RUN(every_record_comes_back_bit_for_bit);
  RUN(damaged_sections_give_only_sound_records);
  RUN(copies_cost_a_few_bytes_for_each_part);
  RUN(a_lone_block_on_the_grid_takes_few_bytes);
  bytes_free(&sent);
  return check_summary();
}
