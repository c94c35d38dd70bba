// A connection to a world's SQLite file, for one thread at a time. The first error sticks and makes later calls do
// nothing, so a caller checks once, at database_finish.
//
//   instances  a row for each saved instance: its record (world/record.h), its parent, and a rank among its siblings
//   journal    changes in the order made (journal.h). Those after `folded` have yet to reach `instances`
//   archive    older changes, thinned (archive.h)
//   forgotten  for each author, the time until which changes may be missing from the archive (shares.h)
//   world      one row of counters
#pragma once
#include "base/bytes.h"
#include "base/memory.h"
#include "base/problem.h"
#include <sqlite3.h>

#define DATABASE_FILE "world.db"

typedef struct {
  const char *sql;
  sqlite3_stmt *statement;
} Prepared;

typedef struct {
  sqlite3 *sqlite;
  char *path;
  Array(Prepared) prepared;
  bool failed;
  Problem problem;
} Database;

// Makes an empty world file unless there is one. A crash leaves all of it or nothing.
bool database_create(const char *folder, Problem *problem);
// Fails for a file that is no world, or a newer one. Changes nothing.
bool database_open(Database *database, const char *folder, Problem *problem);
// The same for reading on a disk that cannot be written. It takes no locks, so the caller must keep writers out.
bool database_open_frozen(Database *database, const char *folder, Problem *problem);
// An empty database that is gone once it is closed. Unless `in_memory`, a large one spills into a temporary file.
void database_open_scratch(Database *database, bool in_memory);
void database_close(Database *database);
// Lets closing move the write-ahead log into the file. Until then, whatever a crash left stays as it is.
void database_accept(Database *database);

// A world of an earlier format is read as it is, and is upgraded in the transaction that first writes a change to it.
void database_upgrade(Database *database);
bool database_has_archive(Database *database);

void database_run(Database *database, const char *sql);
// `sql` must be a literal: it is compiled once. Binds `count` integers and then `blob`, if there is one.
sqlite3_stmt *database_query(Database *database, const char *sql, const int64_t *numbers, int count,
                             const Reader *blob);
#define NUMBERS(...) (const int64_t[]){__VA_ARGS__}, (int)COUNT_OF(((const int64_t[]){__VA_ARGS__}))
#define NO_NUMBERS NULL, 0
// False after the last row.
bool database_step(Database *database, sqlite3_stmt *query);
// Good until the next step.
Reader database_blob(sqlite3_stmt *query, int column);
int64_t database_number(Database *database, const char *sql);

// Sticks as an error does.
void database_damaged(Database *database, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Commits any open transaction, or after an error rolls it back. Either way the connection is ready again.
bool database_finish(Database *database, Problem *problem);

// SQLite notices a broken page but not a changed byte, so each row carries one of these.
int32_t database_checksum(const int64_t *numbers, int count, Reader blob);
