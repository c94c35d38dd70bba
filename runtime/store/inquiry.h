// A walk through history, newest change first: the journal, and then the archive. Each kind of inquiry starts its own
// struct with an Inquiry.
#pragma once
#include "store/history.h"

// Any of these may be NULL.
typedef struct {
  // Runs once earlier changes are on the disk. The database is as of that moment throughout.
  void (*start)(Inquiry *inquiry);
  // Says whether to visit the segment's changes.
  bool (*wants)(Inquiry *inquiry, const Segment *segment);
  void (*visit)(Inquiry *inquiry, const Segment *segment, const StoredChange *change, int64_t position);
  // Runs at the end of history, and says whether to walk through it again.
  bool (*finish)(Inquiry *inquiry);
  void (*release)(Inquiry *inquiry);
} InquiryKind;

typedef enum { STAGE_BEFORE, STAGE_JOURNAL, STAGE_ARCHIVE, STAGE_END, STAGE_AFTER } InquiryStage;

struct Inquiry {
  const InquiryKind *kind;
  InquiryStage stage; // `wants` and `visit` may set STAGE_END
  Findings findings;
  uint64_t mark; // that must be on the disk, at STAGE_BEFORE and STAGE_AFTER
  bool has_changed_world;
  Database database;
  sqlite3_stmt *query;
  Array(Segment) segments; // what is left of the query's row
};

// Allocates `size` zeroed bytes that start with an Inquiry.
void *inquiry_new(const InquiryKind *kind, size_t size);
