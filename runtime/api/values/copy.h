// Copying Lua values to Values and back. This is how anything crosses from one process to another.
#pragma once
#include "api/type.h"
#include "world/value.h"

// Copies the Lua value. Texts and tables are temporaries. Raises for a function, a thread, a cycle or too much data.
Value api_check_value(lua_State *L, int index);
// Copies the arguments from `first` on into a temporary list.
Value api_check_arguments(lua_State *L, int first);
// The same, but buffers and Rays are copied too, and what cannot be, such as a function, becomes nil.
Value api_check_remote_arguments(lua_State *L, int first);
// Copies a string argument into a temporary.
Text *api_check_text(lua_State *L, int index);
// Pushes a copy of the value. An instance that is gone, or that the current process may not see, becomes nil.
void api_push_value(lua_State *L, const Value *value);

// Pushes and returns the start of a string, to quote in an error.
const char *api_excerpt(lua_State *L, int index);
