// Calls of the callbacks that scripts assign, such as OnInvoke. A call waits until there is a callback, which then runs
// in the process that assigned it.
#pragma once
#include "api/type.h"
#include "process/connection.h"

// Whoever makes a call allocates this, usually as the first member of something larger.
typedef struct Call {
  Signal callback; // a hidden event, whose one handler runs the callback
  UserId player;   // whose callback it is; 0 if there is one for everybody
  Value arguments; // a list
  // Runs once, and frees the call. The outcome is a list: true and the results, or false and the error.
  void (*finish)(struct Call *call, Value outcome);
  Value (*copy)(lua_State *L, int first); // makes that list of the callback's results, as api_check_arguments does
  uint64_t caller;                        // the serial number of a process with which the call ends, or 0

  // Only calls.c writes these.
  uint64_t number, callee;
  bool has_begun;
} Call;

// Between these two calls, a call fails if the process that was to answer it stops.
void calls_open(void);
void calls_close(void);

// Makes the value at index 3, which is a function or nil, the callback. `name` is for errors.
void calls_set_callback(lua_State *L, Signal callback, UserId player, const char *name);

// Returns the call's number. It never finishes before this returns.
uint64_t call_start(Call *call);
// Does nothing if the call has finished.
void call_fail(uint64_t number, const char *why);
// Fails the calls that match, oldest first.
void calls_fail_where(bool (*matches)(const Call *call, const void *context), const void *context, const char *why);

// The outcome of a call that has failed, as a temporary.
Value call_failure(const char *why);
// For the continuation of a caller, whose stack holds an outcome from `first` on: returns the results, or raises.
int call_return(lua_State *L, int first);
