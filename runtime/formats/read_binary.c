// .rbxm and .rbxl: a header, then chunks that each hold one column of values for all the instances of a class.
#include "formats/read_binary.h"
#include "base/map.h"
#include "formats/binary_values.h"
#include "math/palette.h"
#include <lz4.h>
#include <stdio.h>
#include <zstd.h>

enum { CHUNK_LIMIT = 1 << 30 };

enum {
  TYPE_STRING = 0x01,
  TYPE_BOOL = 0x02,
  TYPE_INT32 = 0x03,
  TYPE_FLOAT = 0x04,
  TYPE_DOUBLE = 0x05,
  TYPE_UDIM = 0x06,
  TYPE_UDIM2 = 0x07,
  TYPE_FACES = 0x09,
  TYPE_AXES = 0x0A,
  TYPE_BRICK_COLOR = 0x0B,
  TYPE_COLOR3 = 0x0C,
  TYPE_VECTOR2 = 0x0D,
  TYPE_VECTOR3 = 0x0E,
  TYPE_CFRAME = 0x10,
  TYPE_ENUM = 0x12,
  TYPE_REFERENT = 0x13,
  TYPE_NUMBER_SEQUENCE = 0x15,
  TYPE_COLOR_SEQUENCE = 0x16,
  TYPE_NUMBER_RANGE = 0x17,
  TYPE_RECT = 0x18,
  TYPE_PHYSICAL_PROPERTIES = 0x19,
  TYPE_COLOR3_BYTES = 0x1A,
  TYPE_INT64 = 0x1B,
  TYPE_SHARED_STRING = 0x1C,
  TYPE_OPTIONAL_CFRAME = 0x1E,
  TYPE_FONT = 0x20,
  TYPE_CONTENT = 0x22,
};

// The bytes of each value, for the types whose values are all of one size.
static const uint8_t widths[256] = {
    [TYPE_BOOL] = 1,         [TYPE_INT32] = 4,       [TYPE_FLOAT] = 4,   [TYPE_DOUBLE] = 8,   [TYPE_FACES] = 1,
    [TYPE_AXES] = 1,         [TYPE_BRICK_COLOR] = 4, [TYPE_COLOR3] = 12, [TYPE_VECTOR3] = 12, [TYPE_ENUM] = 4,
    [TYPE_COLOR3_BYTES] = 3, [TYPE_INT64] = 8,       [TYPE_UDIM] = 8,    [TYPE_UDIM2] = 16,   [TYPE_VECTOR2] = 8,
    [TYPE_NUMBER_RANGE] = 8, [TYPE_RECT] = 16,
};

// The items of one class follow each other.
typedef struct {
  ItemIndex first;
  uint32_t count;
} Group;

typedef struct {
  Builder *builder;
  Array(Group) groups;
  Map group_of_class, item_of_referent; // each to an index plus one
  Bytes shared_chunk;
  Array(Reader) shared;
} Binary;

// Values stored by byte plane: all first bytes, then all second bytes.
typedef struct {
  const uint8_t *bytes;
  size_t count;
} Planes;

static Planes take_planes(Reader *in, size_t count, size_t width) {
  const uint8_t *bytes = reader_take(in, count * width);
  return (Planes){bytes, bytes ? count : 0};
}

static uint64_t gather(Planes planes, size_t index, size_t first_plane, size_t width) {
  uint64_t number = 0;
  for (size_t i = first_plane; i < first_plane + width; i++)
    number = number << 8 | planes.bytes[i * planes.count + index];
  return number;
}

static float gather_float(Planes planes, size_t index, size_t component) {
  uint32_t rotated = (uint32_t)gather(planes, index, component * 4, 4), bits = rotated >> 1 | rotated << 31;
  float number;
  memcpy(&number, &bits, sizeof number);
  return number;
}

static Vec3 gather_vector(Planes planes, size_t index) {
  return vec3_of(gather_float(planes, index, 0), gather_float(planes, index, 1), gather_float(planes, index, 2));
}

// Referents are stored as differences. Returns a key for item_of_referent.
static uint64_t next_referent(Planes planes, size_t index, uint32_t *sum) {
  *sum += (uint32_t)unzigzag(gather(planes, index, 0, 4));
  return (uint64_t)*sum + 1;
}

static ItemIndex item_of(const Binary *binary, uint64_t key) {
  return (ItemIndex)(uintptr_t)map_get(&binary->item_of_referent, key);
}

static void *as_pointer(size_t index) { return (void *)index; } // NOLINT(performance-no-int-to-ptr)

static void read_name(Reader *in, char name[static FIELD_NAME_LIMIT]) {
  Reader text = read_string(in);
  snprintf(name, FIELD_NAME_LIMIT, "%.*s", (int)(text.end - text.at), text.at);
}

static void read_instances(Binary *binary, Reader *in) {
  char class_name[FIELD_NAME_LIMIT];
  uint64_t class_key = (uint64_t)read_u32(in) + 1;
  read_name(in, class_name);
  reader_byte(in);
  Planes referents = take_planes(in, read_u32(in), 4);
  Group group = {(ItemIndex)binary->builder->items.count, 0};
  for (uint32_t sum = 0; group.count < referents.count && builder_add(binary->builder, class_name); group.count++)
    map_put(&binary->item_of_referent, next_referent(referents, group.count, &sum),
            as_pointer(group.first + group.count));
  array_push(&binary->groups, group);
  map_put(&binary->group_of_class, class_key, as_pointer(binary->groups.count));
}

static Value gather_floats(ValueType type, Planes planes, size_t index) {
  Value value = {.type = type};
  for (size_t part = 0; part < value_types[type].floats; part++) value.floats[part] = gather_float(planes, index, part);
  return value;
}

// All the scales come before the offsets, which are integers.
static Value gather_dims(ValueType type, Planes planes, size_t index) {
  Value value = {.type = type};
  for (size_t axis = 0, axes = value_types[type].floats / 2; axis < axes; axis++) {
    value.floats[2 * axis] = gather_float(planes, index, axis);
    value.floats[2 * axis + 1] = (float)unzigzag(gather(planes, index, (axes + axis) * 4, 4));
  }
  return value;
}

static Value fixed_value(uint8_t type, Planes planes, size_t i) {
  Value value = {.type = VALUE_NUMBER};
  switch (type) {
  case TYPE_BOOL: return value_boolean(planes.bytes[i] != 0);
  case TYPE_INT32:
  case TYPE_INT64: return value_integer(unzigzag(gather(planes, i, 0, widths[type])));
  case TYPE_FLOAT: return value_number(gather_float(planes, i, 0));
  case TYPE_DOUBLE: memcpy(&value.number, planes.bytes + i * sizeof(double), sizeof(double)); return value;
  case TYPE_FACES: return (Value){VALUE_FACES, .integer = planes.bytes[i] & 63};
  case TYPE_AXES: return (Value){VALUE_AXES, .integer = planes.bytes[i] & 7};
  case TYPE_UDIM: return gather_dims(VALUE_UDIM, planes, i);
  case TYPE_UDIM2: return gather_dims(VALUE_UDIM2, planes, i);
  case TYPE_RECT: return gather_floats(VALUE_RECT, planes, i);
  case TYPE_NUMBER_RANGE:
    value.type = VALUE_NUMBER_RANGE;
    memcpy(value.floats, planes.bytes + i * widths[type], widths[type]);
    return value;
  case TYPE_COLOR3: return gather_floats(VALUE_COLOR3, planes, i);
  case TYPE_VECTOR2: return gather_floats(VALUE_VECTOR2, planes, i);
  case TYPE_VECTOR3: return value_vector(gather_vector(planes, i));
  case TYPE_COLOR3_BYTES: return value_color(color_from_packed((uint32_t)gather(planes, i, 0, 3)));
  default: return value_integer((int64_t)gather(planes, i, 0, 4));
  }
}

typedef struct {
  Binary *binary;
  Group group;
  FileProperty property;
} Column;

static void read_fixed(Column column, uint8_t type, Reader *in) {
  Planes planes = take_planes(in, column.group.count, widths[type]);
  for (ItemIndex i = 0; i < planes.count; i++)
    builder_set(column.binary->builder, column.group.first + i, column.property, fixed_value(type, planes, i));
}

static void read_strings(Column column, Reader *in) {
  for (ItemIndex i = 0; i < column.group.count && !in->failed; i++)
    builder_set_bytes(column.binary->builder, column.group.first + i, column.property, read_string(in));
}

static void read_packed(Column column, uint8_t type, Reader *in) {
  ValueType sequence = type == TYPE_COLOR_SEQUENCE ? VALUE_COLOR_SEQUENCE : VALUE_NUMBER_SEQUENCE;
  for (ItemIndex i = 0; i < column.group.count && !in->failed; i++) {
    size_t mark = value_mark_temporaries();
    Value value = type == TYPE_FONT ? read_font(in, false) : read_sequence(in, sequence, false);
    builder_set(column.binary->builder, column.group.first + i, column.property, value);
    value_drop_temporaries_since(mark);
  }
}

static void read_matter(Column column, Reader *in) {
  enum { IS_CUSTOM = 1, HAS_ABSORPTION = 2 };
  for (ItemIndex i = 0; i < column.group.count && !in->failed; i++) {
    uint8_t flags = reader_byte(in);
    if (!(flags & IS_CUSTOM)) continue;
    Value value = {.type = VALUE_MATTER};
    const uint8_t *bytes = reader_take(in, sizeof value.floats + (flags & HAS_ABSORPTION ? sizeof(float) : 0));
    if (!bytes) return;
    memcpy(value.floats, bytes, sizeof value.floats);
    builder_set(column.binary->builder, column.group.first + i, column.property, value);
  }
}

static void read_shared_strings(Column column, Reader *in) {
  Planes planes = take_planes(in, column.group.count, 4);
  for (ItemIndex i = 0; i < planes.count && !in->failed; i++) {
    size_t index = gather(planes, i, 0, 4);
    in->failed |= index >= column.binary->shared.count;
    if (!in->failed)
      builder_set_bytes(column.binary->builder, column.group.first + i, column.property,
                        column.binary->shared.items[index]);
  }
}

// The kind of each value comes first, and then the strings of those that are addresses.
static void read_contents(Column column, Reader *in) {
  enum { ADDRESS = 1 };
  Planes kinds = take_planes(in, column.group.count, 4);
  read_u32(in);
  for (ItemIndex i = 0; i < kinds.count && !in->failed; i++)
    if (unzigzag(gather(kinds, i, 0, 4)) == ADDRESS)
      builder_set_bytes(column.binary->builder, column.group.first + i, column.property, read_string(in));
}

static void read_references(Column column, Reader *in) {
  Planes planes = take_planes(in, column.group.count, 4);
  for (uint32_t i = 0, sum = 0; i < planes.count; i++) {
    ItemIndex target = item_of(column.binary, next_referent(planes, i, &sum));
    builder_refer(column.binary->builder, column.group.first + i, column.property, target);
  }
}

// All rotations come first, then all positions, then for optional frames which of them are there.
static void read_frames(Column column, bool optional, Reader *in) {
  CFrame frame = CFRAME_IDENTITY;
  if (optional) in->failed |= reader_byte(in) != TYPE_CFRAME;
  Reader rotations = *in;
  for (ItemIndex i = 0; i < column.group.count && !in->failed; i++) read_rotation(in, &frame);
  Planes positions = take_planes(in, column.group.count, 12);
  if (optional) in->failed |= reader_byte(in) != TYPE_BOOL;
  const uint8_t *present = optional ? reader_take(in, column.group.count) : NULL;
  for (ItemIndex i = 0; i < positions.count && !in->failed; i++) {
    read_rotation(&rotations, &frame);
    frame.position = gather_vector(positions, i);
    if (!present || present[i])
      builder_set(column.binary->builder, column.group.first + i, column.property, value_frame(frame));
  }
}

// Zero, false and the empty string are all zero bytes, whatever their type.
static void count_lacked(Column column, const char *name, Reader values) {
  reader_byte(&values);
  while (values.at < values.end && !*values.at) values.at++;
  if (values.at < values.end) builder_lack(column.binary->builder, column.group.first, name);
}

static void read_property(Binary *binary, Reader *in) {
  char name[FIELD_NAME_LIMIT];
  size_t group = (uintptr_t)map_get(&binary->group_of_class, (uint64_t)read_u32(in) + 1);
  read_name(in, name);
  in->failed |= !group;
  if (in->failed || in->at == in->end || !binary->groups.items[group - 1].count) return;
  Column column = {binary, binary->groups.items[group - 1], PROP_NONE};
  column.property = schema_find(builder_class(binary->builder, column.group.first), name);
  if (!column.property) count_lacked(column, name, *in);
  if (!column.property) return;
  uint8_t type = reader_byte(in);
  if (widths[type])
    read_fixed(column, type, in);
  else if (type == TYPE_STRING)
    read_strings(column, in);
  else if (type == TYPE_NUMBER_SEQUENCE || type == TYPE_COLOR_SEQUENCE || type == TYPE_FONT)
    read_packed(column, type, in);
  else if (type == TYPE_PHYSICAL_PROPERTIES)
    read_matter(column, in);
  else if (type == TYPE_SHARED_STRING)
    read_shared_strings(column, in);
  else if (type == TYPE_CONTENT)
    read_contents(column, in);
  else if (type == TYPE_REFERENT)
    read_references(column, in);
  else if (type == TYPE_CFRAME || type == TYPE_OPTIONAL_CFRAME)
    read_frames(column, type == TYPE_OPTIONAL_CFRAME, in);
  else
    builder_lose(binary->builder, LOSS_VALUE, name);
}

static void read_parents(Binary *binary, Reader *in) {
  reader_byte(in);
  uint32_t count = read_u32(in), child_sum = 0, parent_sum = 0;
  Planes children = take_planes(in, count, 4), parents = take_planes(in, count, 4);
  for (size_t i = 0; i < count && !in->failed; i++) {
    ItemIndex child = item_of(binary, next_referent(children, i, &child_sum));
    ItemIndex parent = item_of(binary, next_referent(parents, i, &parent_sum));
    in->failed |= !child || (!parent && parent_sum != UINT32_MAX);
    if (!in->failed) builder_link(binary->builder, child, parent);
  }
}

static void read_shared_table(Binary *binary, Reader *in) {
  enum { HASH_BYTES = 16 };
  binary->shared_chunk.length = binary->shared.count = 0;
  bytes_put_span(&binary->shared_chunk, *in);
  *in = bytes_span(&binary->shared_chunk);
  read_u32(in);
  for (uint32_t left = read_u32(in); left > 0 && reader_take(in, HASH_BYTES); left--)
    array_push(&binary->shared, read_string(in));
}

static const struct {
  const char *name;
  void (*read)(Binary *binary, Reader *in);
} chunk_kinds[] = {
    {"SSTR", read_shared_table}, {"INST", read_instances}, {"PROP", read_property}, {"PRNT", read_parents}};

typedef struct {
  char name[4];
  uint32_t packed_length, plain_length, reserved;
} ChunkHeader;

static bool unpack(const ChunkHeader *header, const uint8_t *body, uint8_t *plain) {
  if (header->packed_length >= 4 && memcmp(body, "\x28\xB5\x2F\xFD", 4) == 0)
    return ZSTD_decompress(plain, header->plain_length, body, header->packed_length) == header->plain_length;
  return LZ4_decompress_safe((const char *)body, (char *)plain, (int)header->packed_length,
                             (int)header->plain_length) == (int)header->plain_length;
}

static void read_chunk(Binary *binary, const ChunkHeader *header, const uint8_t *body, size_t offset) {
  size_t kind = 0;
  while (kind < COUNT_OF(chunk_kinds) && memcmp(header->name, chunk_kinds[kind].name, 4) != 0) kind++;
  if (kind == COUNT_OF(chunk_kinds)) return;
  if (!builder_spend(binary->builder, header->plain_length > CHUNK_LIMIT ? SIZE_MAX : header->plain_length)) return;
  uint8_t *plain = header->packed_length ? must_alloc(header->plain_length) : NULL;
  Reader in = reader_of(plain ? plain : body, header->plain_length);
  in.failed = plain && !unpack(header, body, plain);
  if (!in.failed) chunk_kinds[kind].read(binary, &in);
  if (in.failed)
    builder_fail(binary->builder, "it is damaged in the %s chunk at byte %zu", chunk_kinds[kind].name, offset);
  free(plain);
}

static void read_chunks(Binary *binary, Reader file, Reader in) {
  while (!binary->builder->failed) {
    ChunkHeader header;
    size_t offset = (size_t)(in.at - file.at);
    reader_copy(&in, &header, sizeof header);
    const uint8_t *body = reader_take(&in, header.packed_length ? header.packed_length : header.plain_length);
    if (in.failed) builder_fail(binary->builder, "it is cut short after %zu bytes", reader_length(file));
    if (in.failed || memcmp(header.name, "END", 4) == 0) return;
    read_chunk(binary, &header, body, offset);
    builder_progress(binary->builder, file, in.at);
  }
}

bool read_binary(Builder *builder, Reader file) {
  static const char signature[] = "<roblox!\x89\xFF\r\n\x1A\n\0"; // with its NUL, version 0
  Reader in = file;
  const uint8_t *header = reader_take(&in, 32);
  if (header && memcmp(header, signature, sizeof signature) != 0)
    return builder_fail(builder, "its header is damaged, or of an unknown version");
  Binary binary = {.builder = builder};
  read_chunks(&binary, file, in);
  array_free(&binary.groups);
  array_free(&binary.shared);
  map_free(&binary.group_of_class);
  map_free(&binary.item_of_referent);
  bytes_free(&binary.shared_chunk);
  return !builder->failed;
}
