// What the two readers share: they describe items, and this makes them into instances, keeping within the limits.
// Only the first failure is kept.
#pragma once
#include "base/map.h"
#include "formats/import.h"

// An item's place in `items`. Item 0 stands for the file, the parent of its roots.
typedef uint32_t ItemIndex;

typedef struct {
  Instance *instance;
  Text *foreign;   // its class in the file, if the instance only stands in for that
  ClassId service; // the world's own service that it stands for, if its fields go to the options' `settings`
  ItemIndex first_child, last_child, next_sibling;
  bool linked, has_color, has_stale_pivot, wanted, placed;
  bool has_anchored, has_joining_surface, has_surface_input, has_lost_reference;
  bool holds_terrain; // it is a weld, and one of its ends is the Terrain
} Item;

typedef struct {
  ItemIndex from, to;
  PropertyId property;
} Reference;

typedef struct {
  const ImportOptions *options;
  Import *import;
  Array(Item) items;
  Array(Reference) references;
  Map lacked; // by a fingerprint of the name
  size_t memory_limit, memory_used;
  bool has_joining_surfaces, has_explicit_joints;
  bool failed;
  Problem problem;
} Builder;

void builder_open(Builder *builder, const ImportOptions *options, size_t memory_limit, Import *import);
// Puts the tree together under the import's holders.
bool builder_finish(Builder *builder);
void builder_close(Builder *builder);

// Records the reason, unless there has been a failure already, and returns false.
bool builder_fail(Builder *builder, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Counts bytes against the limit, before they are taken.
bool builder_spend(Builder *builder, size_t bytes);
void builder_progress(const Builder *builder, Reader file, const uint8_t *reached);
void builder_lose(Builder *builder, LossKind kind, const char *name);
// Counts a property that Blockyard does not have, once however many items have it.
void builder_lack(Builder *builder, ItemIndex item, const char *name);

// Returns the new item, or 0 on failure.
ItemIndex builder_add(Builder *builder, const char *class_name);
void builder_link(Builder *builder, ItemIndex child, ItemIndex parent);
static inline ClassId builder_class(const Builder *builder, ItemIndex item) {
  const Item *found = &builder->items.items[item];
  return found->service ? found->service : found->instance->class;
}

// A value that does not fit its field is counted as lost.
void builder_set(Builder *builder, ItemIndex item, FileProperty property, Value value);
void builder_set_bytes(Builder *builder, ItemIndex item, FileProperty property, Reader bytes);
void builder_set_field(Builder *builder, ItemIndex item, Field field, Value value);
void builder_refer(Builder *builder, ItemIndex from, FileProperty property, ItemIndex to);
