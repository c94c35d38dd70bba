#pragma once
#include <lua.h>

// sim.restart.
int sim_restart(lua_State *L);
