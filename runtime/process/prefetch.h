// Among many timers, each is a dozen cache misses away from its handler. Those of the timers that are due together
// overlap only if they are asked for together.
#pragma once
#include "world/value.h"
#include <lua.h>

// Starts fetching from memory what firing the next timers will need. It changes nothing.
void prefetch_due_timers(void);

// The bindings supply this. It pushes two values, of which the second is the instance's handle, or nil if that state
// has none. It allocates nothing.
extern void (*prefetch_push_handle)(lua_State *L, Id id);
