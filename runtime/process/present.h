// The players who are in the world, for whom tools can run. The manager keeps the list.
#pragma once
#include "edit/ladder.h"

typedef struct {
  Editor *editor;
  Id player; // the Player instance
} PresentPlayer;

typedef Array(PresentPlayer) PresentPlayers;
extern PresentPlayers present_players;

// The player whose Player instance or character this is, or NULL.
Editor *present_player_of(const Instance *holder);
