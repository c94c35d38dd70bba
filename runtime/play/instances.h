// Shorthands for instances and their ids.
#pragma once
#include "process/signal.h"

static inline bool is_in_workspace(const Instance *instance) { return instance && instance->zone == ZONE_WORKSPACE; }

// Orders Ids for qsort and bsearch.
static inline int compare_ids(const void *a, const void *b) {
  return (*(const Id *)a > *(const Id *)b) - (*(const Id *)a < *(const Id *)b);
}

// Fires an event whose one argument is an instance.
static inline void fire_with(const Instance *source, EventId event, const Instance *argument) {
  Value value = value_instance(argument->id);
  signal_fire(signal_of(source, event), &value, 1);
}

// Fires it on each of the two, with the other as its argument.
static inline void fire_both(const Instance *a, EventId event, const Instance *b) {
  fire_with(a, event, b);
  fire_with(b, event, a);
}
