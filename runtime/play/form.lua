-- The rules of windows' fields: how a script describes them, what it may assign to them, and how what a player types
-- is read. form.c runs this in a Lua state of its own. Nothing is kept from one call to the next, and no call looks at
-- more than a window can hold. A function that refuses a value raises the sentence that explains why.
local host = require("runtime.play.form_host")
local own = require("runtime.lua.own_lua")

local typeOf, nameOf, size, item, plain = host.typeOf, host.nameOf, host.size, host.item, host.plain

---What is needed to convert or read a value.
---@class FormField
---@field type string
---@field min number
---@field max number
---@field options FormValue

local MAX_NAME, MAX_CAPTION, MAX_OPTIONS = 40, 400, 256

---@param format string
---@param ... any
---@return any never It raises, but can end an `or`.
local function refuse(format, ...)
  error(format:format(...), 0)
end

-- Numbers and vectors, as people type them.

---@param value FormValue
---@return number
local function parseNumber(value)
  if type(value) == "number" then return value * 1.0 end
  local text = plain(value) or ""
  -- "1,500" is 1.5 to some and 1500 to others. "0,500" and "1234,500" can only be fractions.
  if text:find("^[+-]*[1-9]%d?%d?,%d%d%d$") then
    refuse("%s can be read in two ways: use a point for a fraction, or leave the comma out", text)
  end
  text = text:gsub(",", ".", 1)
  -- With an exponent the result is always a float, so "-0" keeps its sign.
  local number = text:find("^[%d.eE+-]+$") and tonumber(text:find("[eE]") and text or text .. "e0")
  return number or refuse("Type a number, such as 2, 1.5 or 1,5")
end

---@param number number
---@return number
local function toFloat32(number)
  return (string.unpack("f", string.pack("f", number)))
end

---@param value FormValue
---@param min number
---@param max number
---@return number
local function readNumber(value, min, max)
  local number = parseNumber(value)
  if number ~= number or math.abs(number) > 1e15 then refuse("That number is too large") end
  -- A vector holds 32-bit floats, so a component at its bound can lie just outside the bound's exact value.
  local rounded = toFloat32(number)
  if rounded < toFloat32(min) or rounded > toFloat32(max) then
    if max == math.huge then refuse("Type at least %g", min) end
    if min == -math.huge then refuse("Type at most %g", max) end
    refuse("Type a number from %g to %g", min, max)
  end
  return number
end

---Commas separate the three numbers only where semicolons or spaces do not, as they may be decimal commas.
---@param text string
---@return FormValue[]?
local function splitVector(text)
  -- A comma belongs to the number before it: the 3 of "1, 2 ,3" is not 0.3.
  local spaced = text
  while spaced:find(" ,", 1, true) do
    spaced = spaced:gsub(" ,", ", ")
  end
  for _, nextPart in ipairs({ text:gmatch("[^;]+"), spaced:gmatch("[^ ]+"), text:gmatch("[^,]+") }) do
    local x, y, z = nextPart(), nextPart(), nextPart()
    if z and not nextPart() then return { (x:gsub(",$", "")), (y:gsub(",$", "")), z } end
  end
end

---@param value FormValue A Vector3, a list of three numbers or strings, or one string.
---@param min number
---@param max number
---@return Boxed
local function readVector(value, min, max)
  local parts
  if typeOf(value) == "Vector3" then
    parts = { host.components(value) }
  elseif typeOf(value) == "table" and size(value) == 3 then
    parts = { item(value, 1), item(value, 2), item(value, 3) }
  else
    parts = splitVector(plain(value) or "") or refuse("Type three numbers, such as 4, 1, 2")
  end
  return host.vector(readNumber(parts[1], min, max), readNumber(parts[2], min, max), readNumber(parts[3], min, max))
end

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

local function readOnly()
  refuse("This field cannot be changed")
end

---@class FormType
---@field name string As widget_type_names has it.
---@field convert fun(value: FormValue, field: FormField): FormValue Takes what a script assigns.
---@field read? fun(value: FormValue, field: FormField): FormValue Takes what a player gives. By default it is `convert`.
---@field blank? FormValue The value of a field that has no default. For a choice it is the first option.
---@field forgets? boolean Its value is never remembered.

---@type FormType[]
local TYPES = {
  {
    name = "number",
    convert = function(value)
      return expect(value, value == nil or type(value) == "number", "a number")
    end,
    read = function(value, field)
      local number = readNumber(value, field.min, field.max)
      return math.tointeger(number) or number
    end,
  },
  {
    name = "vector3",
    convert = function(value)
      return expect(value, value == nil or typeOf(value) == "Vector3", "a Vector3")
    end,
    read = function(value, field)
      return readVector(value, field.min, field.max)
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
      return readVector(value, 0, 1)
    end,
  },
  {
    name = "button",
    forgets = true,
    convert = function(value)
      return expect(value, value == nil, "no value for a button")
    end,
    read = function()
      return true
    end,
  },
  { name = "label", forgets = true, blank = "", convert = convertText, read = readOnly },
  {
    name = "preview",
    forgets = true,
    convert = function(value)
      return expect(value, value == nil or host.isPart(value), "a part")
    end,
    read = readOnly,
  },
}

local TYPE_NAMES = {} ---@type string[]
local TYPE_NAMED = {} ---@type table<string, FormType>
for at, fieldType in ipairs(TYPES) do
  TYPE_NAMES[at], TYPE_NAMED[fieldType.name] = fieldType.name, fieldType
end

-- A window's description.

local KEYS = { "name", "type", "default", "label", "hint", "min", "max", "step", "slider", "remember", "options" }
local IS_KEY = {} ---@type table<string, boolean>
for _, key in ipairs(KEYS) do
  IS_KEY[key] = true
end

---@param description FormValue
---@return table<string, FormValue>
local function unboxField(description)
  local length, keys = size(description)
  local given = {}
  for at = length + 1, length + 2 * keys, 2 do
    local key = item(description, at)
    local name = type(key) == "string" and nameOf(key) or typeOf(key)
    if not IS_KEY[name] then refuse("there is no key '%s'%s", name, own.suggest(name, KEYS)) end
    given[name] = item(description, at + 1)
  end
  return given
end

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

---@param description FormValue
---@return table field The members of a Widget.
local function checkField(description)
  local given = unboxField(description)
  local field = {
    name = shortString(given, "name", MAX_NAME),
    label = given.label ~= nil and shortString(given, "label", MAX_CAPTION) or given.name,
    hint = given.hint ~= nil and shortString(given, "hint", MAX_CAPTION) or nil,
    min = optionalFloat(given, "min", -math.huge),
    max = optionalFloat(given, "max", math.huge),
    step = optionalFloat(given, "step", 0),
    slider = optional(given, "slider", "boolean") == true,
    type = nameOf(shortString(given, "type", MAX_NAME)),
  }
  local fieldType = TYPE_NAMED[field.type]
  if not fieldType then refuse("there is no type '%s'%s", field.type, own.suggest(field.type, TYPE_NAMES)) end
  if field.slider and not host.isFinite(field.max - field.min) then refuse("a slider needs min and max") end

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
  field.remembered = not fieldType.forgets and optional(given, "remember", "boolean") ~= false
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
  for at = 1, count do
    local given = item(description, at)
    if typeOf(given) ~= "table" then refuse("field %d must be a table with a name and a type", at) end
    local fits, field = pcall(checkField, given)
    if not fits then refuse("field %d: %s", at, field) end
    if placeOf[field.name] then refuse("fields %d and %d are both named %s", placeOf[field.name], at, field.name) end
    fields[at], placeOf[field.name] = field, at
  end
  return fields
end

---@param value FormValue
---@param field FormField
---@return FormValue
function form.convert(value, field)
  return TYPE_NAMED[field.type].convert(value, field)
end

---@param value FormValue
---@param field FormField
---@return FormValue
function form.read(value, field)
  local fieldType = TYPE_NAMED[field.type]
  return (fieldType.read or fieldType.convert)(value, field)
end

return form
