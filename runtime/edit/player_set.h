// A few players, or all of them. A zeroed PlayerSet is empty.
#pragma once
#include "base/memory.h"
#include "world/instance.h"
#include <string.h>

typedef struct {
  UserId ids[64];
  size_t count;
  bool has_all;
} PlayerSet;

// A set that is full comes to hold everyone.
static inline void player_set_add(PlayerSet *set, UserId id) {
  if (set->count < COUNT_OF(set->ids))
    set->ids[set->count++] = id;
  else
    set->has_all = true;
}

static inline bool player_set_has(const PlayerSet *set, UserId id) {
  for (size_t i = 0; i < set->count; i++)
    if (set->ids[i] == id) return true;
  return set->has_all;
}

static inline bool player_set_equal(const PlayerSet *a, const PlayerSet *b) {
  return a->has_all == b->has_all && a->count == b->count && memcmp(a->ids, b->ids, a->count * sizeof *a->ids) == 0;
}
