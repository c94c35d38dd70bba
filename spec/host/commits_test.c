// A hand-made request gets no further than the ladder allows.
#include "check.h"
#include "forgery.h"
#include <time.h>

enum { MALFORMED = -1, APPLIED = 0 };

// Returns the rung that refused it, or one of those two.
static int outcome(void) { return forge_send() ? scene.refusal % 16 : MALFORMED; }

static int try_edit(const char *pack, const char *tool, const Instance *instance, Field field, Value after) {
  forge_begin(pack, tool);
  bytes_put_byte(&scene.message, 0);
  bool has_field = field.name || instance_is_a(instance, properties[field.property].class);
  forge_edit(instance->id, field, has_field ? instance_get(instance, field) : NIL, after);
  return outcome();
}

static int try_set(const Instance *instance, PropertyId property, Value after) {
  return try_edit("stranger", "Any", instance, field_of(property), after);
}

// With a property, each new instance has that value from the start.
static int try_create(Id serial, size_t count, ClassId class, PropertyId property, Value value) {
  forge_begin("stranger", "Any");
  bytes_put_varint(&scene.message, count);
  for (size_t i = 0; i < count; i++) {
    bytes_put_varint(&scene.message, i ? 1 : serial);
    bytes_put_varint(&scene.message, class);
    bytes_put_byte(&scene.message, i > 0);
  }
  for (size_t i = 0; i < count; i++) {
    if (property) record_put_field(&scene.message, field_of(property));
    if (property) forge_value(value);
    bytes_put_byte(&scene.message, 0);
  }
  forge_edit(serial, field_of(PROP_PARENT), NIL, value_instance(CLASS_WORKSPACE));
  return outcome();
}

static int try_folders(Id serial, size_t count) { return try_create(serial, count, CLASS_FOLDER, PROP_NONE, NIL); }

static void run_in_scene(void (*test)(void)) {
  scene_begin();
  RUN(test);
  scene_end();
}

static void an_admins_power_needs_a_trusted_pack(void) {
  CHECK(try_set(scene.wall, PROP_CFRAME, frame_at(50)) == RUNG_ALLOWED);
  CHECK(try_set(scene.house, PROP_PARENT, NIL) == RUNG_ALLOWED);
  CHECK(try_set(scene.own, PROP_PARENT, value_instance(scene.wall->id)) == RUNG_ALLOWED);
  CHECK(scene_is_sound());
  scene.mallory->editor.admin = false;
  CHECK(try_edit("stock", "Move", scene.wall, field_of(PROP_CFRAME), frame_at(50)) == RUNG_ALLOWED);
  scene.mallory->editor.admin = true;
  CHECK(try_edit("stock", "Move", scene.wall, field_of(PROP_CFRAME), frame_at(50)) == APPLIED);
}

static void a_written_tool_needs_a_proper_name_and_the_editor(void) {
  Field name = field_of(PROP_NAME);
  const char *improper[] = {"editor:",
                            "editor:*",
                            "editor:a\nb",
                            "editor:\xFF",
                            "editor:a/b",
                            "Editor:a",
                            "editor:a name that is longer than forty bytes is"};
  for (size_t i = 0; i < COUNT_OF(improper); i++)
    CHECK(try_edit(improper[i], "a", scene.own, name, value_string("No")) == RUNG_ALLOWED);
  CHECK(try_edit("editor:a", "a", scene.wall, name, value_string("No")) == RUNG_ALLOWED);
  CHECK(try_edit("editor:a", "a", scene.own, name, value_string("Yes")) == APPLIED);
  scene.mallory->editor.admin = false;
  CHECK(try_edit("editor:a", "a", scene.own, name, value_string("No")) == RUNG_ALLOWED);
  CHECK(scene_is_sound());
}

static void a_request_has_the_rights_of_the_tool_that_it_names(void) {
  Field name = field_of(PROP_NAME), frame = field_of(PROP_CFRAME);
  CHECK(try_edit("stock", "Move", scene.own, name, value_string("Mine")) == RUNG_ALLOWED);
  CHECK(try_edit("stock", "Move", scene.own, field_of(PROP_PARENT), NIL) == RUNG_ALLOWED);
  CHECK(try_edit("stock", "Creatures", scene.own, frame, frame_at(90)) == RUNG_ALLOWED);
  CHECK(try_edit("missing", "Move", scene.own, frame, frame_at(90)) == RUNG_ALLOWED);
  CHECK(try_edit("stock", "Move", scene.own, frame, frame_at(90)) == APPLIED);
  world_set_property(scene.mallory->instance, PROP_TOOLS_ENABLED, value_boolean(false));
  CHECK(try_edit("stock", "Move", scene.own, frame, frame_at(95)) == RUNG_ALLOWED);
}

static void what_no_tool_can_see_is_out_of_reach(void) {
  CHECK(try_set(scene.secret, PROP_PARENT, value_instance(CLASS_WORKSPACE)) == RUNG_GONE);
  CHECK(try_set(scene.loose, PROP_PARENT, value_instance(CLASS_WORKSPACE)) == RUNG_GONE);
  CHECK(try_set(people_named("Vera"), PROP_BANNED, value_boolean(true)) == RUNG_GONE);
  CHECK(try_set(scene.own, PROP_PARENT, value_instance(CLASS_SERVER_STORAGE)) == RUNG_GONE);
  CHECK(try_set(world_service(CLASS_LIGHTING), PROP_CLOCK_TIME, value_number(3)) == RUNG_TARGET);
  CHECK(try_create(scene.first_leased, 1, CLASS_OBJECT_VALUE, PROP_OBJECT_VALUE, value_instance(scene.secret->id)) ==
        APPLIED);
  CHECK(instance_property(world_find(scene.first_leased), PROP_OBJECT_VALUE).type == VALUE_NIL);
  CHECK(scene_is_sound());
}

static void the_hosts_own_fields_cannot_be_given(void) {
  Id next = scene.first_leased;
  CHECK(try_set(scene.own, PROP_OWNER, value_integer(1)) == MALFORMED);
  CHECK(try_set(scene.own, PROP_LAYER, value_number(0)) == MALFORMED);
  CHECK(try_set(scene.own, PROP_POSITION, value_vector(vec3_of(1e9F, 0, 0))) == MALFORMED);
  CHECK(try_set(scene.own, PROP_LOCKED, value_boolean(true)) == RUNG_ALLOWED);
  CHECK(try_create(next++, 1, CLASS_FOLDER, PROP_HOME_OF, value_integer(1)) == MALFORMED);
  CHECK(try_create(next++, 1, CLASS_FOLDER, PROP_OWNER, value_integer(1)) == MALFORMED);
  CHECK(try_create(next++, 1, CLASS_SCRIPT, PROP_NONE, NIL) == MALFORMED);
  CHECK(try_create(next++, 1, CLASS_PLOT, PROP_NONE, NIL) == MALFORMED);
  CHECK(try_create(next++, 1, CLASS_SPAWN_LOCATION, PROP_CFRAME, frame_at(90)) == RUNG_ALLOWED);
  CHECK(scene_is_sound());
}

static void values_are_judged_and_normalised_as_a_tools_are(void) {
  Value skewed = frame_at(90);
  skewed.frame.rotation.col[0] = vec3_of(900, 3, 0);
  CHECK(try_set(scene.own, PROP_CFRAME, skewed) == APPLIED);
  CHECK(try_set(scene.own, PROP_TRANSPARENCY, value_integer(7)) == APPLIED);
  CHECK(try_set(scene.own, PROP_CFRAME, frame_at(NAN)) == RUNG_SENSE);
  CHECK(try_set(scene.own, PROP_CFRAME, frame_at(5000)) == RUNG_SENSE);
  CHECK(try_set(scene.own, PROP_SIZE, value_string("large")) == RUNG_TYPE);
  CHECK(try_set(scene.own, PROP_WALK_SPEED, value_number(1)) == RUNG_TYPE);
  CHECK(try_edit("stranger", "Any", scene.own, field_named(FIELD_TIMER, scene.own->name), frame_at(1)) == MALFORMED);
  CHECK(scene_is_sound() && instance_property(scene.own, PROP_TRANSPARENCY).number == 1);
}

static void serial_numbers_come_from_the_lease_and_only_once(void) {
  Id first = scene.first_leased, end = stream_leases(scene.stream)[1].end;
  CHECK(try_folders(scene.wall->id, 1) == RUNG_ALLOWED);
  CHECK(try_folders(scene.loose->id, 1) == RUNG_ALLOWED);
  CHECK(try_folders(end, 1) == RUNG_ALLOWED && !world_find(end));
  CHECK(try_folders(first + 1, 1) == APPLIED);
  CHECK(try_set(world_find(first + 1), PROP_PARENT, NIL) == APPLIED);
  CHECK(try_folders(first + 1, 1) == RUNG_ALLOWED && try_folders(first, 1) == RUNG_ALLOWED);
  CHECK(try_folders(end - 1, 1) == APPLIED && try_folders(end, 1) == APPLIED);
  CHECK(world_create(CLASS_FOLDER)->id >= stream_leases(scene.stream)[1].end);
}

// The part is made inside the folder, and an edit says that it will not stay there, so no rung looks at it.
static void what_is_edited_out_of_a_new_folder_does_not_come_in_with_it(void) {
  for (Id folder = scene.first_leased, round = 0; round < 2; round++, folder += 3) {
    forge_begin("stranger", "Any");
    bytes_put_byte(&scene.message, 3);
    bytes_put_varint(&scene.message, folder);
    bytes_put(&scene.message, (uint8_t[]){CLASS_FOLDER, 0, 1, CLASS_PART, 1, 1, CLASS_FOLDER, 0, 0, 0, 0}, 11);
    forge_edit(folder, field_of(PROP_PARENT), NIL, value_instance(CLASS_WORKSPACE));
    forge_edit(folder + 1, field_of(PROP_PARENT), NIL, round ? value_instance(folder + 2) : NIL);
    CHECK(outcome() == APPLIED && !world_find(folder)->first_child && scene_is_sound());
  }
}

static void quotas_hold(void) {
  Id next = scene.first_leased;
  CHECK(try_folders(next, 10001) == MALFORMED);
  for (int i = 0; i < 4; i++, next += 10000) CHECK(try_folders(next, 10000) == APPLIED);
  CHECK(try_folders(next, 10000) == RUNG_QUOTA && !world_find(next));
  for (int i = 0; i < 200; i++) try_set(scene.own, PROP_CFRAME, frame_at(100.0F + (float)i));
  CHECK(scene.mallory->editor.commits == 120);
}

// Such an instance has a higher serial number than the player's model, though it is the older.
static void an_undo_does_not_take_what_was_made_after_the_lease(void) {
  Instance *statue = add_instance(CLASS_PART, OWNER_NOBODY, world_service(CLASS_WORKSPACE), 120);
  CHECK(try_create(scene.first_leased, 1, CLASS_MODEL, PROP_NONE, NIL) == APPLIED);
  world_set_parent(statue, world_find(scene.first_leased));
  forge_undo(COMMITS_UNDO);
  CHECK(outcome() == RUNG_CONFLICT && instance_in_game(statue));
}

#ifdef __SANITIZE_ADDRESS__
enum { QUICK_SECONDS = 10 };
#else
enum { QUICK_SECONDS = 1 };
#endif

static bool is_answered_quickly(int wanted) {
  clock_t began = clock();
  int got = outcome();
  return got == wanted && clock() - began < QUICK_SECONDS * CLOCKS_PER_SEC;
}

static void begin_edits(void) {
  forge_begin("stranger", "Any");
  bytes_put_byte(&scene.message, 0);
}

static Field numbered_tag(int number) {
  char name[16];
  snprintf(name, sizeof name, "%x", number);
  return field_named(FIELD_TAG, value_string(name).text);
}

static const uint64_t multiplier = 0x9E3779B97F4A7C15U, inverse_of_multiplier = 0xF1DE83E19937733DU; // of base/map.c

static void ids_that_collide_cost_little(void) {
  begin_edits();
  for (uint64_t i = 1; i <= 40000; i++)
    for (int tag = 0; tag < 4; tag++) forge_edit(i * inverse_of_multiplier, numbered_tag(tag), NIL, NIL);
  CHECK(is_answered_quickly(RUNG_GONE));
}

// They lie side by side, so none is hard to put in, but a search for a missing id passes thousands.
static void ids_that_fill_a_stretch_of_the_map_cost_little(void) {
  Instance *deep = scene.own->parent;
  for (int i = 0; i < 190; i++) deep = add_instance(CLASS_FOLDER, scene.own->owner, deep, 0);
  begin_edits();
  for (uint64_t i = 1; i <= 30000; i++) forge_edit((i << 32) * inverse_of_multiplier, field_of(PROP_PARENT), NIL, NIL);
  for (int i = 0; i < 5800; i++) {
    const Instance *moved = add_instance(CLASS_FOLDER, scene.own->owner, scene.own->parent, 0);
    if ((moved->id * multiplier >> 32 & 0xFFFF) > 35000)
      forge_edit(moved->id, field_of(PROP_PARENT), NIL, value_instance(deep->id));
  }
  CHECK(is_answered_quickly(RUNG_GONE));
}

static void endless_edits_of_one_block_cost_little(void) {
  begin_edits();
  for (int i = 0; i < 256; i++) forge_edit(scene.own->id, numbered_tag(i), NIL, NIL);
  while (scene.message.length < COMMIT_BYTES_LIMIT) forge_edit(scene.own->id, field_of(PROP_NAME), NIL, NIL);
  CHECK(is_answered_quickly(MALFORMED));
}

static void far_too_many_targets_never_reach_the_ladder(void) {
  begin_edits();
  for (Id id = 1; id <= 40001; id++) forge_edit(id, field_of(PROP_PARENT), NIL, NIL);
  CHECK(is_answered_quickly(MALFORMED));
}

static void begin_folders(size_t count) {
  forge_begin("stranger", "Any");
  bytes_put_varint(&scene.message, count);
  for (size_t i = 0; i < count; i++) {
    bytes_put_varint(&scene.message, i ? 1 : scene.first_leased);
    bytes_put(&scene.message, (uint8_t[]){CLASS_FOLDER, i > 0}, 2);
  }
}

static void put_tags(int first, int end) {
  size_t mark = value_mark_temporaries();
  for (int i = first; i < end; i++) {
    record_put_field(&scene.message, numbered_tag(i));
    forge_value(value_boolean(true));
  }
  value_drop_temporaries_since(mark);
}

static void endless_fields_of_one_new_instance_cost_little(void) {
  begin_folders(1);
  put_tags(0, 1000);
  while (scene.message.length < COMMIT_BYTES_LIMIT) put_tags(999, 1000);
  bytes_put_byte(&scene.message, 0);
  CHECK(is_answered_quickly(MALFORMED));
}

static void more_new_fields_than_a_player_may_own_cost_little(void) {
  begin_folders(2000);
  for (int i = 0; i < 2000; i++) {
    put_tags(0, 1000);
    bytes_put_byte(&scene.message, 0);
  }
  forge_edit(scene.first_leased, field_of(PROP_PARENT), NIL, value_instance(CLASS_WORKSPACE));
  CHECK(is_answered_quickly(MALFORMED));
}

static void endless_supports_cost_little(void) {
  scene.message.length = 0;
  bytes_put_byte(&scene.message, COMMITS_UNDO);
  while (scene.message.length < COMMIT_BYTES_LIMIT) bytes_put_byte(&scene.message, 99);
  bytes_put_byte(&scene.message, 0);
  CHECK(is_answered_quickly(MALFORMED));
}

static Instance *add_block(UserId owner, double x, double z, double layer) {
  Instance *block = add_instance(CLASS_PART, owner, people_home(owner), 0);
  world_set_property(block, PROP_CFRAME, value_frame(cframe_at(vec3_of((float)x, 1, (float)z))));
  world_set_property(block, PROP_LAYER, value_number(layer));
  return block;
}

// Vera's pile is pushed into Mallory's two blocks. Of its first 10,000, each reaches only one: always the same, or not.
static void begin_deleting_from_pile(bool alternates) {
  unsigned short seed[3] = {1};
  begin_edits();
  for (int i = 0; i < 49000; i++) {
    if (i == 25000 || i == 25001) add_block(scene.own->owner, 200.5, i % 2 ? -0.3 : 0.3, 0);
    double z = i >= 10000 ? erand48(seed) - 0.5 : alternates && i % 2 ? -1.9 : 1.9;
    const Instance *block = add_block(scene.wall->owner, 200 + erand48(seed), z, 1);
    if (i < 10000) forge_edit(block->id, field_of(PROP_PARENT), value_instance(block->parent->id), NIL);
  }
}

static void a_pile_in_a_players_block_is_quickly_cleared(void) {
  begin_deleting_from_pile(false);
  CHECK(is_answered_quickly(APPLIED));
}

static void a_pile_that_is_made_hard_to_judge_is_quickly_refused(void) {
  begin_deleting_from_pile(true);
  CHECK(is_answered_quickly(RUNG_ALLOWED));
}

// Each folder of the chain would take all the blocks along in its turn.
static void moving_the_same_blocks_many_times_over_is_refused(void) {
  Instance *home = scene.own->parent, *deep = home;
  begin_edits();
  for (int i = 0; i < 190; i++) {
    Instance *outer = deep;
    deep = add_instance(CLASS_FOLDER, scene.own->owner, outer, 0);
    if (i) forge_edit(deep->id, field_of(PROP_PARENT), value_instance(outer->id), value_instance(home->id));
  }
  for (int i = 0; i < 49000; i++) add_instance(CLASS_PART, scene.own->owner, deep, 100);
  CHECK(is_answered_quickly(RUNG_QUOTA));
}

static void skipping_through_leases_uses_up_few_serial_numbers(void) {
  for (int i = 0; i < 1000; i++) try_folders(stream_leases(scene.stream)[1].first, 1);
  CHECK(world_next_id() - scene.first_leased < 2000000);
  Id last = stream_leases(scene.stream)[1].end;
  scheduler_set_now(scheduler_now() + 1);
  stream_put(scene.stream, &scene.message, 0);
  CHECK(stream_leases(scene.stream)[1].end > last);
}

static void no_run_of_requests_harms_others(void) {
  unsigned short seed[3] = {1};
  uint64_t applied = 0;
  for (int round = 0; round < 400; round++) {
    uint8_t bytes[2000];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)(nrand48(seed) >> 8);
    scene_begin();
    for (Reader in = reader_of(bytes, sizeof bytes); !reader_is_empty(in);) forge_from(&in);
    applied += scene.mallory->editor.commits;
    bool is_sound = scene_is_sound();
    scene_end();
    CHECK(is_sound);
  }
  CHECK(applied > 400);
}

int main(void) {
  scene_open_host();
  run_in_scene(an_admins_power_needs_a_trusted_pack);
  run_in_scene(a_written_tool_needs_a_proper_name_and_the_editor);
  run_in_scene(a_request_has_the_rights_of_the_tool_that_it_names);
  run_in_scene(what_no_tool_can_see_is_out_of_reach);
  run_in_scene(the_hosts_own_fields_cannot_be_given);
  run_in_scene(values_are_judged_and_normalised_as_a_tools_are);
  run_in_scene(serial_numbers_come_from_the_lease_and_only_once);
  run_in_scene(what_is_edited_out_of_a_new_folder_does_not_come_in_with_it);
  run_in_scene(quotas_hold);
  run_in_scene(an_undo_does_not_take_what_was_made_after_the_lease);
  run_in_scene(ids_that_collide_cost_little);
  run_in_scene(endless_edits_of_one_block_cost_little);
  run_in_scene(far_too_many_targets_never_reach_the_ladder);
  run_in_scene(endless_fields_of_one_new_instance_cost_little);
  run_in_scene(more_new_fields_than_a_player_may_own_cost_little);
  run_in_scene(endless_supports_cost_little);
  run_in_scene(ids_that_fill_a_stretch_of_the_map_cost_little);
  run_in_scene(a_pile_in_a_players_block_is_quickly_cleared);
  run_in_scene(a_pile_that_is_made_hard_to_judge_is_quickly_refused);
  run_in_scene(moving_the_same_blocks_many_times_over_is_refused);
  run_in_scene(skipping_through_leases_uses_up_few_serial_numbers);
  RUN(no_run_of_requests_harms_others);
  return !host_close(&(Problem){0}) || check_summary();
}
