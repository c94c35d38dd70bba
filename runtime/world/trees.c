//   varint count; for each instance, parents first, its class and its parent's place from 1 (0 for a root)
//   for each instance, its (field, value) pairs and a 0 byte
//
// A reference is twice the place of an instance of these trees, or twice the serial number of another, plus one.
#include "world/trees.h"
#include "base/map.h"
#include "world/record.h"
#include "world/retired.h"

typedef struct {
  Bytes *out;
  OutsideId outside;
  Map places;
} Writing;

static uint64_t place_of(const Writing *writing, Id id) { return id ? (uintptr_t)map_get(&writing->places, id) : 0; }

static void put_field(Field field, const Value *value, void *context) {
  const Writing *writing = context;
  Value written = *value;
  if (value->type == VALUE_INSTANCE) {
    uint64_t place = place_of(writing, value->id);
    written.id = place ? 2 * place : writing->outside ? 2 * writing->outside(value->id) + 1 : 1;
  }
  record_put_field(writing->out, field);
  record_put_value(writing->out, &written);
}

void trees_put(Bytes *out, Instance *const *roots, size_t count, OutsideId outside) {
  Writing writing = {.out = out, .outside = outside};
  Trees all = {0};
  for (size_t i = 0; i < count; i++)
    instance_each_within (item, roots[i]) {
      array_push(&all, item);
      map_put(&writing.places, item->id, (void *)(uintptr_t)all.count);
    }
  bytes_put_varint(out, all.count);
  array_each (item, &all) {
    bytes_put_varint(out, (*item)->class);
    bytes_put_varint(out, place_of(&writing, instance_id((*item)->parent)));
  }
  array_each (item, &all) {
    instance_each_field(*item, put_field, &writing);
    bytes_put_byte(out, 0);
  }
  map_free(&writing.places);
  array_free(&all);
}

static Instance *at_place(const Trees *all, uint64_t place) {
  return place >= 1 && place <= all->count ? all->items[place - 1] : NULL;
}

static void read_instance(Reader *in, Trees *all, bool takes_scripts) {
  ClassId class = record_class(*in);
  reader_varint(in);
  Instance *parent = at_place(all, reader_varint(in));
  in->failed |= !class || !class_has(class, CLASS_CREATABLE) ||
                (!takes_scripts && class_is_a(class, CLASS_SOURCE_CONTAINER)) ||
                (parent && parent->depth >= TREE_DEPTH_LIMIT);
  if (in->failed) return;
  Instance *instance = world_create(class);
  if (parent) world_set_parent(instance, parent);
  array_push(all, instance);
}

static Id referent(const Trees *all, uint64_t reference, OutsideId outside) {
  if (reference % 2 == 0) return instance_id(at_place(all, reference / 2));
  return outside ? outside(reference / 2) : 0;
}

static void read_fields(Reader *in, const Trees *all, Instance *instance, OutsideId outside) {
  size_t mark = value_mark_temporaries();
  for (const Reader fields = *in; record_has_another_field(in);) {
    Field field = record_read_field(in);
    Value value = record_read_value(in);
    if (field_is_retired(field) && !retired_translate(&field, fields)) continue;
    if (value.type == VALUE_INSTANCE) value = value_instance(referent(all, value.id, outside));
    in->failed |= !record_can_store(instance, field, &value) || !instance_has_room_for(instance, field);
    if (!in->failed) world_set(instance, field, value);
  }
  value_drop_temporaries_since(mark);
}

static Trees read_trees(Reader in, OutsideId outside, bool takes_scripts) {
  Trees all = {0};
  for (uint64_t left = reader_varint(&in); left > 0 && !in.failed; left--) read_instance(&in, &all, takes_scripts);
  array_each (instance, &all) read_fields(&in, &all, *instance, outside);
  array_keep(instance, &all, !in.failed && !(*instance)->parent);
  return all;
}

Trees trees_read(Reader in, OutsideId outside) { return read_trees(in, outside, false); }
Trees trees_read_with_scripts(Reader in) { return read_trees(in, NULL, true); }
