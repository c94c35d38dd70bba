// The globals `tool` and `service`.
#pragma once
#include "api/type.h"
#include "play/player.h"

// Pushes a new list of what the player has selected.
void api_push_selection(lua_State *L, Player *player);
