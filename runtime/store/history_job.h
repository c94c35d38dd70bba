// A walk through history, newest change first: the journal, and then the archive. Each kind of job starts its own
// struct with a HistoryJob.
#pragma once
#include "store/history.h"

// Any of these may be NULL.
typedef struct {
  // Runs once earlier changes are on the disk. The database is as of that moment throughout.
  void (*start)(HistoryJob *job);
  // Says whether to visit the segment's changes.
  bool (*wants)(HistoryJob *job, const Segment *segment);
  void (*visit)(HistoryJob *job, const Segment *segment, const StoredChange *change, int64_t position);
  // Runs at the end of history, and says whether to walk through it again.
  bool (*finish)(HistoryJob *job);
  void (*release)(HistoryJob *job);
} HistoryJobKind;

typedef enum { STAGE_BEFORE, STAGE_JOURNAL, STAGE_ARCHIVE, STAGE_END, STAGE_AFTER } HistoryJobStage;

struct HistoryJob {
  const HistoryJobKind *kind;
  HistoryJobStage stage; // `wants` and `visit` may set STAGE_END
  HistoryResult result;
  uint64_t mark; // that must be on the disk, at STAGE_BEFORE and STAGE_AFTER
  bool has_changed_world;
  Database database;
  sqlite3_stmt *query;
  Array(Segment) segments; // what is left of the query's row
};

// Allocates `size` zeroed bytes that start with a HistoryJob.
void *history_job_new(const HistoryJobKind *kind, size_t size);
