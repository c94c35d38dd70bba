// Reads the records of encode.h. Ids are serial numbers, as they were sent.
#pragma once
#include "wire/world/encode.h"
#include "wire/world/recall.h"

typedef struct {
  Operation operation;
  Id id;
  Id parent;            // this and the next are of a put
  const Traits *traits; // valid
  CFrame frame;         // this and the next are of a part's put, and finite
  Vec3 size;
  struct {
    const FieldValue *items;
    size_t count;
  } fields; // a put's other ones, or the one of a set. They may not fit the instance
} WireRecord;

// Visits each record of a section, up to any bad bytes. The visitor must not drop temporaries.
void decode_section(Reader in, void (*visit)(const WireRecord *record));
