// Indexing an instance: its properties, events, methods and children.
#pragma once
#include "api/type.h"
#include "world/world.h"

// Pushes the metatable of a class's handles, which is built when it is first asked for.
void members_push_metatable(lua_State *L, ClassId class, lua_CFunction finalizer);

// If this is set when a Lua state is made, its calls of instances' methods and its assignments to them go through it.
extern int (*members_wrapper)(lua_State *L, lua_CFunction binding);
