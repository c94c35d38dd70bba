-- The rules of windows' fields: how a script describes them, what it may assign to them, and how what a player types
-- is read. form.c runs this in a Lua state of its own. Nothing is kept from one call to the next, and no call looks at
-- more than a window can hold. A function that refuses a value raises the sentence that explains why.
local host = require("runtime.play.form_host")
local numbers = require("runtime.play.form_numbers")
local own = require("runtime.lua.own_lua")
local values = require("runtime.play.form_values")

local typeOf, nameOf, size, item, plain = host.typeOf, host.nameOf, host.size, host.item, host.plain
local refuse = values.refuse

---What is needed to convert or read a value.
---@class FormField
---@field type string
---@field min number
---@field max number
---@field options FormValue
---@field value FormValue What it holds now.
---@field readOnly boolean

---What follows from a player's edit.
---@class FormEdit
---@field value FormValue What Edited reports.
---@field kept FormValue What the field holds afterwards.
---@field typed FormValue The components of a vector that were typed.

local MAX_NAME, MAX_CAPTION, MAX_OPTIONS = 40, 400, 256
local MAX_LISTS, MAX_LINES, USUAL_LINES = 4, 40, 10

-- The types of field.

---@param value FormValue
---@param fits boolean
---@param wanted string
---@return FormValue
local function expect(value, fits, wanted)
  if not host.isFinite(value) then refuse("expected %s that is finite", wanted) end
  if not fits then refuse("expected %s, got %s", wanted, typeOf(value)) end
  return value
end

---@param value FormValue
---@return FormValue
local function convertText(value)
  if type(value) ~= "string" then return refuse("expected a string, got %s", typeOf(value)) end
  -- Every byte that does not continue a character begins one, also where the text is not valid UTF-8.
  local fits = #value <= 4 * host.MAX_TEXT and #value:gsub("[\x80-\xBF]+", "") <= host.MAX_TEXT
  return fits and value or refuse("Use at most %d characters", host.MAX_TEXT)
end

---@param value FormValue A Color3, a number such as 0xFF8000, or hex digits.
---@return FormValue
local function convertColor(value)
  if typeOf(value) == "Color3" and host.isFinite(value) then return value end
  local isBits = type(value) == "number" and value >= 0 and value <= 0xFFFFFF
  local digits = isBits and ("%06x"):format(value // 1) or plain(value)
  return digits and host.color(digits) or refuse("Type a colour as 3 or 6 hex digits, such as #FF8000")
end

---An option with exactly that name is preferred to one that differs in case or in the spaces around it.
---@param value FormValue
---@param field FormField
---@return FormValue
local function convertChoice(value, field)
  local name, chosen = nameOf(value), nil
  local loose = plain(name)
  for at = 1, name and size(field.options) or 0 do
    local option = item(field.options, at)
    local optionName = nameOf(option) or ""
    if optionName == name or (not chosen and loose and optionName:lower() == loose:lower()) then chosen = option end
  end
  return chosen or refuse("Pick one of the options, such as %s", nameOf(item(field.options, 1)))
end

---@param value FormValue
---@return FormValue
local function convertRows(value)
  local problem = host.rowsProblem(expect(value, typeOf(value) == "table", "a list of rows"))
  return problem and refuse("%s", problem) or value
end

local ACT_KEYS = { "action", "id", "text", "adds", "from" }

---@param value FormValue A table with ACT_KEYS, or a list in their order, as a page sends it.
---@return table<string, FormValue>
local function unboxAct(value)
  if typeOf(value) ~= "table" then refuse("A list takes a table with an action and the id of a row") end
  local act = values.unbox(value, ACT_KEYS)
  for at = 1, math.min((size(value)), #ACT_KEYS) do
    act[ACT_KEYS[at]] = item(value, at)
  end
  return act
end

---@param given FormValue
---@return FormValue
local function rowId(given)
  return type(given) == "number" and math.tointeger(given) or given
end

---The script owns a list's rows, so an act changes nothing. It is reported only if its row offers it.
---@param value FormValue
---@param field FormField
---@return FormEdit
local function editList(value, field)
  local given = unboxAct(value)
  local id, from = rowId(given.id), rowId(given.from)
  local row = field.value and host.findRow(field.value, id) or refuse("That row is no longer in the list")
  local act = { action = given.action, id = id, adds = given.adds == true }
  if act.action == "select" then
    act.from = from and host.findRow(field.value, from) and from or nil
  elseif act.action == "rename" then
    if not row.renamable then refuse("That row cannot be renamed") end
    local text = convertText(given.text) --[[@as string]]
    act.text = text:match("^.*%S", text:find("%S") or 1) or refuse("Type a name")
  elseif act.action == "toggle" then
    if row.open == nil then refuse("That row does not open") end
  elseif act.action ~= "activate" then
    refuse("The action must be select, toggle, rename or activate")
  end
  return { value = act, kept = field.value }
end

---@class FormType
---@field name string As widget_type_names has it.
---@field convert fun(value: FormValue, field: FormField): FormValue Takes what a script assigns, unless that is nil.
---@field read? fun(value: FormValue, field: FormField): FormValue Takes what a player gives. By default it is `convert`.
---@field edit? fun(value: FormValue, field: FormField): FormEdit In place of `read`, where more follows than a new value.
---@field readOnly? boolean
---@field blank? FormValue The value of a field that has no default. For a choice it is the first option.
---@field forgets? boolean Its value is never remembered.

---@type FormType[]
local TYPES = {
  {
    name = "number",
    convert = function(value)
      return expect(value, type(value) == "number", "a number")
    end,
    read = function(value, field)
      local number = numbers.read(value, field.min, field.max)
      return math.tointeger(number) or number
    end,
  },
  {
    name = "vector3",
    convert = numbers.convertVector,
    edit = function(value, field)
      return numbers.editVector(value, field.value, field.min, field.max)
    end,
  },
  {
    name = "boolean",
    blank = false,
    convert = function(value)
      return expect(value, type(value) == "boolean", "a boolean")
    end,
  },
  { name = "text", blank = "", convert = convertText },
  { name = "choice", convert = convertChoice },
  { name = "color", blank = host.color("ffffff"), convert = convertColor },
  {
    name = "hex",
    blank = "ffffff",
    convert = function(value)
      return host.hex(convertColor(value))
    end,
  },
  {
    name = "wheel",
    blank = host.vector(0, 0, 1),
    convert = function(value)
      return expect(value, typeOf(value) == "Vector3", "a Vector3")
    end,
    read = function(value)
      return numbers.editVector(value, nil, 0, 1).value
    end,
  },
  {
    name = "button",
    forgets = true,
    convert = function(value)
      return expect(value, false, "no value for a button")
    end,
    edit = function()
      return { value = true }
    end,
  },
  { name = "label", forgets = true, blank = "", convert = convertText, readOnly = true },
  {
    name = "preview",
    forgets = true,
    convert = function(value)
      return expect(value, host.isDrawable(value), "a part or a Model")
    end,
    readOnly = true,
  },
  { name = "list", forgets = true, blank = {}, convert = convertRows, edit = editList },
  {
    name = "heading",
    forgets = true,
    convert = function(value)
      return expect(value, false, "no value for a heading")
    end,
    readOnly = true,
  },
}

local TYPE_NAMES = {} ---@type string[]
local TYPE_NAMED = {} ---@type table<string, FormType>
for at, fieldType in ipairs(TYPES) do
  TYPE_NAMES[at], TYPE_NAMED[fieldType.name] = fieldType.name, fieldType
end

-- A window's description.

local KEYS = {
  "name",
  "type",
  "default",
  "label",
  "hint",
  "min",
  "max",
  "step",
  "slider",
  "remember",
  "options",
  "readOnly",
  "placeholder",
  "live",
  "submits",
  "compact",
  "lines",
}

---@param given table<string, FormValue>
---@param key string
---@param wanted string
---@return any
local function optional(given, key, wanted)
  local value = given[key]
  if value ~= nil and (typeOf(value) ~= wanted or not host.isFinite(value)) then
    refuse("%s must be a %s", key, wanted)
  end
  return value
end

---@param given table<string, FormValue>
---@param key string
---@param otherwise number
---@return number
local function optionalFloat(given, key, otherwise)
  return (optional(given, key, "number") or otherwise) * 1.0
end

---@param given table<string, FormValue>
---@param key string
---@param limit integer
---@return string
local function shortString(given, key, limit)
  local text = optional(given, key, "string")
  if not text or #text > limit then refuse("%s must be a string of at most %d bytes", key, limit) end
  return text
end

---@param options FormValue
---@return FormValue
local function checkOptions(options)
  local count = options and size(options) or 0
  local fits = count >= 1 and count <= MAX_OPTIONS
  for at = 1, fits and count or 0 do
    local option = item(options, at)
    fits = fits and (typeOf(option) == "EnumItem" or (type(option) == "string" and #option <= MAX_CAPTION))
  end
  return fits and options or refuse("options must list 1 to %d short strings or enum items", MAX_OPTIONS)
end

---@param given table<string, FormValue>
---@return integer
local function checkLines(given)
  local lines = math.tointeger(optional(given, "lines", "number") or USUAL_LINES) or 0
  return lines >= 1 and lines <= MAX_LINES and lines or refuse("lines must be a whole number from 1 to %d", MAX_LINES)
end

---@param description FormValue
---@return table field The members of a Widget.
local function checkField(description)
  local given = values.unbox(description, KEYS)
  local field = {
    name = shortString(given, "name", MAX_NAME),
    label = given.label ~= nil and shortString(given, "label", MAX_CAPTION) or given.name,
    hint = given.hint ~= nil and shortString(given, "hint", MAX_CAPTION) or nil,
    placeholder = given.placeholder ~= nil and shortString(given, "placeholder", MAX_CAPTION) or nil,
    min = optionalFloat(given, "min", -math.huge),
    max = optionalFloat(given, "max", math.huge),
    step = optionalFloat(given, "step", 0),
    slider = optional(given, "slider", "boolean") == true,
    readOnly = optional(given, "readOnly", "boolean") == true,
    live = optional(given, "live", "boolean") == true,
    submits = optional(given, "submits", "boolean") == true,
    compact = optional(given, "compact", "boolean") == true,
    type = nameOf(shortString(given, "type", MAX_NAME)),
  }
  local fieldType = TYPE_NAMED[field.type]
  if not fieldType then refuse("there is no type '%s'%s", field.type, own.suggest(field.type, TYPE_NAMES)) end
  if field.slider and not host.isFinite(field.max - field.min) then refuse("a slider needs min and max") end
  field.lines = field.type == "list" and checkLines(given) or 0

  field.value = fieldType.blank
  if field.type == "choice" then
    field.options = checkOptions(optional(given, "options", "table"))
    field.value = item(field.options, 1)
  end
  if given.default ~= nil then
    local fits, result = pcall(fieldType.convert, given.default, field)
    if not fits then refuse("bad default (%s)", result) end
    field.value = result
  end
  field.remembered = not fieldType.forgets and not field.readOnly and optional(given, "remember", "boolean") ~= false
  return field
end

local form = {}

---@param title FormValue
---@return FormValue
function form.checkTitle(title)
  local fits = type(title) == "string" and #title <= MAX_CAPTION
  return fits and title or refuse("a title is a string of at most %d bytes", MAX_CAPTION)
end

---@param description FormValue
---@return { title: FormValue, [integer]: table }
function form.check(description)
  local count, keys = size(description)
  local key = keys == 1 and item(description, count + 1)
  local hasTitle = type(key) == "string" and nameOf(key) == "title"
  if count > host.MAX_FIELDS or (keys > 0 and not hasTitle) then
    refuse("a window is a list of up to %d fields, with an optional title", host.MAX_FIELDS)
  end
  local fields = { title = hasTitle and form.checkTitle(item(description, count + 2)) or nil }
  local placeOf = {} ---@type table<string, integer>
  local lists = 0
  for at = 1, count do
    local given = item(description, at)
    if typeOf(given) ~= "table" then refuse("field %d must be a table with a name and a type", at) end
    local fits, field = pcall(checkField, given)
    if not fits then refuse("field %d: %s", at, field) end
    if placeOf[field.name] then refuse("fields %d and %d are both named %s", placeOf[field.name], at, field.name) end
    lists = lists + (field.type == "list" and 1 or 0)
    if lists > MAX_LISTS then refuse("field %d: a window has at most %d lists", at, MAX_LISTS) end
    fields[at], placeOf[field.name] = field, at
  end
  return fields
end

---@param value FormValue
---@param field FormField
---@return FormValue
function form.convert(value, field)
  if value == nil then return nil end
  return TYPE_NAMED[field.type].convert(value, field)
end

---@param value FormValue
---@param field FormField
---@return FormEdit
function form.edit(value, field)
  local fieldType = TYPE_NAMED[field.type]
  if fieldType.readOnly or field.readOnly then refuse("This field cannot be changed") end
  if fieldType.edit then return fieldType.edit(value, field) end
  local read = (fieldType.read or fieldType.convert)(value, field)
  return { value = read, kept = read }
end

return form
