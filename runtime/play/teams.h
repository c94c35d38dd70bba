// Who is on which team, and where each may spawn. A `player` here is a Player instance.
#pragma once
#include "world/world.h"

// The three properties that say which side a player is on.
typedef struct {
  const Instance *team; // or NULL
  Value color;
  bool is_neutral;
} Allegiance;

// `team` may be NULL.
Allegiance teams_of_team(const Instance *player, const Instance *team);
// A player who is not neutral is on the team of that colour, if there is one.
Allegiance teams_of_color(Value color, bool is_neutral);
void teams_apply(Instance *player, Allegiance allegiance);

// Puts a joining player on the smallest team that is AutoAssignable.
void teams_assign(Instance *player);
// Call this when a player's character touches a spawn.
void teams_touch(Instance *player, const Instance *spawn);
// Returns NULL if no spawn is open to the player. Those that are, are given out by `turn`.
const Instance *teams_choose_spawn(const Instance *player, size_t turn);

// Takes the changes of Players and of Teams. It fires a Team's events, in a page too.
void teams_observe(const Change *change);
// Has the players follow teams that have gone, or have a new colour.
void teams_tick(void);
bool teams_have_work(void);
