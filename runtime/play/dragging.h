// A dragged body is held. While a player's draft moves a loose part that the player may change, its assembly stands
// still, so that it is where the player last saw it when the draft is committed.
#pragma once
#include "play/player.h"

enum { DRAGGED_LIMIT = 1024 }; // Further parts of one drag are not held.

// A zeroed one is empty.
typedef struct {
  Array(Id) wanted; // the loose parts that the drafts of the tools in this process move
  uint64_t draft_versions;
  Array(Id) held;
  double checked_at;
} Dragging;

// Brings `wanted` up to date, and says whether it has changed.
bool dragging_update(Player *player);
const Dragging *dragging_of(const Player *player);

// The rest is for the server.

// Holds those of these parts that the player may change, and lets go of all others.
void dragging_hold(Player *player, const Id *ids, size_t count);
void dragging_tick(Player *player);
bool dragging_has_work(const Player *player);
void dragging_leave(Player *player);
