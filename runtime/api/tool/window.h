// Window, and the tables that hold the values of windows' fields.
#pragma once
#include "api/type.h"
#include "play/player.h"

// Opens a window with the fields at `index`, and returns it as a binding does.
int api_open_window(lua_State *L, Player *player, int index);
// Pushes the values of that window. With 0, they are those of all the windows of whichever tool reads them.
void api_push_settings(lua_State *L, Id window);
