-- A property's value in JSON. An implicit one, such as [1, 2, 3], gets its type from the property. An explicit one,
-- such as { "Vector3": [1, 2, 3] }, names its type.
local json = require("runtime.formats.rojo.json")

local LENGTH_OF = { Vector2 = 2, Vector3 = 3, Color3 = 3, CFrame = 12, UDim = 2, NumberRange = 2 }
local IS_PAIR_OF_PAIRS = { UDim2 = true, Rect = true }
-- The kind of JSON that each plain type takes. Rojo's names come first, then Blockyard's.
local KIND_OF = {
  Bool = "boolean",
  String = "string",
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
---@return TypedValue
local function read_pairs(item, type, what)
  if item.kind ~= "array" or #item.value ~= 2 then json.fail(item, "%s must be 2 lists of 2 numbers", what) end
  local half = "each half of " .. what
  return read_numbers(item.value[2], 2, half, read_numbers(item.value[1], 2, half, { type = type }))
end

---@param item Json
---@param key string
---@param kind string
---@return any
local function need(item, key, kind)
  return json.get(item, key, kind) or json.fail(item, "`%s` is missing", key)
end

---@param item Json
---@param type string
---@param what string
---@return TypedValue
local function read_sequence(item, type, what)
  json.check(item, "object", what)
  local numbers = {}
  for _, point in ipairs(need(item, "keypoints", "array")) do
    json.check(point, "object", "a keypoint")
    table.insert(numbers, need(point, "time", "number"))
    if type == "ColorSequence" then
      need(point, "color", "array")
      read_numbers(point.value.color, 3, "`color`", numbers)
    else
      table.insert(numbers, need(point, "value", "number"))
    end
    table.insert(numbers, json.get(point, "envelope", "number") or 0)
  end
  return { type = type, table.concat(numbers, " ") }
end

---@param item Json
---@param what string
---@return TypedValue
local function read_font(item, what)
  json.check(item, "object", what)
  local weight, style = json.get(item, "weight", "string"), json.get(item, "style", "string")
  return { type = "Font", need(item, "family", "string"), weight or "Regular", style or "Normal" }
end

---@param item Json
---@return TypedValue
local function read_matter(item)
  local matter = { type = "PhysicalProperties" }
  for i, key in ipairs({ "density", "friction", "elasticity", "frictionWeight", "elasticityWeight" }) do
    matter[i] = need(item, key, "number")
  end
  return matter
end

---@param item Json
---@param what string
---@return string
local function read_content(item, what)
  if item.kind == "object" then return need(item, "Uri", "string") end
  return json.check(item, "string", what) == "None" and "" or item.value
end

---@param item Json
---@param type string
---@param what string
---@return PlaceValue? value nil if Blockyard lacks the type
local function read_as(item, type, what)
  if type == "OptionalCFrame" and item.kind ~= "null" then type = "CFrame" end
  if type == "CFrame" and item.kind == "object" then return read_frame(item, what) end
  if type == "EnumItem" and item.kind == "object" then
    return { type = type, need(item, "type", "string"), need(item, "value", "number") }
  end
  if type == "NumberSequence" or type == "ColorSequence" then return read_sequence(item, type, what) end
  if type == "Font" then return read_font(item, what) end
  if type == "PhysicalProperties" and item.kind == "object" then return read_matter(item) end
  if type == "Content" then return read_content(item, what) end
  if IS_PAIR_OF_PAIRS[type] then return read_pairs(item, type, what) end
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
  -- The names of types begin with a capital, and the members of an implicit value do not.
  if not type or next(members, type) or type:find("^%l") then return nil, item end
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
