#include "wire/encode.h"
#include "base/memory.h"
#include <assert.h>

enum { PUT_ALIKE, PUT, PATCH, REMOVE };
enum { ROTATION_UPRIGHT = 0, ROTATION_EXACT = 2 }; // an odd byte starts a rounded one
enum { VECTOR_EXACT = 0xFFFF };
enum { TEXT_LIMIT = 4096 }; // bytes: more than any text that is drawn, so that long StringValues cannot clog the wire

// The steps from 0 to the square root of 1/2. With this many, 1/2 falls on a step too, so right angles are kept.
#define QUATERNION_STEPS 16238
#define LONGEST_SIDE_ROUNDED 16.0F

// The last put of one class.
typedef struct {
  uint64_t section;
  ColumnSet off_default;
  Value *values;
} Baseline;

static struct {
  Bytes *out;
  size_t start;
  uint64_t serial;
  Id id, parent;
  ClassId class;
} section;

static Baseline baselines[CLASS_LIMIT];

static bool is_sent(PropertyId id, ClassId class) {
  const Property *property = &properties[id];
  return property->name && !property->view_of && class_is_a(class, property->class) &&
         !(property->flags & (PROPERTY_SECRET | PROPERTY_INTERNAL | PROPERTY_UNLISTED));
}

const Columns *encode_columns(ClassId class) {
  static Columns tables[CLASS_LIMIT];
  Columns *columns = &tables[class];
  if (columns->count) return columns;
  for (PropertyId id = 1; id < PROP_LIMIT; id++) {
    if (!is_sent(id, class)) continue;
    assert(columns->count < COLUMNS_PER_CLASS); // Every class is asked for at the first join.
    columns->properties[columns->count++] = id;
    columns->column_after[id] = (uint8_t)columns->count;
  }
  return columns;
}

static ColumnSet column_bit(const Columns *columns, PropertyId property) {
  return columns->column_after[property] ? (ColumnSet)1 << (columns->column_after[property] - 1) : 0;
}

ColumnSet encode_columns_of(ClassId class, PropertyId property) {
  const Columns *columns = encode_columns(class);
  ColumnSet needs_finer_pose = property == PROP_SIZE ? column_bit(columns, PROP_CFRAME) : 0;
  return column_bit(columns, property) | needs_finer_pose;
}

const char *encode_type_name(PropertyId property) {
  switch (properties[property].type) {
  case VALUE_BOOLEAN: return "boolean";
  case VALUE_NUMBER: return "number";
  case VALUE_TEXT: return "text";
  case VALUE_VECTOR3: return "vector";
  case VALUE_CFRAME: return properties[property].flags & PROPERTY_OPTIONAL ? "optionalPose" : "pose";
  case VALUE_COLOR3: return "color";
  case VALUE_INSTANCE: return "instance";
  default: return value_types[properties[property].type].floats ? "floats" : "integer";
  }
}

bool encode_shows_class(ClassId class) {
  return classes[class].name && !class_is_a(class, CLASS_SOURCE_CONTAINER) && !class_has(class, CLASS_INTERNAL);
}

bool encode_shows(const Instance *instance) {
  if (instance->zone != ZONE_WORKSPACE) return instance->class == CLASS_LIGHTING;
  return instance->is_part || encode_shows_class(instance->class);
}

Id encode_parent(const Instance *instance) {
  const Instance *parent = instance->parent;
  while (parent && !encode_shows_class(parent->class)) parent = parent->parent;
  return instance_id(parent);
}

static uint64_t zigzag(int64_t number) { return ((uint64_t)number << 1) ^ (uint64_t)(number >> 63); }

static void put_vector(Bytes *out, Vec3 vector, bool may_round) {
  if (may_round && glms_vec3_min(vector) >= 0 && glms_vec3_max(vector) <= 65) {
    uint16_t thousandths[3];
    for (int i = 0; i < 3; i++) thousandths[i] = (uint16_t)(vector.raw[i] * 1000 + 0.5F);
    bytes_put(out, thousandths, sizeof thousandths);
  } else {
    bytes_put(out, &(uint16_t){VECTOR_EXACT}, sizeof(uint16_t));
    bytes_put(out, vector.raw, sizeof vector.raw);
  }
}

// Three words hold the three smaller parts in their upper 15 bits. The low bits are 1, then which part is left out.
static void put_rounded_rotation(Bytes *out, versors turn) {
  int largest = 0;
  for (int i = 1; i < 4; i++) largest = fabsf(turn.raw[i]) > fabsf(turn.raw[largest]) ? i : largest;
  float scale = copysignf(QUATERNION_STEPS * GLM_SQRT2f, turn.raw[largest]);
  uint16_t words[3] = {1, (uint16_t)(largest & 1), (uint16_t)(largest >> 1)};
  for (int i = 0; i < 3; i++)
    words[i] |= (uint16_t)((int)(turn.raw[i + (i >= largest)] * scale + (QUATERNION_STEPS + 0.5F)) << 1);
  bytes_put(out, words, sizeof words);
}

static void put_pose(Bytes *out, const CFrame *frame, bool may_round) {
  bytes_put(out, frame->position.raw, sizeof frame->position.raw);
  versors turn = glms_quat_normalize(glms_mat3_quat(frame->rotation));
  bool is_finite = isfinite(turn.x + turn.y + turn.z + turn.w);
  if (!is_finite || (turn.x == 0 && turn.y == 0 && turn.z == 0)) {
    bytes_put_byte(out, ROTATION_UPRIGHT);
  } else if (may_round) {
    put_rounded_rotation(out, turn);
  } else {
    bytes_put_byte(out, ROTATION_EXACT);
    bytes_put(out, turn.raw, sizeof turn.raw);
  }
}

static void put_color(Bytes *out, Color3 color) {
  uint32_t packed = encode_color(color);
  bytes_put(out, &packed, 3);
}

static uint32_t channel_byte(float channel) {
  return channel >= 1 ? 255 : channel > 0 ? (uint32_t)(channel * 255 + 0.5F) : 0;
}

uint32_t encode_color(Color3 color) {
  return channel_byte(color.r) << 16 | channel_byte(color.g) << 8 | channel_byte(color.b);
}

static void put_text(Bytes *out, const Text *text) {
  size_t length = text->length < TEXT_LIMIT ? text->length : TEXT_LIMIT;
  bytes_put_varint(out, length);
  bytes_put(out, text->bytes, length);
}

static void put_plain(Bytes *out, const Value *value) {
  size_t floats = value_types[value->type].floats;
  bytes_put_varint(out, floats ? floats : zigzag(value->integer));
  bytes_put(out, &value->frame, floats * sizeof(float));
}

static void put_value(Bytes *out, PropertyId property, const Value *value, bool is_small_part) {
  if (properties[property].flags & PROPERTY_OPTIONAL) bytes_put_byte(out, value->type != VALUE_NIL);
  switch (value->type) {
  case VALUE_NIL:
    if (properties[property].type == VALUE_INSTANCE) bytes_put_byte(out, 0);
    break;
  case VALUE_BOOLEAN: bytes_put_byte(out, value->boolean); break;
  case VALUE_NUMBER: bytes_put(out, &value->number, sizeof value->number); break;
  case VALUE_TEXT: put_text(out, value->text); break;
  case VALUE_VECTOR3: put_vector(out, value->vector, property == PROP_SIZE); break;
  case VALUE_CFRAME: put_pose(out, &value->frame, property == PROP_CFRAME && is_small_part); break;
  case VALUE_COLOR3: put_color(out, value->color); break;
  case VALUE_INSTANCE: bytes_put_varint(out, value->id); break;
  case VALUE_ENUM: bytes_put_varint(out, zigzag(value->item.value)); break;
  default: put_plain(out, value);
  }
}

// A draft may hold what the ladder will refuse. The player sees the committed value in its place.
static Value value_seen(const Instance *instance, PropertyId property, const Lens *lens) {
  if (!lens) return instance_property(instance, property);
  Value value = lens_get(lens, instance, field_of(property));
  bool is_unset = value.type == VALUE_NIL && properties[property].type == VALUE_INSTANCE;
  bool fits = is_unset || (value.type == properties[property].type && value_is_finite(&value));
  return fits ? value : instance_property(instance, property);
}

// Writes the chosen columns. Given the `known` values, it updates them and leaves out what is the same, if `compare`.
static void put_columns(const Instance *instance, ColumnSet chosen, const Lens *lens, Value *known, bool compare) {
  const Columns *columns = encode_columns(instance->class);
  bool is_small_part =
      !lens && instance->is_part && glms_vec3_max(instance_solid(instance)->size) <= LONGEST_SIDE_ROUNDED;
  Bytes *out = section.out;
  size_t mask_at = out->length, first = 0;
  bytes_put_byte(out, 0);
  for (size_t column = 0; chosen && column < columns->count; column++, chosen >>= 1) {
    if (!(chosen & 1)) continue;
    PropertyId property = columns->properties[column];
    Value value = value_seen(instance, property, lens);
    // A CFrame is always sent: it is rounded by the part's size, so equal poses may be encoded differently.
    if (known && property != PROP_CFRAME) {
      if (compare && value_equal(&value, &known[column])) continue;
      known[column] = value;
    }
    for (; column >= first + 7; first += 7) {
      out->data[mask_at] |= 0x80;
      mask_at = out->length;
      bytes_put_byte(out, 0);
    }
    out->data[mask_at] |= (uint8_t)(1 << (column - first));
    put_value(out, property, &value, is_small_part);
  }
}

void encode_begin(Bytes *out, SectionKind kind) {
  section.out = out;
  section.start = section_begin(out, kind);
  section.serial++;
  section.id = 0;
  section.class = CLASS_NONE;
}

void encode_end(void) { section_end(section.out, section.start); }

static void put_head(Id id, int operation) {
  bytes_put_varint(section.out, zigzag((int64_t)(id - section.id)) * 4 + (uint64_t)operation);
  section.id = id;
}

typedef struct {
  const Columns *columns;
  ColumnSet found;
} Census;

static void count_field(Field field, const Value *value, void *context) {
  (void)value;
  Census *census = context;
  census->found |= column_bit(census->columns, field.property);
}

ColumnSet encode_overlaid(const Instance *instance, const Lens *lens) {
  Census census = {encode_columns(instance->class), 0};
  if (lens) lens->each_overlaid(lens->context, instance, count_field, &census);
  return census.found;
}

void encode_put(const Instance *instance, Id parent, const Lens *lens) {
  bool is_alike = instance->class == section.class && parent == section.parent;
  put_head(instance->id, is_alike ? PUT_ALIKE : PUT);
  if (!is_alike) {
    bytes_put_varint(section.out, section.class = instance->class);
    bytes_put_varint(section.out, section.parent = parent);
  }
  Census census = {encode_columns(instance->class), lens ? encode_overlaid(instance, lens) : 0};
  instance_each_field(instance, count_field, &census);
  Baseline *last = &baselines[instance->class];
  if (!last->values) last->values = must_alloc(census.columns->count * sizeof(Value));
  bool has_last = last->section == section.serial;
  put_columns(instance, has_last ? census.found | last->off_default : ALL_COLUMNS, lens, last->values, has_last);
  last->section = section.serial;
  last->off_default = census.found;
}

void encode_patch(const Instance *instance, ColumnSet columns, const Lens *lens) {
  put_head(instance->id, PATCH);
  bytes_put_varint(section.out, instance->class);
  put_columns(instance, columns, lens, NULL, false);
}

void encode_remove(Id id) { put_head(id, REMOVE); }
