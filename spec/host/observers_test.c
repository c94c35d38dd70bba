// Which changes an observer is told, when it has asked for only some of the routine ones.
#include "check.h"
#include "world/world.h"

static int told;

static void count(const Change *change) {
  (void)change;
  told++;
}

// How many changes such an observer is told in the life of a part of that class.
static int told_of_a_life(ClassId class, unsigned routines) {
  world_open();
  told = 0;
  world_observe_for(count, routines);
  Instance *part = world_create(class);
  Field tag = field_named(FIELD_TAG, value_string("Lava").text);
  world_set_property(part, PROP_SIZE, value_vector(vec3_of(1, 2, 3)));
  world_set(part, tag, value_boolean(true));
  world_set_parent(part, world_service(CLASS_WORKSPACE));
  world_set_property(part, PROP_CFRAME, value_frame(cframe_at(vec3_of(1, 2, 3))));
  world_set_property(part, PROP_LOCKED, value_boolean(true));
  world_set(part, tag, NIL);
  world_destroy(part);
  world_unobserve(count);
  world_furnish();
  world_close();
  return told;
}

static void each_change_of_a_block_is_of_one_kind(void) {
  CHECK(told_of_a_life(CLASS_PART, ROUTINE_NONE) == 0);
  CHECK(told_of_a_life(CLASS_PART, ROUTINE_NAMED) == 1);
  CHECK(told_of_a_life(CLASS_PART, ROUTINE_POSE) == 1);
  CHECK(told_of_a_life(CLASS_PART, ROUTINE_PROPERTY) == 1);
  CHECK(told_of_a_life(CLASS_PART, ROUTINE_PARENT) == 2);
  CHECK(told_of_a_life(CLASS_PART, ROUTINE_PRESENCE) == 3);
  CHECK(told_of_a_life(CLASS_PART, ROUTINE_OUTSIDE) == 2);
  CHECK(told_of_a_life(CLASS_WEDGE_PART, ROUTINE_ALL) == 10);
}

static void of_another_class_only_named_fields_in_the_game_are_routine(void) {
  CHECK(told_of_a_life(CLASS_SEAT, ROUTINE_NONE) == 9);
  CHECK(told_of_a_life(CLASS_SPAWN_LOCATION, ROUTINE_NAMED) == 10);
}

int main(void) {
  RUN(each_change_of_a_block_is_of_one_kind);
  RUN(of_another_class_only_named_fields_in_the_game_are_routine);
  return check_summary();
}
