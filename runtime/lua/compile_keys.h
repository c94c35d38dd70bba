// Before 5.4.8, Lua compiles `t[a < b]` wrongly if `t` is an upvalue: it indexes a register that it never loaded.
// So the compiler is shown `t[({(a < b)})[1]]`, which means the same on any line of any release.
#pragma once
#include "base/memory.h"
#include "lua/compile_tokens.h"

enum { NESTING_LIMIT = 256 }; // Lua itself refuses more

typedef struct {
  const char *at, *text;
  size_t replaces; // bytes of the source
} Insertion;
typedef Array(Insertion) Insertions;

typedef struct {
  const char *inside; // where its contents begin
  bool compares;      // its value may come straight from a comparison
  bool has_function;  // so an `and` or `or` in it need not be its own
} Bracket;

// The brackets of any kind that are open. A zeroed one is at the start of a file.
typedef struct {
  Bracket open[NESTING_LIMIT];
  int depth;
} Brackets;

// Call the first with each token in turn, and then the second.
void compile_guard_keys(Brackets *brackets, const Token *token, Insertions *insertions);
void compile_sort_insertions(Insertions *insertions);
