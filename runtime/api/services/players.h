// Players and Player.
#pragma once
#include "api/type.h"
#include "play/player.h"

// Returns the connected player at `index`. Raises if that player has left.
Player *api_check_player(lua_State *L, int index);
