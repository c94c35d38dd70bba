// Takes back one author's changes and leaves other people's later work. It is shown history newest first.
#pragma once
#include "base/map.h"
#include "edit/built.h"
#include "world/record.h"

typedef struct {
  size_t undone; // changes taken back
  size_t kept;   // changes left, because later work rests on them
} RollbackCounts;

// What a rollback would do to one instance.
typedef enum { FATE_NONE, FATE_REMOVED, FATE_RETURNED, FATE_CHANGED, FATE_MOVED, FATE_COUNT } RollbackFate;

// A zeroed Rollback is ready.
typedef struct {
  RollbackCounts counts;
  Map trails[64]; // many small maps, as the growth of one large map would be felt
  Restored restored;
  bool is_preview; // it leaves the world alone, and only foresees each instance's fate
  Map fates;
} Rollback;

// Who made a change.
typedef enum {
  ROLLBACK_CULPRIT,  // the author whose changes are taken back
  ROLLBACK_PLAYER,   // another player
  ROLLBACK_OPERATOR, // the operator, whose change keeps that one value
  ROLLBACK_SCRIPT,   // another script, whose change keeps nothing
  ROLLBACK_EARLIER,  // an earlier rollback
} RollbackRole;

// `position` orders the changes. For ROLLBACK_EARLIER it is instead the position of the change that was taken back.
void rollback_visit(Rollback *rollback, const StoredChange *change, RollbackRole role, int64_t position);
// For a change that is made while the rollback is under way.
void rollback_notice(Rollback *rollback, const Change *change, RollbackRole role);
// Call it after the last visit. Physics may have moved a contraption of which only some parts were taken back.
void rollback_finish(Rollback *rollback);
RollbackFate rollback_fate(const Rollback *preview, Id id);
void rollback_free(Rollback *rollback);

// Who a player is, their home folder and the clock are the host's bookkeeping, whoever set it in motion.
bool rollback_is_bookkeeping(const StoredChange *change);
