// Instances and changes as bytes, bit for bit: what the store saves, undo remembers and the wire carries.
//
//   text     varint length, then the bytes
//   field    varint (property code * 4 + kind); then, unless a property, the name as a text
//   value    a type byte, then what the type needs
//   record   varint class code, then (field, value) for each field off its default, then a 0 byte
//   change   kind byte, varint id, then
//              SET          field, value before, value after
//              ADD, REMOVE  varint parent id, record
//
// Parents are the nearest ancestors that are saved, so the bytes never depend on a transient instance.
// The functions that take and return only Readers touch no world state, and are safe on any thread.
#pragma once
#include "base/bytes.h"
#include "world/world.h"

void record_put_text(Bytes *out, const Text *text);
void record_put_field(Bytes *out, Field field);
void record_put_value(Bytes *out, const Value *value);
void record_put(Bytes *out, const Instance *instance);
// For a change that is `in_game`, and not a DESTROY. A KEEP is written as an ADD.
void record_put_change(Bytes *out, const Change *change);
// The same with the very parents, saved or not. Such bytes are for undo, and never reach the disk.
void record_put_exact_change(Bytes *out, const Change *change);

// Each returns the span that it stepped over. Bad bytes set `in->failed`.
Reader record_skip_field(Reader *in);
Reader record_skip_value(Reader *in);

typedef struct {
  ChangeKind kind;
  Id id;
  Reader field, before, after; // of a SET
  Id parent;                   // of an ADD or REMOVE
  Reader record;
} StoredChange;

// False at the end of the input, and on bad bytes.
bool record_next_change(Reader *in, StoredChange *change);
void record_put_stored_change(Bytes *out, const StoredChange *change);
bool record_is_parent(Reader field);

// False at the 0 that ends a record, which it steps over, and on bad bytes.
bool record_has_another_field(Reader *in);
// Names and texts come back as temporaries.
Text *record_read_text(Reader *in);
Field record_read_field(Reader *in);
Value record_read_value(Reader *in);
// Whether a field and value that were read from bytes fit the instance. Parent never does.
bool record_can_store(const Instance *instance, Field field, const Value *value);

// Stores such a field and tells no observer, so it is for an instance that has just been made.
void record_store(Instance *instance, Field field, Value value);

// Makes a record into a detached instance (see world_recreate); for a fixed id, sets that instance's fields.
// NULL if the bytes are bad or the id is in use.
Instance *record_restore(Id id, Reader record);
// CLASS_NONE if the code is unknown.
ClassId record_class(Reader record);
// The field's value, as a temporary, or nil if the record leaves it at its default.
Value record_get(Reader record, Field field);

// Whether the instance is now as the record has it, in the fields that matter. With no filter, all do except
// Layer and BuiltCFrame, which are the host's to work out.
typedef bool (*FieldFilter)(Field field, void *context);
bool record_matches_where(const Instance *instance, Reader record, FieldFilter matters, void *context);
static inline bool record_matches(const Instance *instance, Reader record) {
  return record_matches_where(instance, record, NULL, NULL);
}
