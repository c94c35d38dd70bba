// Running the operator's own code: `run` scripts, spec files and console lines.
#pragma once
#include "process/process.h"

// Adds a PROGRAM_MAIN or PROGRAM_SPEC to a pack from pack_for_operator. Errors call its code `name`.
Program *launch_program(Pack *pack, ProgramKind kind, const char *name);

// Starts a process of the program. Its first thread calls `entry` with `argument` as a light userdata, at the next
// scheduler_settle. Processes of one pack share a Lua state, so they can hand each other functions in the registry.
// On a server, a PROGRAM_MAIN stops by itself once it has no thread or connection left.
Process *launch_process(Program *program, lua_CFunction entry, void *argument);
// The process is freed at the next scheduler_settle, as it is after any stop.
void launch_stop(Process *process);

// For an `entry`: compiles source and pushes a function of it that uses the current process's globals, to be called
// at once (with lua_callk, so that it can yield). Raises a syntax error.
void launch_push_source(lua_State *L, const char *name, const char *source, size_t length);
// Pushes the chunk of a pack's file, which is compiled once for each Lua state; or false, if there is no such file.
// Set its globals with lua_setupvalue just before calling it. Raises a syntax error.
bool launch_push_file(lua_State *L, const Pack *pack, const char *path);
// The same for an embedded file of the host's own.
void launch_push_asset(lua_State *L, const char *name);
// Pushes the current process's table of globals.
void launch_push_globals(lua_State *L);
// Makes the table on top, which it pops, the current process's globals, so that they outlast one process.
void launch_set_globals(lua_State *L);
