// Lua's coroutine library, with the functions that run another thread going through thread.h.
#pragma once
#include <lua.h>

// Sets the global `coroutine`.
void coroutine_open(lua_State *L);
