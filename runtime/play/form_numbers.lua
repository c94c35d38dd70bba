-- Numbers and vectors in windows' fields, as people type them.
local host = require("runtime.play.form_host")
local values = require("runtime.play.form_values")

local typeOf, size, item, plain, refuse = host.typeOf, host.size, host.item, host.plain, values.refuse

local AXES = { "X", "Y", "Z" }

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

---@param value FormValue A Vector3, a table with some of X, Y and Z, a list of three, or one string.
---@return table<string, FormValue>
local function componentsOf(value)
  local parts
  if typeOf(value) == "Vector3" then
    parts = { host.components(value) }
  elseif typeOf(value) == "table" and size(value) == 0 then
    return values.unbox(value, AXES)
  elseif typeOf(value) == "table" and size(value) == 3 then
    parts = { item(value, 1), item(value, 2), item(value, 3) }
  else
    parts = splitVector(plain(value) or "") or refuse("Type three numbers, such as 4, 1, 2")
  end
  return { X = parts[1], Y = parts[2], Z = parts[3] }
end

---A page sends the text of all three boxes, and then the name of the one that was typed in.
---@param value FormValue
---@return table<string, FormValue> typed
---@return table<string, FormValue> others What the player sees in the other boxes, where that is known.
local function splitBoxes(value)
  if typeOf(value) ~= "table" or size(value) ~= 4 then return componentsOf(value), {} end
  local typed, others = {}, {}
  for at, axis in ipairs(AXES) do
    local text = item(value, at)
    if axis == item(value, 4) then
      typed[axis] = text
    elseif text ~= "" then
      others[axis] = text
    end
  end
  return typed, others
end

local numbers = { read = readNumber }

---@param components table<string, any>
---@return FormValue A Vector3 if all three are there, and otherwise the table.
local function vectorIfWhole(components)
  local x, y, z = components.X, components.Y, components.Z
  return x and y and z and host.vector(x, y, z) or components
end

---@param value FormValue What a script assigns: a Vector3, or a table without the components that are mixed.
---@return FormValue
function numbers.convertVector(value)
  local isTable = typeOf(value) == "table" and size(value) == 0
  if not isTable and typeOf(value) ~= "Vector3" then refuse("expected a Vector3, got %s", typeOf(value)) end
  local components = componentsOf(value)
  for axis, number in pairs(components) do
    if type(number) ~= "number" then refuse("expected a number for %s, got %s", axis, typeOf(number)) end
    if
      not host.isFinite(toFloat32(number --[[@as number]]))
    then
      refuse("expected a Vector3 that is finite")
    end
  end
  return vectorIfWhole(components)
end

---The bounds hold only for what changes: a side that is already too thin must not prevent typing another.
---@param value FormValue
---@param current FormValue What the field holds.
---@param min number
---@param max number
---@return FormEdit
function numbers.editVector(value, current, min, max)
  local typed, others = splitBoxes(value)
  if not next(typed) then refuse("Type three numbers, such as 4, 1, 2") end
  local kept = current and componentsOf(current) or {}
  for _, axis in ipairs(AXES) do
    local other = others[axis]
    if typed[axis] ~= nil then
      typed[axis] = readNumber(typed[axis], min, max)
      kept[axis] = typed[axis]
    elseif
      other ~= nil
      and not (
        kept[axis] and toFloat32(parseNumber(other)) == toFloat32(kept[axis] --[[@as number]])
      )
    then
      kept[axis] = readNumber(other, min, max)
    end
  end
  if not current and not (kept.X and kept.Y and kept.Z) then refuse("Type a number in each box") end
  local mixed = math.min(math.max(0, min), max)
  local vector = vectorIfWhole({ X = kept.X or mixed, Y = kept.Y or mixed, Z = kept.Z or mixed })
  return { value = vector, kept = vectorIfWhole(kept), typed = typed }
end

return numbers
