// What the two halves of `sim` share: sim.c has the players and what they are told, and input.c what they do.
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
  Id held_handles;
  int held_handle;
} SimPlayer;

SimPlayer *sim_check_at(lua_State *L, int index);
// These two return the sim player at index 1. The second raises if that player has left.
static inline SimPlayer *sim_check(lua_State *L) { return sim_check_at(L, 1); }
Player *sim_check_present(lua_State *L);
// Returns the player's newest window with the field named at index 2, or raises if there is none. The windows of tools
// that start by themselves are tried last.
struct Window *sim_check_window(lua_State *L);

int sim_press(lua_State *L), sim_key_down(lua_State *L), sim_key_up(lua_State *L), sim_tool(lua_State *L);
int sim_aim(lua_State *L), sim_click(lua_State *L), sim_right_click(lua_State *L), sim_box(lua_State *L);
int sim_drag(lua_State *L), sim_turn(lua_State *L), sim_release(lua_State *L), sim_nudge(lua_State *L);
int sim_undo(lua_State *L), sim_get_out(lua_State *L), sim_redo(lua_State *L), sim_set(lua_State *L),
    sim_close(lua_State *L);
int sim_walk(lua_State *L), sim_fly(lua_State *L), sim_prompt(lua_State *L), sim_say(lua_State *L);
int sim_trust(lua_State *L);
