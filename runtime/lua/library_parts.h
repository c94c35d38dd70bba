// What the files of the library share among themselves.
#pragma once
#include "lua/budget.h"
#include "lua/dialect.h"
#include "lua/frozen.h"
#include "lua/library.h"
#include <lauxlib.h>

// Each of these changes the stock library that is on top of the stack.
void library_patch_base(lua_State *L);
void library_patch_string(lua_State *L);
void library_patch_search(lua_State *L);
void library_patch_table(lua_State *L);
void library_patch_math(lua_State *L);

// The C function under that name in the table on top. A replacement calls it directly, in its own frame, so the
// stock function must have no upvalues.
lua_CFunction library_stock(lua_State *L, const char *name);
// Makes that function of the table on top refuse a first argument of more than `limit` bytes.
void library_limit_text(lua_State *L, const char *name, lua_Integer limit);

// The number that stands for a table, function, thread or userdata for as long as it lives.
lua_Integer library_serial(lua_State *L, int index);
// The first place in [at, end) that holds `needle`, or NULL.
const char *library_find_plain(lua_State *L, const char *at, const char *end, const char *needle, size_t length);

int library_format(lua_State *L);

int library_unpack(lua_State *L);
// Roblox code's table functions, which pass over metamethods.
int library_raw_concat(lua_State *L);
int library_raw_insert(lua_State *L);
int library_raw_move(lua_State *L);
int library_raw_remove(lua_State *L);
int library_raw_sort(lua_State *L);
int library_raw_unpack(lua_State *L);
