-- The part of the API that a tool can use, as JSON, for the page's editor. `Api` in client/editor/api.ts is its form.
local api_rows = require("runtime.cli.bindings.api_rows")
local catalog = require("runtime.cli.reference.catalog")

-- The catalog has only Luau's additions to these. The sandbox has the rest too, except these few.
local STANDARD = { math = math, string = string, table = table, utf8 = utf8 }
local NOT_IN_SANDBOX = { dump = true }
-- Only a service has the first of these, and only Roblox code the others.
local NOT_FOR_TOOLS = { service = true, script = true, shared = true, buffer = true, debug = true, vector = true }

---@param text string?
---@return string
local function quote(text)
  local escaped = (text or ""):gsub('[%c"\\]', function(character)
    return ("\\u%04x"):format(character:byte())
  end)
  return '"' .. escaped .. '"'
end

---@param items string[]
---@return string
local function list(items)
  return "[" .. table.concat(items, ",") .. "]"
end

---@param section CatalogSection
---@return string[] names those of Lua's own functions and constants that belong in the section
local function standard_names(section)
  local names = section.name == "_G" and api_rows.library_globals() or {}
  for name in pairs(STANDARD[section.name] or {}) do
    if not NOT_IN_SANDBOX[name] then table.insert(names, name) end
  end
  table.sort(names)
  return names
end

---@param section CatalogSection
---@return string
local function members_of(section)
  local members, listed = {}, {}
  local function add(name, kind, signature, doc)
    listed[name] = true
    table.insert(members, list({ quote(name), quote(kind), quote(signature), quote(doc) }))
  end
  for _, entry in ipairs(section.entries) do
    local is_foreign = section.name == "_G" and (NOT_FOR_TOOLS[entry.name] or entry.doc:find("^In Roblox code"))
    if entry.kind ~= "operator" and not is_foreign then add(entry.name, entry.kind, entry.signature, entry.doc) end
  end
  for _, name in ipairs(standard_names(section)) do
    local value = (STANDARD[section.name] or _G)[name]
    if not listed[name] then add(name, type(value) == "function" and "function" or "constant") end
  end
  return list(members)
end

---@param section CatalogSection
---@return string
local function describe(section)
  local class = section.class or {}
  return ('{"name":%s,"doc":%s,"base":%s,"isClass":%s,"isCreatable":%s,"isGlobal":%s,"members":%s}'):format(
    quote(section.name),
    quote(section.doc),
    quote(class.base),
    section.class ~= nil,
    class.creatable == true,
    section.global == true,
    members_of(section)
  )
end

local completions = {}

---@return string
function completions.json()
  local sections, enums = {}, {}
  for _, section in ipairs(catalog) do
    if not (section.for_specs or NOT_FOR_TOOLS[section.name]) then table.insert(sections, describe(section)) end
  end
  for _, enum in ipairs(api_rows.enums()) do
    local items = {}
    for index, item in ipairs(enum) do
      items[index] = quote(item)
    end
    table.insert(enums, quote(enum.name) .. ":" .. list(items))
  end
  return ('{"sections":%s,"enums":{%s}}'):format(list(sections), table.concat(enums, ","))
end

return completions
