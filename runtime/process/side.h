// Changes that only one player has. A page makes them in its replica. Where both sides share a world, they go on the
// player's list in world/local.h, except in what only that player is sent, which is changed in the world itself.
// Either way that player's LocalScripts hear the signals.
#pragma once
#include "process/process.h"

// If it is set, this hears of each change that goes on a list, which the world's observers do not.
extern WorldObserver side_observer;

// As world_set and world_set_parent. The field may be Parent, if side_can_parent allows the move.
void side_set(const Editor *editor, Instance *instance, Field field, Value value);
bool side_can_parent(const Editor *editor, const Instance *instance, const Instance *parent, Problem *problem);
// The server's instances stay whole, out of the game, so that they can come back when the script's pack stops.
void side_destroy(const Editor *editor, Instance *root);
// Lets what has just been destroyed have a Parent again. `editor` is NULL for the server.
void side_unlock(const Editor *editor, Instance *instance);

// Gives the player the server's value again, for one field or for all that a pack's scripts have changed.
void side_take_back(const Editor *editor, Instance *instance, Field field);
void side_take_back_all(const Editor *editor, const Text *pack);
