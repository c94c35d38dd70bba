-- `blockyard check` finds mistakes in a pack's manifest, its syntax and its use of globals, and starts nothing.
local api_rows = require("runtime.cli.bindings.api_rows")
local files = require("runtime.cli.bindings.files")
local own = require("runtime.lua.own_lua")
local packs = require("runtime.cli.bindings.packs")

-- These bits say where a global exists, and where a file runs. A module may be required by a tool or by a service.
local IN_TOOLS, IN_SERVICES, IN_SPECS, IN_TESTEZ = 1, 2, 4, 8
local IN_MODULES, EVERYWHERE = IN_TOOLS | IN_SERVICES, IN_TOOLS | IN_SERVICES | IN_SPECS
local PLACE_NAMES =
  { [IN_TOOLS] = "tools", [IN_SERVICES] = "services", [IN_SPECS] = "specs", [IN_TESTEZ] = "TestEZ files" }
-- A kind of program, and also the global that only that kind has.
local PLACE_OF = { tool = IN_TOOLS, service = IN_SERVICES }

local TESTEZ_WORDS = [[
describeFOCUS describeSKIP fdescribe xdescribe itFOCUS itSKIP itFIXME fit xit FOCUS SKIP FIXME HACK_NO_XPCALL
beforeAll afterAll beforeEach afterEach expect fail getfenv]]

local mistakes = 0

---@param message string?
local function report(message)
  if not message then return end
  mistakes = mistakes + 1
  own.log(message)
end

---@return table<string, integer> places where each global exists
---@return string[] names in the order in which they are suggested
local function gather_globals()
  local places, names = {}, {}
  local function add(name, where)
    places[name] = (places[name] or 0) | where
    table.insert(names, name)
  end
  for word in ("describe it pending before_each after_each spy stub mock match"):gmatch("%S+") do
    add(word, IN_SPECS)
  end
  for word in TESTEZ_WORDS:gmatch("%S+") do
    places[word] = IN_TESTEZ
  end
  local library = api_rows.library_globals()
  table.sort(library)
  for _, name in ipairs({ "_G", "Enum", "coroutine", table.unpack(library) }) do
    add(name, EVERYWHERE)
  end
  for _, section in ipairs(require("runtime.cli.reference.catalog")) do
    if section.global then add(section.name, section.for_specs and IN_SPECS or EVERYWHERE) end
    for _, entry in ipairs(section.name == "_G" and section.entries or {}) do
      add(entry.name, PLACE_OF[entry.name] or EVERYWHERE)
    end
  end
  return places, names
end

---Adding the pack beside the stock pack finds clashes of programs and keys.
---@param folder string
---@return PackFacts? pack nil if its manifest is wrong
local function check_manifest(folder)
  local pack
  local _, problem = pcall(function()
    local stock = packs.read()
    pack = packs.read(folder)
    if pack.name ~= stock.name then packs.add(stock.handle) end
    packs.add(pack.handle)
  end)
  report(problem)
  return pack
end

---A Rojo project's folder often holds Lua for other programs too, such as build scripts. If the project cannot be
---read, nothing tells which those are, so every file is checked.
---@param pack PackFacts?
---@param folder string
---@param paths string[]
---@return string[] paths those that Blockyard would run
local function leave_out_foreign(pack, folder, paths)
  if not pack and files.exists(folder) and not files.exists(folder .. "/.") then return {} end
  if not pack or files.exists(folder .. "/tools.lua") then return paths end
  local prefix, kept = (folder:gsub("/+$", "") .. "/"):gsub("^%./", ""), {}
  for _, input in ipairs(pack.inputs or {}) do
    if input:find("%.luau?$") and not input:find("_spec%.luau?$") then table.insert(kept, prefix .. input) end
  end
  for _, path in ipairs(paths) do
    if path:find("_spec%.luau?$") then table.insert(kept, path) end
  end
  return kept
end

---@param pack PackFacts?
---@param folder string
---@param path string
---@return integer
local function where_it_runs(pack, folder, path)
  local prefix = (folder .. "/"):gsub("^%./", "") -- The walk leaves this out of its paths too.
  local inside = path:match("^/*(.*)", #prefix:gsub("/+$", "") + 1) or ""
  local where = 0
  for _, program in ipairs(pack and pack.programs or {}) do
    if program.path == inside then where = where | PLACE_OF[program.kind] end
  end
  if where ~= 0 then return where end
  if inside:find("%.spec%.luau?$") or inside:find("%.spec/init%.luau?$") then return EVERYWHERE | IN_TESTEZ end
  return (inside:find("_spec%.luau?$") or inside:find("^spec/")) and EVERYWHERE or IN_MODULES
end

---A global that any of the files assigns counts as existing.
---@param sources { path: string, where: integer, uses: GlobalUse[] }[]
local function check_globals(sources)
  local places, names = gather_globals()
  for _, source in ipairs(sources) do
    for _, use in ipairs(source.uses) do
      if use.assigns then places[use.name] = EVERYWHERE end
    end
  end
  for _, source in ipairs(sources) do
    for _, use in ipairs(source.uses) do
      local where = places[use.name]
      if (where or 0) & source.where == 0 and api_rows.lacks_global(use.name) then
        report(("%s:%d: Roblox has %s, but Blockyard lacks it"):format(source.path, use.line, use.name))
      elseif not where then
        report(("%s:%d: unknown global '%s'%s"):format(source.path, use.line, use.name, own.suggest(use.name, names)))
      elseif where & source.where == 0 then
        report(("%s:%d: '%s' exists only in %s"):format(source.path, use.line, use.name, PLACE_NAMES[where]))
      end
    end
  end
end

---The scripts of a place file have no files of their own, and errors call them by their paths in the tree.
---@param pack PackFacts?
---@return { label: string, source: string }[]
local function scripts_in_place_file(pack)
  if not pack then return {} end
  local found = {}
  for _, script in ipairs(packs.scripts(pack.handle)) do
    if script.label:sub(1, #pack.name + 1) ~= pack.name .. "/" then table.insert(found, script) end
  end
  return found
end

---@type LuaCommand
return {
  operands = "[PACK]",
  summary = "Find mistakes in a pack without starting it",
  details = [[
Checks the manifest, Rojo project or place file, the syntax of every script, and
that each global that is read exists. PACK is the current folder unless given.]],
  least = 0,
  most = 1,
  options = {},
  main = function(operands)
    local globals_used = require("runtime.cli.globals_used")
    local folder = operands[1] or "."
    local paths, unreadable = files.walk(folder, ".lua")
    report(unreadable)
    local pack = not unreadable and check_manifest(folder) or nil
    for _, note in ipairs(pack and pack.notes or {}) do
      own.log("note: " .. note)
    end
    paths = leave_out_foreign(pack, folder, paths)
    local sources = {}
    for _, path in ipairs(paths) do
      -- A manifest that could not be read has been reported already.
      if pack or not path:find("tools%.lua$") then
        local bytecode, problem = packs.compile(path)
        report(problem)
        local uses = bytecode and globals_used(bytecode) or {}
        table.insert(sources, { path = path, where = where_it_runs(pack, folder, path), uses = uses })
      end
    end
    local scripts = scripts_in_place_file(pack)
    for _, script in ipairs(scripts) do
      local bytecode, problem = packs.compile(script.label, script.source)
      report(problem)
      table.insert(
        sources,
        { path = script.label, where = IN_MODULES, uses = bytecode and globals_used(bytecode) or {} }
      )
    end
    check_globals(sources)
    local noun = #paths == 0 and #scripts > 0 and (#scripts == 1 and "script" or "scripts") or "files"
    own.write(("%d %s, %d mistake%s\n"):format(#paths + #scripts, noun, mistakes, mistakes == 1 and "" or "s"))
    return mistakes == 0 and 0 or 1
  end,
}
