// The one door into a script's code. Threads are resumed here, so that the budget always knows which one runs.
#pragma once
#include <lua.h>

// Why the thread cannot be resumed ("dead", "running" or "normal"), or NULL if it can.
const char *thread_obstacle(lua_State *L, lua_State *thread);

// Resumes a thread of the current process, with the arguments that are on its stack. An error ends that thread alone,
// and is reported. `from` is the calling thread, or NULL.
void thread_run(lua_State *thread, lua_State *from, int arguments);

// Closes a suspended or dead thread, and cancels what it waits for. Returns a status as lua_resetthread does.
int thread_close(lua_State *L, lua_State *thread);
