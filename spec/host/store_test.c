#include "base/file.h"
#include "store/database.h"
#include "store/scratch.h"
#include "world/people.h"
#include "world/record.h"
#include <sys/stat.h>
#include <sys/wait.h>

static unsigned short seed[3];
static size_t below(size_t limit) { return (size_t)nrand48(seed) % limit; }

static Instance *any_of(const Id *ids, size_t count) {
  Instance *instance = count ? world_find(ids[below(count)]) : NULL;
  return instance && !instance->destroyed ? instance : NULL;
}

static void change_a_field(Instance *instance) {
  const char *name = (const char *[]){"a", "b", "ñ"}[below(3)];
  CFrame frame = cframe_from_angles(vec3_of((float)below(3), 0, 0), ORDER_XYZ);
  frame.position.x = (float)erand48(seed);
  Value values[] = {NIL, value_number(-0.0), value_number(NAN), value_bytes("x\0yz", below(5)), value_frame(frame)};
  switch (below(5)) {
  case 0: world_set(instance, attribute(name), values[below(COUNT_OF(values))]); break;
  case 1:
    world_set(instance, field_named(FIELD_TAG, value_string(name).text), below(2) ? value_boolean(true) : NIL);
    break;
  case 2: world_set_property(instance, PROP_ARCHIVABLE, value_boolean(below(2))); break;
  case 3: world_set_property(instance, PROP_NAME, value_string(name)); break;
  default:
    if (instance->is_part) world_set_property(instance, PROP_CFRAME, value_frame(frame));
  }
}

static void churn(int steps) {
  Id ids[64];
  size_t count = 0;
  for (int i = 0; i < steps; i++) {
    Instance *subject = any_of(ids, count), *other = any_of(ids, count);
    if (!other || !below(4)) other = world_service(below(4) ? CLASS_WORKSPACE : CLASS_SERVER_STORAGE);
    size_t deed = subject ? below(20) : 0;
    if (deed < 4) {
      subject = world_create(below(2) ? CLASS_PART : CLASS_FOLDER);
      subject->transient = below(2);
      ids[count < COUNT_OF(ids) ? count++ : below(count)] = subject->id;
    }
    if (deed < 9 && world_can_parent(subject, other, &problem)) world_set_parent(subject, other);
    if (deed == 9) world_set_parent(subject, NULL);
    if (deed == 10) world_destroy(subject);
    if (deed == 11 || deed == 12) world_keep(subject);
    if (deed > 12) change_a_field(below(9) ? subject : workspace());
    if (!below(30)) store_flush();
    value_drop_temporaries();
  }
}

typedef struct {
  Id id, parent, elder; // the elder is the saved sibling before it, under a saved parent
  Bytes record;
} Expected;

static Expected expect(const Instance *instance) {
  Expected expected = {.id = instance->id};
  const Instance *parent = instance->parent;
  for (const Instance *elder = parent ? parent->first_child : instance; elder != instance; elder = elder->next_sibling)
    if (!elder->transient && !parent->transient) expected.elder = elder->id;
  while (parent && parent->transient) parent = parent->parent;
  expected.parent = instance_id(parent);
  record_put(&expected.record, instance);
  return expected;
}

static bool is_as_expected(const Expected *expected) {
  const Instance *instance = world_find(expected->id),
                 *later = expected->elder ? world_find(expected->elder) : instance;
  while (later && later != instance) later = later->next_sibling;
  return instance && later && instance_id(instance->parent) == expected->parent &&
         record_matches(instance, bytes_span(&expected->record));
}

static bool reopens_the_same(void) {
  Array(Expected) all = {0};
  instance_each_within (instance, world_service(CLASS_DATA_MODEL))
    if (!instance->transient) array_push(&all, expect(instance));
  bool same = reopen_world();
  size_t count = 0;
  instance_each_within (instance, world_service(CLASS_DATA_MODEL)) count++;
  same &= count == all.count;
  array_each (expected, &all) {
    same = same && is_as_expected(expected);
    bytes_free(&expected->record);
  }
  array_free(&all);
  return same;
}

static void any_history_reopens_as_it_was(void) {
  for (unsigned short round = 0; round < 60; round++) {
    if (round % 3 == 0) CHECK(open_new_world());
    seed[0] = seed[1] = seed[2] = round;
    churn(600);
    CHECK(reopens_the_same());
  }
}

static void flood(Instance *part, int changes) {
  for (int i = 1; i <= changes; i++) {
    set_count(part, i);
    value_drop_temporaries();
  }
}

static void a_flood_is_saved_with_its_history_within_bounded_memory(void) {
  CHECK(open_new_world());
  set_setting("save_backlog_mb", 1);
  Instance *part = make(CLASS_PART, "Busy", workspace());
  as(1);
  flood(part, 400000);
  store_woken();
  CHECK(store_backlog() <= 3 << 20 && store_saved() < store_mark() - 400000);
  CHECK(reopens_the_same() && count_of(child(workspace(), "Busy")) == 400000);
  CHECK(answer(history_roll_back((Author){1, NULL}, 600)) && count_of(child(workspace(), "Busy")) == 0);
}

static void a_crash_inside_a_large_batch_leaves_none_of_it(void) {
  CHECK(open_new_world());
  set_setting("save_backlog_mb", 1);
  set_count(make(CLASS_PART, "Busy", workspace()), -1);
  CHECK(close_world());
  if (fork() == 0) {
    if (open_world()) flood(child(workspace(), "Busy"), 400000);
    _exit(0);
  }
  wait(NULL);
  CHECK(open_world() && count_of(child(workspace(), "Busy")) == -1);
  set_count(workspace(), 1);
  CHECK(reopen_world() && count_of(child(workspace(), "Busy")) == -1);
}

static void unsaved_things_are_not_saved(void) {
  CHECK(open_new_world());
  world_set_property(world_service(CLASS_LIGHTING), PROP_CLOCK_TIME, value_number(3));
  set_count(world_service(CLASS_LIGHTING), 4);
  CHECK(reopen_world());
  CHECK(instance_property(world_service(CLASS_LIGHTING), PROP_CLOCK_TIME).number == 14);
  CHECK(count_of(world_service(CLASS_LIGHTING)) == 4);
}

static void a_world_is_new_until_its_first_change_is_saved(void) {
  CHECK(open_new_world() && is_new);
  CHECK(reopen_world() && is_new);
  world_destroy(make(CLASS_PART, "Brief", workspace()));
  CHECK(reopen_world() && !is_new);
}

static void marks_tell_when_a_change_is_on_disk(void) {
  CHECK(open_new_world());
  make(CLASS_PART, "Part", workspace());
  uint64_t mark = store_mark();
  store_woken();
  CHECK(store_saved() < mark);
  CHECK(store_sync(&problem) && store_saved() == mark && store_backlog() == 0);
  CHECK(read(store_wake_fd(), &(char){0}, 1) == 1);
}

// The disk, as SQLite sees it.

static ssize_t (*real_write)(int, const void *, size_t, off_t);
static _Atomic int writes_until_failure = -1, write_error;
static _Atomic bool stays_broken, dies;

static ssize_t faulty_write(int file, const void *bytes, size_t length, off_t offset) {
  if (writes_until_failure != 0) {
    if (writes_until_failure > 0) writes_until_failure--;
    return real_write(file, bytes, length, offset);
  }
  if (dies && real_write(file, bytes, length / 2, offset) >= 0) _exit(9);
  if (!stays_broken) writes_until_failure = -1;
  errno = write_error;
  return -1;
}

static void break_disk(int after_writes, int error, bool for_good) {
  write_error = error;
  stays_broken = for_good;
  writes_until_failure = after_writes;
}

static bool intercept_writes(void) {
  sqlite3_vfs *vfs = sqlite3_vfs_find(NULL);
  const char *name = vfs->xGetSystemCall(vfs, "pwrite64") ? "pwrite64" : "pwrite";
  real_write = (ssize_t(*)(int, const void *, size_t, off_t))vfs->xGetSystemCall(vfs, name);
  return real_write && vfs->xSetSystemCall(vfs, name, (sqlite3_syscall_ptr)faulty_write) == SQLITE_OK;
}

static void a_full_disk_is_reported_and_recovered_from(void) {
  CHECK(open_new_world());
  set_setting("save_backlog_mb", 1);
  Instance *part = make(CLASS_PART, "Part", workspace());
  break_disk(0, ENOSPC, true);
  CHECK(!store_sync(&problem) && strstr(problem.message, "the disk is full"));
  CHECK(store_failure() && strstr(last_logged, "cannot be saved") && store_saved() < store_mark());
  flood(part, 100000);
  store_flush();
  CHECK(store_is_behind() && !answer(history_of((HistoryTopic){.instance = part->id}, 1, NULL, NULL)));
  break_disk(-1, 0, false);
  CHECK(store_sync(&problem) && !store_failure() && !store_is_behind() && store_saved() == store_mark());
  CHECK(strstr(last_logged, "saved again"));
  CHECK(reopens_the_same());
}

enum { BATCHES = 3, PARTS_PER_BATCH = 40 };

// Returns how many batches were reported saved.
static int write_batches(int report_to) {
  int saved = 0;
  for (int batch = 1; batch <= BATCHES; batch++) {
    for (int i = 0; i < PARTS_PER_BATCH; i++) make(CLASS_PART, "A name that takes some room on a page", workspace());
    set_count(workspace(), batch);
    if (store_sync(&problem)) saved = batch;
    if (report_to >= 0 && write(report_to, "", 1) != 1) abort();
  }
  return saved;
}

static bool holds_whole_batches(int at_least) {
  int64_t parts = 0;
  instance_each_child (part, workspace()) parts++;
  return count_of(workspace()) >= at_least && parts == count_of(workspace()) * PARTS_PER_BATCH;
}

static void sweep(void (*arm)(int nth), _Atomic int *countdown, int least_rounds) {
  int nth = 0;
  for (bool reached = true; reached; nth++) {
    CHECK(open_new_world());
    arm(nth);
    int saved = write_batches(-1);
    if (close_world()) saved = BATCHES;
    reached = *countdown <= 0;
    *countdown = -1;
    CHECK(open_world() && holds_whole_batches(saved));
  }
  CHECK(nth > least_rounds);
}

static void fail_one_write(int nth) { break_disk(nth, EIO, false); }
static void fail_all_writes_from(int nth) { break_disk(nth, ENOSPC, true); }
static void fail_one_sync(int nth) { syncs_until_failure = nth; }

static void whichever_write_fails_no_saved_batch_is_lost(void) {
  sweep(fail_one_write, &writes_until_failure, 20);
  sweep(fail_all_writes_from, &writes_until_failure, 20);
  sweep(fail_one_sync, &syncs_until_failure, BATCHES);
}

// Returns how many batches were reported saved before a write was torn in half, or -1 if it got to the end.
static int crash_at(int nth) {
  int report[2], status;
  if (pipe(report) != 0) abort();
  if (fork() == 0) {
    dies = true;
    break_disk(nth, 0, false);
    _exit(open_world() && write_batches(report[1]) && close_world() ? 0 : 1);
  }
  close(report[1]);
  wait(&status);
  int saved = (int)read(report[0], (char[BATCHES]){0}, BATCHES);
  close(report[0]);
  return WEXITSTATUS(status) == 9 ? saved : -1;
}

static void a_crash_in_any_write_leaves_whole_batches(void) {
  int nth = 0;
  for (int saved = 0; saved >= 0; nth++) {
    if (store_folder()) close_world();
    remove_scratch();
    saved = crash_at(nth);
    CHECK(open_world() && holds_whole_batches(saved < 0 ? BATCHES : saved));
    CHECK(is_new == (count_of(workspace()) == 0));
  }
  CHECK(nth > 20);
}

// Worlds as files.

static const char *database_path(void) {
  static char path[80];
  snprintf(path, sizeof path, "%s/" DATABASE_FILE, scratch);
  return path;
}

static bool run_sql(const char *sql) {
  sqlite3 *sqlite;
  bool ran =
      sqlite3_open(database_path(), &sqlite) == SQLITE_OK && sqlite3_exec(sqlite, sql, NULL, NULL, NULL) == SQLITE_OK;
  sqlite3_close(sqlite);
  return ran;
}

static bool install_fixture(void) {
  Bytes sql = {0};
  bool installed = open_new_world() && close_world() && unlink(database_path()) == 0 &&
                   file_read("spec/host/store/format_1.sql", 1 << 20, &sql, &problem) && run_sql((char *)sql.data);
  bytes_free(&sql);
  return installed;
}

static void a_world_of_format_1_opens(void) {
  CHECK(install_fixture() && open_world() && !is_new);
  Instance *house = child(workspace(), "Casa ñ");
  CHECK(house && house->class == CLASS_MODEL && world_next_id() >= 1000);
  Instance *door = house->first_child, *wall = door->next_sibling;
  CHECK(child(house, "Door") == door && child(house, "Wall") == wall && !wall->next_sibling && wall->id < door->id);
  CHECK(instance_referent(house, PROP_PRIMARY_PART) == wall && wall->owner == people_id(people_named("Ana")));
  CHECK(instance_solid(wall)->size.x == 12.5F && instance_solid(wall)->frame.position.z == -3.25F);
  CHECK(instance_get(door, field_named(FIELD_TAG, value_string("Opens").text)).boolean);
  CHECK(instance_get(door, field_named(FIELD_TIMER, value_string("Open").text)).integer == 50);
  CHECK(strcmp(instance_property(door->first_child, PROP_SOURCE).text->bytes, "print('hola')") == 0);
  CHECK(count_of(door) == 2 && !child(workspace(), "Scaffold")); // these two are only in its journal
  CHECK(answer(history_roll_back((Author){1, NULL}, 1e10)) && result.counts.undone == 2 && reopens_the_same());
  CHECK(child(workspace(), "Scaffold") && count_of(child(child(workspace(), "Casa ñ"), "Door")) == 1);
  CHECK(answer(history_roll_back((Author){1, NULL}, 1e10)) && result.is_partial); // its journal had been cut
}

static void a_world_of_format_1_takes_saved_items_and_keeps_no_history_of_them(void) {
  CHECK(install_fixture() && open_world());
  set_setting("history_mb", 1);
  static char content[1 << 20];
  for (int round = 0; round < 20; round++) {
    if (round) world_destroy(people_named("Ana")->first_child);
    Instance *item = make(CLASS_SAVED_ITEM, "House", NULL);
    content[0] = (char)round;
    world_set_property(item, PROP_SAVED_CONTENT, value_bytes(content, sizeof content));
    world_set_parent(item, people_named("Ana"));
    CHECK(store_sync(&problem));
  }
  CHECK(reopen_world() && child(workspace(), "Casa ñ"));
  const Text *kept = instance_property(people_named("Ana")->first_child, PROP_SAVED_CONTENT).text;
  CHECK(kept->length == sizeof content && memcmp(kept->bytes, content, sizeof content) == 0);
  // The second statement fails if the archive holds anything of that size.
  CHECK(close_world() && run_sql("CREATE TEMP TABLE small (bytes CHECK (bytes < 1000));"
                                 "INSERT INTO small SELECT length(segment) FROM archive"));
}

static bool is_refused_untouched(const char *words) {
  Bytes before = {0}, after = {0};
  bool refused = file_read(database_path(), 1 << 24, &before, &problem) && !open_world() &&
                 strstr(problem.message, words) && strstr(problem.message, scratch) &&
                 file_read(database_path(), 1 << 24, &after, &problem) && before.length == after.length &&
                 memcmp(before.data, after.data, before.length) == 0;
  bytes_free(&before);
  bytes_free(&after);
  return refused;
}

static void a_newer_or_damaged_world_is_refused_untouched(void) {
  static const char *const damage[] = {
      "PRAGMA application_id = 1",
      "DROP TABLE journal",
      "DELETE FROM world",
      "DELETE FROM instances WHERE id = (SELECT max(parent) FROM instances)",
      "UPDATE instances SET rank = rank + 1",
      "UPDATE instances SET record = CAST(replace(record, 'Wall', 'Ball') AS BLOB)",
      "UPDATE journal SET position = 0",
      "UPDATE world SET folded = folded - 1",
      "UPDATE journal SET segments = substr(segments, 2)",
  };
  CHECK(install_fixture() && run_sql("PRAGMA user_version = 5") && is_refused_untouched("newer Blockyard"));
  for (size_t i = 0; i < COUNT_OF(damage); i++)
    CHECK(install_fixture() && run_sql(damage[i]) && is_refused_untouched("damaged"));
  for (off_t length = 0; length < 4 * 4096; length += 3000)
    CHECK(install_fixture() && truncate(database_path(), length) == 0 && is_refused_untouched("damaged"));
}

static void a_world_of_format_2_is_upgraded_by_its_first_change(void) {
  CHECK(open_new_world() && close_world() && run_sql("PRAGMA user_version = 2") && open_world());
  world_set(workspace(), attribute("Changed"), value_boolean(true));
  CHECK(reopens_the_same() && close_world());
  CHECK(run_sql("CREATE TEMP TABLE newest (format CHECK (format = 4));"
                "INSERT INTO newest SELECT user_version FROM pragma_user_version"));
}

static void history_has_a_bounded_size(void) {
  CHECK(open_new_world());
  set_setting("history_mb", 1);
  static char filler[20000];
  for (int i = 0; i < 1000; i++) {
    memset(filler, 'a' + i % 2, sizeof filler);
    world_set(workspace(), attribute("Filler"), value_bytes(filler, sizeof filler));
    CHECK(store_sync(&problem));
    value_drop_temporaries();
  }
  struct stat status;
  CHECK(reopens_the_same() && stat(database_path(), &status) == 0 && status.st_size < 8 << 20); // of 40 MB written
}

int main(void) {
  if (!intercept_writes()) return 1;
  RUN(any_history_reopens_as_it_was);
  RUN(a_flood_is_saved_with_its_history_within_bounded_memory);
  RUN(a_crash_inside_a_large_batch_leaves_none_of_it);
  RUN(unsaved_things_are_not_saved);
  RUN(a_world_is_new_until_its_first_change_is_saved);
  RUN(marks_tell_when_a_change_is_on_disk);
  RUN(a_full_disk_is_reported_and_recovered_from);
  RUN(whichever_write_fails_no_saved_batch_is_lost);
  RUN(a_crash_in_any_write_leaves_whole_batches);
  RUN(a_world_of_format_1_opens);
  RUN(a_world_of_format_1_takes_saved_items_and_keeps_no_history_of_them);
  RUN(a_newer_or_damaged_world_is_refused_untouched);
  RUN(a_world_of_format_2_is_upgraded_by_its_first_change);
  RUN(history_has_a_bounded_size);
  close_world();
  return check_summary();
}
