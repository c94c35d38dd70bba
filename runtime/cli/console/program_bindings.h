// What the console's commands can ask about packs and their programs, and do to them. bindings.lua describes each
// function.
#pragma once
#include "pack/pack.h"
#include <lauxlib.h>

extern const luaL_Reg console_program_bindings[];

// As pack_find_program, but it says what is wrong.
Program *console_find_program(const char *name, Problem *problem);
