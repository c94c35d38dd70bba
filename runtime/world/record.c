#include "world/record.h"
#include "math/color.h"
#include "world/packed.h"
#include "world/retired.h"
#include "world/storage.h"
#include "world/world.h"

// A Color3 whose channels are whole 255ths, as every part's is, takes three bytes under this type byte.
enum { SHORT_COLOR = 0x80 | VALUE_COLOR3 };

void record_put_text(Bytes *out, const Text *text) { bytes_put_counted(out, reader_of(text->bytes, text->length)); }

void record_put_field(Bytes *out, Field field) {
  bytes_put_varint(out, field.property * 4 + field.kind);
  if (field.kind != FIELD_PROPERTY) record_put_text(out, field.name);
}

static void put_color(Bytes *out, const Value *value) {
  uint8_t channels[3];
  color_to_bytes(value->color, channels);
  Value shortened = value_color(color_from_bytes(channels));
  if (value_equal(&shortened, value)) {
    out->data[out->length - 1] = SHORT_COLOR;
    bytes_put(out, channels, 3);
  } else {
    bytes_put(out, &value->color, sizeof value->color);
  }
}

static void put_frame(Bytes *out, const CFrame *frame) {
  int rotation_id = cframe_rotation_id(frame);
  uint8_t *at = bytes_extend(out, 1 + sizeof frame->position);
  *at = (uint8_t)rotation_id;
  memcpy(at + 1, &frame->position, sizeof frame->position);
  if (!rotation_id) bytes_put(out, &frame->rotation, sizeof frame->rotation);
}

_Static_assert(VALUE_TYPE_COUNT <= 0x80, "the top bit of a type byte marks a short form");

// The types that have no form of their own are copied straight from the union.
void record_put_value(Bytes *out, const Value *value) {
  bytes_put_byte(out, (uint8_t)value->type);
  switch (value->type) {
  case VALUE_INTEGER: bytes_put_varint(out, zigzag(value->integer)); break;
  case VALUE_INSTANCE: bytes_put_varint(out, value->id); break;
  case VALUE_NUMBER_SEQUENCE:
  case VALUE_COLOR_SEQUENCE:
  case VALUE_FONT:
  case VALUE_BUFFER:
  case VALUE_TEXT: record_put_text(out, value->text); break;
  case VALUE_NIL: break;
  case VALUE_VECTOR3: bytes_put(out, &value->vector, sizeof value->vector); break;
  case VALUE_CFRAME: put_frame(out, &value->frame); break;
  case VALUE_COLOR3: put_color(out, value); break;
  default: bytes_put(out, &value->frame, value_types[value->type].size);
  }
}

static void put_saved_field(Field field, const Value *value, void *out) {
  if (properties[field.property].flags & PROPERTY_UNSAVED) return;
  record_put_field(out, field);
  record_put_value(out, value);
}

void record_put(Bytes *out, const Instance *instance) {
  bytes_put_varint(out, instance->class);
  instance_each_field(instance, put_saved_field, out);
  bytes_put_byte(out, 0);
}

static Id saved_at_or_above(const Instance *instance) { return instance_id(instance_nearest_saved(instance)); }

static void put_changed_value(Bytes *out, Field field, const Value *value, Id (*parent_id)(const Instance *)) {
  if (field.property == PROP_PARENT) {
    Value parent = value_instance(parent_id(world_find(value->id)));
    record_put_value(out, &parent);
  } else {
    record_put_value(out, value);
  }
}

static void put_change(Bytes *out, const Change *change, Id (*parent_id)(const Instance *)) {
  bytes_put_byte(out, change->kind == CHANGE_KEEP ? CHANGE_ADD : (uint8_t)change->kind);
  bytes_put_varint(out, change->instance->id);
  if (change->kind == CHANGE_SET) {
    record_put_field(out, change->field);
    put_changed_value(out, change->field, &change->before, parent_id);
    put_changed_value(out, change->field, &change->after, parent_id);
  } else {
    bytes_put_varint(out, parent_id(change->instance->parent));
    record_put(out, change->instance);
  }
}

void record_put_change(Bytes *out, const Change *change) { put_change(out, change, saved_at_or_above); }
void record_put_exact_change(Bytes *out, const Change *change) { put_change(out, change, instance_id); }

static Reader span_from(const uint8_t *start, const Reader *in) { return (Reader){start, in->at, in->failed}; }

Reader record_skip_field(Reader *in) {
  const uint8_t *start = in->at;
  if (reader_varint(in) % 4 != FIELD_PROPERTY) reader_counted(in);
  return span_from(start, in);
}

Reader record_skip_value(Reader *in) {
  const uint8_t *start = in->at;
  uint8_t type = reader_byte(in);
  switch (type) {
  case VALUE_INTEGER:
  case VALUE_INSTANCE: reader_varint(in); break;
  case VALUE_NUMBER_SEQUENCE:
  case VALUE_COLOR_SEQUENCE:
  case VALUE_FONT:
  case VALUE_TEXT: reader_counted(in); break;
  case VALUE_CFRAME: reader_take(in, reader_byte(in) ? sizeof(Vec3) : sizeof(CFrame)); break;
  case SHORT_COLOR: reader_take(in, 3); break;
  default: reader_take(in, value_type_is_storable(type) ? value_types[type].size : SIZE_MAX);
  }
  return span_from(start, in);
}

bool record_has_another_field(Reader *in) {
  if (!in->failed && in->at < in->end && *in->at) return true;
  reader_byte(in);
  return false;
}

static Reader record_skip(Reader *in) {
  const uint8_t *start = in->at;
  reader_varint(in);
  while (record_has_another_field(in)) {
    record_skip_field(in);
    record_skip_value(in);
  }
  return span_from(start, in);
}

bool record_next_change(Reader *in, StoredChange *change) {
  if (in->at == in->end) return false;
  *change = (StoredChange){.kind = reader_byte(in)};
  change->id = reader_varint(in);
  if (change->kind == CHANGE_SET) {
    change->field = record_skip_field(in);
    change->before = record_skip_value(in);
    change->after = record_skip_value(in);
  } else {
    change->parent = reader_varint(in);
    change->record = record_skip(in);
  }
  in->failed |= change->kind > CHANGE_REMOVE;
  return !in->failed;
}

void record_put_stored_change(Bytes *out, const StoredChange *change) {
  bytes_put_byte(out, (uint8_t)change->kind);
  bytes_put_varint(out, change->id);
  if (change->kind == CHANGE_SET) {
    bytes_put_span(out, change->field);
    bytes_put_span(out, change->before);
    bytes_put_span(out, change->after);
  } else {
    bytes_put_varint(out, change->parent);
    bytes_put_span(out, change->record);
  }
}

bool record_is_parent(Reader field) { return reader_varint(&field) == PROP_PARENT * 4 + FIELD_PROPERTY; }

Text *record_read_text(Reader *in) {
  Reader span = reader_counted(in);
  return value_bytes((const char *)span.at, reader_length(span)).text;
}

Field record_read_field(Reader *in) {
  uint64_t code = reader_varint(in), property = code / 4;
  if (code % 4 != FIELD_PROPERTY) return field_named(code % 4, record_read_text(in));
  in->failed |= property >= PROP_LIMIT || !properties[property].name;
  return field_of(in->failed ? PROP_NAME : property);
}

static Value read_frame(Reader *in) {
  CFrame frame = CFRAME_IDENTITY;
  int rotation_id = reader_byte(in);
  reader_copy(in, &frame.position, sizeof frame.position);
  if (rotation_id) in->failed |= !cframe_set_rotation_id(&frame, rotation_id);
  if (!rotation_id) reader_copy(in, &frame.rotation, sizeof frame.rotation);
  return value_frame(frame);
}

static Value read_plain(Reader *in, uint8_t type) {
  in->failed |= !value_type_is_storable(type);
  if (in->failed) return NIL;
  Value value = {.type = type};
  reader_copy(in, &value.frame, value_types[type].size);
  if (type == VALUE_ENUM)
    in->failed |= value.item.type >= ENUM_COUNT || !enum_item_valued(value.item.type, value.item.value);
  return value;
}

static Value read_packed(Reader *in, ValueType type) {
  Value value = {type, .text = record_read_text(in)};
  in->failed |= !packed_is_valid(&value);
  return in->failed ? NIL : value;
}

Value record_read_value(Reader *in) {
  uint8_t type = reader_byte(in), channels[3];
  switch (type) {
  case VALUE_BOOLEAN: return value_boolean(reader_byte(in) != 0);
  case VALUE_INTEGER: return value_integer(unzigzag(reader_varint(in)));
  case VALUE_INSTANCE: return value_instance(reader_varint(in));
  case VALUE_TEXT: return value_text(record_read_text(in));
  case VALUE_NUMBER_SEQUENCE:
  case VALUE_COLOR_SEQUENCE:
  case VALUE_FONT: return read_packed(in, type);
  case VALUE_CFRAME: return read_frame(in);
  case SHORT_COLOR: reader_copy(in, channels, 3); return value_color(color_from_bytes(channels));
  default: return read_plain(in, type);
  }
}

bool record_can_store(const Instance *instance, Field field, const Value *value) {
  if (field.kind == FIELD_TIMER) return value->type == VALUE_INTEGER || value->type == VALUE_NIL;
  if (field.kind != FIELD_PROPERTY) return true;
  const Property *row = &properties[field.property];
  if (field_is_retired(field)) return false;
  if (row->view_of || field.property == PROP_PARENT || !instance_is_a(instance, row->class)) return false;
  if (value->type == VALUE_NIL) return row->type == VALUE_INSTANCE || row->flags & PROPERTY_OPTIONAL;
  if (value->type != row->type || (row->type == VALUE_ENUM && value->item.type != row->initial.item.type)) return false;
  return row->class != CLASS_BASE_PART || value_is_finite(value);
}

void record_store(Instance *instance, Field field, Value value) { storage_put(instance, field, &value); }

static ClassId read_class(Reader *record) {
  uint64_t code = reader_varint(record);
  return code < CLASS_LIMIT && classes[code].name ? (ClassId)code : CLASS_NONE;
}

ClassId record_class(Reader record) { return read_class(&record); }

Instance *record_restore(Id id, Reader record) {
  ClassId class = read_class(&record);
  if (!class) return NULL;
  bool fixed = class_has(class, CLASS_FIXED);
  if (fixed ? id != class : id < FIRST_SERIAL) return NULL;
  Instance *instance = fixed ? world_find(id) : world_recreate(id, class);
  size_t mark = value_mark_temporaries();
  for (const Reader fields = record; instance && record_has_another_field(&record);) {
    Field field = record_read_field(&record);
    Value value = record_read_value(&record);
    if (field_is_retired(field) && !retired_translate(&field, fields)) continue;
    if (record.failed || !record_can_store(instance, field, &value))
      instance = NULL;
    else if (fixed)
      world_set(instance, field, value);
    else
      storage_put(instance, field, &value);
  }
  value_drop_temporaries_since(mark);
  return record.failed ? NULL : instance;
}

Value record_get(Reader record, Field field) {
  read_class(&record);
  while (record_has_another_field(&record)) {
    Field stored = record_read_field(&record);
    if (field_equal(stored, field)) return record_read_value(&record);
    record_skip_value(&record);
  }
  return NIL;
}

typedef struct {
  FieldFilter matters;
  void *context;
  long count;
} Tally;

static bool field_matters(const Tally *tally, Field field) {
  bool is_hosts = field.property == PROP_LAYER || field.property == PROP_BUILT_CFRAME;
  if (properties[field.property].flags & PROPERTY_UNSAVED) return false; // No record has it.
  return !is_hosts && (!tally->matters || tally->matters(field, tally->context));
}

static void count_field(Field field, const Value *value, void *context) {
  (void)value;
  Tally *tally = context;
  tally->count += field_matters(tally, field);
}

bool record_matches_where(const Instance *instance, Reader record, FieldFilter matters, void *context) {
  Tally unmatched = {matters, context, 0};
  instance_each_field(instance, count_field, &unmatched);
  bool same = read_class(&record) == instance->class;
  size_t mark = value_mark_temporaries();
  for (const Reader fields = record; same && record_has_another_field(&record);) {
    Field field = record_read_field(&record);
    Value then = record_read_value(&record);
    if (field_is_retired(field) && !retired_translate(&field, fields)) continue;
    same = !record.failed && record_can_store(instance, field, &then);
    if (!same || !field_matters(&unmatched, field)) continue;
    Value now = instance_get(instance, field);
    same = value_equal(&then, &now);
    unmatched.count--;
  }
  value_drop_temporaries_since(mark);
  return same && unmatched.count == 0;
}
