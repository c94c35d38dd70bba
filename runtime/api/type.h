// How the Lua API is declared. The same rows bind the functions and generate the reference and editor definitions.
#pragma once
#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>

// Lua does not say that these never return, and the analyzer needs to know.
__attribute__((noreturn)) int(lua_error)(lua_State *L);
__attribute__((noreturn)) int(luaL_error)(lua_State *L, const char *fmt, ...);
__attribute__((noreturn)) int(luaL_argerror)(lua_State *L, int arg, const char *extramsg);
__attribute__((noreturn)) int(luaL_typeerror)(lua_State *L, int arg, const char *tname);

// Only the reference reads a doc. In the page's module it turns into `true`, which leaves its text out of the download.
#ifdef __wasm__
typedef _Bool ApiDoc;
#else
typedef const char *ApiDoc;
#endif

// Lists of members end with a NULL name.
typedef struct {
  const char *name;
  lua_CFunction function;
  // In LuaCATS. For a function: "(goal: Vector3, alpha: number): Vector3", without self; overloads are separated by
  // newlines. For a getter, setter or constant: "number". For an operator: "(Vector3|number): Vector3".
  const char *signature;
  ApiDoc doc;
} ApiMember;

// The index at which the method of a type that is no class finds its own row, so that rows can share a function.
#define API_METHOD_ROW lua_upvalueindex(2)

// A value type such as Vector3, a library such as task, or, if `name` is in the class table, more members of that
// class. Several ApiTypes may extend one class. With the name "_G", `functions` and `constants` are globals.
typedef struct ApiType {
  const char *name;
  ApiDoc doc;
  const ApiMember *functions;  // Name.f(...), in a global table
  const ApiMember *constants;  // Name.k; the function is called once per Lua state
  const ApiMember *methods;    // value:f(...)
  const ApiMember *getters;    // value.k; called with the value at index 1
  const ApiMember *setters;    // value.k = x; called with the value at index 1 and x at index 3
  const ApiMember *operators;  // metamethods, by their Lua names
  const struct ApiType *makes; // for a library of functions on another type: that type, for datatype_new
  bool is_lazy;                // its functions do without datatype_new, so its metatable is built only when needed
} ApiType;
