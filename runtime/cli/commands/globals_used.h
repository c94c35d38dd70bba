// Which globals a chunk reads and assigns. The compiler has resolved every scope already, so this reads its bytecode.
#pragma once
#include "base/memory.h"
#include "base/text.h"
#include <stdbool.h>

typedef struct {
  Text *name; // retained
  int line;
  bool assigns;
} GlobalUse;

typedef Array(GlobalUse) GlobalUses;

// Appends the uses, by line. The source must compile.
void globals_used(const char *source, size_t length, GlobalUses *uses);
