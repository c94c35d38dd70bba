// The primitives by which actions.lua uses a player's GUI. SimHost, in that file, describes them.
#pragma once
#include <lua.h>

int sim_locate(lua_State *L);
int sim_take_notifications(lua_State *L);
