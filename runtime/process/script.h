// Opening and closing all that runs scripts.
#pragma once
#include "process/options.h"
#include "process/process.h"

enum { OPERATOR_BUDGET_MS = 10000 }; // unless the options give another

// Call it after the world is loaded.
void script_open(const ScriptOptions *options);
// Stops every process, and closes every Lua state except those of the operator's own code.
void script_close(void);
