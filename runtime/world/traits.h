// An instance's traits are its class and the fields that it keeps in its own struct, apart from Parent, CFrame and
// Size. Most instances share theirs with many others, and the wire handles them as one piece, for speed.
#pragma once
#include "world/instance.h"

typedef enum {
  TRAIT_CLASS,
  TRAIT_TRANSIENT,
  TRAIT_OWNER,
  TRAIT_SWITCHES,
  TRAIT_COLOR, // This and the rest are 0, except in a part.
  TRAIT_MATERIAL,
  TRAIT_SHAPE,
  TRAIT_TRANSPARENCY,
  TRAIT_COUNT
} Trait;

// Equal traits have equal bytes.
typedef struct {
  Text *name; // borrowed; NULL for the class's own
  uint32_t numbers[TRAIT_COUNT];
} Traits;

Traits traits_of(const Instance *instance);
// Those of a new instance.
Traits traits_of_class(ClassId class);
// Whether an instance can have traits that were read from bytes.
bool traits_are_valid(const Traits *traits);

// Stores them, and for a part its pose and size. It tells no observer, so it is for an instance of that class that has
// just been made.
void traits_store(Instance *instance, const Traits *traits, const CFrame *frame, Vec3 size);

// These two share out what instance_each_field visits: what traits_store would store, and all else.
void traits_each_field(const Traits *traits, const CFrame *frame, Vec3 size, FieldVisitor visit, void *context);
void traits_each_other_field(const Instance *instance, FieldVisitor visit, void *context);
