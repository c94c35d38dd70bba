---@meta
-- The type of the function in child.c.

local child = {}

---Runs a program to its end, with no shell, no input and no terminal, and with 2 GB of memory. Whatever it has started
---ends with it. Call it within `files.with_scratch`, which holds back the signals that this watches for.
---@param arguments string[] the first names the program, on the PATH
---@param environment table<string, string|false> changes to this process's; false removes a variable
---@param log string the file that gets its output
---@param seconds integer
---@param file_size integer the largest file that it may write
---@return "done"|"failed"|"missing"|"late"|"interrupted"
function child.run(arguments, environment, log, seconds, file_size) end

return child
