// Loops over tables, as Luau has them.
#pragma once
#include <lua.h>
#include <stdbool.h>

// Roblox code's `next`, whose keys are never integers.
int iterator_next(lua_State *L);

// Pushes the function for one loop over the table, which may be frozen. It gives the keys 1, 2, 3 and so on first and
// in order, which Lua's `next` does only if the table happens to store them as an array.
void iterator_push(lua_State *L, int table, bool gives_floats);
