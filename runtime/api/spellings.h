// Roblox's older names. These are tried only after an ordinary lookup has failed, and so cost that nothing.
#pragma once
#include "api/type.h"
#include <stdbool.h>

// If the key at index 2 may be an older name of an instance's member, pushes the newer one and returns true.
bool spellings_push_member(lua_State *L);
// The __index of Roblox code's globals. A type of Roblox's that Blockyard lacks is a value that says so when used.
int spellings_index_globals(lua_State *L);
