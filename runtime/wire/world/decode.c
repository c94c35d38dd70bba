#include "wire/world/decode.h"
#include "wire/world/decode_values.h"

static uint64_t read_varint(void) { return reader_varint(&unread_bytes); }

static Put read_model(void) {
  if (!section_read_flag()) recall.distance = bits_read(&unread_bits, bits_needed((uint32_t)recall.puts.count - 1)) + 1;
  if (recall.distance > recall.puts.count) {
    unread_bytes.failed = true;
    recall.distance = 1;
  }
  return recall.puts.items[recall.puts.count - recall.distance];
}

static Id read_parent(Id id, const Put *model) {
  if (section_read_flag()) return recall.puts.items[recall.puts.count - 1].parent;
  if (section_read_flag()) return model->parent + id - model->id;
  return section_read_flag() ? read_varint() : id + (Id)unzigzag(read_varint());
}

static void read_part(WireRecord *record, Put *put, const Put *model) {
  put->size = section_read_flag() ? model->size : section_read_vector(recall.vectors.items[model->size]);
  put->rotation = section_read_flag()   ? model->rotation
                  : section_read_flag() ? recall.part.rotation
                                        : section_read_rotation();
  record->size = recall.vectors.items[put->size];
  record->frame.rotation = recall.rotations.items[put->rotation];
  record->frame.position = section_read_position(recall.position, recall_guess_position(model, put->rotation));
  recall_note_part(put, record->frame.position);
  // The model's have been checked.
  if (put->size != model->size) unread_bytes.failed |= !vec3_is_finite(record->size);
  if (put->rotation != model->rotation) unread_bytes.failed |= !cframe_is_finite(&record->frame);
  unread_bytes.failed |= !vec3_is_finite(record->frame.position);
}

static void read_fields(WireRecord *record, Put *put, const Put *model) {
  uint64_t count = section_read_flag() ? model->field_count : read_varint();
  put->first_field = (uint32_t)recall.put_fields.count;
  for (; put->field_count < count && !section_has_failed(); put->field_count++) {
    const FieldValue *known = recall_field(model, put->field_count);
    Value base = value_in_copy(known->value, model->id, put->id);
    Field field = section_read_field(known->field);
    Value value = section_read_value(&base, put->id);
    array_push(&recall.put_fields, (FieldValue){field, value});
  }
  record->fields.items = put->field_count ? &recall.put_fields.items[put->first_field] : NULL;
  record->fields.count = put->field_count;
}

static void read_put(WireRecord *record) {
  Put model = read_model(), put = {.id = record->id};
  put.traits = section_read_flag() ? model.traits : section_read_traits(model.traits);
  record->traits = &recall.traits.items[put.traits];
  record->parent = put.parent = read_parent(put.id, &model);
  if (class_is_a(record->traits->numbers[TRAIT_CLASS], CLASS_BASE_PART)) read_part(record, &put, &model);
  read_fields(record, &put, &model);
  array_push(&recall.puts, put);
}

static void read_set(WireRecord *record) {
  recall.set.field = section_read_field(recall.set.field);
  recall.set.value = section_read_value(&recall.set.value, record->id);
  record->fields.items = &recall.set;
  record->fields.count = 1;
}

static bool read_record(WireRecord *record) {
  if (!section_read_flag()) recall.operation = bits_read(&unread_bits, OPERATION_BITS);
  record->operation = recall.operation;
  if (record->operation == OPERATION_END) return false;
  record->id = recall.id += section_read_flag() ? 1 : (Id)unzigzag(read_varint());
  if (record->operation == OPERATION_PUT) read_put(record);
  if (record->operation == OPERATION_SET) read_set(record);
  return !section_has_failed();
}

void decode_section(Reader in, void (*visit)(const WireRecord *record)) {
  Reader bits = reader_counted(&in);
  uint8_t *padded = must_alloc(reader_length(bits) + BITS_PADDING);
  unread_bits = (BitReader){memcpy(padded, bits.at, reader_length(bits)), reader_length(bits), 0};
  unread_bytes = in;
  size_t mark = value_mark_temporaries();
  recall_begin_section();
  for (WireRecord record = {0}; read_record(&record);) visit(&record);
  recall_end_section();
  value_drop_temporaries_since(mark);
  free(padded);
}
