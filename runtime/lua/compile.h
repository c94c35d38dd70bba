// Source text to functions.
#pragma once
#include "lua/dialect.h"
#include <lua.h>
#include <stdbool.h>

enum { SOURCE_SIZE_LIMIT = 16 << 20 };

// Pushes the compiled chunk, or a message that starts "name:line:" and returns false. It never loads bytecode, skips
// a BOM and a #! line, takes any kind of space as a space, translates Luau's syntax, explains look-alike characters,
// and gives up once budget_check would raise.
//
// The chunk copies its _ENV upvalue into a local before anything else. So one chunk serves many processes: set
// upvalue 1 just before each call.
bool compile_as(lua_State *L, Dialect dialect, const char *name, const char *source, size_t length);
// The same for a file, whose name tells its dialect.
bool compile_source(lua_State *L, const char *name, const char *source, size_t length);
// As compile_source, but _ENV stays an upvalue, so that the bytecode shows which globals are used.
bool compile_for_inspection(lua_State *L, Dialect dialect, const char *name, const char *source, size_t length);

typedef struct {
  Dialect dialect;
  const char *name, *source;
  size_t length;
} CompileInput;

// Keeps the work of compile_as for other Lua states. `uses_helpers` is as in a Translation.
typedef struct {
  bool (*push)(lua_State *L, const CompileInput *input, bool *uses_helpers); // false if it has no such chunk
  void (*keep)(lua_State *L, const CompileInput *input, bool uses_helpers);  // the chunk is on top
} CompileCache;
// It is NULL except while a case of a spec runs. A trial must not use one, since it may be cut off inside malloc.
extern const CompileCache *compile_cache;

// What an error says after its last "file:line: ". That is all of it, if it names no line.
const char *compile_error_reason(const char *error_message);
