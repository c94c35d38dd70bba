-- `blockyard reference` prints what the program can say about its API and its commands.
local command_table = require("runtime.cli.command_table")
local own = require("runtime.lua.own_lua")

---@type LuaCommand
return {
  operands = "FORMAT",
  summary = "Print the API's reference or an editor's definitions",
  details = [[
FORMAT is 'markdown' for the API's reference, 'lua' for its LuaCATS definitions,
'man' for the manual page, or 'completion' for bash.]],
  least = 1,
  most = 1,
  options = {},
  main = function(operands)
    local format = operands[1]
    if format == "lua" then
      own.write(require("runtime.cli.reference.definitions"))
    elseif format == "markdown" then
      own.write(require("runtime.cli.reference.markdown"))
    elseif format == "man" then
      require("runtime.cli.help").manual()
    elseif format == "completion" then
      require("runtime.cli.help").completion()
    else
      return command_table.misused(("the formats are lua, markdown, man and completion, not '%s'"):format(format))
    end
  end,
}
