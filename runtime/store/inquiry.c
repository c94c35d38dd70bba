#include "store/inquiry.h"
#include "edit/hiding.h"
#include "store/archive.h"
#include "store/capture.h"
#include "store/store.h"

// Reading a row's bytes is about this many times as fast as visiting its changes.
enum { STEP_BYTES = 1 << 17, READING_SPEED = 8, ROW_WORK = 32 };

// This and the next two return the work that they did, in bytes.
static size_t walk_segment(Inquiry *inquiry) {
  const Segment *segment = &inquiry->segments.items[--inquiry->segments.count];
  if (inquiry->kind->wants && !inquiry->kind->wants(inquiry, segment)) return 0;
  Array(const uint8_t *) starts = {0};
  StoredChange change;
  Reader in = segment->changes;
  for (const uint8_t *start = in.at; record_next_change(&in, &change); start = in.at) array_push(&starts, start);
  while (inquiry->stage != STAGE_END && starts.count) {
    const uint8_t *start = starts.items[--starts.count];
    record_next_change(&(Reader){start, in.end, false}, &change);
    inquiry->kind->visit(inquiry, segment, &change, segment->position + (start - segment->changes.at));
    value_drop_temporaries();
  }
  array_free(&starts);
  return reader_length(segment->changes);
}

static size_t read_archive_row(Inquiry *inquiry) {
  ArchiveRow row;
  if (inquiry->query && archive_step(&inquiry->database, inquiry->query, &row))
    array_push(&inquiry->segments, row.segment);
  else
    inquiry->stage = STAGE_END;
  return ROW_WORK;
}

static void turn_to_archive(Inquiry *inquiry) {
  Database *database = &inquiry->database;
  const char *sql = ARCHIVE_ROWS "ORDER BY position DESC";
  inquiry->query = database_has_archive(database) ? database_query(database, sql, NO_NUMBERS, NULL) : NULL;
  inquiry->stage = STAGE_ARCHIVE;
}

static size_t read_journal_row(Inquiry *inquiry) {
  Reader segments;
  if (!journal_step(&inquiry->database, inquiry->query, &segments)) {
    turn_to_archive(inquiry);
    return 0;
  }
  JournalRow row = {segments, sqlite3_column_int64(inquiry->query, 0)};
  for (Segment segment; journal_next_segment(&row, &segment);)
    if (segment.kind != SEGMENT_REORDERING && segment.kind != SEGMENT_TO_BE_CONTINUED)
      array_push(&inquiry->segments, segment);
  return reader_length(segments) / READING_SPEED + ROW_WORK;
}

static void turn_to_journal(Inquiry *inquiry) {
  const char *sql = "SELECT position, checksum, segments FROM journal ORDER BY position DESC";
  inquiry->query = database_query(&inquiry->database, sql, NO_NUMBERS, NULL);
  inquiry->segments.count = 0;
  inquiry->stage = inquiry->kind->visit ? STAGE_JOURNAL : STAGE_END;
}

static void walk(Inquiry *inquiry) {
  if (inquiry->stage == STAGE_BEFORE) {
    database_run(&inquiry->database, "BEGIN");
    if (inquiry->kind->start) inquiry->kind->start(inquiry);
    turn_to_journal(inquiry);
  }
  for (size_t work = 0; work < STEP_BYTES && inquiry->stage != STAGE_END;) {
    if (inquiry->segments.count)
      work += walk_segment(inquiry);
    else
      work += inquiry->stage == STAGE_JOURNAL ? read_journal_row(inquiry) : read_archive_row(inquiry);
  }
}

static void walk_as_operator(Inquiry *inquiry) {
  uint64_t mark = store_mark();
  Actor host = actor_on_behalf_of((Author){OWNER_OPERATOR, NULL});
  const Actor *before = actor_switch(&host);
  walk(inquiry);
  capture_as((Segment){.kind = SEGMENT_EDITS});
  actor_switch(before);
  if (hiding) hiding->save();
  inquiry->has_changed_world |= store_mark() != mark;
}

static InquiryState finish_walk(Inquiry *inquiry, Problem *problem) {
  if (!inquiry->database.failed && inquiry->kind->finish && inquiry->kind->finish(inquiry)) {
    turn_to_journal(inquiry);
    return INQUIRY_GOING;
  }
  if (!database_finish(&inquiry->database, problem)) return INQUIRY_FAILED;
  if (!inquiry->has_changed_world) return INQUIRY_DONE;
  store_flush();
  inquiry->mark = store_mark();
  inquiry->stage = STAGE_AFTER;
  return INQUIRY_GOING;
}

static InquiryState await_disk(const Inquiry *inquiry, Problem *problem) {
  if (!store_failure()) return INQUIRY_WAITING;
  if (inquiry->stage == STAGE_BEFORE)
    problem_set(problem, "History cannot be used until the world is saved: %s", store_failure());
  else
    problem_set(problem, "That is done but not saved, and is lost if the host stops before it can save: %s",
                store_failure());
  return INQUIRY_FAILED;
}

InquiryState inquiry_step(Inquiry *inquiry, Problem *problem) {
  bool is_walking = inquiry->stage != STAGE_BEFORE && inquiry->stage != STAGE_AFTER;
  if (!is_walking && store_saved() < inquiry->mark) return await_disk(inquiry, problem);
  if (inquiry->stage == STAGE_AFTER) return INQUIRY_DONE;
  if (!is_walking && !database_open(&inquiry->database, store_folder(), problem)) return INQUIRY_FAILED;
  walk_as_operator(inquiry);
  return inquiry->stage == STAGE_END ? finish_walk(inquiry, problem) : INQUIRY_GOING;
}

Findings inquiry_end(Inquiry *inquiry) {
  if (inquiry->kind->release) inquiry->kind->release(inquiry);
  Findings findings = inquiry->findings;
  database_close(&inquiry->database);
  array_free(&inquiry->segments);
  free(inquiry);
  return findings;
}

void *inquiry_new(const InquiryKind *kind, size_t size) {
  store_flush();
  Inquiry *inquiry = must_alloc(size);
  inquiry->kind = kind;
  inquiry->mark = store_mark();
  return inquiry;
}
