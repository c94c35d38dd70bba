-- `blockyard pack` changes the world's folder and never its database, so it works while the world is being served.
local command_table = require("runtime.cli.command_table")
local copy = require("runtime.cli.copy")
local files = require("runtime.cli.bindings.files")
local own = require("runtime.lua.own_lua")
local packs = require("runtime.cli.bindings.packs")
local shell = require("runtime.cli.shell")
local trust = require("runtime.cli.trust")

local PACK_SIZE_LIMIT = 256 << 20
local LINE_LIMIT = 4095
local RELOAD_HINT = "If the world is being served, type `reload` at its console."

---The line is escaped, since it may hold a pack's own words.
---@param format string
---@param ... any
local function say(format, ...)
  own.write(own.escape(format:format(...):sub(1, LINE_LIMIT)) .. "\n")
end

---@param format string
---@param ... any
local function fail(format, ...)
  error(format:format(...), 0)
end

---@param words string[]
---@return string joined such as "a, b and c"
local function join(words)
  if #words == 1 then return words[1] end
  return table.concat(words, ", ", 1, #words - 1) .. " and " .. words[#words]
end

---@param may ProgramRights
---@return string
local function describe_rights(may)
  local fields, listed = {}, {}
  for _, name in ipairs(may) do
    if not listed[name] then table.insert(fields, name) end
    listed[name] = true
  end
  if may.attributes then table.insert(fields, "attributes") end
  if may.tags then table.insert(fields, "tags") end
  local actions = { "look at blocks" }
  if may.create then table.insert(actions, "make new ones") end
  if may.destroy then table.insert(actions, "delete them") end
  if #fields > 0 then table.insert(actions, "change their " .. join(fields)) end
  return join(actions) .. (#actions == 1 and ", and can change nothing" or "")
end

---@param pack PackFacts
---@param trusted boolean
---@return boolean has_services
local function describe(pack, trusted)
  local has_services = false
  for _, program in ipairs(pack.programs) do
    if program.kind == "tool" then
      say("  The tool %s may %s.", program.name, describe_rights(program.may))
    else
      has_services = true
      local condition = trusted and "" or ", so it stays off until you trust the pack"
      local what = program.is_place and ", which is its tree and its Scripts," or ""
      say("  The service %s%s may read and change anything in the world%s.", program.name, what, condition)
    end
  end
  return has_services
end

---@param world string
---@param folder string
local function show(world, folder)
  local read, pack = pcall(packs.read, folder)
  if not read then return say("%s cannot be loaded: %s", folder, pack) end
  local trusted = packs.is_trusted(world, folder)
  say("%s (%s) in %s", pack.name, trusted and "trusted" or "not trusted", folder)
  describe(pack, trusted)
end

---@param world string
---@param name string
---@return string? home where a pack of that name is installed, or would be; nil if no folder can have the name
local function home_of(world, name)
  return name:find("^[^./][^/]*$") and world .. "/packs/" .. name or nil
end

---@param world string
---@param name string
---@return string? home
local function find_installed(world, name)
  local home = home_of(world, name)
  return home and files.exists(home) and home or nil
end

---A place file is installed as a project of that one file, so that sounds and pictures can be put beside it.
---@param pack PackFacts
---@param source string
---@param draft string
local function copy_place_file(pack, source, draft)
  local file = "place" .. source:lower():match("%.%a+$")
  files.copy_file(files.real_path(source) or source, draft .. "/" .. file, PACK_SIZE_LIMIT)
  local project = '{ "name": "%s", "tree": { "$path": "%s" } }\n'
  files.replace(draft .. "/default.project.json", project:format(pack.name, file))
end

---@param world string
---@param source string
local function add(world, source)
  local pack = packs.read(source)
  local home = home_of(world, pack.name)
  if not home then return fail("'%s' cannot name a folder", pack.name) end
  if files.exists(home) then fail("the pack %s is already installed; to replace it, remove it first", pack.name) end
  -- Adding the packs that it would run beside finds any clash now.
  packs.add(packs.read().handle)
  packs.add_installed(world)
  packs.add(pack.handle)
  files.make_private_folder(world)
  files.make_private_folder(world .. "/packs/")
  files.build_folder(home, function(draft)
    if pack.is_file then return copy_place_file(pack, source, draft) end
    copy.folder(source, draft, PACK_SIZE_LIMIT)
    copy.missing(source, draft, pack.inputs, PACK_SIZE_LIMIT)
  end)
  -- A folder of that name may have been trusted once, and then deleted by hand.
  trust.set(world, home, false)
  say("Added the pack %s as %s. %s", pack.name, home, RELOAD_HINT)
  local has_services = describe(pack, false)
  say("A tool acts only on blocks that its player is allowed to change.")
  if has_services then
    say("To run its services: blockyard pack trust %s --world %s", shell.quote(pack.name), shell.quote(world))
  end
end

---@param world string
local function list(world)
  if not files.exists(world) then fail("there is no world at %s", world) end
  local installed, problem = packs.installed(world)
  if not problem and #installed == 0 then say("No packs are installed in %s.", world) end
  for _, folders in ipairs({ installed, trust.elsewhere(world) }) do
    for _, folder in ipairs(folders) do
      show(world, folder)
    end
  end
  if problem then error(problem, 0) end
end

---@param world string
---@param name string
local function remove(world, name)
  local home = find_installed(world, name)
  if not home then return fail("no pack named %s is installed in %s", name, world) end
  trust.set(world, home, false)
  files.remove(home)
  say("Removed the pack %s. What it built stays in the world.", name)
end

---@param trusted boolean
---@return fun(world: string, which: string)
local function trust_setter(trusted)
  return function(world, which)
    local folder = find_installed(world, which) or which
    if not files.exists(folder) then fail("%s is neither a pack installed in %s nor a folder", which, world) end
    if trusted then packs.read(folder) end
    files.make_private_folder(world)
    trust.set(world, folder, trusted)
    show(world, folder)
    say(RELOAD_HINT)
  end
end

---@type table<string, { operand: string?, run: fun(world: string, operand: string) }>
local ACTIONS = {
  add = { operand = "a folder or a place file", run = add },
  list = { run = list },
  remove = { operand = "a pack's name", run = remove },
  trust = { operand = "a pack's name or a folder", run = trust_setter(true) },
  untrust = { operand = "a pack's name or a folder", run = trust_setter(false) },
}

---@type LuaCommand
return {
  operands = "ACTION [PACK]",
  summary = "Add, list, remove, trust or untrust a world's packs",
  details = [[
pack add DIR        Copies the pack into the world and says what it may do.
pack add FILE       The same for a place: an .rbxl or .rbxlx file.
pack list           Shows the installed and the trusted packs.
pack remove NAME    Deletes the world's copy.
pack trust NAME     Lets its services run. They can change anything.
pack trust DIR      The same for a folder that you give to --pack.
pack untrust NAME   Takes that back; it also takes a DIR.]],
  least = 1,
  most = 2,
  options = { { name = "world", placeholder = "DIR", doc = "The world (default ./world)" } },
  main = function(operands, options)
    local name = operands[1]
    local action = ACTIONS[name]
    if not action then
      return command_table.misused(("pack can add, list, remove, trust or untrust, but not '%s'"):format(name))
    end
    if #operands ~= (action.operand and 2 or 1) then
      return command_table.misused(("pack %s takes %s"):format(name, action.operand or "nothing more"))
    end
    action.run(options.world or "world", operands[2])
  end,
}
