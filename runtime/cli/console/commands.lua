-- The console's table of commands, and how a line picks one.
local history = require("runtime.cli.console.history")
local host = require("runtime.cli.console.bindings")
local links = require("runtime.cli.console.links")
local names = require("runtime.cli.console.names")
local own = require("runtime.lua.own_lua")
local people = require("runtime.cli.console.people")
local plots = require("runtime.cli.console.plots")
local profile = require("runtime.cli.console.profile")
local programs = require("runtime.cli.console.programs")
local reply = require("runtime.cli.console.reply")

local commands = {}

---@class ConsoleCommand
---@field [1] string its name
---@field [2] string its arguments, which are required unless they start with [
---@field [3] string its line in `help`
---@field [4] fun(asker: integer, rest: string) gets the rest of the line, trimmed

---@class ConsoleTopic: { [integer]: ConsoleCommand }
---@field title string

---@type ConsoleTopic[]
local TOPICS
---@type string[], table<string, ConsoleCommand>
local command_names, by_name = {}, {}

---Its line fits a terminal of 80 columns.
---@param asker integer
---@param command ConsoleCommand
local function describe(asker, command)
  reply.say(asker, "  %-29s  %s", command[1] .. " " .. command[2], command[3])
end

---@param asker integer
---@param word string a command, a topic, or empty for all
local function help(asker, word)
  local wanted, found = word:lower(), false
  if by_name[wanted] then return describe(asker, by_name[wanted]) end
  for _, topic in ipairs(TOPICS) do
    if wanted == "" or wanted == topic.title:lower() then
      found = true
      reply.say(asker, "%s", topic.title)
      for _, command in ipairs(topic) do
        describe(asker, command)
      end
    end
  end
  if not found then reply.fail("There is no command %s%s", word, own.suggest(word, command_names)) end
end

TOPICS = {
  {
    title = "People",
    { "players", "[all]", "List who is connected, or every name", people.list },
    { "say", "TEXT", "Tell everyone", people.say },
    { "kick", "NAME[: REASON]", "Disconnect a player", people.kick },
    { "ban", "NAME[: REASON]", "Keep a player and that player's browser out", people.ban },
    { "unban", "NAME", "Let a player in again", people.unban },
    { "mute", "NAME", "Drop a player's chat", people.mute },
    { "unmute", "NAME", "Let a player chat again", people.unmute },
  },
  {
    title = "Names",
    { "rename", "NAME: NEW NAME", "Give a player another name", names.rename },
    { "release", "NAME", "Hand a name to the next who asks for it", names.release },
    { "forget", "NAME|unused", "Free a name that owns nothing, or all unused", names.forget },
  },
  {
    title = "Access",
    { "links", "[NAME]", "Show the world's links, or a player's own", links.show },
    { "relink", "invite|admin|metrics", "Replace a secret; the old one stops working", links.replace },
    { "close", "", "Admit only those who have joined before", people.close },
    { "open", "", "Admit newcomers again", people.open },
    { "lock", "", "Stop all but admins from building", people.lock },
    { "unlock", "", "Let everyone build again", people.unlock },
  },
  {
    title = "Builds",
    { "history", "[PATH|NAME|X Y Z]", "Show who changed what, and when", history.show },
    { "recent", "", "Show the latest changes by all players", history.show_recent },
    { "preview", "NAME[, NAME] MINUTES", "Show what that rollback would do", history.show_preview },
    { "rollback", "NAME[, NAME] MINUTES", "Undo the last minutes of players, or pack:NAME", history.roll_back },
    { "unrollback", "NAME", "Take back the last rollback of a player or pack", history.unroll_back },
    { "clear", "NAME", "Remove all that a player has built", history.clear },
    { "unclear", "NAME", "Bring back what that player's clear removed", history.unclear },
    { "plots", "[NAME]", "List the plots, or a player's", plots.list },
    { "unplot", "NAME|#NUMBER|unused", "Free plots; their blocks stay", plots.remove },
  },
  {
    title = "Programs",
    { "ps", "", "List the running tools, services and scripts", programs.list },
    { "start", "PROGRAM [PLAYER]", "Start a service, or a tool for a player", programs.start },
    { "stop", "PROGRAM [PLAYER]", "Stop a service, a tool, or the `console`'s Lua", programs.stop },
    { "reload", "[PACK]", "Read packs again, and restart what they run", programs.reload },
    { "profile", "[SECONDS|start|stop]", "Find where the server's Lua spends its time", profile.run },
    { "lua", "CODE", "Run Lua, as any line does that is no command", host.run_lua },
  },
  {
    title = "Host",
    { "help", "[COMMAND|TOPIC]", "Show this list, or a part of it", help },
    { "quit", "", "Save the world and stop the host", host.quit },
  },
}

for _, topic in ipairs(TOPICS) do
  for _, command in ipairs(topic) do
    ---@cast command ConsoleCommand
    table.insert(command_names, command[1])
    by_name[command[1]] = command
  end
end

---@param asker integer
---@param word string
---@param rest string
function commands.run_named(asker, word, rest)
  local command = by_name[word:lower()] or reply.fail("There is no command %s", word)
  local name, arguments, _, run = table.unpack(command)
  if not arguments:find("^%[") and (rest == "") ~= (arguments == "") then
    reply.fail("Usage: %s %s", name, arguments)
  end
  run(asker, rest)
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
  if not command or rest:find("^[-+*/%%^.]*=") then return host.run_lua(asker, line) end
  commands.run_named(asker, word, rest)
end

return commands
