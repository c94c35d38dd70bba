// Where a thread is, for error messages.
#pragma once
#include <lua.h>
#include <stdbool.h>

// Whether the function is a script's, and neither C nor the host's own Lua. These two need lua_getinfo's "Su".
bool traceback_is_scripts(const lua_Debug *frame);
bool traceback_is_main_chunk(const lua_Debug *frame);

// The stack as lines of "file:line: in what", innermost first, leaving out the host's own Lua. The caller frees it.
char *traceback_of(lua_State *thread);
// The length of the "file:line: " that a traceback starts with, or 0 if it is empty.
int traceback_place_length(const char *traceback);
