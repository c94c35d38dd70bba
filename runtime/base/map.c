#include "base/map.h"
#include "base/memory.h"
#include "base/system.h"
#include <stdbool.h>

#define MULTIPLIER 0x9E3779B97F4A7C15U

enum { LONGEST_RUN = 128 }; // of entries in use, before the map takes a salt

static size_t home_of(const Map *map, uint64_t key) {
  if (map->salt) {
    key = (key ^ key >> 32) * map->salt;
    key ^= key >> 32;
  }
  return (key * MULTIPLIER >> 32) & (map->capacity - 1);
}

static MapEntry *entry_for(const Map *map, uint64_t key) {
  size_t at = home_of(map, key);
  while (map->entries[at].key && map->entries[at].key != key) at = (at + 1) & (map->capacity - 1);
  return &map->entries[at];
}

static void rebuild(Map *map, uint32_t capacity) {
  Map old = *map;
  map->capacity = capacity;
  map->entries = must_alloc(map->capacity * sizeof *map->entries);
  for (size_t i = 0; i < old.capacity; i++)
    if (old.entries[i].key) *entry_for(map, old.entries[i].key) = old.entries[i];
  free(old.entries);
}

// A search may pass every entry of a run, even if each of them is at its own home.
static bool is_in_long_run(const Map *map, size_t at) {
  size_t mask = map->capacity - 1, length = 1;
  for (size_t next = at + 1; map->entries[next & mask].key; next++) length++;
  for (size_t next = at - 1; map->entries[next & mask].key; next--) length++;
  return length > LONGEST_RUN;
}

void *map_get(const Map *map, uint64_t key) { return map->count ? entry_for(map, key)->value : NULL; }

void map_prefetch(const Map *map, uint64_t key) {
  if (map->count) __builtin_prefetch(&map->entries[home_of(map, key)]);
}

void map_put(Map *map, uint64_t key, void *value) {
  if (map->count * 2 >= map->capacity) rebuild(map, map->capacity ? map->capacity * 2 : 4);
  MapEntry *entry = entry_for(map, key);
  bool is_new = !entry->key;
  *entry = (MapEntry){key, value};
  if (!is_new || ++map->count <= LONGEST_RUN || map->salt || !is_in_long_run(map, (size_t)(entry - map->entries)))
    return;
  map->salt = system_random_token();
  rebuild(map, map->capacity);
}

void *map_remove(Map *map, uint64_t key) {
  void *value = map_get(map, key);
  if (!value) return NULL;
  // Later entries of the same run move back into the hole, so that lookups need no tombstones.
  size_t mask = map->capacity - 1, hole = (size_t)(entry_for(map, key) - map->entries);
  for (size_t at = (hole + 1) & mask; map->entries[at].key; at = (at + 1) & mask) {
    if (((at - home_of(map, map->entries[at].key)) & mask) < ((at - hole) & mask)) continue;
    map->entries[hole] = map->entries[at];
    hole = at;
  }
  map->entries[hole] = (MapEntry){0};
  map->count--;
  return value;
}

void map_free(Map *map) {
  free(map->entries);
  *map = (Map){0};
}
