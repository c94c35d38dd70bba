// Lua's standard library, as the sandbox offers it, with Luau's additions.
#pragma once
#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

// Fills the global table with the safe base functions (but not print, warn, require, typeof or _G) and with string,
// table, math, utf8, bit32 and os. No function runs long without budget_check, and none reveals an address.
// Each process gets a shallow copy of the global table and of the tables in it, so none may hold state there.
void library_open(lua_State *L);

// If it is set, os.time and os.date read this in place of the system's clock. It returns seconds since 1970.
extern double (*library_calendar)(void);

// Whether this is the host's function that xpcall puts between an error and the script's handler.
bool library_is_handler_shim(lua_CFunction function);

// As luaL_tolstring, but a table, function or thread shows a serial number in place of its address.
const char *library_tolstring(lua_State *L, int index, size_t *length);

// What math.random draws from. Each actor has its own, so that no script can predict or disturb another's numbers.
// A zeroed one seeds itself from library_entropy when first used.
typedef struct RandomState {
  uint64_t words[4];
} RandomState;

// 64 bits from the system, for whatever a script leaves unseeded. After library_seed, a sequence that repeats.
uint64_t library_entropy(void);
void library_seed(uint64_t number);

// A function that Luau has and Lua 5.4 lacks. `signature` is in LuaCATS, as in an ApiMember.
typedef struct {
  const char *library; // "math", "table", "string", "bit32", or "_G" for a global
  const char *name;
  lua_CFunction function;
  const char *signature, *doc;
} LibraryAddition;
extern const LibraryAddition library_additions[]; // ends with a NULL name

// A function that Roblox code has in place of Lua's, or that only Roblox code has. See dialect.h.
typedef struct {
  const char *library; // as in a LibraryAddition
  const char *name;
  lua_CFunction function;
  // With no `function`, the variant is Lua's own, but it returns floats and first converts its arguments. There is a
  // letter for each, and the last one repeats: i drops a fraction, f makes a float, t makes text, and . does nothing.
  const char *conversions;
} LibraryVariant;
extern const LibraryVariant library_variants[]; // ends with a NULL name
// Puts the variants into one file's globals, which are on top of the stack.
void library_set_variants(lua_State *L, const LibraryVariant *variants);
