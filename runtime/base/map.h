// A hash map from non-zero 64-bit keys to non-NULL pointers. A zeroed Map is empty.
// Its order is the same in every run, unless keys collide so much that they may have been chosen to.
#pragma once
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint64_t key; // 0 in an unused entry
  void *value;
} MapEntry;

typedef struct {
  MapEntry *entries;
  uint32_t count, capacity;
  uint64_t salt; // a secret, or 0 until keys have collided
} Map;

void *map_get(const Map *map, uint64_t key);
// Starts fetching from memory where a search for the key begins.
void map_prefetch(const Map *map, uint64_t key);
void map_put(Map *map, uint64_t key, void *value);
// Returns the value that was there, or NULL.
void *map_remove(Map *map, uint64_t key);
void map_free(Map *map);
