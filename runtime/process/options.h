// How processes are run: what the layers above supply, and the limits that the operator can set.
#pragma once
#include "process/program.h"
#include <lua.h>

// What the layers above supply.
typedef struct {
  void (*open)(lua_State *L, bool for_specs);           // adds the API to a new state's global table
  void (*push_value)(lua_State *L, const Value *value); // for the arguments of signals
  void (*push_new_globals)(lua_State *L);               // for the current process's own file
  lua_CFunction run_program;                            // loads the current process's program and calls it
  Origin *(*origin_named)(const char *name);            // of a Script: "" for the operator's, NULL if it is not loaded
} ScriptApi;

// Where this runtime runs. Tools run in a page and services on the server; `spec`, `run` and `play` hold both sides.
typedef enum { SIDE_BOTH, SIDE_SERVER, SIDE_PAGE } Side;

typedef struct {
  const ScriptApi *api;
  bool serving;                // the clock is real, so a greedy pack is slowed; and the world's saved Scripts start
  bool frozen_time;            // only scheduler_wait_units moves world time
  double budget_ms, memory_mb; // for the operator's own code; 0 for the default
  bool has_history;            // the world is saved, so `rollback` can work on it
  Side side;
} ScriptOptions;

// script_open sets these.
extern ScriptOptions script_options;

// For the page's module, each file that calls this is compiled with PAGE_ALONE. The server's half then drops out.
static inline Side script_side(void) {
#ifdef PAGE_ALONE
  return SIDE_PAGE;
#else
  return script_options.side;
#endif
}

typedef struct {
  double budget_ms, tools_mb, services_mb, tick_share, faults_per_minute, scripts;
  double output_lines_per_second;
} ScriptLimits;
extern ScriptLimits script_limits;
extern const Setting script_settings[];
