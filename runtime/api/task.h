// The task library, and the older globals that do the same.
#pragma once
#include "api/type.h"

// The continuation of a binding that yields and has no results.
int api_return_nothing(lua_State *L, int status, lua_KContext context);
