#include "store/copy.h"
#include "store/archive.h"
#include "store/rows.h"
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

typedef struct {
  Database database;
  int lock; // on the folder, while it is read without SQLite's own locks; otherwise -1
} Original;

// Sharing a database takes a file beside it, which a full or read-only disk may refuse. A running host has made that
// file already. With no host, the folder's lock keeps one from starting while the database is read without it.
static bool original_open(Original *original, const char *folder, Problem *problem) {
  *original = (Original){.lock = -1};
  if (database_open(&original->database, folder, problem)) return true;
  original->lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  return original->lock >= 0 && flock(original->lock, LOCK_SH | LOCK_NB) == 0 &&
         database_open_frozen(&original->database, folder, problem);
}

static void original_close(Original *original) {
  database_close(&original->database);
  if (original->lock >= 0) close(original->lock);
}

// From here on `to` has the original's name in messages, since any damage in it is the original's.
static bool copy_pages(Database *from, Database *to, Problem *problem) {
  sqlite3_backup *backup = sqlite3_backup_init(to->sqlite, "main", from->sqlite, "main");
  // All in one step, which is one read transaction: the host goes on writing to its log meanwhile.
  int result = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(to->sqlite);
  sqlite3_backup_finish(backup);
  free(to->path);
  to->path = must_strdup(from->path);
  return result == SQLITE_DONE || fail(problem, "cannot copy %s: %s", from->path, sqlite3_errstr(result));
}

static void verify_structure(Database *database) {
  sqlite3_stmt *query = database_query(database, "PRAGMA integrity_check(1)", NO_NUMBERS, NULL);
  const char *finding = database_step(database, query) ? (const char *)sqlite3_column_text(query, 0) : "ok";
  const char *last_line = strrchr(finding, '\n');
  if (strcmp(finding, "ok") != 0) database_damaged(database, "%s", last_line ? last_line + 1 : finding);
  sqlite3_reset(query);
}

// Opening a world reads only the rows that have yet to be folded.
static void verify_journal(Database *database) {
  const char *sql = "SELECT position, checksum, segments FROM journal ORDER BY position";
  sqlite3_stmt *query = database_query(database, sql, NO_NUMBERS, NULL);
  int64_t end = 0;
  for (Reader segments; journal_step(database, query, &segments); end = sqlite3_column_int64(query, 0))
    if (end && end + journal_span(segments) != sqlite3_column_int64(query, 0))
      database_damaged(database, "part of its journal is missing");
}

static void verify_archive(Database *database) {
  if (!database_has_archive(database)) return;
  sqlite3_stmt *query = database_query(database, ARCHIVE_ROWS, NO_NUMBERS, NULL);
  for (ArchiveRow row; archive_step(database, query, &row);) continue;
}

// The counters have no checksum, but they must lie beyond all that they have numbered.
static void verify_counters(Database *database) {
  const char *sql = "SELECT count(*) FROM world, instances WHERE id >= next_id OR rank >= next_rank";
  if (database_number(database, sql)) database_damaged(database, "its counters are wrong");
}

// Loading folds the journal. That is taken back, so that the copy stays as the original is.
static bool verify(Database *database, Problem *problem) {
  database_run(database, "PRAGMA wal_checkpoint(TRUNCATE); BEGIN"); // closing checkpoints too, but hides a failure
  verify_structure(database);
  verify_journal(database);
  verify_archive(database);
  rows_load(database);
  verify_counters(database);
  database_run(database, "ROLLBACK");
  return database_finish(database, problem);
}

bool store_copy(const char *from_folder, const char *to_folder, Problem *problem) {
  Original from;
  Database to = {0};
  bool copied = original_open(&from, from_folder, problem) && database_create(to_folder, problem) &&
                database_open(&to, to_folder, problem) && copy_pages(&from.database, &to, problem);
  original_close(&from);
  copied = copied && verify(&to, problem);
  database_close(&to);
  return copied;
}

static bool copy_to_scratch(Database *from, Database *copy, bool in_memory, Problem *problem) {
  database_close(copy);
  database_open_scratch(copy, in_memory);
  return copy_pages(from, copy, problem);
}

// Temporary files may lie on the same full disk as the world. Memory is the second choice.
bool store_load_copy(const char *folder, Problem *problem) {
  Original from;
  Database copy = {0};
  bool copied = original_open(&from, folder, problem) && (copy_to_scratch(&from.database, &copy, false, problem) ||
                                                          copy_to_scratch(&from.database, &copy, true, problem));
  original_close(&from);
  if (copied) {
    database_run(&copy, "PRAGMA cache_spill = OFF; BEGIN");
    rows_load(&copy);
    database_run(&copy, "ROLLBACK");
  }
  bool loaded = copied && database_finish(&copy, problem);
  database_close(&copy);
  return loaded;
}
