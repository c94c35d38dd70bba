// Puts the Lua API into scripts' states.
#pragma once
#include "api/type.h"
#include "process/script.h"

extern const ScriptApi api_for_scripts;

// Call this after script_open. `extra_types` lists the bindings that higher layers add, and ends with NULL. It may be
// NULL, and must otherwise last until api_close.
void api_open(const ApiType *const *extra_types);
// Call this after script_close.
void api_close(void);
