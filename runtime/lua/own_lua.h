// A Lua state for the host's own embedded Lua. It has no budget, and no pack's code ever runs in it or can reach it.
// It has Lua's base, string, table, math and utf8 libraries, and `require("runtime.cli.help")` loads the embedded
// runtime/cli/help.lua. A module that is written in C has its types in a `---@meta` file at the path that names it,
// such as own_lua.lua for the functions that every state has.
#pragma once
#include "base/problem.h"
#include <lauxlib.h>

// Opening a state and compiling a module take time, so open one only when it is needed. End it with lua_close.
lua_State *own_lua_open(void);
// Pushes the chunk of an embedded file, in any state: from its bytecode if the build made some, or else from its text.
void own_lua_push_file(lua_State *L, const char *path);
// Makes `require(module)` return a table of these functions.
void own_lua_provide(lua_State *L, const char *module, const luaL_Reg *functions);
// Calls require(module)[function] as lua_call would. If that raises an error, the arguments are popped, nothing is
// pushed, and the error becomes the problem.
bool own_lua_call(lua_State *L, const char *module, const char *function, int arguments, int results, Problem *problem);

// Raises the problem's message as it is, with no position before it.
int own_lua_raise(lua_State *L, const Problem *problem);

void own_lua_push_list(lua_State *L, const char *const *strings, size_t count);
// These set a field of the table on top of the stack. A NULL string leaves the field nil.
void own_lua_set_string(lua_State *L, const char *key, const char *value);
void own_lua_set_boolean(lua_State *L, const char *key, bool value);
void own_lua_set_integer(lua_State *L, const char *key, lua_Integer value);
// Pops a value, and appends it to the list that is then on top of the stack.
void own_lua_append(lua_State *L);
