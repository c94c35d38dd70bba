// The headers that most bindings need, for moving values and instances across the Lua boundary.
#pragma once
#include "api/instances/access.h"
#include "api/instances/handles.h"
#include "api/instances/signal.h"
#include "api/types.h"
#include "api/values/copy.h"
#include "api/values/give.h"
#include "api/values/values.h"
