// The selection proper holds only what can be moved and painted. A tool may select other instances beside that, such as
// lights and Locked parts. These "extras" stay until the selection is replaced, or the tool that chose them stops.
#pragma once
#include "play/player.h"

// Replaces the selection of the tool's player. Instances that are not in the game are left out.
void full_selection_set(Process *tool, const Id *ids, size_t count);
// Writes the selection proper and then the extras to `ids`, which needs that much room, and returns their count.
size_t full_selection_list(Player *player, Id *ids);
size_t full_selection_room(const Player *player);
void full_selection_drop_extras(const Player *player);

void full_selection_open(void);
void full_selection_close(void);
