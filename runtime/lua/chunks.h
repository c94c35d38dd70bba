// Compiled files, kept so that each is compiled only once for each Lua state.
#pragma once
#include <lua.h>
#include <stdbool.h>

// As compile_source, but raises the syntax error. The chunk is not kept.
void chunks_compile(lua_State *L, const char *name, const char *source, size_t length);

// If a chunk is kept under the key on top of the stack, replaces the key with it.
bool chunks_find(lua_State *L);
// After chunks_find has failed: compiles the source, keeps it under the key on top, and replaces the key with it.
void chunks_add(lua_State *L, const char *name, const char *source, size_t length);

// Clears the globals of every kept chunk, which would otherwise keep those of its last caller alive.
void chunks_release_globals(lua_State *L);
