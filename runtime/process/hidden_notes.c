// A note is a StringValue in the one Model under Records. It holds varints for the instance, its saved parent and its
// service, and then the instance's record.
#include "process/hidden_notes.h"
#include "base/memory.h"
#include "world/record.h"

static Instance *find_holder(void) { return instance_find_child_of_class(world_service(CLASS_RECORDS), CLASS_MODEL); }

static Instance *holder(void) {
  static Id known;
  Instance *found = world_find(known);
  if (!found || found->destroyed) found = find_holder();
  if (!found) world_set_parent(found = world_create(CLASS_MODEL), world_service(CLASS_RECORDS));
  known = found->id;
  return found;
}

Id hidden_note_write(const Instance *instance, HiddenFrom place) {
  Bytes bytes = {0};
  bytes_put_varint(&bytes, instance->id);
  bytes_put_varint(&bytes, place.saved_parent);
  bytes_put_varint(&bytes, place.service);
  record_put(&bytes, instance);
  Text *text = text_new((const char *)bytes.data, bytes.length);
  Instance *note = world_create(CLASS_STRING_VALUE);
  world_set_property(note, PROP_STRING_VALUE, value_text(text));
  world_set_parent(note, holder());
  text_release(text);
  bytes_free(&bytes);
  return note->id;
}

void hidden_note_drop(Id note) {
  if (world_find(note)) world_destroy(world_find(note));
}

typedef struct {
  Instance *instance; // NULL if the note is bad, or the instance is back already
  HiddenFrom place;
} Restored;

static Restored restore(const Instance *note) {
  if (note->class != CLASS_STRING_VALUE) return (Restored){0};
  const Text *text = instance_property(note, PROP_STRING_VALUE).text;
  Reader in = reader_of(text->bytes, text->length);
  Id id = reader_varint(&in), saved_parent = reader_varint(&in), service = reader_varint(&in);
  return (Restored){id >= FIRST_SERIAL ? record_restore(id, in) : NULL, {saved_parent, service}};
}

static bool try_parent(Instance *instance, Id id) {
  Instance *parent = world_find(id);
  bool fits = parent && world_can_parent(instance, parent, &(Problem){0});
  if (fits) world_set_parent(instance, parent);
  return fits;
}

// All are made before any gets its parent, since a child may have been hidden before its parent was.
void hidden_recover(void) {
  Instance *notes = find_holder();
  if (!notes) return;
  Array(Restored) all = {0};
  instance_each_child (note, notes) array_push(&all, restore(note));
  array_each (one, &all)
    if (one->instance && !try_parent(one->instance, one->place.saved_parent))
      try_parent(one->instance, one->place.service);
  array_free(&all);
  if (notes->first_child) world_destroy(notes);
}
