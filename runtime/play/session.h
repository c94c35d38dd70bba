// A player's session, as a socket or a spec drives it: joining, asking what has changed, and leaving. Nothing here runs
// a script, so call scheduler_settle after a player joins or leaves.
#pragma once
#include "play/player.h"

// `person` is from world/people.h. If that person is connected already, the earlier session is kicked. Every list
// starts dirty.
Player *player_join(Instance *person, bool admin, NoticeHandler notify, void *connection);
// Both free the player, whose undo, tools and place are kept for a while for the next session. A kick says why first.
void player_leave(Player *player);
void player_kick(Player *player, const char *reason);

// Returns the DIRTY_ flags that were set since the last call. It is cheap enough to call for every player after every
// input and tick.
unsigned player_take_dirty(Player *player);
