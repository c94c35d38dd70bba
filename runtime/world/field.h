// One named value of an instance. Properties, attributes, tags and timers are all fields, so drafts, the ladder, undo,
// saving and replication each handle them once.
#pragma once
#include "world/classes.h"

// Worlds store these numbers.
typedef enum {
  FIELD_PROPERTY,
  FIELD_ATTRIBUTE, // nil when absent
  FIELD_TAG,       // true, or nil
  FIELD_TIMER,     // the world time at which it fires, or nil
} FieldKind;

typedef struct {
  FieldKind kind;
  PropertyId property; // of a FIELD_PROPERTY
  Text *name;          // of the other kinds; borrowed, like a Value
} Field;

enum { FIELD_NAME_LIMIT = 100, FIELD_TEXT_LIMIT = 200000, FIELDS_PER_INSTANCE = 1024 };

static inline Field field_of(PropertyId property) { return (Field){FIELD_PROPERTY, property, NULL}; }
static inline Field field_named(FieldKind kind, Text *name) { return (Field){kind, PROP_NONE, name}; }
static inline bool field_equal(Field a, Field b) {
  return a.kind == b.kind && a.property == b.property && a.name == b.name;
}
static inline const char *field_name(Field field) {
  return field.name ? field.name->bytes : properties[field.property].name;
}

// The bytes of text that it holds. An instance's Name and a property's default text count as none.
size_t field_text_length(Field field, const Value *value);
// About how many bytes it takes beyond what every instance has.
size_t field_weight(Field field, const Value *value);
// Makes its name and its text the host's expense.
void field_charge_to_host(Field field, const Value *value);

// As property_convert and property_check, for a field of any kind. Converting checks the field's name too.
bool field_convert(Field field, Value *value, Problem *problem);
bool field_check(Field field, const Value *value, Problem *problem);
