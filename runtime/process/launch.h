// Starting a process, and loading code into it.
#pragma once
#include "process/process.h"

// Starts a process of the program, for a player if it is a tool. Its first thread calls `entry` with `argument` as a
// light userdata, at the next scheduler_settle. Tools, services and Scripts are started through the manager instead.
Process *launch_for(Editor *editor, Program *program, lua_CFunction entry, void *argument);
// The same for the operator's own code: `run` scripts, spec files and console lines. Processes of one pack share a Lua
// state, so they can hand each other functions in the registry. On a server, a PROGRAM_MAIN stops by itself once it has
// no thread or connection left.
Process *launch_process(Program *program, lua_CFunction entry, void *argument);

// For an `entry`: compiles source and pushes a function of it that uses the current process's globals, to be called
// at once (with lua_callk, so that it can yield). Raises a syntax error.
void launch_push_source(lua_State *L, const char *name, const char *source, size_t length);
// Pushes the chunk of one of the host's embedded files, which is compiled once for each Lua state. Set its globals with
// lua_setupvalue just before calling it.
void launch_push_asset(lua_State *L, const char *name);
// Pushes the current process's table of globals.
void launch_push_globals(lua_State *L);
// Makes the table on top, which it pops, the current process's globals, so that they outlast one process.
void launch_set_globals(lua_State *L);
