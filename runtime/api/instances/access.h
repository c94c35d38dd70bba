// Every read and write of the world that a script makes passes here. A tool's writes end in its draft, unless they are
// to its own instances; trusted code writes directly. Views and Parent are fields like any other here.
#pragma once
#include "api/type.h"
#include "process/process.h"

// Returns the lens of the current tool's draft, or NULL if the current process is not a tool.
const Lens *api_lens(void);
Value api_read(const Instance *instance, Field field);
// Converts the value to the field's type, and raises if it cannot be written.
void api_write(lua_State *L, Instance *instance, Field field, Value value);
void api_destroy(lua_State *L, Instance *instance);
