// What the two halves of `sim` share: sim.c has the players and what they are told, and actions.c what they do.
#pragma once
#include "api/api.h"
#include "play/player.h"

typedef struct {
  char *source, *text;
} Line;
typedef Array(Line) Lines;

// A SimPlayer outlives its session, so that a spec can still read what the player was told.
typedef struct {
  uint64_t serial;
  UserId id;
  Player *player;   // NULL while the player is away
  uint64_t commits; // in earlier sessions
  Array(Refusal) refusals;
  Lines chat, output;
} SimPlayer;

SimPlayer *sim_check_at(lua_State *L, int index);
// These two return the sim player at index 1. The second raises if that player has left.
static inline SimPlayer *sim_check(lua_State *L) { return sim_check_at(L, 1); }
Player *sim_check_present(lua_State *L);

// The function of each row whose method is written in actions.lua. It first checks the arguments against the row's
// signature, and that the player has not left.
int sim_action(lua_State *L);
