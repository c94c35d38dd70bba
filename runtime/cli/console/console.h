// The operator's console, at the terminal and in admins' pages. Its commands are written in Lua (commands.lua), in a
// state that opens at the first line and that neither a pack nor a console line can reach.
#pragma once
#include "cli/console/answer.h"

// Runs a command, or else Lua. Call scheduler_settle afterwards.
void console_run(UserId asker, const char *line);
// The same for a request of the admin's window, whose number is not 0: see admin_window.h.
void console_request(UserId admin, int64_t request, const char *line);

// `history` and `rollback` take many steps, and later lines wait their turn. This does a few milliseconds of that work,
// and returns false if there was none that could be done now.
bool console_work(void);
// Finishes all such work, and then stops the Lua that console lines have left running.
void console_close(void);
