// Keeps compiled Lua from one case to the next. Each case has new Lua states, which would compile the same files again.
#pragma once
#include "lua/compile.h"

// For `compile_cache`. What it keeps lasts as long as the process.
extern const CompileCache spec_compile_cache;
