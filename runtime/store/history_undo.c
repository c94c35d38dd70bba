// The jobs that change the world: rolling back, clearing, and taking a clearing back.
#include "edit/clear.h"
#include "edit/hiding.h"
#include "store/capture.h"
#include "store/history_job.h"
#include "store/shares.h"
#include "store/store.h"
#include "world/motion.h"

typedef struct {
  HistoryJob job;
  SegmentKind kind; // of the segments to take back
  Array(Author) culprits;
  int64_t since; // milliseconds
  Rollback rollback;
} Undoing;

static Undoing *under_way;

static bool is_by_culprit(const Undoing *undoing, const Segment *segment) {
  array_each (culprit, &undoing->culprits)
    if (segment_is_by(segment, *culprit)) return segment->kind == undoing->kind;
  return false;
}

static RollbackRole role_of(const Undoing *undoing, const Segment *segment) {
  if (segment->kind == SEGMENT_ROLLBACK) return segment->undoes ? ROLLBACK_EARLIER : ROLLBACK_SCRIPT;
  if (is_by_culprit(undoing, segment)) return ROLLBACK_CULPRIT;
  if (segment->kind == SEGMENT_CLEAR || segment->player == OWNER_OPERATOR) return ROLLBACK_OPERATOR;
  return segment->player ? ROLLBACK_PLAYER : ROLLBACK_SCRIPT;
}

// The walk does not see what people do after it has begun, so the rollback is told.
static void observe(const Change *change) {
  if (capture_kind() != SEGMENT_EDITS) return;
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
  if (role == ROLLBACK_CULPRIT) capture_as((Segment){SEGMENT_ROLLBACK, .undoes = segment->position});
  return true;
}

// Whoever adds another's instance has only brought it back, so a rollback never removes it again.
static void visit(HistoryJob *job, const Segment *segment, const StoredChange *change, int64_t position) {
  Undoing *undoing = (Undoing *)job;
  RollbackRole role = role_of(undoing, segment);
  if (role == ROLLBACK_CULPRIT && change->kind == CHANGE_ADD && segment_is_to_others_work(segment)) return;
  rollback_visit(&undoing->rollback, change, role, role == ROLLBACK_EARLIER ? segment->undoes : position);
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
  if (undoing->kind != SEGMENT_EDITS || !database_has_archive(&job->database)) return false;
  array_each (culprit, &undoing->culprits)
    job->result.is_partial |= shares_forgot(&job->database, culprit->player, segment_pack_of(*culprit), undoing->since);
  return false;
}

static void release(HistoryJob *job) {
  Undoing *undoing = (Undoing *)job;
  world_unobserve(observe);
  job->result.counts = undoing->rollback.counts;
  rollback_free(&undoing->rollback);
  array_each (culprit, &undoing->culprits) text_release(culprit->pack);
  array_free(&undoing->culprits);
}

// What a pack is still moving becomes history first, so that it is taken back too.
void history_add_culprit(HistoryJob *rollback, Author whose) {
  if (!whose.player) motion_end_by(whose.pack);
  store_flush();
  rollback->mark = store_mark();
  array_push(&((Undoing *)rollback)->culprits, (Author){whose.player, text_retain(whose.pack)});
}

static HistoryJob *begin_undoing(SegmentKind kind, Author whose, int64_t since) {
  static const HistoryJobKind undoing = {.wants = wants, .visit = visit, .finish = finish, .release = release};
  under_way = history_job_new(&undoing, sizeof(Undoing));
  under_way->kind = kind;
  history_add_culprit(&under_way->job, whose);
  under_way->since = since;
  world_observe(observe);
  return &under_way->job;
}

HistoryJob *history_roll_back(Author whose, double seconds) {
  return begin_undoing(SEGMENT_EDITS, whose, (int64_t)fmax((double)journal_now() - seconds * 1000, 0));
}

HistoryJob *history_unclear(UserId player) { return begin_undoing(SEGMENT_CLEAR, (Author){player, NULL}, 0); }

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
