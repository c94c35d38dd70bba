// Every file may use Luau's syntax. Roblox code also gets Luau's meanings, where those of Lua 5.4 differ.
//
// What is Roblox code: a file whose name ends in .luau, and a script instance with PROP_SCRIPT_ROBLOX. The readers of
// Roblox's files and of Rojo projects set that property, and it is saved, cloned and replicated like any other.
//
// Both dialects share one Lua state, and call each other freely. There are two ways to treat them differently:
// - Each file has its own globals, and those of Roblox code get library_variants (library.h) in place of Lua's
//   functions. That costs nothing at run time, and holds however the function is later called.
// - A function that both share, such as a method of strings or of the API, asks dialect_of_caller. That takes about as
//   long as a call, so ask only where the answer matters: for a fraction, or for a float that must become text.
//
// Numbers in Roblox code are floats, so that they never wrap. Integers still come in, from Lua code for one,
// and mean the same. So a function must take 3.0 wherever it takes 3, and a variant should return floats.
#pragma once
#include <lua.h>
#include <stdbool.h>

typedef enum { DIALECT_LUA, DIALECT_ROBLOX } Dialect;

// `path` may be NULL.
Dialect dialect_of_file(const char *path);
// That of the nearest Lua function on the stack; DIALECT_LUA if there is none.
Dialect dialect_of_caller(lua_State *L);

// A chunk carries its dialect in its name. This pushes the name to give to lua_load.
const char *dialect_push_chunk_name(lua_State *L, Dialect dialect, const char *file);
// The file's name, from the `source` of a lua_Debug.
const char *dialect_file_of_chunk(const char *chunk_name);

// As luaL_checkinteger and luaL_optinteger, but a fraction from Roblox code is cut toward zero. From there too, NaN is
// 0, and a number out of range is the nearest integer.
lua_Integer dialect_check_integer(lua_State *L, int index);
lua_Integer dialect_opt_integer(lua_State *L, int index, lua_Integer absent);
// As lua_tolstring and luaL_checklstring, but a number from Roblox code is spelled as Luau does: 5, not 5.0.
const char *dialect_to_text(lua_State *L, int index, size_t *length);
const char *dialect_check_text(lua_State *L, int index, size_t *length);

// Call this before a thread starts or resumes with the `count` values on its top. If Roblox code will get them, the
// integers among them become floats. It needs one free slot.
void dialect_adapt_arguments(lua_State *thread, int count);
