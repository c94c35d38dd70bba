// Worlds from before physics, as the programs of their time wrote them. Nothing in them may start to fall or to convey.
#include "base/file.h"
#include "store/database.h"
#include "store/scratch.h"
#include "world/people.h"
#include "world/trees.h"

static bool open_fixture(const char *fixture) {
  Bytes sql = {0};
  char *path = NULL;
  sqlite3 *sqlite = NULL;
  bool opened = open_new_world() && close_world() && unlink(path = must_format("%s/" DATABASE_FILE, scratch)) == 0 &&
                file_read(fixture, 1 << 20, &sql, &problem) && sqlite3_open(path, &sqlite) == SQLITE_OK &&
                sqlite3_exec(sqlite, (char *)sql.data, NULL, NULL, NULL) == SQLITE_OK;
  sqlite3_close(sqlite);
  bytes_free(&sql);
  free(path);
  return opened && open_world();
}

static bool is_all_anchored(void) {
  instance_each_within (item, workspace())
    if (item->is_part && !instance_is_on(item, PROP_ANCHORED)) return false;
  return true;
}

static Vec3 velocity_of(const Instance *part) { return instance_property(part, PROP_VELOCITY).vector; }
static Instance *named(const char *name) { return child(workspace(), name); }

static bool roll_back_wrecker(void) {
  Text *pack = text_from("wrecker");
  bool is_done = answer(history_roll_back((Author){0, pack}, 1e10));
  text_release(pack);
  return is_done;
}

static void every_part_opens_anchored_and_returns_anchored(void) {
  static const char *const fixtures[] = {"spec/host/store/unanchored_1.sql", "spec/host/store/unanchored_3.sql"};
  for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
    CHECK(open_fixture(fixtures[i]) && named("Plain") && named("Freed") && !named("Scaffold") && is_all_anchored());
    CHECK(roll_back_wrecker() && named("Scaffold") && result.counts.kept == 0 && is_all_anchored());
    CHECK(reopen_world() && is_all_anchored());
    world_set_property(named("Fixed"), PROP_ANCHORED, value_boolean(false));
    CHECK(reopen_world() && !instance_is_on(named("Fixed"), PROP_ANCHORED));
  }
}

static void only_what_was_anchored_still_conveys(void) {
  CHECK(open_fixture("spec/host/store/unanchored_3.sql") && roll_back_wrecker());
  CHECK(velocity_of(named("Belt")).x == 8 && velocity_of(named("Trampoline")).y == 90);
  CHECK(velocity_of(named("Drifting")).x == 0 && velocity_of(named("Lost")).x == 0);
  world_set_property(named("Belt"), PROP_VELOCITY, property_default(PROP_VELOCITY));
  CHECK(reopen_world() && velocity_of(named("Belt")).x == 0 && velocity_of(named("Trampoline")).y == 90);
}

static void a_saved_item_loads_anchored(void) {
  CHECK(open_fixture("spec/host/store/unanchored_3.sql"));
  const Text *content = instance_property(child(people_named("Ana"), "Shed"), PROP_SAVED_CONTENT).text;
  Trees parts = trees_read(reader_of(content->bytes + 1, content->length - 1), NULL); // The first byte is its form.
  CHECK(parts.count == 3 && velocity_of(parts.items[1]).x == 8 && velocity_of(parts.items[2]).x == 0);
  array_each (part, &parts) CHECK(instance_is_on(*part, PROP_ANCHORED));
  array_free(&parts);
  CHECK(close_world());
}

int main(void) {
  RUN(every_part_opens_anchored_and_returns_anchored);
  RUN(only_what_was_anchored_still_conveys);
  RUN(a_saved_item_loads_anchored);
  return check_summary();
}
