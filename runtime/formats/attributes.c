#include "formats/attributes.h"
#include "formats/binary_values.h"
#include "math/palette.h"
#include "world/packed.h"

enum {
  TYPE_STRING = 0x02,
  TYPE_BOOL = 0x03,
  TYPE_INT32 = 0x04,
  TYPE_FLOAT = 0x05,
  TYPE_DOUBLE = 0x06,
  TYPE_UDIM = 0x09,
  TYPE_UDIM2 = 0x0A,
  TYPE_BRICK_COLOR = 0x0E,
  TYPE_COLOR3 = 0x0F,
  TYPE_VECTOR2 = 0x10,
  TYPE_VECTOR3 = 0x11,
  TYPE_CFRAME = 0x14,
  TYPE_ENUM_ITEM = 0x15,
  TYPE_NUMBER_SEQUENCE = 0x17,
  TYPE_COLOR_SEQUENCE = 0x19,
  TYPE_NUMBER_RANGE = 0x1B,
  TYPE_RECT = 0x1C,
  TYPE_FONT = 0x21,
};

static Value read_text(Reader *in) {
  Reader text = read_string(in);
  return value_bytes((const char *)text.at, reader_length(text));
}

static Value read_plain(Reader *in, ValueType type, size_t size) {
  Value value = {.type = type};
  reader_copy(in, &value.frame, size);
  return value;
}

static Value read_frame(Reader *in) {
  CFrame frame = CFRAME_IDENTITY;
  reader_copy(in, &frame.position, sizeof frame.position);
  read_rotation(in, &frame);
  return value_frame(frame);
}

static Value read_enum_item(Reader *in) {
  const char *name = read_text(in).text->bytes;
  uint32_t number = read_u32(in);
  for (EnumId type = 0; type < ENUM_COUNT; type++)
    if (strcmp(enum_types[type].name, name) == 0 && enum_item_valued(type, number))
      return value_enum(type, (int)number);
  return NIL;
}

static Value read_dims(Reader *in, ValueType type) {
  Value value = {.type = type};
  for (int i = 0; i < value_types[type].floats; i += 2) {
    reader_copy(in, &value.floats[i], sizeof(float));
    value.floats[i + 1] = (float)(int32_t)read_u32(in);
  }
  return value;
}

static uint32_t brick_number(double number) { return (uint32_t)brick_or_default(brick_numbered(number))->number; }

// Returns nil for a value that Blockyard cannot hold. Values carry no length, so an unknown type fails the Reader.
static Value read_value(Reader *in) {
  uint8_t type = reader_byte(in);
  switch (type) {
  case TYPE_STRING: return read_text(in);
  case TYPE_BOOL: return value_boolean(reader_byte(in) != 0);
  case TYPE_INT32: return value_integer((int32_t)read_u32(in));
  case TYPE_FLOAT: return value_number(read_plain(in, VALUE_VECTOR2, sizeof(float)).vector2.x);
  case TYPE_DOUBLE: return read_plain(in, VALUE_NUMBER, sizeof(double));
  case TYPE_BRICK_COLOR: return (Value){VALUE_BRICK_COLOR, .brick = (float)brick_number(read_u32(in))};
  case TYPE_COLOR3: return read_plain(in, VALUE_COLOR3, sizeof(Color3));
  case TYPE_VECTOR2: return read_plain(in, VALUE_VECTOR2, sizeof(Vec2));
  case TYPE_VECTOR3: return read_plain(in, VALUE_VECTOR3, sizeof(Vec3));
  case TYPE_CFRAME: return read_frame(in);
  case TYPE_ENUM_ITEM: return read_enum_item(in);
  case TYPE_UDIM: return read_dims(in, VALUE_UDIM);
  case TYPE_UDIM2: return read_dims(in, VALUE_UDIM2);
  case TYPE_RECT: return read_plain(in, VALUE_RECT, 4 * sizeof(float));
  case TYPE_NUMBER_RANGE: return read_plain(in, VALUE_NUMBER_RANGE, 2 * sizeof(float));
  case TYPE_NUMBER_SEQUENCE: return read_sequence(in, VALUE_NUMBER_SEQUENCE, true);
  case TYPE_COLOR_SEQUENCE: return read_sequence(in, VALUE_COLOR_SEQUENCE, true);
  case TYPE_FONT: return read_font(in, true);
  default: in->failed = true; return NIL;
  }
}

void attributes_read(Builder *builder, ItemIndex item, Reader blob) {
  for (uint32_t left = read_u32(&blob); left > 0 && !blob.failed && !builder->failed; left--) {
    Text *name = read_text(&blob).text;
    Value value = read_value(&blob);
    if (value.type == VALUE_NIL || blob.failed)
      builder_lose(builder, LOSS_VALUE, name->bytes);
    else
      builder_set_field(builder, item, field_named(FIELD_ATTRIBUTE, name), value);
    if (blob.failed && left > 1) builder_lose(builder, LOSS_VALUE, "the attributes after an unknown one");
  }
}

static void put_u32(Bytes *out, uint32_t number) { bytes_put(out, &number, sizeof number); }

static void put_string(Bytes *out, const char *bytes, size_t length) {
  put_u32(out, (uint32_t)length);
  bytes_put(out, bytes, length);
}

static void put_plain(Bytes *out, uint8_t type, const void *data, size_t size) {
  bytes_put_byte(out, type);
  bytes_put(out, data, size);
}

static void put_frame(Bytes *out, const CFrame *frame) {
  int id = cframe_rotation_id(frame);
  put_plain(out, TYPE_CFRAME, &frame->position, sizeof frame->position);
  bytes_put_byte(out, (uint8_t)id);
  for (int i = 0; !id && i < 9; i++) bytes_put(out, &frame->rotation.raw[i % 3][i / 3], sizeof(float));
}

static void put_integer(Bytes *out, int64_t integer) {
  if (integer >= INT32_MIN && integer <= INT32_MAX)
    put_plain(out, TYPE_INT32, &(int32_t){(int32_t)integer}, sizeof(int32_t));
  else
    put_plain(out, TYPE_DOUBLE, &(double){(double)integer}, sizeof(double));
}

static void put_enum_item(Bytes *out, const Value *value) {
  const char *name = enum_types[value->item.type].name;
  bytes_put_byte(out, TYPE_ENUM_ITEM);
  put_string(out, name, strlen(name));
  put_u32(out, value->item.value);
}

static void put_dims(Bytes *out, uint8_t type, const Value *value) {
  bytes_put_byte(out, type);
  for (int i = 0; i < value_types[value->type].floats; i += 2) {
    bytes_put(out, &value->floats[i], sizeof(float));
    put_u32(out, (uint32_t)offset_in_file(value->floats[i + 1]));
  }
}

static void put_sequence(Bytes *out, const Value *value) {
  bool is_color = value->type == VALUE_COLOR_SEQUENCE;
  Sequence sequence = sequence_of(value);
  bytes_put_byte(out, is_color ? TYPE_COLOR_SEQUENCE : TYPE_NUMBER_SEQUENCE);
  put_u32(out, (uint32_t)sequence.count);
  for (const Keypoint *point = sequence.keypoints; point < sequence.keypoints + sequence.count; point++) {
    bytes_put(out, &(float){is_color ? 0 : point->parts[1]}, sizeof(float));
    bytes_put(out, point, (is_color ? 4 : 2) * sizeof(float));
  }
}

static void put_font(Bytes *out, Font font) {
  put_plain(out, TYPE_FONT, &(uint16_t){(uint16_t)font.weight}, sizeof(uint16_t));
  bytes_put_byte(out, (uint8_t)font.style);
  put_string(out, font.family, strlen(font.family));
  put_string(out, "", 0);
}

static void put_value(Bytes *out, const Value *value) {
  switch (value->type) {
  case VALUE_BOOLEAN: put_plain(out, TYPE_BOOL, &value->boolean, 1); break;
  case VALUE_INTEGER: put_integer(out, value->integer); break;
  case VALUE_NUMBER: put_plain(out, TYPE_DOUBLE, &value->number, sizeof(double)); break;
  case VALUE_COLOR3: put_plain(out, TYPE_COLOR3, &value->color, sizeof(Color3)); break;
  case VALUE_BRICK_COLOR: put_plain(out, TYPE_BRICK_COLOR, &(uint32_t){brick_number(value->brick)}, 4); break;
  case VALUE_VECTOR2: put_plain(out, TYPE_VECTOR2, &value->vector2, sizeof(Vec2)); break;
  case VALUE_VECTOR3: put_plain(out, TYPE_VECTOR3, &value->vector, sizeof(Vec3)); break;
  case VALUE_CFRAME: put_frame(out, &value->frame); break;
  case VALUE_ENUM: put_enum_item(out, value); break;
  case VALUE_UDIM: put_dims(out, TYPE_UDIM, value); break;
  case VALUE_UDIM2: put_dims(out, TYPE_UDIM2, value); break;
  case VALUE_RECT: put_plain(out, TYPE_RECT, value->floats, 4 * sizeof(float)); break;
  case VALUE_NUMBER_RANGE: put_plain(out, TYPE_NUMBER_RANGE, value->floats, 2 * sizeof(float)); break;
  case VALUE_NUMBER_SEQUENCE:
  case VALUE_COLOR_SEQUENCE: put_sequence(out, value); break;
  case VALUE_FONT: put_font(out, font_of(value)); break;
  default: // no other type can be an attribute but text
    bytes_put_byte(out, TYPE_STRING);
    put_string(out, value->text->bytes, value->text->length);
  }
}

void attributes_put(Bytes *blob, const Text *name, const Value *value) {
  if (!blob->length) put_u32(blob, 0);
  uint32_t count = read_u32(&(Reader){blob->data, blob->data + blob->length, false}) + 1;
  memcpy(blob->data, &count, sizeof count);
  put_string(blob, name->bytes, name->length);
  put_value(blob, value);
}
