// What the console's commands can ask about people and do to them. bindings.lua describes each function.
#pragma once
#include <lauxlib.h>

extern const luaL_Reg console_people_bindings[];
