// Keeps the archive within its limits, so that nobody's flood can push out anybody else's history. Each row lies in a
// pool, and belongs to an account there. An account's share is a quarter of the room that the others leave.
//
//   Pool      Rows                                               Account             Past its share
//   players   This week's changes by players to others' work     A player            The player is refused such changes
//   scripts   This week's by packs, and by the operator          A pack and owner    Its oldest rows are forgotten
//   rest      Changes to one's own work, and all older ones      A player and pack   Likewise
//
// All of this works inside the caller's transaction and on bytes alone, so it is safe on the writer's thread.
#pragma once
#include "edit/player_set.h"
#include "store/database.h"

// In bytes. The pools of players and of scripts have half of `others` each.
typedef struct {
  int64_t rest, others;
} ShareLimits;

// Reads the whole archive, forgets what must go, and lists who must be refused. Returns the bytes that are left.
int64_t shares_enforce(Database *database, ShareLimits limits, PlayerSet *refused);

// Whether any change since that time may have been forgotten: of the player's, or if that is 0 then of the pack's.
bool shares_forgot(Database *database, UserId player, Reader pack, int64_t milliseconds);
