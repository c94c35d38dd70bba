#include "store/store.h"
#include "base/file.h"
#include "base/log.h"
#include "edit/ladder.h"
#include "store/capture.h"
#include "store/rows.h"
#include "store/writer.h"
#include "world/motion.h"
#include "world/people.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MEGABYTE = 1 << 20 };
// Checkpoints lie further apart the more poses they hold, so that endless motion writes little to the disk.
enum { POSES_PER_SECOND = 200, MOST_CHECKPOINT_SECONDS = 60 };

static double save_interval = 0.1, checkpoint_interval = 2;
static double history_mb = 128, others_history_mb = 1024, backlog_mb = 64, run_mb = 4096;

const Setting store_settings[] = {
    {"save_interval", &save_interval, 0, 60, "The least seconds between two writes to the disk."},
    {"checkpoint_interval", &checkpoint_interval, 0.01, MOST_CHECKPOINT_SECONDS,
     "The least seconds between two writes of the poses of parts that keep moving."},
    {"history_mb", &history_mb, 0, 65536, "Megabytes of history to keep for `history` and `rollback`."},
    {"others_history_mb", &others_history_mb, 1, 1e6,
     "More megabytes, for the last week's changes to other people's work."},
    {"save_backlog_mb", &backlog_mb, 1, 512,
     "Megabytes of changes that may wait for the disk. Past that, edits are refused and scripts wait."},
    {"run_changes_mb", &run_mb, 1, 1e6, "Megabytes of changes that one `blockyard run` may make."},
    {0},
};

static struct {
  char *folder; // NULL while no store is open
  int lock;
  Database database;
  WriterStatus status;
  const char *refusal; // why edits are refused
  bool held;
  size_t held_bytes;
  double next_checkpoint; // by the clock of motion
} store;

static bool holds_too_much(void) { return store.held && (double)store.held_bytes > run_mb * MEGABYTE; }

// The lock is on the folder itself, and goes with the process however that ends.
static int lock_folder(const char *folder, Problem *problem) {
  bool exists = mkdir(folder, 0700) == 0 ? file_sync_name(folder) : errno == EEXIST;
  int lock = exists ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
  if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0) return lock;
  if (errno == EWOULDBLOCK)
    problem_set(problem, "the world %s is already open in another Blockyard", folder);
  else
    problem_set(problem, "cannot open the world %s: %s", folder, strerror(errno));
  if (lock >= 0) close(lock);
  return -1;
}

// What a crash left in the journal is folded in memory, and committed only once the world has loaded. So a damaged
// world is never written to, and opening needs no room for the fold.
static bool load(Database *database, bool *is_new, Problem *problem) {
  database_run(database, "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA journal_size_limit = 16777216;"
                         "PRAGMA secure_delete = OFF; PRAGMA cache_spill = OFF; BEGIN");
  *is_new = rows_load(database) == 0;
  if (database->failed) return database_finish(database, problem);
  database_finish(database, problem);
  database_accept(database);
  database_run(database, "PRAGMA cache_spill = ON; PRAGMA journal_mode = WAL");
  return database_finish(database, problem);
}

static WriterSettings settings(bool ends_batch) {
  int64_t history = (int64_t)(history_mb * MEGABYTE), journal = history / 8;
  ShareLimits archive = {history - journal, (int64_t)(others_history_mb * MEGABYTE)};
  return (WriterSettings){capture_count(), world_next_id(), ends_batch, save_interval, journal, archive};
}

// The host holds scripts back between ticks, so only a batch that is itself larger than the limit waits here.
static void pass_piece(Bytes *segments) {
  store.held_bytes += segments->length;
  if ((double)writer_append(segments, settings(false)) > 2 * backlog_mb * MEGABYTE) writer_wait();
}

bool store_open(const char *folder, bool *is_new, Problem *problem) {
  store.lock = lock_folder(folder, problem);
  if (store.lock < 0) return false;
  if (!database_create(folder, problem) || !database_open(&store.database, folder, problem) ||
      !load(&store.database, is_new, problem) || !writer_start(&store.database, capture_count(), problem)) {
    database_close(&store.database);
    close(store.lock);
    return false;
  }
  store.folder = must_strdup(folder);
  store.status = (WriterStatus){.saved = capture_count()};
  capture_start(pass_piece);
  return true;
}

static void set_refusal(const char *refusal) {
  if (refusal != store.refusal) ladder_suspend(store.refusal = refusal);
}

static void log_status(const WriterStatus *old, const WriterStatus *status) {
  const char *why = status->problem.message;
  if (status->fold_failing && !old->fold_failing)
    log_event("changes are saved, but the journal cannot be folded: %s", why);
  if (status->failing && !old->failing)
    log_event("the world cannot be saved, so edits are refused until it can: %s", why);
  if (!status->failing && old->failing) log_event("the world is being saved again");
}

static void limit_to_own_work(const PlayerSet *old, const PlayerSet *players) {
  static const char why[] = "can change only their own work for now, as history is full: see others_history_mb";
  if (player_set_equal(old, players)) return;
  ladder_limit_to_own_work(players);
  if (players->has_all && !old->has_all) log_event("players %s", why);
  for (size_t i = 0; i < players->count; i++)
    if (!player_set_has(old, players->ids[i])) log_event("%s %s", people_name_of(players->ids[i]), why);
}

static void take_status(void) {
  WriterStatus old = store.status;
  writer_read_status(&store.status);
  log_status(&old, &store.status);
  limit_to_own_work(&old.over_share, &store.status.over_share);
  set_refusal(store.status.failing ? "the world cannot be saved just now, so edits are refused"
              : store_is_behind()  ? "the disk is behind with saving, so edits are refused for a moment"
                                   : NULL);
}

// All poses are of one moment, so that a moving model is in one piece after a crash. What has come to rest does not
// wait for the next checkpoint, but only for the last one to be written.
static void write_poses(void) {
  bool is_due = !motion_hooks || motion_hooks->now() >= store.next_checkpoint;
  bool is_written = !store.status.has_checkpoint && !store.status.lost_checkpoint;
  if (is_written) capture_forget_rests();
  if (!is_due && !(is_written && capture_has_new_rests())) return;
  Bytes poses = {0};
  if (is_due && motion_hooks) {
    double seconds = fmin((double)capture_poses(&poses) / POSES_PER_SECOND, MOST_CHECKPOINT_SECONDS);
    store.next_checkpoint = motion_hooks->now() + fmax(seconds, checkpoint_interval);
  }
  capture_rests(&poses);
  if (poses.length) writer_checkpoint(&poses, settings(true));
}

void (*store_before_flush)(void);

void store_flush(void) {
  if (store_before_flush) store_before_flush();
  if (!store.folder) return;
  Bytes *segments = store.held ? NULL : capture_batch();
  if (segments && segments->length) writer_append(segments, settings(true));
  take_status();
  if (segments) write_poses();
  take_status();
}

void store_hold(void) {
  store_sync(&(Problem){0}); // a failure shows again when the batch is written
  store.held = true;
  store.held_bytes = 0;
}

void store_release(void) { store.held = false; }

// If this fails, or a crash comes first, the next open does it.
static void discard_held(void) {
  journal_drop_unfinished(&store.database);
  database_finish(&store.database, &(Problem){0});
}

bool store_sync(Problem *problem) {
  if (!store.folder) return true;
  store.next_checkpoint = 0;
  store_flush();
  writer_wait();
  take_status();
  return !store_failure() || fail(problem, "the latest changes are not saved: %s", store_failure());
}

bool store_close(Problem *problem) {
  if (!store.folder) return true;
  motion_close();
  bool saved = store.held || store_sync(problem);
  capture_stop();
  writer_stop();
  if (store.held) discard_held();
  database_close(&store.database);
  close(store.lock);
  set_refusal(NULL);
  ladder_limit_to_own_work(&(PlayerSet){0});
  free(store.folder);
  memset(&store, 0, sizeof store);
  return saved;
}

void store_woken(void) {
  char bytes[256];
  while (read(writer_wake_fd(), bytes, sizeof bytes) == sizeof bytes) continue;
  if (store.folder) take_status();
}

const char *store_folder(void) { return store.folder; }
uint64_t store_mark(void) { return capture_count(); }
uint64_t store_saved(void) { return store.folder ? store.status.saved : capture_count(); }
int store_wake_fd(void) { return writer_wake_fd(); }
bool store_is_behind(void) { return (double)store.status.backlog > backlog_mb * MEGABYTE || holds_too_much(); }
size_t store_backlog(void) { return store.status.backlog + capture_size(); }

const char *store_failure(void) {
  if (holds_too_much()) return "they are more than the setting run_changes_mb allows";
  return store.status.failing ? store.status.problem.message : NULL;
}
