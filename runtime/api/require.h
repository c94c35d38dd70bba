// Loading code: a process's own program, and `require` of pack files and ModuleScripts.
#pragma once
#include "api/type.h"
#include "pack/pack.h"
#include "process/process.h"

// Pushes the `require` of one file, or of one script instance.
void require_push(lua_State *L, const Pack *pack, const char *path, const Instance *script);
// Loads the current process's program, and calls it.
int require_run_program(lua_State *L);
