-- `blockyard pack` changes the world's folder and never its database, so it works while the world is being served.
local command_table = require("runtime.cli.command_table")
local fail = require("runtime.cli.fail")
local files = require("runtime.cli.bindings.files")
local git = require("runtime.cli.installing.git")
local limits = require("runtime.cli.installing.limits")
local packs = require("runtime.cli.bindings.packs")
local records = require("runtime.cli.installing.records")
local trust = require("runtime.cli.trust")
local wording = require("runtime.cli.installing.wording")

local LONGEST_TIMEOUT = 86400

local say = wording.say

---@param world string
---@param folder string
---@param record PackRecord?
local function show(world, folder, record)
  local read, pack = pcall(packs.read, folder)
  if not read then return say("%s cannot be loaded: %s", folder, pack) end
  local trusted = packs.is_trusted(world, folder)
  say("%s (%s) in %s", wording.title(pack), trusted and "trusted" or "not trusted", folder)
  if record and record.source ~= "" then say("  It came from %s.", git.without_secrets(record.source)) end
  wording.describe(pack, trusted)
end

---@param world string
---@param name string
---@return string? home
local function find_installed(world, name)
  local home = require("runtime.cli.installing.install").home_of(world, name)
  return home and files.exists(home) and home or nil
end

---@param world string
---@param typed string
---@param seconds integer
---@param missing string a format for the message, if there is no such source
---@return Installation
local function plan(world, typed, seconds, missing)
  local source = require("runtime.cli.installing.sources").locate(typed) or fail(missing, typed)
  return { world = world, typed = typed, source = source, seconds = seconds }
end

local NO_SOURCE = "%s is not a folder, a file or a git URL such as https://example.com/ana/lift.git"

---@param world string
---@param operands string[]
---@param seconds integer
local function add(world, operands, seconds)
  require("runtime.cli.installing.install").add(plan(world, operands[1], seconds, NO_SOURCE))
end

---@param world string
---@param operands string[] a name, a source, or both
---@param seconds integer
local function update(world, operands, seconds)
  local name, typed = operands[1], operands[2]
  local job
  if not files.exists(world) then fail("there is no world at %s", world) end
  if find_installed(world, name) then
    local record = records.read(world)[name]
    local source = typed or record and record.source or ""
    if source == "" then fail("it is not known where %s came from; type: pack update %s SOURCE", name, name) end
    job = plan(world, source, seconds, typed and NO_SOURCE or "%s is gone; give the new source after the pack's name")
    job.name = name
  elseif typed then
    return fail("no pack named %s is installed in %s", name, world)
  else
    job = plan(world, name, seconds, "%s is neither an installed pack nor a source of one")
  end
  require("runtime.cli.installing.install").update(job)
end

---@param world string
local function list(world)
  if not files.exists(world) then fail("there is no world at %s", world) end
  local installed, problem = packs.installed(world)
  if not problem and #installed == 0 then say("No packs are installed in %s.", world) end
  local recorded = records.read(world)
  for _, folder in ipairs(installed) do
    show(world, folder, recorded[folder:match("[^/]*$")])
  end
  for _, folder in ipairs(trust.elsewhere(world)) do
    show(world, folder)
  end
  if problem then error(problem, 0) end
end

---@param world string
---@param name string
---@return string[] names of the other installed packs that depend on it
local function dependents_of(world, name)
  local names = {}
  for _, folder in ipairs((packs.installed(world))) do
    local read, pack = pcall(packs.read, folder, true)
    for _, need in ipairs(read and pack.name ~= name and pack.dependencies or {}) do
      if need.name:lower() == name:lower() then table.insert(names, pack.name) end
    end
  end
  return names
end

---@param world string
---@param operands string[]
local function remove(world, operands)
  local name = operands[1]
  local home = find_installed(world, name)
  if not home then return fail("no pack named %s is installed in %s", name, world) end
  local dependents = wording.join(dependents_of(world, name))
  if dependents ~= "" then fail("the pack %s is needed by %s; remove %s first", name, dependents, dependents) end
  trust.set(world, home, false)
  files.remove(home)
  records.write(world)
  say("Removed the pack %s. What it built stays in the world.", name)
end

---@param trusted boolean
---@return fun(world: string, operands: string[])
local function trust_setter(trusted)
  return function(world, operands)
    local which = operands[1]
    local folder = find_installed(world, which) or which
    if not files.exists(folder) then fail("%s is neither a pack installed in %s nor a folder", which, world) end
    if trusted then packs.read(folder) end
    files.make_private_folder(world)
    trust.set(world, folder, trusted)
    show(world, folder)
    say(wording.RELOAD_HINT)
  end
end

---@type table<string, { takes: string?, most: integer?, run: fun(world: string, operands: string[], seconds: integer) }>
local ACTIONS = {
  add = { takes = "a folder, a place file, a zip or a git URL", run = add },
  update = { takes = "a pack's name, its new source, or both", most = 2, run = update },
  list = { run = list },
  remove = { takes = "a pack's name", run = remove },
  trust = { takes = "a pack's name or a folder", run = trust_setter(true) },
  untrust = { takes = "a pack's name or a folder", run = trust_setter(false) },
}

---@type LuaCommand
return {
  operands = "ACTION [PACK] [SOURCE]",
  summary = "Add, update, list, remove or trust a world's packs",
  details = [[
pack add SOURCE     Checks the pack, copies it into the world and says what it
                    may do. SOURCE is a folder, an .rbxl or .rbxlx file, a zip,
                    or a git URL, which may end in #BRANCH, #TAG or #COMMIT.
pack update NAME    Gets it again from its source, or from a SOURCE after NAME.
                    Keeps its data. Changed services need trust again.
pack list           Shows the installed and the trusted packs.
pack remove NAME    Deletes the world's copy.
pack trust NAME     Lets its services run. They can change anything.
pack trust DIR      The same for a folder that you give to --pack.
pack untrust NAME   Takes that back; it also takes a DIR.]],
  least = 1,
  most = 3,
  options = {
    { name = "world", placeholder = "DIR", doc = "The world (default ./world)" },
    {
      name = "timeout",
      placeholder = "SECONDS",
      doc = ("How long git may take (default %d)"):format(limits.GIT_SECONDS),
    },
  },
  main = function(operands, options)
    local name = table.remove(operands, 1)
    local action, seconds = ACTIONS[name], math.tointeger(tonumber(options.timeout or limits.GIT_SECONDS) or 0) or 0
    if not action then
      return command_table.misused(("pack can add, update, list, remove, trust or untrust, but not '%s'"):format(name))
    end
    local least = action.takes and 1 or 0
    if #operands < least or #operands > (action.most or least) then
      return command_table.misused(("pack %s takes %s"):format(name, action.takes or "nothing more"))
    end
    if seconds < 1 or seconds > LONGEST_TIMEOUT then
      return command_table.misused(("--timeout takes a whole number of seconds from 1 to %d"):format(LONGEST_TIMEOUT))
    end
    action.run(options.world or "world", operands, seconds)
  end,
}
