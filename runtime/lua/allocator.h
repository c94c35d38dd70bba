// Lua's allocator. It charges each block to an Account, and refuses to let a state grow to twice its cap.
#pragma once
#include <stddef.h>

// A lua_Alloc whose context is the Vm.
void *allocator_reallocate(void *context, void *old, size_t old_size, size_t size);
