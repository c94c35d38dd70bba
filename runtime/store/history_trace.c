#include "store/history_trace.h"

enum { TRACES_KEPT = 32 };

static Array(Trace *) traces; // oldest first

static void trace_free(Trace *trace) {
  array_each (stretch, &trace->stretches) text_release(stretch->author.pack);
  array_each (culprit, &trace->culprits) text_release(culprit->pack);
  array_free(&trace->culprits);
  array_free(&trace->stretches);
  free(trace);
}

Trace *trace_begin(void) {
  static uint64_t last;
  Trace *trace = must_alloc(sizeof *trace);
  uint64_t now = journal_now();
  trace->milliseconds = last = now == last ? now + 1 : now;
  return trace;
}

void trace_add_culprit(Trace *trace, Author culprit) {
  text_retain(culprit.pack);
  array_push(&trace->culprits, culprit);
}

static bool is_of(const Stretch *stretch, const Segment *segment) {
  return stretch->author.player == segment->player && reader_equal(segment_pack_of(stretch->author), segment->pack);
}

void trace_note(Trace *trace, const Segment *segment) {
  size_t count = trace->stretches.count, length = reader_length(segment->pack);
  trace->undone++;
  if (count && is_of(&trace->stretches.items[count - 1], segment)) {
    trace->stretches.items[count - 1].position = segment->position;
    return;
  }
  Text *pack = length ? value_bytes((const char *)segment->pack.at, length).text : NULL;
  array_push(&trace->stretches, (Stretch){segment->position, {segment->player, text_retain(pack)}});
}

void trace_end(Trace *trace) {
  if (!trace->undone) {
    trace_free(trace);
    return;
  }
  if (traces.count == TRACES_KEPT) trace_forget(traces.items[0]);
  array_push(&traces, trace);
}

Trace *trace_find(Author whose) {
  for (size_t at = traces.count; at-- > 0;)
    array_each (culprit, &traces.items[at]->culprits)
      if (culprit->player == whose.player && culprit->pack == whose.pack) return traces.items[at];
  return NULL;
}

Author trace_author_at(const Trace *trace, int64_t position) {
  size_t low = 0, high = trace->stretches.count - 1;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (trace->stretches.items[middle].position > position)
      low = middle + 1;
    else
      high = middle;
  }
  return trace->stretches.items[low].author;
}

void trace_forget(Trace *trace) {
  array_keep(other, &traces, *other != trace);
  trace_free(trace);
}
