// The parts, models and folders that each player has selected. A change fires SelectionChanged in the player's tools.
#pragma once
#include "play/player.h"

enum { SELECTION_LIMIT = 10000 };

// Brings `player->selection` up to date with the world. Call it before reading that list.
void selection_tidy(Player *player);
// Locked parts, characters, players' own folders and all that is outside the workspace cannot be selected.
bool selection_can_hold(const Instance *instance);
// Replaces the selection with those of the ids that can be selected, up to SELECTION_LIMIT.
void selection_set(Player *player, const Id *ids, size_t count);
// Hears of each call of selection_set. On the server, this passes the selection on to the page.
extern void (*selection_on_set)(Player *player);
// What a click would select, or 0.
Id selection_under_pointer(Player *player);
// These select what is under the pointer, or within four rays. Shift keeps what was selected, and Alt ignores models.
void selection_click(Player *player);
void selection_box(Player *player, Vec3 origin, const Vec3 corners[4]);

void selection_observe(const Change *change);
// Frees the selection of a player who is leaving.
void selection_leave(Player *player);
