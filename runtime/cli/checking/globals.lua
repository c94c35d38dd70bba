-- Finds the globals that do not exist where a script runs.
local api_rows = require("runtime.cli.bindings.api_rows")
local own = require("runtime.lua.own_lua")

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

---@param pack PackFacts?
---@param path string? within the pack; a script of a place file has none
---@return integer
local function where_it_runs(pack, path)
  if not path then return IN_MODULES end
  local where = 0
  for _, program in ipairs(pack and pack.programs or {}) do
    if program.path == path then where = where | PLACE_OF[program.kind] end
  end
  if where ~= 0 then return where end
  if path:find("%.spec%.luau?$") or path:find("%.spec/init%.luau?$") then return EVERYWHERE | IN_TESTEZ end
  return (path:find("_spec%.luau?$") or path:find("^spec/")) and EVERYWHERE or IN_MODULES
end

---A global that any of the files assigns counts as existing.
---@param subject CheckSubject
---@param report CheckReporter
return function(subject, report)
  local places, names = gather_globals()
  for _, script in ipairs(subject.scripts) do
    for _, use in ipairs(script.uses) do
      if use.assigns then places[use.name] = EVERYWHERE end
    end
  end
  for _, script in ipairs(subject.scripts) do
    local runs = where_it_runs(subject.pack, script.path)
    for _, use in ipairs(script.uses) do
      local where = places[use.name]
      if (where or 0) & runs == 0 and api_rows.lacks_global(use.name) then
        report(script.label, use.line, ("Roblox has %s, but Blockyard lacks it"):format(use.name))
      elseif not where then
        report(script.label, use.line, ("unknown global '%s'%s"):format(use.name, own.suggest(use.name, names)))
      elseif where & runs == 0 then
        report(script.label, use.line, ("'%s' exists only in %s"):format(use.name, PLACE_NAMES[where]))
      end
    end
  end
end
