// What the bindings of this folder share.
#pragma once
#include "api/api.h"
#include "play/controls/bindings.h"

// The running LocalScript's player. Raises for any other script, naming `what`.
static inline Player *check_local_player(lua_State *L, const char *what) {
  if (!process_is_local(process_current())) luaL_error(L, "%s is for LocalScripts", what);
  return player_of(process_current());
}

static inline void raise_too_many_bindings(lua_State *L) {
  luaL_error(L, "a player can have at most %d bound actions and render steps", BINDINGS_LIMIT);
}
