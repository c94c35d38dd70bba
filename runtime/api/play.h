// What the bindings of tools, services, windows and players share.
#pragma once
#include "api/api.h"
#include "api/values/values.h"
#include "play/player.h"

enum { TAG_SETTINGS = TAG_PLAY, TAG_SIM_PLAYER };

extern const ApiType tool_type, service_type, window_type, settings_type;
extern const ApiType mouse_type, input_object_type, user_input_type, players_type, player_type;

// The connected player at `index`. Raises if she has left.
Player *api_check_player(lua_State *L, int index);

void api_push_selection(lua_State *L, Player *player);

// Opens a window of the fields at `index`, and returns it as a binding does.
int api_open_window(lua_State *L, Player *player, int index);
// Pushes the values of that window; with 0, those of all the windows of whichever tool reads them.
void api_push_settings(lua_State *L, Id window);

// A continuation for a binding that yields and has no results.
static inline int api_return_nothing(lua_State *L, int status, lua_KContext context) {
  (void)L, (void)status, (void)context;
  return 0;
}
