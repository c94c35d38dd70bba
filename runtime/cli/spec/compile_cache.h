// Keeps compiled Lua from one case to the next. Each case has new Lua states, which would compile the same files again.
#pragma once
#include "base/bytes.h"
#include "lua/compile.h"

// For `compile_cache`.
extern const CompileCache spec_compile_cache;

// A worker writes what it has compiled, and the parent adds that, so that later workers start with it.
void compile_cache_put(Bytes *out);
void compile_cache_add(Reader in);
void compile_cache_clear(void);
