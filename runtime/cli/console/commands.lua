-- The console's table of commands, and how a line picks one.
local history = require("runtime.cli.console.history")
local host = require("runtime.cli.console.bindings")
local links = require("runtime.cli.console.links")
local names = require("runtime.cli.console.names")
local own = require("runtime.lua.own_lua")
local people = require("runtime.cli.console.people")
local programs = require("runtime.cli.console.programs")
local reply = require("runtime.cli.console.reply")

local commands = {}

---@class ConsoleCommand
---@field [1] string its name
---@field [2] string its arguments, which are required unless they start with [
---@field [3] string its line in `help`
---@field [4] fun(asker: integer, rest: string) gets the rest of the line, trimmed

---@type ConsoleCommand[]
local COMMANDS

---@param asker integer
local function help(asker)
  for _, command in ipairs(COMMANDS) do
    reply.say(asker, "%-32s %s", command[1] .. " " .. command[2], command[3])
  end
end

COMMANDS = {
  { "players", "[all]", "List who is connected, or every name", people.list },
  { "say", "TEXT", "Tell everyone", people.say },
  { "kick", "NAME[: REASON]", "Disconnect a player", people.kick },
  { "ban", "NAME[: REASON]", "Disconnect a player, and keep that player and browser out", people.ban },
  { "unban", "NAME", "Let a player in again", people.unban },
  { "mute", "NAME", "Drop a player's chat", people.mute },
  { "unmute", "NAME", "Let a player chat again", people.unmute },
  { "rename", "NAME: NEW NAME", "Give a player another name", names.rename },
  { "release", "NAME", "Sign out a player's browsers, and give the name to the next who asks", names.release },
  { "forget", "NAME|unused", "Free a name that owns nothing, or all names that are not in use", names.forget },
  { "close", "", "Admit only those who have joined before", people.close },
  { "open", "", "Admit newcomers again", people.open },
  { "lock", "", "Stop all but admins from building", people.lock },
  { "unlock", "", "Let everyone build again", people.unlock },
  { "links", "[NAME]", "Show the invite and admin links, or a player's personal link", links.show },
  { "relink", "invite|admin|metrics", "Replace a secret; the old one stops working", links.replace },
  { "ps", "", "List the running tools, services and scripts", programs.list },
  { "start", "PROGRAM [PLAYER]", "Start a service, or a tool for a player", programs.start },
  { "stop", "PROGRAM [PLAYER]", "Stop a service, a tool for one or all, or `console`: its Lua", programs.stop },
  {
    "reload",
    "[PACK]",
    "Read packs again and restart them; take in what `pack add` and `remove` did",
    programs.reload,
  },
  { "history", "[PATH|NAME|X Y Z]", "Who changed a part, a group, a player's work or a place, and when", history.show },
  { "rollback", "NAME[, NAME] MINUTES", "Undo the last minutes of players, or of pack:NAME", history.roll_back },
  { "clear", "NAME", "Remove all that a player has built", history.clear },
  { "unclear", "NAME", "Bring back what the last clear of that player removed", history.unclear },
  { "lua", "CODE", "Run Lua. So does any line that is not a command", host.run_lua },
  { "quit", "", "Save the world and stop the host", host.quit },
  { "help", "", "Show this list", help },
}

---@type string[], table<string, ConsoleCommand>
local command_names, by_name = {}, {}
for index, command in ipairs(COMMANDS) do
  command_names[index] = command[1]
  by_name[command[1]] = command
end

---@param asker integer
---@param line string trimmed, and not empty
function commands.run(asker, line)
  local word, rest = line:match("^([^ \t]*)[ \t]*(.*)")
  local command = by_name[word:lower()]
  -- Two bare words cannot be Lua, so the first may be a misspelt command.
  if not command and rest:find("^%a") and not line:find("[=(\"'{.:]") then
    local hint = own.suggest(word, command_names)
    if hint ~= "" then reply.fail("There is no command %s%s", word, hint) end
  end
  if not command or rest:find("^=") then return host.run_lua(asker, line) end
  local name, arguments, _, run = table.unpack(command)
  if not arguments:find("^%[") and (rest == "") ~= (arguments == "") then
    reply.fail("Usage: %s %s", name, arguments)
  end
  run(asker, rest)
end

return commands
