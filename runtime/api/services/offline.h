// The services that need Roblox's servers. They are objects of offline.lua, so a world that uses none has no trace of
// them.
#pragma once
#include "api/type.h"
#include "world/instance.h"

// Pushes the service of that class, or returns false and pushes nothing.
bool offline_push_service(lua_State *L, const char *class_name);
// The same for a member that an instance lacks: a service of `game`, or a method of the Folder that is a place's
// Terrain.
bool offline_push_member(lua_State *L, const Instance *instance, const char *name);
// The global LoadLibrary.
int offline_load_library(lua_State *L);
