// Instances in Lua. A state has at most one handle for each, so that they work as table keys. A handle holds an id,
// and keeps a detached instance alive until the handle is collected.
#pragma once
#include "api/type.h"
#include "world/world.h"

// Prepares a new Lua state.
void handles_open(lua_State *L);

// The instance that a method, getter or setter was called on. Call it first: it drops earlier temporaries.
Instance *api_self(lua_State *L, ClassId class);
Instance *api_check_instance(lua_State *L, int index, ClassId class);
// Returns NULL if the value is not an instance.
Instance *api_to_instance(lua_State *L, int index);
// Pushes nil for NULL, and for an instance that the current process may not see.
void api_push_instance(lua_State *L, const Instance *instance);
// Whether the handle is of an instance that the process can no longer see.
bool api_is_out_of_sight(lua_State *L, int index);

// Frees unreachable instances, if many have piled up. A binding calls this before it makes more.
void api_collect_garbage(void);
