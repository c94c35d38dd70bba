#include "page/node.h"
#include "base/memory.h"
#include "math/color.h"
#include "math/palette.h"
#include "wire/control.h"
#include "world/packed.h"

typedef Array(PropertyId) PropertyList;

static bool is_given(const Property *property, ClassId class) {
  return property->name && !property->view_of && class_is_a(class, property->class) &&
         !(property->flags & (PROPERTY_SECRET | PROPERTY_INTERNAL | PROPERTY_UNLISTED));
}

static const PropertyList *properties_of(ClassId class) {
  static PropertyList lists[CLASS_LIMIT];
  PropertyList *list = &lists[class];
  if (list->count) return list;
  for (PropertyId id = 1; id < PROP_LIMIT; id++)
    if (is_given(&properties[id], class)) array_push(list, id);
  return list;
}

static void put_pose(const CFrame *frame) {
  msgpack_pack_map(&control_packer, 2);
  control_string("position");
  control_floats(frame->position.raw, 3);
  control_string("rotation");
  control_floats(cframe_quaternion(frame).raw, 4);
}

// A size is given in thousandths of a stud, so that 1.2 reads as 1.2 and not as the float nearest to it.
static void put_size(Vec3 size) {
  msgpack_pack_array(&control_packer, 3);
  for (int i = 0; i < 3; i++) msgpack_pack_double(&control_packer, round(size.raw[i] * 1000.0) / 1000);
}

// Each keypoint is [time, value, envelope] or [time, red, green, blue].
static void put_sequence(const Value *value) {
  Sequence sequence = sequence_of(value);
  msgpack_pack_array(&control_packer, (size_t)sequence.count);
  for (int i = 0; i < sequence.count; i++)
    control_floats((const float *)&sequence.keypoints[i], value->type == VALUE_COLOR_SEQUENCE ? 4 : 3);
}

static void put_font(Font font) {
  msgpack_pack_map(&control_packer, 3);
  control_string_member("family", font.family);
  control_integer_member("weight", font.weight);
  control_integer_member("style", font.style);
}

static void put_value(const Value *value) {
  msgpack_packer *packer = &control_packer;
  switch (value->type) {
  case VALUE_NIL: msgpack_pack_nil(packer); break;
  case VALUE_BOOLEAN: control_boolean(value->boolean); break;
  case VALUE_NUMBER: msgpack_pack_double(packer, value->number); break;
  case VALUE_TEXT: msgpack_pack_str_with_body(packer, value->text->bytes, value->text->length); break;
  case VALUE_NUMBER_SEQUENCE:
  case VALUE_COLOR_SEQUENCE: put_sequence(value); break;
  case VALUE_FONT: put_font(font_of(value)); break;
  case VALUE_CFRAME: put_pose(&value->frame); break;
  case VALUE_COLOR3: msgpack_pack_uint32(packer, color_to_integer(value->color)); break;
  case VALUE_INSTANCE: msgpack_pack_uint64(packer, value->id); break;
  case VALUE_ENUM: msgpack_pack_uint16(packer, value->item.value); break;
  default:
    if (value_types[value->type].floats)
      control_floats((const float *)&value->frame, value_types[value->type].floats);
    else
      msgpack_pack_int64(packer, value->integer);
  }
}

void node_put(Bytes *out, const Instance *instance, Id parent, const Lens *lens) {
  const PropertyList *list = properties_of(instance->class);
  control_write_to(out);
  msgpack_pack_map(&control_packer, 4);
  control_integer_member("id", (int64_t)instance->id);
  control_string_member("className", classes[instance->class].name);
  control_integer_member("parent", (int64_t)parent);
  control_map_member("properties", list->count);
  array_each (property, list) {
    Value value = lens_get(lens, instance, field_of(*property));
    control_string(properties[*property].name);
    if (*property == PROP_SIZE)
      put_size(value.vector);
    else if (*property == PROP_CONSTRAINT_COLOR)
      msgpack_pack_uint32(&control_packer, brick_or_default(brick_numbered(value.brick))->rgb);
    else
      put_value(&value);
  }
}
