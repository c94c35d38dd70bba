// The calls by which a spec sets up and reads what a pack has saved. Their rows in sim.c describe them.
#pragma once
#include <lua.h>

int sim_use_pack(lua_State *L);
int sim_data(lua_State *L);
int sim_save(lua_State *L);
int sim_saved(lua_State *L);
