// Runs the Lua that is typed at the console, in the sandbox, and sends what it prints to whoever typed it.
#pragma once
#include "cli/console/answer.h"

// Globals, threads and connections last from line to line.
void lua_sessions_run(UserId asker, const char *code);
// Stops all that the console's Lua left running, and forgets its globals. Returns false if it has run none.
bool lua_sessions_stop(void);
