#include "store/history_job.h"
#include "edit/hiding.h"
#include "store/archive.h"
#include "store/capture.h"
#include "store/store.h"

// Reading a row's bytes is about this many times as fast as visiting its changes.
enum { STEP_BYTES = 1 << 17, READING_SPEED = 8, ROW_WORK = 32 };

// This and the next two return the work that they did, in bytes.
static size_t walk_segment(HistoryJob *job) {
  const Segment *segment = &job->segments.items[--job->segments.count];
  if (job->kind->wants && !job->kind->wants(job, segment)) return 0;
  Array(const uint8_t *) starts = {0};
  StoredChange change;
  Reader in = segment->changes;
  for (const uint8_t *start = in.at; record_next_change(&in, &change); start = in.at) array_push(&starts, start);
  while (job->stage != STAGE_END && starts.count) {
    const uint8_t *start = starts.items[--starts.count];
    record_next_change(&(Reader){start, in.end, false}, &change);
    job->kind->visit(job, segment, &change, segment->position + (start - segment->changes.at));
    value_drop_temporaries();
  }
  array_free(&starts);
  return reader_length(segment->changes);
}

static size_t read_archive_row(HistoryJob *job) {
  ArchiveRow row;
  if (job->query && archive_step(&job->database, job->query, &row))
    array_push(&job->segments, row.segment);
  else
    job->stage = STAGE_END;
  return ROW_WORK;
}

static void turn_to_archive(HistoryJob *job) {
  Database *database = &job->database;
  const char *sql = ARCHIVE_ROWS "ORDER BY position DESC";
  job->query = database_has_archive(database) ? database_query(database, sql, NO_NUMBERS, NULL) : NULL;
  job->stage = STAGE_ARCHIVE;
}

static size_t read_journal_row(HistoryJob *job) {
  Reader segments;
  if (!journal_step(&job->database, job->query, &segments)) {
    turn_to_archive(job);
    return 0;
  }
  JournalRow row = {segments, sqlite3_column_int64(job->query, 0)};
  for (Segment segment; journal_next_segment(&row, &segment);)
    if (segment.kind != SEGMENT_REORDERING && segment.kind != SEGMENT_TO_BE_CONTINUED)
      array_push(&job->segments, segment);
  return reader_length(segments) / READING_SPEED + ROW_WORK;
}

static void turn_to_journal(HistoryJob *job) {
  const char *sql = "SELECT position, checksum, segments FROM journal ORDER BY position DESC";
  job->query = database_query(&job->database, sql, NO_NUMBERS, NULL);
  job->segments.count = 0;
  job->stage = job->kind->visit ? STAGE_JOURNAL : STAGE_END;
}

static void walk(HistoryJob *job) {
  if (job->stage == STAGE_BEFORE) {
    database_run(&job->database, "BEGIN");
    if (job->kind->start) job->kind->start(job);
    turn_to_journal(job);
  }
  for (size_t work = 0; work < STEP_BYTES && job->stage != STAGE_END;) {
    if (job->segments.count)
      work += walk_segment(job);
    else
      work += job->stage == STAGE_JOURNAL ? read_journal_row(job) : read_archive_row(job);
  }
}

static void walk_as_operator(HistoryJob *job) {
  uint64_t mark = store_mark();
  Actor host = actor_on_behalf_of((Author){OWNER_OPERATOR, NULL});
  const Actor *before = actor_switch(&host);
  walk(job);
  capture_as((Segment){.kind = SEGMENT_EDITS});
  actor_switch(before);
  if (hiding) hiding->save();
  job->has_changed_world |= store_mark() != mark;
}

static HistoryJobState finish_walk(HistoryJob *job, Problem *problem) {
  if (!job->database.failed && job->kind->finish && job->kind->finish(job)) {
    turn_to_journal(job);
    return HISTORY_GOING;
  }
  if (!database_finish(&job->database, problem)) return HISTORY_FAILED;
  if (!job->has_changed_world) return HISTORY_DONE;
  store_flush();
  job->mark = store_mark();
  job->stage = STAGE_AFTER;
  return HISTORY_GOING;
}

static HistoryJobState await_disk(const HistoryJob *job, Problem *problem) {
  if (!store_failure()) return HISTORY_WAITING;
  if (job->stage == STAGE_BEFORE)
    problem_set(problem, "History cannot be used until the world is saved: %s", store_failure());
  else
    problem_set(problem, "That is done but not saved, and is lost if the host stops before it can save: %s",
                store_failure());
  return HISTORY_FAILED;
}

HistoryJobState history_job_step(HistoryJob *job, Problem *problem) {
  bool is_walking = job->stage != STAGE_BEFORE && job->stage != STAGE_AFTER;
  if (!is_walking && store_saved() < job->mark) return await_disk(job, problem);
  if (job->stage == STAGE_AFTER) return HISTORY_DONE;
  if (!is_walking && !database_open(&job->database, store_folder(), problem)) return HISTORY_FAILED;
  walk_as_operator(job);
  return job->stage == STAGE_END ? finish_walk(job, problem) : HISTORY_GOING;
}

HistoryResult history_job_end(HistoryJob *job) {
  if (job->kind->release) job->kind->release(job);
  HistoryResult result = job->result;
  database_close(&job->database);
  array_free(&job->segments);
  free(job);
  return result;
}

void *history_job_new(const HistoryJobKind *kind, size_t size) {
  store_flush();
  HistoryJob *job = must_alloc(size);
  job->kind = kind;
  job->mark = store_mark();
  return job;
}
