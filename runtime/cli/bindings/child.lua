---@meta
-- The type of the function in child.c. It runs a program to its end, with no shell, no input and no terminal, and with
-- 2 GB of memory. Whatever the program has started ends with it. Call it within `files.with_scratch`, which holds back
-- the signals that it watches for.
--
-- The first argument names the program, on the PATH. In the environment, false removes a variable. The output goes to
-- the file `log`, and no file that it writes can be larger than `file_size`.

---@alias ChildOutcome "done"|"failed"|"missing"|"late"|"interrupted"

---@class ChildBindings
---@field run fun(arguments: string[], environment: table<string, string|false>, log: string, seconds: integer, file_size: integer): ChildOutcome
local child = {}

return child
