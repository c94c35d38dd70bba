// The inquiries that change the world: rolling back, clearing, and taking a clearing back.
#include "edit/clear.h"
#include "edit/hiding.h"
#include "store/capture.h"
#include "store/inquiry.h"
#include "store/shares.h"

typedef struct {
  Inquiry inquiry;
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
static bool wants(Inquiry *inquiry, const Segment *segment) {
  Undoing *undoing = (Undoing *)inquiry;
  bool is_too_old = (int64_t)segment->milliseconds < undoing->since;
  if (is_too_old && inquiry->stage == STAGE_JOURNAL) inquiry->stage = STAGE_END;
  RollbackRole role = role_of(undoing, segment);
  if (is_too_old || role == ROLLBACK_SCRIPT) return false;
  if (role == ROLLBACK_CULPRIT) capture_as((Segment){SEGMENT_ROLLBACK, .undoes = segment->position});
  return true;
}

// Whoever adds another's instance has only brought it back, so a rollback never removes it again.
static void visit(Inquiry *inquiry, const Segment *segment, const StoredChange *change, int64_t position) {
  Undoing *undoing = (Undoing *)inquiry;
  RollbackRole role = role_of(undoing, segment);
  if (role == ROLLBACK_CULPRIT && change->kind == CHANGE_ADD && segment_is_to_others_work(segment)) return;
  rollback_visit(&undoing->rollback, change, role, role == ROLLBACK_EARLIER ? segment->undoes : position);
  // All the segments of one clearing have the same time, so this leaves older clearings alone.
  if (undoing->kind == SEGMENT_CLEAR && role == ROLLBACK_CULPRIT && undoing->rollback.counts.undone)
    undoing->since = (int64_t)segment->milliseconds;
}

static bool finish(Inquiry *inquiry) {
  const Undoing *undoing = (Undoing *)inquiry;
  if (undoing->kind != SEGMENT_EDITS || !database_has_archive(&inquiry->database)) return false;
  array_each (culprit, &undoing->culprits)
    inquiry->findings.is_partial |=
        shares_forgot(&inquiry->database, culprit->player, segment_pack_of(*culprit), undoing->since);
  return false;
}

static void release(Inquiry *inquiry) {
  Undoing *undoing = (Undoing *)inquiry;
  world_unobserve(observe);
  inquiry->findings.counts = undoing->rollback.counts;
  rollback_free(&undoing->rollback);
  array_each (culprit, &undoing->culprits) text_release(culprit->pack);
  array_free(&undoing->culprits);
}

void history_add_culprit(Inquiry *rollback, Author whose) {
  array_push(&((Undoing *)rollback)->culprits, (Author){whose.player, text_retain(whose.pack)});
}

static Inquiry *begin_undoing(SegmentKind kind, Author whose, int64_t since) {
  static const InquiryKind undoing = {.wants = wants, .visit = visit, .finish = finish, .release = release};
  under_way = inquiry_new(&undoing, sizeof(Undoing));
  under_way->kind = kind;
  history_add_culprit(&under_way->inquiry, whose);
  under_way->since = since;
  world_observe(observe);
  return &under_way->inquiry;
}

Inquiry *history_roll_back(Author whose, double seconds) {
  return begin_undoing(SEGMENT_EDITS, whose, (int64_t)fmax((double)journal_now() - seconds * 1000, 0));
}

Inquiry *history_unclear(UserId player) { return begin_undoing(SEGMENT_CLEAR, (Author){player, NULL}, 0); }

typedef struct {
  Inquiry inquiry;
  UserId player;
} Clearing;

static void clear(Inquiry *inquiry) {
  UserId player = ((Clearing *)inquiry)->player;
  if (hiding) hiding->show_work_of(player);
  capture_as((Segment){SEGMENT_CLEAR, journal_now(), player, .undoes = 0});
  inquiry->findings.cleared = clear_work_of(player);
}

Inquiry *history_clear(UserId player) {
  static const InquiryKind kind = {.start = clear};
  Clearing *clearing = inquiry_new(&kind, sizeof *clearing);
  clearing->player = player;
  return &clearing->inquiry;
}
