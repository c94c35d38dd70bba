-- The API's definitions in LuaCATS, for lua-language-server.
local api_rows = require("runtime.cli.bindings.api_rows")
local catalog = require("runtime.cli.reference.catalog")
local own = require("runtime.lua.own_lua")

-- In these classes, which exist to hold children, a child can be read like a field.
local HOLDS_CHILDREN = {
  Model = true,
  Folder = true,
  DataModel = true,
  ServerStorage = true,
  ReplicatedStorage = true,
  ServerScriptService = true,
  LuaSourceContainer = true,
}
-- The metamethods that LuaCATS can describe.
local OPERATORS = { __add = true, __sub = true, __mul = true, __div = true, __idiv = true, __unm = true, __len = true }

local lines = { own.asset("runtime/cli/template/definitions.lua.in") }

---@param format string
---@param ... any
local function line(format, ...)
  table.insert(lines, format:format(...))
end

---Splits a list at the commas that are outside all brackets.
---@param list string
---@return string[]
local function split(list)
  local items, depth, start = {}, 0, 1
  for at, mark in (list .. ","):gmatch("()([,()<>{}%[%]])") do
    if mark ~= "," then
      depth = depth + (mark:find("[(<{[]") and 1 or -1)
    elseif depth == 0 and at > start then
      table.insert(items, list:sub(start, at - 1):match("^[: ]*(.*)"))
      start = at + 1
    end
  end
  return items
end

---Rewrites a type that the API hands out. Only the running script knows an Instance's class, so it may be used as any.
---@param type_name string
---@return string
local function returned(type_name)
  return (type_name:gsub("%f[%w_]Instance%f[^%w_]", "SomeInstance"))
end

---@param doc string?
local function write_doc(doc)
  for text in (doc or ""):gmatch("[^\n]+") do
    line("---%s", text)
  end
end

---@param prefix string
---@param entry CatalogEntry
---@param form string one overload
local function write_function(prefix, entry, form)
  local parameters, results = form:match("^(%b())(.*)")
  write_doc(entry.doc)
  if form:find("%f[%w_]T%f[^%w_]") then line("---@generic T") end
  local names = {}
  for _, parameter in ipairs(split(parameters:sub(2, -2))) do
    local name, type_name = parameter:match("^([^:]*)[: ]*(.*)")
    line("---@param %s %s", name, type_name ~= "" and type_name or "any")
    table.insert(names, name:match("^[^?]*"))
  end
  for _, result in ipairs(split(results)) do
    line("---@return %s", returned(result))
  end
  line("function %s%s(%s) end\n", form:find("^%(self:") and "class." or prefix, entry.name, table.concat(names, ", "))
end

---Some signatures are made generic, so that an editor knows that Instance.new("Part") is a Part.
---@param entry CatalogEntry
---@return string
local function signature_for_editors(entry)
  if entry.signature == "(): self" then return "(self: T): T" end
  if entry.name == "GetService" then return "(className: `T`): T" end
  if entry.name == "new" and entry.signature:find("className") then return "(className: `T`, parent: Instance?): T" end
  return entry.signature
end

---Writes each overload of a function, a method or an operator.
---@param prefix string
---@param entry CatalogEntry
local function write_forms(prefix, entry)
  for form in signature_for_editors(entry):gmatch("[^\n]+") do
    if entry.kind ~= "operator" then
      write_function(prefix, entry, form)
    elseif OPERATORS[entry.name] then
      line("---@operator %s%s", entry.name:sub(3), form)
    end
  end
end

---Each event has a class of its own, so that a handler's parameters get their types.
---@param section CatalogSection
---@param event CatalogEntry
local function write_event(section, event)
  line("---@class %s.%s: RBXScriptSignal", section.name, event.name)
  for _, method in ipairs({ "Connect", "Once" }) do
    line(
      "---@field %s fun(self: RBXScriptSignal, handler: fun(%s)): RBXScriptConnection",
      method,
      returned(event.signature)
    )
  end
  line("")
end

---@param section CatalogSection
local function write_class(section)
  local base = section.class and section.class.base
  line("do")
  write_doc(section.doc)
  line("---@class %s%s", section.name, base and ": " .. base or "")
  if HOLDS_CHILDREN[section.name] then line("---@field [string] SomeInstance") end
  for _, entry in ipairs(section.entries) do
    if entry.kind == "property" or entry.kind == "event" then write_doc(entry.doc) end
    if entry.kind == "property" then line("---@field %s %s", entry.name, returned(entry.signature)) end
    if entry.kind == "event" then line("---@field %s %s.%s", entry.name, section.name, entry.name) end
    if entry.kind == "operator" then write_forms("", entry) end
  end
  line("local class = {}\n")
  for _, entry in ipairs(section.entries) do
    if entry.kind == "method" then write_forms("class:", entry) end
    if entry.kind == "event" then write_event(section, entry) end
  end
  line("end\n")
end

---@param section CatalogSection
local function write_statics(section)
  local prefix = section.global and section.name .. "." or ""
  if section.global and not section.standard then
    write_doc(section.doc)
    line("---@class %slibrary\n%s = {}\n", prefix, section.name)
  end
  for _, entry in ipairs(section.entries) do
    if entry.kind == "function" then write_forms(prefix, entry) end
    if entry.kind == "constant" then
      write_doc(entry.doc)
      line("---@type %s\n%s%s = nil\n", entry.signature, prefix, entry.name)
    end
  end
end

---@param section CatalogSection
---@return boolean
local function has_values(section)
  for _, entry in ipairs(section.entries) do
    if not entry.static then return true end
  end
  return section.class ~= nil
end

for _, section in ipairs(catalog) do
  if has_values(section) then write_class(section) end
  write_statics(section)
end

local enums = api_rows.enums()
for _, enum in ipairs(enums) do
  line("---@class Enum.%s: EnumItem\n\n---@class Enum.%s.items: Enum", enum.name, enum.name)
  line("---@field GetEnumItems fun(self: Enum): Enum.%s[]", enum.name)
  for _, item in ipairs(enum) do
    line("---@field %s Enum.%s", item, enum.name)
  end
  line("")
end
line("---@class Enums")
for _, enum in ipairs(enums) do
  line("---@field %s Enum.%s.items", enum.name, enum.name)
end
line("Enum = {}\n")

return table.concat(lines, "\n")
