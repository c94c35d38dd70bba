// Frozen tables. Lua cannot refuse a write to a key that exists, so freezing moves a table's entries to a second table,
// its contents, which no script can reach. The emptied table gets a hidden metatable, its guard, which reads the
// contents and refuses writes. Indexing, # and metamethods then work as before, but raw access from C sees nothing:
// so C code that reads a script's table raw must call frozen_open first.
//
// Lua looks for metamethods raw, and a frozen table may be a metatable. So its metamethods also stay in place.
#pragma once
#include <lua.h>
#include <stdbool.h>

// Freezes the table, which must not be frozen yet.
void frozen_freeze(lua_State *L, int index);

// These take a value of any type.
bool frozen_is(lua_State *L, int index);
// Replaces a frozen table in that slot of the stack with its contents, which must not be changed or given to a script.
void frozen_open(lua_State *L, int index);
// Raises if the value is a frozen table.
void frozen_refuse(lua_State *L, int index);
// As lua_getmetatable, but for a frozen table it pushes the metatable that the script had set.
bool frozen_get_metatable(lua_State *L, int index);

// Pushes a new table with the entries of this one, which may be frozen, and with no metatable.
void frozen_push_copy(lua_State *L, int index);
