// What the rules of Rojo projects ask of the host. disk.lua and instances.lua describe each function.
#pragma once
#include "pack/pack.h"
#include "world/trees.h"
#include <lauxlib.h>

typedef struct {
  Pack *pack;
  size_t manifests_sources; // how many sources the pack had before
  Trees roots;
  bool lacks_joint; // the project names a class of joint that Blockyard lacks
  Bytes file;       // the last that was read; it is kept here so that a Lua error cannot leak it
} Reading;

static inline Reading *reading_of(lua_State *L) { return *(Reading **)lua_getextraspace(L); }

// Raises an error if reading has taken too much time or memory.
void reading_check_limits(lua_State *L);

extern const luaL_Reg disk_bindings[], instances_bindings[];
