---@meta
-- The types of the functions in command_table.c, and of what a command that is written in Lua returns.

---@class CommandOption
---@field name string without the dashes
---@field placeholder string? such as "DIR"; nil for a flag
---@field doc string
---@field required boolean?

---@class CommandDescription
---@field name string? `list` fills it in from commands.def
---@field operands string as the usage line shows them
---@field summary string one line, with no full stop
---@field details string? paragraphs, wrapped at 80 columns
---@field options CommandOption[]

---Each of its options takes a text, and may be left out. `main` returns the exit status, or nothing for success. An
---error that it raises is printed as the command's failure.
---@class LuaCommand: CommandDescription
---@field least integer the fewest operands
---@field most integer the most operands, or -1 for any number
---@field main fun(operands: string[], options: table<string, string>): integer?

---@class CommandTable
---@field list fun(): CommandDescription[] every command, in the order of --help
---@field misused fun(message: string): integer prints the message, and returns the exit status for wrong usage
local command_table = {}

return command_table
