-- All that a pack's services could run, which is what trust in the pack rests on. Where the code does not show what it
-- loads, everything that it could load counts.
local bytecode = require("runtime.cli.bytecode")
local files = require("runtime.cli.bindings.files")
local inspection = require("runtime.cli.bindings.inspection")
local limits = require("runtime.cli.installing.limits")

---@class CodeSearch
---@field packs table<string, PackFacts> by lower-case name
---@field found table<string, string> each thing's content, by what messages call it
---@field waiting { pack: PackFacts, path: string }[]
---@field done table<string, true> the steps that take in a whole pack, and need not be repeated

-- OP_GETUPVAL, OP_GETTABUP and OP_SETTABUP reach the globals. The others are OP_CALL, OP_TAILCALL and OP_TFORCALL.
local COMPUTING_OPS = { [9] = true, [11] = true, [15] = true, [68] = true, [69] = true, [76] = true }

local service_code = {}

---@param search CodeSearch
---@param pack PackFacts
---@param path string
local function take_file(search, pack, path)
  local label = pack.name .. "/" .. path
  if search.found[label] then return end
  search.found[label] = files.read(pack.folder .. "/" .. path, limits.BYTES)
  if search.found[label] then table.insert(search.waiting, { pack = pack, path = path }) end
end

---Every file that the path may mean counts, since the host passes over one that it cannot load.
---@param search CodeSearch
---@param pack PackFacts
---@param home string
---@param target string
local function take_module(search, pack, home, target)
  for _, path in ipairs(inspection.module_files(home, target) or {}) do
    take_file(search, pack, path)
  end
end

---@param search CodeSearch
---@param step string
---@return boolean
local function is_new(search, step)
  local was_done = search.done[step]
  search.done[step] = true
  return not was_done
end

---@param source string
---@return boolean whether it uses no global and calls nothing, and so always returns the same
local function is_plain_data(source)
  local chunk = inspection.compile("tools.lua", source)
  for _, compiled in ipairs(chunk and bytecode.functions(chunk) or {}) do
    for at in ipairs(compiled.lines) do
      if COMPUTING_OPS[bytecode.decode(compiled.code, at)] then return false end
    end
  end
  return chunk ~= nil
end

---A manifest is Lua. By the clock or by chance, it could give the server other rows than it gave this command.
---@param search CodeSearch
---@param pack PackFacts
local function take_computed_manifest(search, pack)
  if not is_new(search, pack.name) then return end
  local source = files.read(pack.folder .. "/tools.lua", limits.BYTES)
  if source and not is_plain_data(source) then take_file(search, pack, "tools.lua") end
end

---@param search CodeSearch
---@param name string a pack's
---@param wanted string? one of its modules; without it, all of them
local function take_exports(search, name, wanted)
  local pack = search.packs[name:lower()]
  if not pack or not is_new(search, ("@%s/%s"):format(pack.name, wanted or "")) then return end
  take_computed_manifest(search, pack)
  for module, path in pairs(pack.modules) do
    if module == (wanted or module) then
      search.found[("@%s/%s"):format(pack.name, module)] = path
      take_module(search, pack, "", "./" .. path)
    end
  end
end

---@param search CodeSearch
---@param pack PackFacts
---@param pattern string of the lower-case paths to take
local function take_all(search, pack, pattern)
  if not is_new(search, pack.name .. "/" .. pattern) then return end
  local root = files.real_path(pack.folder) or pack.folder --[[@as string]]
  for _, path in ipairs((files.walk(root, ""))) do
    if path:lower():find(pattern) then take_file(search, pack, path:sub(#root + 2)) end
  end
  for _, need in ipairs(pack.dependencies) do
    take_exports(search, need.name)
  end
end

---Follows a string such as "@shapes/ball", which may be only the beginning of what is required.
---@param search CodeSearch
---@param text string
---@param is_whole boolean
local function take_named(search, text, is_whole)
  local name, module = text:lower():match("^@([^/]*)"), text:match("/(.*)")
  if is_whole then return take_exports(search, name, module or "") end
  for other in pairs(search.packs) do
    if other == name or (not module and other:sub(1, #name) == name) then take_exports(search, other) end
  end
end

---@param search CodeSearch
---@param pack PackFacts
---@param path string
local function follow(search, pack, path)
  local mentions = inspection.mentions(search.found[pack.name .. "/" .. path])
  for _, mention in ipairs(mentions) do
    if inspection.is_relative(mention.text) then
      take_module(search, pack, path, mention.text)
    elseif mention.text:find("^@") then
      take_named(search, mention.text, mention.is_required)
    end
  end
  if mentions.computes_require then take_all(search, pack, "%.luau?$") end
  if mentions.loads_models then take_all(search, pack, "%.rbx%w*$") end
end

---A place's scripts may lie in files that cannot be searched here, so they count as able to load anything.
---@param search CodeSearch
---@param pack PackFacts
local function take_place(search, pack)
  for _, input in ipairs(pack.inputs) do
    take_file(search, pack, input)
  end
  for _, pattern in ipairs({ "%.luau?$", "%.rbx%w*$", "%.project%.jsonc?$" }) do
    take_all(search, pack, pattern)
  end
end

---@param pack PackFacts
---@param world_packs PackFacts[] each has a folder
---@return table<string, string> code each thing's content, by what messages call it
function service_code.gather(pack, world_packs)
  local search = { packs = {}, found = {}, waiting = {}, done = {} }
  for _, other in ipairs(world_packs) do
    search.packs[other.name:lower()] = other
  end
  take_computed_manifest(search, pack)
  for _, program in ipairs(pack.programs) do
    if program.kind == "service" then
      search.found["the service " .. program.name] = ("%s %s"):format(program.enabled, program.path)
      if program.path then take_file(search, pack, program.path) end
      if program.is_place then take_place(search, pack) end
    end
  end
  while #search.waiting > 0 do
    local file = table.remove(search.waiting)
    follow(search, file.pack, file.path)
  end
  return search.found
end

---@param old table<string, string>
---@param new table<string, string>
---@return string[] labels of all that is new, different or gone, in order; none if no service is left
function service_code.changes(old, new)
  local labels = {}
  for label, content in pairs(new) do
    if old[label] ~= content then table.insert(labels, label) end
  end
  for label in pairs(next(new) and old or {}) do
    if not new[label] then table.insert(labels, label) end
  end
  table.sort(labels)
  return labels
end

return service_code
