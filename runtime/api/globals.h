// A script's global variables. Each file that runs gets a copy of the state's globals and of the libraries in them:
// nothing is shared, and `math.floor` is as quick as in plain Lua.
#pragma once
#include "api/type.h"
#include "lua/dialect.h"
#include "pack/pack.h"
#include "process/process.h"

// The dialect of the script instance, or else of the file.
Dialect globals_dialect(const char *path, const Instance *script);
// Pushes a new table of globals. Its `require` resolves paths from the pack's file, or from the script instance.
void globals_push(lua_State *L, const Pack *pack, const char *path, const Instance *script);
// A pack's services share their modules. This makes `service`, in the globals on top, mean whichever one is calling.
void globals_share_service(lua_State *L);

// Pushes what the embedded Lua file returns, running it first if this process has not yet. This is for API that is
// written in Lua: the file sees only the public API, and its work is charged to its caller. If there are
// `primitives`, the file gets a table of them as its argument.
void api_push_builtin(lua_State *L, const char *asset_name, const luaL_Reg *primitives);
// Calls a function of such a file with the whole stack, and returns the number of its results. An error names
// the line of the calling script, not a line of that file.
int api_call_builtin(lua_State *L, const char *asset_name, const char *function);
