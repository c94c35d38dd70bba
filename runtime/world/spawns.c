#include "world/spawns.h"
#include "base/map.h"
#include "base/memory.h"
#include "world/world.h"

static Array(Id) arrivals; // may name some that have left the game since
static Map listed;

static void observe(const Change *change) {
  Id id = change->instance->id;
  if (change->kind != CHANGE_ADD || change->instance->class != CLASS_SPAWN_LOCATION || map_get(&listed, id)) return;
  map_put(&listed, id, &listed);
  array_push(&arrivals, id);
}

void spawns_open(void) { world_observe_for(observe, ROUTINE_NONE); }

void spawns_close(void) {
  world_unobserve(observe);
  array_free(&arrivals);
  map_free(&listed);
}

size_t spawns_find(const Instance *found[SPAWNS_IN_USE]) {
  size_t count = 0, kept = 0;
  array_each (id, &arrivals) {
    const Instance *spawn = world_find(*id);
    if (!spawn || !instance_in_game(spawn)) {
      map_remove(&listed, *id);
      continue;
    }
    arrivals.items[kept++] = *id;
    if (count < SPAWNS_IN_USE && spawn->zone == ZONE_WORKSPACE && instance_is_on(spawn, PROP_SPAWN_ENABLED))
      found[count++] = spawn;
  }
  arrivals.count = kept;
  return count;
}
