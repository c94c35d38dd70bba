// The functions that commands written in Lua can require. The `.lua` file beside each `.c` file says what they do.
#pragma once
#include <lauxlib.h>

extern const luaL_Reg api_rows_bindings[], child_bindings[], files_bindings[], inspection_bindings[], packs_bindings[],
    zip_bindings[];

// As own_lua_open, with all of these provided.
lua_State *bindings_open(void);
