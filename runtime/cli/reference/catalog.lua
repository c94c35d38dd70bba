-- The whole Lua API as one list, gathered from the class table and the bindings' rows.
local api_rows = require("runtime.cli.bindings.api_rows")

---@alias EntryKind "function"|"constant"|"property"|"method"|"event"|"operator"

---@class CatalogEntry
---@field kind EntryKind
---@field name string
---@field signature string as in an ApiMember, with a line for each overload; for an event, its parameters
---@field doc string?
---@field read_only boolean?
---@field static boolean whether it belongs to a global table, and not to a value

---A class, a value type or a library. The globals are the functions and constants of "_G".
---@class CatalogSection
---@field name string
---@field doc string?
---@field class ApiClassRow?
---@field global boolean? whether a global table has its name
---@field standard boolean? whether it is a library of Lua's own, of which only the additions are listed
---@field for_specs boolean?
---@field entries CatalogEntry[]

---Each process gets its own values for these, so they have no rows among the bindings.
---@type ApiTypeRow
local PROCESS_GLOBALS = {
  name = "_G",
  doc = "What every script has, beside Lua's own functions.",
  functions = {
    {
      name = "require",
      signature = "(module: string|Instance): any",
      doc = 'Runs `"./file"` or `"@self/file"` of this pack, `"@pack/module"` or a ModuleScript once, for its value.',
    },
  },
  constants = {
    { name = "game", signature = "DataModel", doc = "The root of the tree." },
    { name = "workspace", signature = "Workspace", doc = "Everything that players see." },
    { name = "Workspace", signature = "Workspace", doc = "An older name for `workspace`." },
    { name = "Game", signature = "DataModel", doc = "In Roblox code: an older name for `game`." },
    { name = "Wait", signature = "function", doc = "In Roblox code: an older name for `wait`." },
    { name = "Spawn", signature = "function", doc = "In Roblox code: an older name for `spawn`." },
    { name = "Delay", signature = "function", doc = "In Roblox code: an older name for `delay`." },
    { name = "ypcall", signature = "function", doc = "In Roblox code: an older name for `pcall`." },
    { name = "elapsedTime", signature = "function", doc = "In Roblox code: an older name for `time`." },
    { name = "ElapsedTime", signature = "function", doc = "In Roblox code: an older name for `time`." },
    {
      name = "script",
      signature = "LuaSourceContainer",
      doc = "In a Script, LocalScript or ModuleScript: that instance. In a .luau file: a parentless one of its name.",
    },
    { name = "shared", signature = "table", doc = "In Roblox code: a table that all of a pack's services share." },
    { name = "tool", signature = "BuildTool", doc = "In a tool: this run of it." },
    { name = "service", signature = "Service", doc = "In a service or Script: this run of it." },
  },
}

---@type CatalogSection[]
local catalog = {}
---@type table<string, CatalogSection>
local by_name = {}

---@param name string
---@return CatalogSection
local function section_named(name)
  if not by_name[name] then
    by_name[name] = { name = name, entries = {} }
    table.insert(catalog, by_name[name])
  end
  return by_name[name]
end

---@param section CatalogSection
---@param name string
---@return CatalogEntry?
local function find_property(section, name)
  for _, entry in ipairs(section.entries) do
    if entry.kind == "property" and entry.name == name then return entry end
  end
end

---A property may have a row in the class table, a getter and a setter, and is listed once.
---@param section CatalogSection
---@param kind EntryKind
---@param rows ApiRow[]?
---@param read_only boolean?
local function add_rows(section, kind, rows, read_only)
  local static = kind == "function" or kind == "constant"
  for _, row in ipairs(rows or {}) do
    local listed = kind == "property" and find_property(section, row.name)
    if listed then
      listed.read_only = listed.read_only and read_only
    elseif row.signature then
      table.insert(section.entries, {
        kind = kind,
        name = row.name,
        signature = row.signature,
        doc = row.doc,
        read_only = read_only or row.read_only,
        static = static,
      })
      if static and section.name ~= "_G" then section.global = true end
    end
  end
end

---@param row ApiTypeRow
local function add_type(row)
  local section = section_named(row.name)
  section.doc = section.doc or row.doc
  if #section.entries == 0 then section.for_specs = row.for_specs end
  add_rows(section, "function", row.functions)
  add_rows(section, "constant", row.constants)
  add_rows(section, "property", row.getters, true)
  add_rows(section, "property", row.setters)
  add_rows(section, "method", row.methods)
  add_rows(section, "operator", row.operators)
end

add_type(PROCESS_GLOBALS)
for _, class in ipairs(api_rows.classes()) do
  local section = section_named(class.name)
  section.class, section.doc = class, class.doc
  add_rows(section, "property", class.properties)
  add_rows(section, "event", class.events)
end
for _, row in ipairs(api_rows.types()) do
  add_type(row)
end
for _, row in ipairs(api_rows.additions()) do
  local section = section_named(row.library)
  section.standard = row.library ~= "bit32"
  add_rows(section, "function", { row })
end

return catalog
