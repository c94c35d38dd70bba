// The archive: history that is older than the journal's. It has a row for each change, as a segment under the position
// that the change had in the journal. It is thinned as it is filled, so that a flood of changes takes little room:
//
//   - One author's changes to one value become one change, if they lie within a minute, or within half their age.
//   - Such changes that cancel out, and changes that were rolled back, are left out.
//
// All of this works inside the caller's transaction and on bytes alone, so it is safe on the writer's thread.
#pragma once
#include "store/journal.h"

// The columns that archive_step reads.
#define ARCHIVE_ROWS "SELECT position, instance, trail, began, checksum, segment FROM archive "

typedef struct {
  int64_t instance, trail; // a trail is the changes to one field, or the instance's coming and going
  int64_t began;           // the time of the first change that was merged into it. The segment has that of the last
  Segment segment;
  Reader bytes; // the segment as stored, until the next step
} ArchiveRow;

// About how much of the disk the row takes.
static inline int64_t archive_span(const ArchiveRow *row) { return (int64_t)reader_length(row->bytes) + 48; }

// Steps a query for ARCHIVE_ROWS, and checks the row.
bool archive_step(Database *database, sqlite3_stmt *query, ArchiveRow *row);
void archive_delete(Database *database, int64_t position);

// Moves the journal's folded rows that lie more than `keep` bytes before its end. Returns the bytes that this added.
int64_t archive_take_from_journal(Database *database, int64_t keep);
