// The migration to format 4, which brought physics. Before it nothing fell, whatever Anchored said, and only an
// Anchored part's Velocity made it a conveyor. Both properties now have new codes, and the old ones are translated as
// they are read. So rows, history and saved items need no rewriting, and each of their parts comes back anchored.
#pragma once
#include "base/bytes.h"
#include "world/field.h"

static inline bool field_is_retired(Field field) {
  return field.property == PROP_RETIRED_ANCHORED || field.property == PROP_RETIRED_VELOCITY;
}

// Turns a retired field into today's, or returns false if it is to be left out. `fields` is at the first of its record.
bool retired_translate(Field *field, Reader fields);
