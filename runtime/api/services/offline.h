// The services that need Roblox's servers. They are objects of offline.lua, so a world that uses none has no trace of
// them.
#pragma once
#include "api/type.h"

// Pushes the service of that class, or returns false and pushes nothing.
bool offline_push_service(lua_State *L, const char *class_name);
