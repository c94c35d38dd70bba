// Running untrusted code once, in a throwaway Lua state that has only the safe libraries.
#pragma once
#include "base/problem.h"
#include <lua.h>

typedef struct {
  const char *name;       // what errors call the code
  const char *state_name; // what the report of a jam calls it
  size_t memory_cap;      // in bytes
} Trial;

// Calls `function` with `argument` as a light userdata, for at most 200 ms of CPU. Fails if it raises, yields or breaks
// a limit. No other budget may be running.
bool trial_run(Trial trial, lua_CFunction function, void *argument, Problem *problem);
