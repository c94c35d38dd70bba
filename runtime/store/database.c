#include "store/database.h"
#include "edit/fingerprint.h"
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { APPLICATION_ID = 0x426C6B79, FORMAT_VERSION = 4 }; // "Blky"
enum { PAGE_BYTES = 4096 };

// A new world is made as format 1, and then upgraded as an old one is.
static const char schema[] =
    "PRAGMA page_size = %d; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
    "BEGIN; PRAGMA application_id = %d; PRAGMA user_version = 1;"
    "CREATE TABLE world (next_id INTEGER NOT NULL, next_rank INTEGER NOT NULL, folded INTEGER NOT NULL);"
    "CREATE TABLE instances (id INTEGER PRIMARY KEY, parent INTEGER, rank INTEGER, checksum INTEGER, record BLOB);"
    "CREATE TABLE journal (position INTEGER PRIMARY KEY, checksum INTEGER, segments BLOB);"
    "INSERT INTO world VALUES (0, 1, 0);";

// Format 1 dropped the start of its journal without a trace, so that loss is put down to everyone.
static const char to_format_2[] =
    "CREATE TABLE archive (position INTEGER PRIMARY KEY, instance INTEGER, trail INTEGER, began INTEGER, "
    "checksum INTEGER, segment BLOB);"
    "CREATE INDEX archive_by_trail ON archive (instance, trail);"
    "CREATE TABLE forgotten (player INTEGER, pack BLOB, until INTEGER, UNIQUE (player, pack));"
    "INSERT INTO forgotten SELECT NULL, NULL, strftime('%s') * 1000 "
    "WHERE (SELECT position - length(segments) > 24 FROM journal ORDER BY position LIMIT 1);"
    "PRAGMA user_version = 2";

// Formats 3 and 4 have the same tables, but records that an older reader takes for damage. What format 4 changed in the
// meaning of older records is in world/retired.h.
static const char to_format_4[] = "PRAGMA user_version = 4";

void database_damaged(Database *database, const char *format, ...) {
  if (database->failed) return;
  char detail[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(detail, sizeof detail, format, arguments);
  va_end(arguments);
  problem_set(&database->problem, "%s is damaged (%s); restore it from a backup", database->path, detail);
  database->failed = true;
}

static void check(Database *database, int result) {
  if (database->failed || result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) return;
  const char *message = sqlite3_errmsg(database->sqlite);
  int cause = result == SQLITE_FULL ? ENOSPC : result == SQLITE_IOERR ? sqlite3_system_errno(database->sqlite) : 0;
  if (result == SQLITE_IOERR && !cause && errno == EFBIG) cause = EFBIG; // a failed commit does not record its cause
  if (cause) message = cause == ENOSPC ? "the disk is full" : strerror(cause);
  // Our statements are fixed, so a plain error means that the tables are not as they should be.
  if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB || result == SQLITE_ERROR)
    database_damaged(database, "%s", message);
  else
    problem_set(&database->problem, "%s: %s", database->path, message);
  database->failed = true;
}

void database_run(Database *database, const char *sql) {
  if (!database->failed) check(database, sqlite3_exec(database->sqlite, sql, NULL, NULL, NULL));
}

static sqlite3_stmt *prepare(Database *database, const char *sql) {
  array_each (known, &database->prepared)
    if (known->sql == sql) return known->statement;
  sqlite3_stmt *statement = NULL;
  check(database, sqlite3_prepare_v2(database->sqlite, sql, -1, &statement, NULL));
  if (statement) array_push(&database->prepared, (Prepared){sql, statement});
  return statement;
}

sqlite3_stmt *database_query(Database *database, const char *sql, const int64_t *numbers, int count,
                             const Reader *blob) {
  sqlite3_stmt *query = database->failed ? NULL : prepare(database, sql);
  if (!query) return NULL;
  sqlite3_reset(query);
  for (int i = 0; i < count; i++) sqlite3_bind_int64(query, i + 1, numbers[i]);
  if (blob) check(database, sqlite3_bind_blob64(query, count + 1, blob->at, reader_length(*blob), SQLITE_STATIC));
  return query;
}

bool database_step(Database *database, sqlite3_stmt *query) {
  if (database->failed) return false;
  int result = sqlite3_step(query);
  check(database, result);
  return result == SQLITE_ROW;
}

Reader database_blob(sqlite3_stmt *query, int column) {
  const void *data = sqlite3_column_blob(query, column);
  return reader_of(data, (size_t)sqlite3_column_bytes(query, column));
}

int64_t database_number(Database *database, const char *sql) {
  sqlite3_stmt *query = database_query(database, sql, NO_NUMBERS, NULL);
  if (!database_step(database, query)) database_damaged(database, "its counters are missing");
  int64_t number = database->failed ? 0 : sqlite3_column_int64(query, 0);
  sqlite3_reset(query);
  return number;
}

bool database_has_archive(Database *database) { return database_number(database, "PRAGMA user_version") >= 2; }

void database_upgrade(Database *database) {
  if (!database_has_archive(database)) database_run(database, to_format_2);
  if (database_number(database, "PRAGMA user_version") < 4) database_run(database, to_format_4);
}

bool database_finish(Database *database, Problem *problem) {
  array_each (known, &database->prepared) sqlite3_reset(known->statement);
  if (!sqlite3_get_autocommit(database->sqlite)) database_run(database, "COMMIT");
  if (!database->failed) return true;
  if (!sqlite3_get_autocommit(database->sqlite)) sqlite3_exec(database->sqlite, "ROLLBACK", NULL, NULL, NULL);
  *problem = database->problem;
  database->failed = false;
  return false;
}

int32_t database_checksum(const int64_t *numbers, int count, Reader blob) {
  return (int32_t)fingerprint(fingerprint(0, reader_of(numbers, count * sizeof *numbers)), blob);
}

// Takes over `path`. With `parameters`, those of an SQLite URI, the connection only reads.
static void connect_to(Database *database, char *path, const char *parameters) {
  *database = (Database){.path = path};
  sqlite3_str *uri = sqlite3_str_new(NULL);
  sqlite3_str_appendall(uri, "file:");
  for (const char *at = path; *at; at++) sqlite3_str_appendf(uri, "%%%02X", (unsigned char)*at);
  sqlite3_str_appendf(uri, "?%s", parameters ? parameters : "");
  int flags = SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX | (parameters ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE);
  check(database, sqlite3_open_v2(sqlite3_str_value(uri), &database->sqlite, flags, NULL));
  sqlite3_free(sqlite3_str_finish(uri));
  sqlite3_busy_timeout(database->sqlite, 2000);
  // A world may come from anyone: its schema gets to run nothing.
  sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
  sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
  sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
}

void database_open_scratch(Database *database, bool in_memory) {
  connect_to(database, must_strdup(in_memory ? ":memory:" : ""), NULL);
}

void database_close(Database *database) {
  array_each (known, &database->prepared) sqlite3_finalize(known->statement);
  array_free(&database->prepared);
  sqlite3_close(database->sqlite);
  free(database->path);
  *database = (Database){0};
}

static bool has_log(const char *folder) {
  char *path = must_format("%s/" DATABASE_FILE "-wal", folder);
  struct stat status;
  bool found = stat(path, &status) == 0 && status.st_size > 0;
  free(path);
  return found;
}

static bool create_as(const char *folder, const char *path, Problem *problem) {
  if (has_log(folder)) return fail(problem, "%s is missing, though its write-ahead log is there", path);
  Database draft;
  char *draft_path = must_format("%s.new", path), *sql = must_format(schema, PAGE_BYTES, APPLICATION_ID);
  int file = open(draft_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  bool made = file >= 0 || fail(problem, "cannot write in %s: %s", folder, strerror(errno));
  connect_to(&draft, must_strdup(draft_path), NULL);
  database_run(&draft, sql);
  database_upgrade(&draft);
  database_run(&draft, "COMMIT; PRAGMA journal_mode = WAL");
  made = made && database_finish(&draft, problem);
  database_close(&draft);
  // The draft is synced once, when it is whole.
  if (made && (fsync(file) != 0 || rename(draft_path, path) != 0))
    made = fail(problem, "cannot make %s: %s", path, strerror(errno));
  if (file >= 0) close(file);
  free(draft_path);
  free(sql);
  return made;
}

bool database_create(const char *folder, Problem *problem) {
  char *path = must_format("%s/" DATABASE_FILE, folder);
  struct stat status;
  bool ready = lstat(path, &status) == 0 || create_as(folder, path, problem);
  free(path);
  return ready;
}

static bool check_format(Database *database, bool is_ragged, Problem *problem) {
  int64_t application = database_number(database, "PRAGMA application_id");
  int64_t version = database_number(database, "PRAGMA user_version");
  if (application != APPLICATION_ID || version < 1) database_damaged(database, "it is not a Blockyard world");
  if (is_ragged) database_damaged(database, "it is cut short");
  if (!database_finish(database, problem)) return false;
  return version <= FORMAT_VERSION ||
         fail(problem, "%s was saved by a newer Blockyard: it has format %lld, and this one reads format %d",
              database->path, (long long)version, FORMAT_VERSION);
}

static bool open_with(Database *database, const char *folder, const char *parameters, Problem *problem) {
  char *path = must_format("%s/" DATABASE_FILE, folder);
  struct stat status;
  // SQLite would take an empty file for a new database, and delete the log beside it.
  if (stat(path, &status) != 0 || status.st_size == 0) {
    problem_set(problem, access(path, F_OK) ? "there is no world at %s" : "%s is damaged (it is empty)", path);
    free(path);
    return false;
  }
  connect_to(database, path, parameters);
  if (parameters) database_run(database, "PRAGMA locking_mode = EXCLUSIVE"); // keeps the log's index in memory
  sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, (int)has_log(folder), NULL);
  // SQLite would read the missing end of a page as zeros. With a log, a crash may have left one, which the log repairs.
  if (check_format(database, status.st_size % PAGE_BYTES != 0 && !has_log(folder), problem)) return true;
  database_close(database);
  return false;
}

bool database_open(Database *database, const char *folder, Problem *problem) {
  return open_with(database, folder, NULL, problem);
}

// An immutable database needs no log to be made for it, but would ignore one that is there.
bool database_open_frozen(Database *database, const char *folder, Problem *problem) {
  return open_with(database, folder, has_log(folder) ? "vfs=unix-none" : "immutable=1", problem);
}

void database_accept(Database *database) {
  sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
}
