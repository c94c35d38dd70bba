-- Which type of field shows an aspect, and what goes into it.
local materials = require("../tools/materials")

local FIELD_TYPES = {
  boolean = "boolean",
  number = "number",
  string = "text",
  Vector3 = "vector3",
  Color3 = "color",
  EnumItem = "choice",
}
local LONGEST_NAME, LONGEST_TEXT = 40, 1000

local editors = {}

---@param number number
---@return boolean
local function is_finite(number)
  return number - number == 0
end

---@param value any
---@return boolean
local function fits_its_field(value)
  if type(value) == "string" then return (utf8.len(value) or math.huge) <= LONGEST_TEXT end
  if typeof(value) == "Color3" then return is_finite(value.R + value.G + value.B) end
  if type(value) == "table" then return is_finite((value.X or 0) + (value.Y or 0) + (value.Z or 0)) end
  return value ~= Enum.Material.Air and (type(value) ~= "number" or is_finite(value))
end

---@param value any
---@return string
local function as_text(value)
  local text = type(value) == "table" and ("%s, %s, %s"):format(value.X, value.Y, value.Z) or tostring(value)
  if not utf8.len(text) then return ("%d bytes that are not text"):format(#text) end
  return utf8.len(text) > LONGEST_TEXT and text:sub(1, utf8.offset(text, LONGEST_TEXT) - 1) .. "…" or text
end

---Hides the noise of 32-bit floats, so that 0.3 is not shown as 0.30000001.
---@param value any
---@return any
local function tidy(value)
  if math.type(value) == "float" and math.abs(value) < 1e5 then return tonumber(("%.7g"):format(value)) end
  if type(value) ~= "table" then return value end
  local tidied = {}
  for axis, component in pairs(value) do
    tidied[axis] = math.round(component * 1000) / 1000
  end
  return tidied.X and tidied.Y and tidied.Z and Vector3.new(tidied.X, tidied.Y, tidied.Z) or tidied
end

---No field holds infinity, but a cap such as MaxForce must be editable while it is that. So its box is left empty.
---@param value any
---@return any
local function without_infinity(value)
  if type(value) ~= "table" then
    if value == math.huge then return nil end
    return value
  end
  local finite = {}
  for axis, component in pairs(value) do
    finite[axis] = without_infinity(component)
  end
  return finite
end

---A value that no field can edit, such as an instance or a very long text, is shown as read-only text.
---@param aspect Aspect
---@param found Survey
---@param place integer It names the field if the aspect's key is too long to.
---@return table field, any value
function editors.describe(aspect, found, place)
  local value = without_infinity(found.values[aspect])
  local field_type = fits_its_field(value) and FIELD_TYPES[aspect.type]
  local field = {
    name = #aspect.key <= LONGEST_NAME and aspect.key or tostring(place),
    type = field_type or "text",
    label = aspect.label,
    hint = aspect.hint,
    readOnly = not (field_type and aspect.write) or (found.refusal ~= nil and aspect.key ~= "Locked"),
    remember = false,
  }
  if field.type == "text" or field.type == "number" then
    local is_mixed = value == nil and #found.items > 1
    field.placeholder = found.values[aspect] == math.huge and "Infinite" or is_mixed and "Mixed" or nil
  end
  if not field_type then return field, value ~= nil and as_text(value) or nil end
  field.min, field.max, field.compact = aspect.min, aspect.max, field_type == "color" or nil
  if aspect.enum then field.options = aspect.enum == "Material" and materials() or Enum[aspect.enum]:GetEnumItems() end
  return field, tidy(value)
end

return editors
