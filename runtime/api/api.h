// What every binding shares: moving Values and instances across the Lua boundary.
#pragma once
#include "api/type.h"
#include "process/signal.h"

// Copies the Lua value. Texts and tables are temporaries. Raises for a function, a thread, a cycle or too much data.
Value api_check_value(lua_State *L, int index);
// An instance that is gone, or that the current process may not see, becomes nil.
void api_push_value(lua_State *L, const Value *value);
// A string argument as a temporary.
Text *api_check_text(lua_State *L, int index);

// The instance that a method, getter or setter was called on. Call it first: it drops earlier temporaries.
Instance *api_self(lua_State *L, ClassId class);
Instance *api_check_instance(lua_State *L, int index, ClassId class);
Instance *api_to_instance(lua_State *L, int index);             // NULL if it is none
void api_push_instance(lua_State *L, const Instance *instance); // NULL pushes nil

void api_push_signal(lua_State *L, Signal signal);

// Reading and writing a field as the current process does: a tool goes through its draft. Writing converts the value
// and raises if it is wrong. Views and Parent are fields like any other here.
Value api_read(const Instance *instance, Field field);
void api_write(lua_State *L, Instance *instance, Field field, Value value);
// Destroys as the current process does.
void api_destroy(lua_State *L, Instance *instance);

// Pushes what the embedded Lua file returns, running it first if this process has not yet. For API written in Lua:
// it sees the public API alone, and its work is charged to its caller.
void api_push_builtin(lua_State *L, const char *asset_name);

// The whole API, in groups that each end with NULL.
extern const ApiType *const api_value_types[];    // Vector3, CFrame, Enum, Random...
extern const ApiType *const api_query_types[];    // raycasts, overlaps and their parameters
extern const ApiType *const api_instance_types[]; // Instance, Model, signals, task, the globals
extern const ApiType *const api_service_types[];  // TweenService, CollectionService, Debris, HttpService
extern const ApiType *const api_play_types[];     // tool, service, Mouse, Window, Players, UserInputService
