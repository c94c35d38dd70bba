// Opening and closing the script layer.
#pragma once
#include "process/process.h"

// What the layer above supplies.
typedef struct {
  void (*open)(lua_State *L, bool for_specs);           // adds the API to a new state's global table
  void (*push_value)(lua_State *L, const Value *value); // for the arguments of signals
  void (*push_new_globals)(lua_State *L);               // for the current process's own file
  lua_CFunction run_program;                            // loads the current process's program and calls it
} ScriptApi;

typedef struct {
  const ScriptApi *api;
  bool serving;                // the clock is real, so a greedy pack is slowed; and the world's saved Scripts start
  bool frozen_time;            // only scheduler_wait_units moves world time
  double budget_ms, memory_mb; // for the operator's own code; 0 for the default
  bool has_history;            // the world is saved, so `rollback` can work on it
} ScriptOptions;

// After the world is loaded. Closing stops every process, and closes the Lua states of the listed packs.
void script_open(const ScriptOptions *options);
void script_close(void);
