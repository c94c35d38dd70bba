// Turns source that may use Luau's syntax into Lua 5.4, with every token on the line where it was.
#pragma once
#include "lua/compile_tokens.h"
#include "lua/dialect.h"

// All names that the translation makes begin so. A variable of the source that does too is renamed.
#define OWN "_luau"

typedef struct {
  Dialect dialect;
  const char *preface; // code to put before the source's first statement
  Scanner scanner;     // the source. After an error, its line is that of the fault
  // The result. If it uses helpers, it is a chunk that takes them as its arguments and returns the source's own chunk.
  const char *text;
  size_t length;
  bool uses_helpers;
} Translation;

// Pushes one value, which keeps the text alive. It raises a reason with no place for bad syntax, and whenever
// budget_check does. Its memory is Lua's, in proportion to the source, which it reads twice at most.
void translate(lua_State *L, Translation *translation);
// Pushes the helpers, and returns how many there are.
int translate_push_helpers(lua_State *L);
