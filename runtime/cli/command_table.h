// Running a command of commands.def by its name, whether it is written in C or in Lua.
#pragma once

// `words` are those after the command's name. Both functions return the exit status, and refuse an unknown name.
int command_run(const char *name, int count, char **words);
// Prints the command's --help, or the list of commands if `name` is NULL.
int command_help(const char *name);
