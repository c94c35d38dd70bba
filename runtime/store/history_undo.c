// The jobs that change the world: rolling back, clearing, and taking either back.
#include "edit/clear.h"
#include "edit/hiding.h"
#include "store/capture.h"
#include "store/history_job.h"
#include "store/history_trace.h"
#include "store/shares.h"
#include "store/store.h"
#include "world/motion.h"

typedef struct {
  HistoryJob job;
  SegmentKind kind; // of the segments to take back
  Array(Author) culprits;
  int64_t since; // milliseconds
  Rollback rollback;
  Trace *trace; // that a rollback leaves, or that of the rollback which is taken back
  size_t seen;  // how many of that rollback's changes were found
  bool is_visiting;
  Map tallies; // of a preview: each owner's HistoryTally
  HistoryTallyVisitor show;
  void *context;
} Undoing;

static Undoing *under_way;

static bool is_by_culprit(const Undoing *undoing, const Segment *segment) {
  array_each (culprit, &undoing->culprits)
    if (segment_is_by(segment, *culprit)) return segment->kind == undoing->kind;
  return false;
}

static RollbackRole role_of(const Undoing *undoing, const Segment *segment) {
  bool is_unrolled = undoing->kind == SEGMENT_ROLLBACK && segment->milliseconds == undoing->trace->milliseconds;
  if (segment->kind == SEGMENT_ROLLBACK && is_unrolled) return ROLLBACK_CULPRIT;
  if (segment->kind == SEGMENT_ROLLBACK) return segment->undoes ? ROLLBACK_EARLIER : ROLLBACK_SCRIPT;
  if (is_by_culprit(undoing, segment)) return ROLLBACK_CULPRIT;
  if (segment->kind == SEGMENT_CLEAR || segment->player == OWNER_OPERATOR) return ROLLBACK_OPERATOR;
  return segment->player ? ROLLBACK_PLAYER : ROLLBACK_SCRIPT;
}

// The walk does not see what people do after it has begun, so the rollback is told.
static void observe(const Change *change) {
  if (capture_kind() != SEGMENT_EDITS || under_way->is_visiting) return;
  Segment segment = {.player = change->author.player, .pack = segment_pack_of(change->author)};
  rollback_notice(&under_way->rollback, change, role_of(under_way, &segment));
}

// The archive is in the order in which runs of changes began, so an old row may come before a recent one.
static bool wants(HistoryJob *job, const Segment *segment) {
  Undoing *undoing = (Undoing *)job;
  bool is_too_old = (int64_t)segment->milliseconds < undoing->since;
  if (is_too_old && job->stage == STAGE_JOURNAL) job->stage = STAGE_END;
  RollbackRole role = role_of(undoing, segment);
  if (is_too_old || (role == ROLLBACK_SCRIPT && segment->owner > 0)) return false;
  if (role != ROLLBACK_CULPRIT || undoing->kind == SEGMENT_ROLLBACK || undoing->rollback.is_preview) return true;
  capture_as(
      (Segment){SEGMENT_ROLLBACK, undoing->trace ? undoing->trace->milliseconds : 0, .undoes = segment->position});
  return true;
}

// What comes back is saved as new edits of its first author. History has voided the old ones, and the archive drops
// them, so only in this way can they be rolled back again.
static void unroll(Undoing *undoing, const Segment *segment, const StoredChange *change, int64_t position) {
  Actor author = actor_on_behalf_of(trace_author_at(undoing->trace, segment->undoes));
  const Actor *before = actor_switch(&author);
  undoing->is_visiting = true;
  rollback_visit(&undoing->rollback, change, ROLLBACK_CULPRIT, position);
  undoing->is_visiting = false;
  undoing->seen++;
  actor_switch(before);
}

static void foresee(Undoing *undoing, const Segment *segment, const StoredChange *change, int64_t position) {
  uint64_t key = (uint64_t)(uint32_t)segment->owner + 1;
  HistoryTally *tally = map_get(&undoing->tallies, key);
  if (!tally) map_put(&undoing->tallies, key, tally = must_alloc(sizeof *tally));
  tally->owner = segment->owner;
  tally->instances[rollback_fate(&undoing->rollback, change->id)]--;
  rollback_visit(&undoing->rollback, change, ROLLBACK_CULPRIT, position);
  tally->instances[rollback_fate(&undoing->rollback, change->id)]++;
}

// Whoever adds another's instance has only brought it back, so a rollback never removes it again.
static void visit(HistoryJob *job, const Segment *segment, const StoredChange *change, int64_t position) {
  Undoing *undoing = (Undoing *)job;
  RollbackRole role = role_of(undoing, segment);
  size_t undone = undoing->rollback.counts.undone;
  bool is_unrolled = role == ROLLBACK_CULPRIT && undoing->kind == SEGMENT_ROLLBACK;
  if (is_unrolled)
    unroll(undoing, segment, change, position);
  else if (role == ROLLBACK_CULPRIT && change->kind == CHANGE_ADD && segment_is_to_others_work(segment))
    return;
  else if (role == ROLLBACK_CULPRIT && undoing->rollback.is_preview)
    foresee(undoing, segment, change, position);
  else
    rollback_visit(&undoing->rollback, change, role, role == ROLLBACK_EARLIER ? segment->undoes : position);
  if (undoing->kind == SEGMENT_EDITS && undoing->trace && undoing->rollback.counts.undone > undone)
    trace_note(undoing->trace, segment);
  // All the segments of one clearing have the same time, so this leaves older clearings alone.
  if (undoing->kind == SEGMENT_CLEAR && role == ROLLBACK_CULPRIT && undoing->rollback.counts.undone)
    undoing->since = (int64_t)segment->milliseconds;
}

static bool finish(HistoryJob *job) {
  Undoing *undoing = (Undoing *)job;
  const Actor *before = actor_switch(NULL);
  uint64_t mark = store_mark();
  rollback_finish(&undoing->rollback);
  job->has_changed_world |= store_mark() != mark;
  actor_switch(before);
  for (size_t i = 0; i < undoing->tallies.capacity; i++)
    if (undoing->tallies.entries[i].key) undoing->show(undoing->tallies.entries[i].value, undoing->context);
  if (undoing->kind == SEGMENT_ROLLBACK) {
    job->result.is_partial = undoing->seen < undoing->trace->undone;
    trace_forget(undoing->trace);
  }
  if (undoing->kind != SEGMENT_EDITS || !database_has_archive(&job->database)) return false;
  array_each (culprit, &undoing->culprits)
    job->result.is_partial |= shares_forgot(&job->database, culprit->player, segment_pack_of(*culprit), undoing->since);
  return false;
}

static void release(HistoryJob *job) {
  Undoing *undoing = (Undoing *)job;
  world_unobserve(observe);
  job->result.counts = undoing->rollback.counts;
  if (undoing->kind == SEGMENT_EDITS && undoing->trace) trace_end(undoing->trace);
  for (size_t i = 0; i < undoing->tallies.capacity; i++)
    if (undoing->tallies.entries[i].key) free(undoing->tallies.entries[i].value);
  map_free(&undoing->tallies);
  rollback_free(&undoing->rollback);
  array_each (culprit, &undoing->culprits) text_release(culprit->pack);
  array_free(&undoing->culprits);
}

// What a pack is still moving becomes history first, so that it is taken back too.
void history_add_culprit(HistoryJob *rollback, Author whose) {
  Undoing *undoing = (Undoing *)rollback;
  if (!whose.player && undoing->kind == SEGMENT_EDITS && !undoing->rollback.is_preview) motion_end_by(whose.pack);
  store_flush();
  rollback->mark = store_mark();
  if (undoing->trace) trace_add_culprit(undoing->trace, whose);
  array_push(&undoing->culprits, (Author){whose.player, text_retain(whose.pack)});
}

static Undoing *begin_undoing(SegmentKind kind, int64_t since) {
  static const HistoryJobKind undoing = {.wants = wants, .visit = visit, .finish = finish, .release = release};
  under_way = history_job_new(&undoing, sizeof(Undoing));
  under_way->kind = kind;
  under_way->since = since;
  world_observe(observe);
  return under_way;
}

static int64_t ago(double seconds) { return (int64_t)fmax((double)journal_now() - seconds * 1000, 0); }

HistoryJob *history_roll_back(Author whose, double seconds) {
  Undoing *undoing = begin_undoing(SEGMENT_EDITS, ago(seconds));
  undoing->trace = trace_begin();
  history_add_culprit(&undoing->job, whose);
  return &undoing->job;
}

HistoryJob *history_preview(Author whose, double seconds, HistoryTallyVisitor show, void *context) {
  Undoing *undoing = begin_undoing(SEGMENT_EDITS, ago(seconds));
  undoing->rollback.is_preview = true;
  undoing->show = show;
  undoing->context = context;
  history_add_culprit(&undoing->job, whose);
  return &undoing->job;
}

HistoryJob *history_unroll_back(Author whose) {
  Trace *trace = trace_find(whose);
  if (!trace) return NULL;
  Undoing *undoing = begin_undoing(SEGMENT_ROLLBACK, (int64_t)trace->milliseconds);
  undoing->trace = trace;
  return &undoing->job;
}

HistoryJob *history_unclear(UserId player) {
  Undoing *undoing = begin_undoing(SEGMENT_CLEAR, 0);
  history_add_culprit(&undoing->job, (Author){player, NULL});
  return &undoing->job;
}

typedef struct {
  HistoryJob job;
  UserId player;
} Clearing;

static void clear(HistoryJob *job) {
  UserId player = ((Clearing *)job)->player;
  if (hiding) hiding->show_work_of(player);
  capture_as((Segment){SEGMENT_CLEAR, journal_now(), player, .undoes = 0});
  job->result.cleared = clear_work_of(player);
}

HistoryJob *history_clear(UserId player) {
  static const HistoryJobKind kind = {.start = clear};
  Clearing *clearing = history_job_new(&kind, sizeof *clearing);
  clearing->player = player;
  return &clearing->job;
}
