#include "process/holds.h"

// Maps a process's serial number to the Map of its keys.
static Map holds;

void holds_set(const Process *process, Text *key, bool held) {
  Map *keys = map_get(&holds, process->serial);
  if (held == (keys && map_get(keys, (uintptr_t)key))) return;
  if (!keys) map_put(&holds, process->serial, keys = must_alloc(sizeof *keys));
  if (held) map_put(keys, (uintptr_t)key, text_retain(key));
  if (!held) text_release(map_remove(keys, (uintptr_t)key));
  if (!keys->count) holds_release_all(process);
}

void holds_release_all(const Process *process) {
  Map *keys = map_remove(&holds, process->serial);
  if (!keys) return;
  for (size_t i = 0; i < keys->capacity; i++) text_release(keys->entries[i].value);
  map_free(keys);
  free(keys);
}

bool holds_exist(void) { return holds.count > 0; }
