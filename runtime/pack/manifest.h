// Reading a pack's tools.lua. It is a stranger's code, so it runs as a trial, and manifest.lua checks what it returns.
#pragma once
#include "pack/pack.h"
#include <lua.h>

// Reads a manifest without loading the pack or running any other code of it. A NULL folder is the stock pack.
Pack *pack_read(const char *folder, Problem *problem);

// As trial_run, with the memory that a pack's tools may have. Errors call the code `label`.
bool pack_run_trial(const char *label, lua_CFunction function, void *argument, Problem *problem);
