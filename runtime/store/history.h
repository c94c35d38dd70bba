// Questions to the history of an open store, and the commands that change the world by it. Each is carried out in steps
// of a few milliseconds, with the world running on in between.
#pragma once
#include "edit/rollback.h"
#include "store/journal.h"

typedef struct HistoryJob HistoryJob;

typedef enum {
  HISTORY_WAITING, // for changes to reach the disk: first the latest ones, and at the end its own
  HISTORY_GOING,
  HISTORY_DONE,
  HISTORY_FAILED,
} HistoryJobState;

typedef struct {
  RollbackCounts counts;
  size_t cleared;  // instances
  bool is_partial; // some of the changes that a rollback was asked for may have been forgotten
} HistoryResult;

// Never inside an edit.
HistoryJobState history_job_step(HistoryJob *job, Problem *problem);
// Frees it, in any state.
HistoryResult history_job_end(HistoryJob *job);

// Takes back what `whose.player`, or if that is 0 then `whose.pack`, did in the last `seconds`. One at a time.
HistoryJob *history_roll_back(Author whose, double seconds);
// Before its first step: takes back another author's changes too, for culprits who took turns at the same blocks.
void history_add_culprit(HistoryJob *rollback, Author whose);
// Takes back the latest rollback of that author, whole. NULL if none is known: see history_trace.h.
HistoryJob *history_unroll_back(Author whose);

// How many of one owner's instances would meet each fate.
typedef struct {
  UserId owner;
  int64_t instances[FATE_COUNT];
} HistoryTally;
typedef void (*HistoryTallyVisitor)(const HistoryTally *tally, void *context);
// As history_roll_back, but it changes nothing, and at its end visits a tally for each owner.
HistoryJob *history_preview(Author whose, double seconds, HistoryTallyVisitor show, void *context);

// Removes all that the player has built; takes back the latest such removal that has not been taken back.
HistoryJob *history_clear(UserId player);
HistoryJob *history_unclear(UserId player);

// What to show the history of. One of the three is set.
typedef struct {
  Id instance;   // with all that it holds or has held
  Author author; // what a player or a pack did, and what was done to that player's work
  Vec3 centre;   // with a `radius`: all that is or has been there
  float radius;
  bool is_recent; // it looks only a short way back. With none of the three, it is what players and admins did
} HistoryTopic;

// A change, and those like it that one author made just before.
typedef struct {
  double time; // seconds since 1970
  Author author;
  SegmentKind way; // by an edit, a rollback, or a clearing of `author.player`
  ChangeKind kind; // SET, ADD or REMOVE
  Id id;           // 0 for the topic's own instance
  UserId owner;
  Text *name;  // NULL if it is not known
  Field field; // this and `before` are for a SET
  Value before;
  Value after; // for an ADD or REMOVE of a part, its CFrame
  size_t more; // how many others the entry stands for
} HistoryEntry;

// Visits the newest `limit` entries (from 1), newest first, and then up to half as many older ones that are removals.
typedef void (*HistoryVisitor)(const HistoryEntry *entry, void *context);
HistoryJob *history_of(HistoryTopic topic, size_t limit, HistoryVisitor visit, void *context);
