-- `blockyard check` finds the mistakes in a pack, and starts nothing. The checks are in checking/.
local files = require("runtime.cli.bindings.files")
local own = require("runtime.lua.own_lua")
local packs = require("runtime.cli.bindings.packs")

---Loads the packs that this one would run beside, apart from an earlier version of itself.
---@param pack PackFacts
---@param world string?
---@return PackFacts[]
local function load_others(pack, world)
  packs.add(packs.read().handle)
  if world then packs.add_installed(world) end
  packs.unload(pack.name)
  return packs.loaded()
end

---Adding the pack beside the others finds clashes of programs and keys.
---@param folder string
---@param world string?
---@return PackFacts? pack nil if its manifest is wrong
---@return PackFacts[] others
---@return string? problem
local function read(folder, world)
  local pack, others = nil, {}
  local _, problem = pcall(function()
    pack = packs.read(folder)
    others = load_others(pack, world)
    packs.add(pack.handle)
    if world then packs.check_dependencies(pack.handle) end
  end)
  return pack, others, problem
end

---@param count integer
---@param noun string
---@return string
local function counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---@type LuaCommand
return {
  operands = "[PACK]",
  summary = "Find mistakes in a pack without starting it",
  details = [[
Checks the manifest, Rojo project or place file, and the syntax of every script.
Finds globals, classes, services and required modules that do not exist, and
keys and rights that will not work. PACK is the current folder unless given.]],
  least = 0,
  most = 1,
  options = { { name = "world", placeholder = "DIR", doc = "Also check its dependencies against this world's packs" } },
  main = function(operands, options)
    local folder, pack, others = operands[1] or ".", nil, {}
    if options.world and not files.exists(options.world) then error("there is no world at " .. options.world, 0) end
    local _, problem = files.walk(folder, ".lua")
    if not problem then
      pack, others, problem = read(folder, options.world)
    end
    if problem then own.log(problem) end
    for _, note in ipairs(pack and pack.notes or {}) do
      own.log("note: " .. note)
    end
    local result = require("runtime.cli.checking.checker").check(folder, pack, others)
    for _, mistake in ipairs(result.mistakes) do
      own.log(mistake)
    end
    local mistakes, total = #result.mistakes + (problem and 1 or 0), result.files + result.scripts
    local checked = result.files == 0 and total > 0 and counted(total, "script") or total .. " files"
    own.write(("%s, %s\n"):format(checked, counted(mistakes, "mistake")))
    return mistakes == 0 and 0 or 1
  end,
}
