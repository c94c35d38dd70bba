// The server's end of the admin's window. Its requests are console commands, or questions that admin_window.lua answers
// with data. They wait their turn among the console's lines, so only one is being answered at a time.
#pragma once
#include "play/player.h"
#include <lauxlib.h>

// Between these two calls, the commands' answers to this admin go to the window, and not to the console.
void admin_window_begin(UserId admin, int64_t request);
// Tells the page that the answer is whole. It does nothing if no request has begun.
void admin_window_end(void);
// Returns false if the answer is not the window's.
bool admin_window_take_answer(UserId asker, const char *text, bool is_error);

extern const luaL_Reg console_admin_window_bindings[];
