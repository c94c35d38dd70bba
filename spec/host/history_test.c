#include "cli/console/history_bindings.h"
#include "edit/undo.h"
#include "lua/own_lua.h"
#include "store/scratch.h"
#include "world/people.h"
#include "world/record.h"
#include <sys/stat.h>

enum { ANA = 1, BEN = 2, CAM = 3, HOUR = 3600, DAY = 24 * HOUR };

static unsigned short seed[3];
static size_t below(size_t limit) { return (size_t)nrand48(seed) % limit; }

static bool open_with_players(double history_mb) {
  bool opened =
      open_new_world() && people_add("Ana", &problem) && people_add("Ben", &problem) && people_add("Cam", &problem);
  set_setting("history_mb", history_mb);
  return opened;
}

// Closing the world moves all that the journal has no room for into the archive.
static bool roll_back(Author whose, double seconds) {
  return reopen_world() && answer(history_roll_back(whose, seconds));
}

static off_t database_size(void) {
  char path[80];
  struct stat status;
  snprintf(path, sizeof path, "%s/" DATABASE_FILE, scratch);
  return reopen_world() && stat(path, &status) == 0 ? status.st_size : -1;
}

static void build_many(UserId owner, int count) {
  as(owner);
  for (int i = 0; i < count; i++) build(CLASS_PART, "Block", people_home(owner));
}

static void set_all(UserId owner, int64_t count) {
  instance_each_child (part, people_home(owner)) set_count(part, count);
  store_flush();
  value_drop_temporaries();
}

static void remove_all(UserId owner) {
  while (people_home(owner)->first_child) world_destroy(people_home(owner)->first_child);
  store_flush();
  world_collect();
}

static void flood(int rounds) {
  for (int round = 1; round <= rounds; round++) {
    build_many(BEN, 500);
    set_all(BEN, round);
    set_all(CAM, round);
    seconds_skipped += round % 2 ? 1 : 600;
    remove_all(BEN);
    if (round % 20 == 0) store_sync(&problem);
  }
}

static void no_flood_pushes_out_a_deletion_or_fills_the_disk(void) {
  CHECK(open_with_players(1));
  build_many(ANA, 20);
  build_many(CAM, 500);
  as(BEN);
  remove_all(ANA);
  flood(200);
  off_t size = database_size();
  flood(400);
  CHECK(size > 0 && database_size() < size * 5 / 4);
  CHECK(roll_back((Author){BEN, NULL}, 7 * DAY) && people_owned_count(ANA) == 20 && people_owned_count(BEN) == 0);
  CHECK(instance_get(people_home(CAM)->first_child, attribute("Count")).type == VALUE_NIL);
}

static void a_service_that_never_rests_can_be_rolled_back_to_about_any_time(void) {
  CHECK(open_with_players(0));
  build_many(ANA, 5);
  Text *pack = text_from("clock");
  for (int hour = 1; hour <= 150; hour++) {
    as_author((Author){0, pack});
    seconds_skipped += HOUR;
    set_all(ANA, hour);
    CHECK(reopen_world());
  }
  for (int hours = 1; hours <= 81; hours *= 3) {
    CHECK(roll_back((Author){0, pack}, hours * HOUR - 60));
    int64_t reached = 150 - count_of(people_home(ANA)->first_child);
    CHECK(reached >= hours && reached <= hours * 3 / 2 + 1);
  }
  text_release(pack);
}

static bool may_rename(UserId player, Instance *part) {
  Editor editor = {.id = player};
  Draft draft = {0};
  Rights may = {.properties[PROP_NAME] = true};
  draft_set(&draft, part, field_of(PROP_NAME), value_string("Renamed"));
  Refusal refusal;
  bool passed = ladder_submit(&(Request){.editor = &editor, .draft = &draft, .may = &may}, &refusal);
  draft_clear(&draft);
  editor_close(&editor);
  return passed;
}

// The writer counts shares after its first write, and has done so by the end of its second.
static bool count_shares(void) {
  as(0);
  for (int i = 1; i <= 2; i++)
    if (set_count(workspace(), count_of(workspace()) + 1), !store_sync(&problem)) return false;
  return true;
}

static void whoever_fills_a_share_is_refused_and_nothing_is_forgotten(void) {
  CHECK(open_with_players(0));
  set_setting("others_history_mb", 1);
  build_many(ANA, 2000);
  build_many(CAM, 1);
  people_set_trust(CAM, BEN, true);
  people_set_trust(CAM, ANA, true);
  as(BEN);
  remove_all(ANA);
  build_many(BEN, 1);
  CHECK(reopen_world() && count_shares() && strstr(last_logged, "Ben can change only their own work"));
  Instance *cams = people_home(CAM)->first_child;
  CHECK(!may_rename(BEN, cams) && may_rename(BEN, people_home(BEN)->first_child) && may_rename(ANA, cams));
  CHECK(roll_back((Author){BEN, NULL}, HOUR) && people_owned_count(ANA) == 2000);
  CHECK(reopen_world() && count_shares() && may_rename(BEN, people_home(CAM)->first_child));
}

static void it_says_when_own_or_old_changes_were_forgotten(void) {
  CHECK(open_with_players(0));
  build_many(ANA, 2);
  as(CAM);
  world_destroy(people_home(ANA)->first_child);
  CHECK(store_sync(&problem));
  seconds_skipped += 2 * DAY;
  as(BEN);
  remove_all(ANA);
  CHECK(reopen_world());
  seconds_skipped += 6 * DAY;
  CHECK(count_shares() && roll_back((Author){CAM, NULL}, 9 * DAY) && result.is_partial && !result.counts.undone);
  CHECK(roll_back((Author){BEN, NULL}, 9 * DAY) && !result.is_partial && people_owned_count(ANA) == 1);
  CHECK(roll_back((Author){ANA, NULL}, 9 * DAY) && result.is_partial);
}

enum { BLOCKS = 12 };

static void do_mischief(const Id *blocks, const Text *pack) {
  Instance *block = world_find(blocks[below(BLOCKS)]), *his = people_home(BEN)->first_child;
  bool is_there = block && instance_in_game(block);
  as(BEN);
  switch (is_there ? below(9) : below(3)) {
  case 0: build(CLASS_MODEL, "Group", people_home(BEN)); break;
  case 1: seconds_skipped += (long)below(below(2) ? 60 : 2 * HOUR); break;
  case 2:
    if (his && !below(3)) world_destroy(his);
    break;
  case 3: world_set_parent(block, his && below(3) ? his : people_home(ANA)); break;
  case 4:
    if (!below(3)) world_destroy(block);
    break;
  case 5:
    as_author((Author){0, (Text *)pack});
    world_set(block, attribute("Seen"), value_integer((int64_t)below(9)));
    break;
  default: set_count(block, (int64_t)below(3));
  }
  if (!below(4)) store_flush();
}

static void build_numbered(Id *blocks) {
  as(ANA);
  for (int i = 0; i < BLOCKS; i++) {
    blocks[i] = build(CLASS_PART, "Block", people_home(ANA))->id;
    set_count(world_find(blocks[i]), 100 + i);
  }
}

static bool are_as_built(const Id *blocks) {
  for (int i = 0; i < BLOCKS; i++) {
    const Instance *block = world_find(blocks[i]);
    if (!block || block->parent != people_home(ANA) || count_of(block) != 100 + i) return false;
  }
  return true;
}

static void any_mischief_is_taken_back_however_much_of_it_is_archived(void) {
  Text *pack = text_from("door");
  for (unsigned short round = 0; round < 40; round++) {
    seed[0] = seed[1] = seed[2] = round;
    CHECK(open_with_players(round % 4 * 0.01));
    Id blocks[BLOCKS];
    build_numbered(blocks);
    for (int step = 0; step < 200; step++) {
      do_mischief(blocks, pack);
      if (!below(40)) CHECK(reopen_world());
    }
    if (round % 2) CHECK(roll_back((Author){BEN, NULL}, (double)below(DAY)));
    CHECK(roll_back((Author){BEN, NULL}, 7 * DAY));
    CHECK(are_as_built(blocks));
  }
  text_release(pack);
}

static void add_tally(const HistoryTally *tally, void *growth) {
  ((int64_t *)growth)[tally->owner] += tally->instances[FATE_RETURNED] - tally->instances[FATE_REMOVED];
}

// A number that depends on what is in the world, where, and with which count, but not on the order of children.
static uint64_t sum_of_world(void) {
  uint64_t sum = 0;
  for (const Instance *item = workspace(); item; item = instance_next(item, workspace()))
    sum += item->id * (item->parent->id * 1000003 + (uint64_t)count_of(item) + 1);
  return sum;
}

static void any_rollback_is_foreseen_and_can_be_taken_back_and_repeated(void) {
  Text *pack = text_from("door");
  const Author ben = {BEN, NULL};
  for (unsigned short round = 0; round < 40; round++) {
    seed[0] = seed[1] = seed[2] = round;
    CHECK(open_with_players(128));
    Id blocks[BLOCKS];
    build_numbered(blocks);
    for (int step = 0; step < 200; step++) do_mischief(blocks, pack);
    uint64_t wrecked = sum_of_world();
    int64_t owned[CAM] = {[ANA] = (int64_t)people_owned_count(ANA), [BEN] = (int64_t)people_owned_count(BEN)};
    CHECK(answer(history_preview(ben, 30 * DAY, add_tally, owned)) && sum_of_world() == wrecked);
    RollbackCounts foreseen = result.counts;
    CHECK(answer(history_roll_back(ben, 30 * DAY)) && result.counts.kept == foreseen.kept);
    CHECK(owned[ANA] == (int64_t)people_owned_count(ANA) && owned[BEN] == (int64_t)people_owned_count(BEN));
    CHECK(answer(history_unroll_back(ben)) && !result.is_partial && sum_of_world() == wrecked);
    set_setting("history_mb", round % 2 ? 0 : 128);
    CHECK(roll_back(ben, 30 * DAY) && are_as_built(blocks));
  }
  text_release(pack);
}

static char lines[8000];

static void append_line(const HistoryEntry *entry, void *unused) {
  (void)unused;
  lua_State *L = own_lua_open();
  console_push_history_entry(L, entry);
  if (!own_lua_call(L, "runtime.cli.console.history_line", "describe", 1, 1, &(Problem){0})) abort();
  sprintf(lines + strlen(lines), "%s; ", strstr(lua_tostring(L, -1), "  ") + 2);
  lua_close(L);
}

static const char *history(HistoryTopic topic, size_t limit) {
  *lines = 0;
  return answer(history_of(topic, limit, append_line, NULL)) ? lines : "";
}

static void history_finds_the_owner_that_format_1_did_not_note(void) {
  CHECK(open_with_players(128));
  as(ANA);
  Instance *part = build(CLASS_PART, "Wall", people_home(ANA));
  Bytes row = {0};
  size_t begun = segment_begin(&row, &(Segment){SEGMENT_EDITS, journal_now(), .player = BEN});
  record_put_change(&row, &(Change){CHANGE_REMOVE, part, .in_game = true});
  segment_end(&row, begun);
  Database database;
  CHECK(close_world() && database_open(&database, scratch, &problem));
  journal_append(&database, bytes_span(&row));
  bytes_free(&row);
  database_close(&database);
  CHECK(open_world() && strstr(history((HistoryTopic){.author = {ANA, NULL}}, 9), "Ben removed Ana's Wall"));
  CHECK(!*history((HistoryTopic){.author = {CAM, NULL}}, 9));
}

static void history_says_who_changed_a_part(void) {
  CHECK(open_with_players(128));
  Instance *part = make(CLASS_PART, "Part", workspace());
  as(ANA);
  world_set_property(part, PROP_SIZE, value_vector(vec3_of(8, 1, 2)));
  set_count(make(CLASS_PART, "Other", workspace()), 1);
  set_count(part, 3);
  HistoryTopic topic = {.instance = part->id};
  CHECK(strcmp(history(topic, 9), "Ana set attribute Count from nil to 3; Ana set Size from (4, 1.2, 2) to (8, 1, 2); "
                                  "the operator added it; ") == 0);
  CHECK(answer(history_roll_back((Author){ANA, NULL}, 600)));
  CHECK(strcmp(history(topic, 1), "a rollback set Size from (8, 1, 2) to (4, 1.2, 2); ") == 0);
}

static void move_to(Instance *part, float x) {
  CFrame frame = CFRAME_IDENTITY;
  frame.position.x = x;
  world_set_property(part, PROP_CFRAME, value_frame(frame));
}

static void history_finds_a_deletion_by_group_place_and_player(void) {
  CHECK(open_with_players(0));
  as(ANA);
  Instance *house = build(CLASS_MODEL, "House", people_home(ANA)), *wall = build(CLASS_PART, "Wall", house);
  Instance *roof = build(CLASS_PART, "Roof", house);
  Id house_id = house->id;
  move_to(wall, 40);
  as(BEN);
  world_set_parent(wall, people_home(BEN));
  move_to(wall, 500);
  world_destroy(wall);
  for (int i = 0; i < 50; i++) {
    seconds_skipped += 100;
    world_set(roof, attribute(i % 2 ? "Odd" : "Even"), value_integer(i));
  }
  CHECK(reopen_world());
  HistoryTopic topics[] = {
      {.instance = house_id}, {.author = {BEN}}, {.author = {ANA}}, {.centre = {{42, 0, 0}}, .radius = 8}};
  for (size_t i = 0; i < COUNT_OF(topics); i++) CHECK(strstr(history(topics[i], 4), "Ben removed Ana's Wall ("));
  CHECK(!*history((HistoryTopic){.author = {CAM}}, 4) &&
        !*history((HistoryTopic){.centre = {{200, 0, 0}}, .radius = 8}, 4));
}

static void history_sums_up_a_flood(void) {
  CHECK(open_with_players(128));
  build_many(BEN, 100);
  for (int i = 0; i < 10; i++) set_all(BEN, i);
  CHECK(
      strstr(history((HistoryTopic){.author = {BEN}}, 4), "from 8 to 9, and 999 more like it; Ben added Ben's Block"));
}

int main(void) {
  RUN(no_flood_pushes_out_a_deletion_or_fills_the_disk);
  RUN(a_service_that_never_rests_can_be_rolled_back_to_about_any_time);
  RUN(whoever_fills_a_share_is_refused_and_nothing_is_forgotten);
  RUN(it_says_when_own_or_old_changes_were_forgotten);
  RUN(any_mischief_is_taken_back_however_much_of_it_is_archived);
  RUN(any_rollback_is_foreseen_and_can_be_taken_back_and_repeated);
  RUN(history_says_who_changed_a_part);
  RUN(history_finds_the_owner_that_format_1_did_not_note);
  RUN(history_finds_a_deletion_by_group_place_and_player);
  RUN(history_sums_up_a_flood);
  close_world();
  return check_summary();
}
