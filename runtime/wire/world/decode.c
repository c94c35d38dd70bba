#include "wire/world/decode.h"
#include "wire/world/decode_values.h"

static uint64_t read_varint(void) { return reader_varint(&unread_bytes); }

static void read_distance(void) {
  if (section_read_flag()) return;
  size_t distance = bits_read(&unread_bits, bits_needed((uint32_t)recall.puts.count - 1)) + 1;
  unread_bytes.failed |= distance > recall.puts.count;
  if (!unread_bytes.failed) recall.distance = distance;
}

static void read_parent(Put *put) {
  if (section_read_flag()) return;
  if (section_read_flag())
    put->parent = recall_ancestor(bits_read_small(&unread_bits, 1));
  else
    put->parent = section_read_flag() ? read_varint() : put->id + (Id)unzigzag(read_varint());
}

static void read_size_and_rotation(Put *put) {
  if (!section_read_flag()) put->size = section_read_vector(recall.vectors.items[put->size]);
  if (!section_read_flag()) put->rotation = section_read_flag() ? recall.rotation : section_read_rotation();
}

static bool is_part(const Put *put) {
  return class_is_a(recall.traits.items[put->traits].numbers[TRAIT_CLASS], CLASS_BASE_PART);
}

// The put begins as a copy of its model.
static void read_differences(Put *put) {
  if (!section_read_flag()) put->traits = section_read_traits(put->traits);
  read_parent(put);
  if (!section_read_flag()) put->field_count = (uint32_t)read_varint();
  if (is_part(put))
    read_size_and_rotation(put);
  else
    put->size = put->rotation = 0;
}

// A pose or a size that no part can have gives way to the default, and the rest of the section is still read.
static void read_position(WireRecord *record, Put *put, const Put *model) {
  record->size = recall.vectors.items[put->size];
  record->frame.rotation = recall.rotations.items[put->rotation];
  record->frame.position = section_read_position(recall.position, recall_guess_position(model, put->rotation));
  recall_note_part(put, record->frame.position);
  if (!cframe_is_finite(&record->frame)) record->frame = CFRAME_IDENTITY;
  if (!vec3_is_finite(record->size)) record->size = recall.vectors.items[0];
}

static void read_fields(WireRecord *record, Put *put, const Put *model) {
  put->first_field = (uint32_t)recall.put_fields.count;
  for (size_t n = 0; n < put->field_count && !section_has_failed(); n++) {
    const FieldValue *known = recall_field(model, n);
    Value base = value_in_copy(known->value, model->id, put->id);
    Field field = section_read_field(known->field);
    Value value = section_read_value(&base, put->id);
    array_push(&recall.put_fields, (FieldValue){field, value});
  }
  record->fields.count = recall.put_fields.count - put->first_field;
  record->fields.items = record->fields.count ? &recall.put_fields.items[put->first_field] : NULL;
}

static void read_put(WireRecord *record) {
  bool is_copy = section_read_flag();
  if (!is_copy) read_distance();
  const Put *model = &recall.puts.items[recall.puts.count - recall.distance];
  Put put = *model;
  put.id = record->id;
  put.parent = recall_ancestor(model->rise);
  if (!is_copy) read_differences(&put);
  record->traits = &recall.traits.items[put.traits];
  record->parent = put.parent;
  put.step = vec3_of(0, 0, 0);
  if (is_part(&put)) read_position(record, &put, model);
  read_fields(record, &put, model);
  recall_add_put(&put);
}

static void read_set(WireRecord *record) {
  recall.set.field = section_read_field(recall.set.field);
  recall.set.value = section_read_value(&recall.set.value, record->id);
  record->fields.items = &recall.set;
  record->fields.count = 1;
}

static Id read_id(void) {
  size_t run = section_read_flag() ? bits_read(&unread_bits, RUN_BITS) : COUNT_OF(recall.run_ends);
  Id id = run < COUNT_OF(recall.run_ends) ? recall.run_ends[run] + 1 : recall.id + (Id)unzigzag(read_varint());
  recall_end_run(run);
  return id;
}

static bool read_record(WireRecord *record) {
  bool follows = section_read_flag();
  if (!follows && !section_read_flag()) recall.operation = bits_read(&unread_bits, OPERATION_BITS);
  record->operation = recall.operation;
  if (record->operation == OPERATION_END) return false;
  record->id = recall.id = follows ? recall.id + 1 : read_id();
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
