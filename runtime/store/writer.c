#include "store/writer.h"
#include "store/archive.h"
#include "store/rows.h"
#include "store/thread.h"
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <unistd.h>

enum { FOLD_AT_BYTES = 4 << 20, RETRY_MILLISECONDS = 500, RECOUNT_MILLISECONDS = 3600 * 1000 };

typedef struct {
  Bytes segments;
  WriterSettings settings;
  Bytes poses; // a checkpoint, which follows the segments
} Work;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t has_work, has_status = PTHREAD_COND_INITIALIZER;
static atomic_bool status_unread;

// Under the lock.
static struct {
  Work checkpoint, queued; // in the order in which they are written
  WriterStatus status;
  bool hurry, stopping;
  uint64_t attempts_begun, attempts_ended;
} shared;

// The thread's own, while it runs.
static struct {
  Database *database;
  Work work;
  int64_t next_id;
  WriterSettings settings;
  bool has_written, is_whole; // the second says that what it wrote last ended a batch
  // The archive's shares are counted again when it has grown by a sixteenth, and when time has passed.
  int64_t archived_since_count, recount_at_bytes;
  uint64_t recount_at_time;
  PlayerSet over_share;
} own;

static pthread_t thread;
static int wake_pipe[2] = {-1, -1};

static bool save(const Work *work, Problem *problem) {
  Database *database = own.database;
  int64_t next_id = work->settings.ends_batch ? (int64_t)work->settings.next_id : own.next_id;
  database_run(database, "BEGIN IMMEDIATE");
  if (!own.has_written) {
    journal_drop_unfinished(database); // opening did too, but may have had no room to commit
    database_upgrade(database);
  }
  journal_append(database, bytes_span(&work->segments));
  if (next_id != own.next_id)
    database_step(database, database_query(database, "UPDATE world SET next_id = ?", NUMBERS(next_id), NULL));
  if (!database_finish(database, problem)) return false;
  own.next_id = next_id;
  own.settings = work->settings;
  own.has_written = true;
  own.is_whole = work->settings.ends_batch;
  return true;
}

static bool fold(int64_t least_lag, Reader poses, Problem *problem) {
  if (poses.at || rows_lag(own.database) >= least_lag) {
    database_run(own.database, "BEGIN IMMEDIATE");
    rows_fold(own.database);
    rows_change(own.database, poses);
    own.archived_since_count += archive_take_from_journal(own.database, own.settings.journal);
  }
  return database_finish(own.database, problem);
}

static bool count_shares(Problem *problem) {
  if (own.archived_since_count <= own.recount_at_bytes && journal_now() < own.recount_at_time) return true;
  database_run(own.database, "BEGIN IMMEDIATE");
  own.recount_at_bytes = shares_enforce(own.database, own.settings.archive, &own.over_share) / 16;
  own.recount_at_time = journal_now() + RECOUNT_MILLISECONDS;
  own.archived_since_count = 0;
  return database_finish(own.database, problem);
}

static bool compact(int64_t least_lag, Reader poses, Problem *problem) {
  return !own.is_whole || (fold(least_lag, poses, problem) && count_shares(problem));
}

// All below that touches `shared` is called with the lock held.

static void announce(void) {
  status_unread = true;
  pthread_cond_broadcast(&has_status);
  if (write(wake_pipe[1], "", 1) < 0) return; // a full pipe wakes its reader just as well
}

static void try_to_save(void) {
  Problem problem;
  shared.hurry = false;
  shared.attempts_begun++;
  pthread_mutex_unlock(&lock);
  bool saved = save(&own.work, &problem);
  size_t written = own.work.segments.length;
  if (saved) bytes_free(&own.work.segments);
  pthread_mutex_lock(&lock);
  shared.attempts_ended++;
  shared.status.failing = !saved;
  if (saved) {
    if (own.is_whole) shared.status.saved = own.work.settings.mark;
    shared.status.backlog -= written;
  } else {
    shared.status.problem = problem;
  }
  announce();
}

static void try_to_compact(void) {
  Problem problem;
  pthread_mutex_unlock(&lock);
  size_t poses = own.work.poses.length;
  bool fold_failing = !compact(FOLD_AT_BYTES, reader_of(own.work.poses.data, poses), &problem);
  bytes_free(&own.work.poses);
  pthread_mutex_lock(&lock);
  shared.status.backlog -= poses;
  shared.status.has_checkpoint = shared.checkpoint.poses.length;
  if (poses) shared.status.lost_checkpoint = fold_failing;
  if (fold_failing) shared.status.problem = problem;
  bool is_as_before =
      fold_failing == shared.status.fold_failing && player_set_equal(&own.over_share, &shared.status.over_share);
  if (is_as_before && !poses) return;
  shared.status.over_share = own.over_share;
  shared.status.fold_failing = fold_failing;
  announce();
}

// Setting the wall clock back must not put off a save.
#ifdef __APPLE__
#define WAITING_CLOCK CLOCK_REALTIME
#define pthread_condattr_setclock(attributes, clock) (void)0
#else
#define WAITING_CLOCK CLOCK_MONOTONIC
#endif

static uint64_t waiting_clock_now(void) {
  struct timespec now;
  clock_gettime(WAITING_CLOCK, &now);
  return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static void make_condition(void) {
  pthread_condattr_t attributes;
  pthread_condattr_init(&attributes);
  pthread_condattr_setclock(&attributes, WAITING_CLOCK);
  pthread_cond_init(&has_work, &attributes);
  pthread_condattr_destroy(&attributes);
}

static void wait_until(uint64_t milliseconds) {
  struct timespec until = {(time_t)(milliseconds / 1000), (long)(milliseconds % 1000) * 1000000};
  while (!shared.hurry && !shared.stopping && pthread_cond_timedwait(&has_work, &lock, &until) != ETIMEDOUT) continue;
}

static bool await_work(void) {
  while (!shared.status.backlog && !shared.stopping) pthread_cond_wait(&has_work, &lock);
  if (!own.work.segments.length && !own.work.poses.length && !shared.stopping) {
    Work *next = shared.checkpoint.poses.length ? &shared.checkpoint : &shared.queued;
    own.work = *next;
    *next = (Work){0};
  }
  return !shared.stopping;
}

static void *run(void *unused) {
  pthread_mutex_lock(&lock);
  while (await_work()) {
    uint64_t began = waiting_clock_now();
    try_to_save();
    if (!shared.status.failing) try_to_compact();
    wait_until(began + (shared.status.failing ? RETRY_MILLISECONDS : (uint64_t)(own.work.settings.interval * 1000)));
  }
  pthread_mutex_unlock(&lock);
  // If this fails the journal still has it all, and the next open folds it.
  compact(1, (Reader){0}, &(Problem){0});
  return unused;
}

static void close_pipe(void) {
  for (int i = 0; i < 2; i++) {
    close(wake_pipe[i]);
    wake_pipe[i] = -1;
  }
}

bool writer_start(Database *database, uint64_t mark, Problem *problem) {
  if (pipe(wake_pipe) != 0) return fail(problem, "cannot start saving: %s", strerror(errno));
  for (int i = 0; i < 2; i++) {
    fcntl(wake_pipe[i], F_SETFL, O_NONBLOCK);
    fcntl(wake_pipe[i], F_SETFD, FD_CLOEXEC);
  }
  make_condition();
  memset(&own, 0, sizeof own);
  memset(&shared, 0, sizeof shared);
  own.database = database;
  shared.status.saved = mark;
  int error = thread_start(&thread, run, NULL);
  if (error) close_pipe();
  return !error || fail(problem, "cannot start saving: %s", strerror(error));
}

static void free_work(Work *work) {
  bytes_free(&work->segments);
  bytes_free(&work->poses);
}

void writer_stop(void) {
  pthread_mutex_lock(&lock);
  shared.stopping = true;
  pthread_cond_signal(&has_work);
  pthread_mutex_unlock(&lock);
  pthread_join(thread, NULL);
  pthread_cond_destroy(&has_work);
  free_work(&own.work);
  free_work(&shared.checkpoint);
  free_work(&shared.queued);
  close_pipe();
}

// Appends `from` and empties it.
static void move_bytes(Bytes *to, Bytes *from) {
  if (to->length) {
    bytes_put(to, from->data, from->length);
    from->length = 0;
  } else {
    bytes_free(to);
    *to = *from;
    *from = (Bytes){0};
  }
}

size_t writer_append(Bytes *segments, WriterSettings settings) {
  pthread_mutex_lock(&lock);
  if (!shared.status.backlog) pthread_cond_signal(&has_work);
  size_t backlog = shared.status.backlog += segments->length;
  move_bytes(&shared.queued.segments, segments);
  shared.queued.settings = settings;
  status_unread = true;
  pthread_mutex_unlock(&lock);
  return backlog;
}

void writer_checkpoint(Bytes *poses, WriterSettings settings) {
  pthread_mutex_lock(&lock);
  Work *work = &shared.checkpoint;
  if (!shared.status.backlog) pthread_cond_signal(&has_work);
  shared.status.backlog = shared.status.backlog - work->poses.length + poses->length;
  move_bytes(&work->segments, &shared.queued.segments);
  work->poses.length = 0;
  move_bytes(&work->poses, poses);
  work->settings = settings;
  shared.status.has_checkpoint = true;
  status_unread = true;
  pthread_mutex_unlock(&lock);
  bytes_free(poses);
}

void writer_wait(void) {
  pthread_mutex_lock(&lock);
  uint64_t stale = shared.attempts_begun;
  while (shared.status.backlog && !(shared.status.failing && shared.attempts_ended > stale)) {
    shared.hurry = true;
    pthread_cond_signal(&has_work);
    pthread_cond_wait(&has_status, &lock);
  }
  pthread_mutex_unlock(&lock);
}

void writer_read_status(WriterStatus *status) {
  if (!status_unread) return;
  pthread_mutex_lock(&lock);
  *status = shared.status;
  status_unread = false;
  pthread_mutex_unlock(&lock);
}

int writer_wake_fd(void) { return wake_pipe[0]; }
