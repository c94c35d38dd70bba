// Where an instance keeps its fields. Only world/ may use these, as none of them tells an observer.
#pragma once
#include "base/map.h"
#include "world/instance.h"

typedef struct {
  Field field;
  Value value;
} Slot;

typedef struct Extras {
  uint32_t count, capacity;
  Map children_by_name; // only for an instance whose many children have been searched
  Slot slots[];
} Extras;

size_t storage_size(ClassId class);
// The Name of a new instance, borrowed.
Text *storage_class_name(ClassId class);
// Whether those bits of `switches` all stand for properties of the class.
bool storage_has_switches(ClassId class, uint32_t switches);
// The first gives every field its default. The second leaves the instance without a name.
void storage_init(Instance *instance);
void storage_free(Instance *instance);
void storage_put(Instance *instance, Field field, const Value *value);
void storage_copy(Instance *copy, const Instance *original);
// The instance's Extras, which are made if they are missing.
Extras *storage_extras(Instance *instance);
