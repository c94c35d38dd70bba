#include "world/retired.h"
#include "world/record.h"

static bool was_anchored(Reader fields) {
  while (record_has_another_field(&fields)) {
    if (record_read_field(&fields).property == PROP_RETIRED_ANCHORED) {
      Value value = record_read_value(&fields);
      return value.type == VALUE_BOOLEAN && value.boolean;
    }
    record_skip_value(&fields);
  }
  return false;
}

bool retired_translate(Field *field, Reader fields) {
  if (field->property != PROP_RETIRED_VELOCITY || !was_anchored(fields)) return false;
  *field = field_of(PROP_VELOCITY);
  return true;
}
