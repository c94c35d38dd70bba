// The parts of Luau's library that need the API's types, its clock or a process. lua/library.h has the rest.
#pragma once
#include <lua.h>
#include <stdbool.h>

// Whether only Roblox code has the global. A .lua file may count on such a name being nil, as in `if debug then`.
bool luau_is_own_global(const char *name);
// Makes a file's new globals, which are on top of the stack, those of Roblox code.
void luau_adapt_globals(lua_State *L);
