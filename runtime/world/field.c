#include "world/field.h"
#include <ctype.h>
#include <string.h>

// Roblox's rule, widened to every alphabet.
static bool check_attribute_name(const Text *name, Problem *problem) {
  if (strncmp(name->bytes, "RBX", 3) == 0) return fail(problem, "attribute names that start with RBX are reserved");
  for (size_t i = 0; i < name->length; i++) {
    unsigned char byte = (unsigned char)name->bytes[i];
    if (byte < 0x80 && !isalnum(byte) && !(byte && strchr("._-/", byte)))
      return fail(problem, "the attribute name \"%s\" may hold only letters, digits and . - / _", name->bytes);
  }
  return true;
}

static bool can_be_attribute(ValueType type) {
  if (type == VALUE_NUMBER_KEYPOINT || type == VALUE_COLOR_KEYPOINT) return false;
  return type != VALUE_INSTANCE && type != VALUE_TABLE && !value_types[type].is_set_of_bits;
}

bool field_convert(Field field, Value *value, Problem *problem) {
  if (field.kind == FIELD_PROPERTY) return property_convert(field.property, value, problem);
  const char *what = field.kind == FIELD_TAG ? "a tag" : "an attribute's name";
  if (field.name->length == 0 || field.name->length > FIELD_NAME_LIMIT)
    return fail(problem, "%s must be 1 to %d bytes long", what, FIELD_NAME_LIMIT);
  if (field.kind == FIELD_TAG)
    return strlen(field.name->bytes) == field.name->length || fail(problem, "a tag cannot hold a zero byte");
  if (!can_be_attribute(value->type))
    return fail(problem, "the attribute %s cannot hold a value of type %s", field.name->bytes,
                value_type_name(value->type));
  return check_attribute_name(field.name, problem);
}

bool field_check(Field field, const Value *value, Problem *problem) {
  if (field.kind == FIELD_PROPERTY) return property_check(field.property, value, problem);
  if (value->type == VALUE_TEXT && value->text->length > FIELD_TEXT_LIMIT)
    return fail(problem, "the attribute %s is longer than %d bytes", field.name->bytes, FIELD_TEXT_LIMIT);
  return true;
}

size_t field_text_length(Field field, const Value *value) {
  if (!value_has_text(value) || field.property == PROP_NAME) return 0;
  return !field.name && property_default(field.property).text == value->text ? 0 : value->text->length;
}

size_t field_weight(Field field, const Value *value) {
  size_t text = field_text_length(field, value);
  return text + (field.name && value->type != VALUE_NIL ? sizeof field + sizeof *value + field.name->length : 0);
}

void field_charge_to_host(Field field, const Value *value) {
  text_charge_to_host(field.name);
  if (value_has_text(value)) text_charge_to_host(value->text);
}
