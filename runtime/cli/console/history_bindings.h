// Lets the console's commands read history and change the world by it. bindings.lua describes each function. Such a
// job takes many steps, and only one runs at a time.
#pragma once
#include "store/history.h"
#include <lauxlib.h>

extern const luaL_Reg console_history_bindings[];

bool console_history_is_busy(void);
// Takes a step of the running job, and after the last one lets history.lua report it. Returns false if the job is
// waiting for the disk.
bool console_history_step(lua_State *L);

// Pushes the entry as history_line.lua takes it.
void console_push_history_entry(lua_State *L, const HistoryEntry *entry);
