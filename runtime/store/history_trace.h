// What is needed to take a rollback back. The latest rollbacks each leave a trace, which lasts until the host stops.
#pragma once
#include "store/journal.h"

// The author of the changes that were taken back from this position up to that of the stretch before.
typedef struct {
  int64_t position;
  Author author;
} Stretch;

typedef struct {
  uint64_t milliseconds; // all the rollback's segments have this time, and no other rollback's do
  size_t undone;
  Array(Author) culprits;
  Array(Stretch) stretches; // newest change first
} Trace;

Trace *trace_begin(void);
void trace_add_culprit(Trace *trace, Author culprit);
// Notes that a change of this segment was taken back.
void trace_note(Trace *trace, const Segment *segment);
// Keeps the trace, unless nothing was noted.
void trace_end(Trace *trace);

// The latest that has this culprit, or NULL.
Trace *trace_find(Author whose);
// The author of the segment that was noted at that position.
Author trace_author_at(const Trace *trace, int64_t position);
void trace_forget(Trace *trace);
