#pragma once
#include <lua.h>

// SimPlayer:hears().
int sim_hears(lua_State *L);
