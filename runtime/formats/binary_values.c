#include "formats/binary_values.h"
#include "world/packed.h"

uint32_t read_u32(Reader *in) {
  uint32_t number;
  reader_copy(in, &number, sizeof number);
  return number;
}

Reader read_string(Reader *in) { return reader_span(in, read_u32(in)); }

void read_rotation(Reader *in, CFrame *frame) {
  int id = reader_byte(in);
  if (id) in->failed |= !cframe_set_rotation_id(frame, id);
  for (int i = 0; !id && i < 9; i++) reader_copy(in, &frame->rotation.raw[i % 3][i / 3], sizeof(float));
}

Value read_sequence(Reader *in, ValueType type, bool is_attribute) {
  bool is_color = type == VALUE_COLOR_SEQUENCE;
  uint32_t count = read_u32(in);
  Reader points = reader_span(in, (size_t)count * (is_color ? 5 : 3) * sizeof(float));
  if (in->failed || count > KEYPOINT_LIMIT) return NIL;
  Sequence sequence = {.count = (int)count};
  for (Keypoint *point = sequence.keypoints; point < sequence.keypoints + count; point++) {
    float envelope = 0;
    if (is_attribute) reader_copy(&points, &envelope, sizeof envelope);
    reader_copy(&points, point, (is_color ? 4 : 2) * sizeof(float));
    if (!is_attribute) reader_copy(&points, &envelope, sizeof envelope);
    if (!is_color) point->parts[1] = envelope;
  }
  return value_sequence(type, &sequence);
}

Value read_font(Reader *in, bool is_attribute) {
  Reader family = is_attribute ? *in : read_string(in);
  uint16_t weight;
  reader_copy(in, &weight, sizeof weight);
  int style = reader_byte(in);
  if (is_attribute) family = read_string(in);
  read_string(in); // the file of the face, which Roblox has cached
  if (in->failed) return NIL;
  return value_font((Font){weight, style, value_bytes((const char *)family.at, reader_length(family)).text->bytes});
}
