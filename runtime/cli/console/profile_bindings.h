// What profile.lua needs of the profiler.
#pragma once
#include <event2/event.h>
#include <lauxlib.h>

extern const luaL_Reg console_profile_bindings[];

// A profile of so many seconds needs the server's loop for its timer.
void console_profile_open(struct event_base *base);
void console_profile_close(void);
