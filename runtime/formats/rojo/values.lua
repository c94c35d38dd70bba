-- A property's value in JSON. An implicit one, such as [1, 2, 3], gets its type from the property. An explicit one,
-- such as { "Vector3": [1, 2, 3] }, names its type.
local json = require("runtime.formats.rojo.json")

local LENGTH_OF = { Vector2 = 2, Vector3 = 3, Color3 = 3, CFrame = 12 }
-- The kind of JSON that each plain type takes. Rojo's names come first, then Blockyard's.
local KIND_OF = {
  Bool = "boolean",
  String = "string",
  Content = "string",
  ContentId = "string",
  ProtectedString = "string",
  Float32 = "number",
  Float64 = "number",
  Int32 = "number",
  Int64 = "number",
  Enum = "number",
  boolean = "boolean",
  string = "string",
  number = "number",
  EnumItem = "string",
}

local values = {}

---@param item Json
---@param count integer
---@param what string
---@param into table the numbers are appended to this
---@return table into
local function read_numbers(item, count, what, into)
  if item.kind ~= "array" or #item.value ~= count then
    json.fail(item, "%s must be a list of %d numbers", what, count)
  end
  for _, number in ipairs(item.value) do
    table.insert(into, json.check(number, "number", "each part of " .. what))
  end
  return into
end

---@param item Json
---@param what string
---@return TypedValue
local function read_frame(item, what)
  local position, rows = item.value.position, json.get(item, "orientation", "array")
  if not position or not rows or #rows ~= 3 then
    json.fail(item, "%s needs a `position`, and an `orientation` of 3 rows", what)
  end
  local frame = read_numbers(position, 3, "`position`", { type = "CFrame" })
  for _, row in ipairs(rows) do
    read_numbers(row, 3, "a row of `orientation`", frame)
  end
  return frame
end

---@param item Json
---@param type string
---@param what string
---@return PlaceValue? value nil if Blockyard lacks the type
local function read_as(item, type, what)
  if type == "OptionalCFrame" and item.kind ~= "null" then type = "CFrame" end
  if type == "CFrame" and item.kind == "object" then return read_frame(item, what) end
  if KIND_OF[type] then return json.check(item, KIND_OF[type], what) end
  if LENGTH_OF[type] then return read_numbers(item, LENGTH_OF[type], what, { type = type }) end
  if type == "BrickColor" then return { type = type, json.check(item, "number", what) } end
  if type ~= "Color3uint8" then return nil end
  local bytes = read_numbers(item, 3, what, {})
  return { type = "Color3", bytes[1] / 255, bytes[2] / 255, bytes[3] / 255 }
end

---@param item Json
---@return string? type, Json content
function values.unwrap(item)
  if item.kind ~= "object" then return nil, item end
  local members = item.value
  -- Rojo 0.5 and 6 wrote { "Type": "Bool", "Value": true }.
  if members.Type and members.Value and members.Type.kind == "string" then return members.Type.value, members.Value end
  local type = next(members)
  if not type or next(members, type) then return nil, item end
  return type, members[type]
end

---@param item Json
---@param name string
---@param type string? the property's; nil for an attribute
---@return PlaceValue? value nil if Blockyard lacks its type
function values.read(item, name, type)
  local what = "`" .. name .. "`"
  local stated, content = values.unwrap(item)
  if stated or type then
    return read_as(content, stated or type --[[@as string]], what)
  end
  if item.kind == "array" or item.kind == "object" or item.kind == "null" then
    json.fail(item, 'the attribute %s must name its type, as in { "Vector3": [1, 2, 3] }', what)
  end
  return item.value
end

return values
