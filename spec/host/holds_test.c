// Each queued signal holds the instances among its arguments, so a script can hold one instance millions of times.
#include "check.h"
#include "world/world.h"

static void an_instance_outlives_more_holds_than_it_can_count(void) {
  world_open();
  Instance *folder = world_create(CLASS_FOLDER);
  Id id = folder->id;
  for (int i = 0; i < MOST_HOLDS + 2; i++) world_hold(folder);
  world_release(folder);
  world_collect();
  CHECK(world_find(id) != NULL);
  world_close();
}

int main(void) {
  RUN(an_instance_outlives_more_holds_than_it_can_count);
  return check_summary();
}
