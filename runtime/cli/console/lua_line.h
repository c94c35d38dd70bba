// Lines of Lua that the operator types, at the prompt or the console. They share their globals.
#pragma once
#include "process/launch.h"

// Starts a process for the line, of a PROGRAM_MAIN, at the next scheduler_settle. An expression's values are printed.
// `returned`, if given, is called when the line has run to its end.
Process *lua_line_start(Program *program, const char *line, void (*returned)(Process *process));

// Whether more text could complete it, as after "for i = 1, 3 do".
bool lua_line_is_unfinished(const char *line);
