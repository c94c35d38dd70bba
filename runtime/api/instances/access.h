// Every read and write of the world that a script makes passes here. A tool's writes end in its draft, unless they are
// to its own instances; a LocalScript's stay on its player's side; other code writes directly. Views and Parent are
// fields like any other here.
#pragma once
#include "api/type.h"
#include "process/process.h"

// Returns the lens of the current tool's draft or of a LocalScript's side, or NULL if the world is read as it is.
const Lens *api_lens(void);
Value api_read(const Instance *instance, Field field);
// These walk the tree as the current process has it. `api_next` starts with `at` as the root, and steps through the
// children, or all the descendants, that the process can see.
Instance *api_parent(const Instance *instance);
Instance *api_next(const Instance *at, const Instance *root, bool deep);
Instance *api_find_child(Instance *parent, const char *name, size_t length);
// Converts the value to the field's type, and raises if it cannot be written.
void api_write(lua_State *L, Instance *instance, Field field, Value value);
void api_destroy(lua_State *L, Instance *instance);
