// RBXScriptSignal and RBXScriptConnection.
#pragma once
#include "api/type.h"
#include "process/signal.h"

// Pushes a signal that scripts can connect to. It keeps its instance alive.
void api_push_signal(lua_State *L, Signal signal);
