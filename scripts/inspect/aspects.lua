-- An aspect is one thing that Properties shows of every selected instance: a property, an attribute or a tag.
local geometry = require("../tools/geometry")

local Players = game:GetService("Players")
local Reflection = game:GetService("ReflectionService")

---@class Aspect
---@field key string Tells it from the others. It is a property's name, or has a prefix: "@attribute", "#tag".
---@field label string
---@field hint string?
---@field type string As `typeof` names it.
---@field enum string? The name of an EnumItem's Enum.
---@field min number?
---@field max number?
---@field is_angles boolean?
---@field read fun(item: any): any
---@field merge? fun(item: any, old: Vector3, typed: Components): Vector3 In place of setting the typed components.
---@field write? fun(item: any, value: any) Nil if it is read-only.

local aspects = {}

-- These come first, as builders change them most. The rest follow from the most specific class to the most general.
local FIRST = { "Name", "Owner", "Position", "Orientation", "Size", "Color", "Material", "Transparency" }
-- Position and Orientation say all that these do.
local REDUNDANT = { CFrame = true, Rotation = true }

---@param id integer
---@return string
local function name_of_owner(id)
  if id <= 0 then return id == 0 and "Nobody" or "The operator" end
  local is_known, name = pcall(Players.GetNameFromUserIdAsync, Players, id)
  return is_known and name or "A forgotten player"
end

---@param frame CFrame
---@return Vector3
local function angles_of(frame)
  return Vector3.new(frame:ToOrientation()) * (180 / math.pi)
end

---@param whole Aspect Its values are CFrames.
---@return Aspect position, Aspect orientation
local function split_frame(whole)
  local position, orientation = table.clone(whole), table.clone(whole)
  ---@param item Instance
  ---@return CFrame
  local function frame_of(item)
    return whole.read(item) or whole.key == "WorldPivot" and (item --[[@as Model]]):GetPivot() or CFrame.identity
  end
  position.type, orientation.type, orientation.is_angles = "Vector3", "Vector3", true
  orientation.key, orientation.label = whole.key .. " angles", whole.label .. " angles"
  function position.read(item)
    return frame_of(item).Position
  end
  function orientation.read(item)
    return angles_of(frame_of(item))
  end
  if not whole.write then return position, orientation end
  function position.write(item, point)
    whole.write(item, frame_of(item).Rotation + point)
  end
  function orientation.write(item, degrees)
    local turn = CFrame.fromOrientation(math.rad(degrees.X), math.rad(degrees.Y), math.rad(degrees.Z))
    whole.write(item, turn + frame_of(item).Position)
  end
  return position, orientation
end

---@param list Aspect[]
---@param aspect Aspect
local function append(list, aspect)
  local pieces = aspect.type == "CFrame" and { split_frame(aspect) } or { aspect }
  table.move(pieces, 1, #pieces, #list + 1, list)
end

---A ball or a cylinder shows the size that it fills, and one typed side sets its diameter.
---@param aspect Aspect
local function follow_shape(aspect)
  function aspect.read(part)
    return geometry.filled_size(geometry.shape_of(part), part.Size)
  end
  function aspect.merge(part, old, typed)
    return geometry.resized(geometry.shape_of(part), old, typed)
  end
end

---@param property table A row of ReflectionService.
---@return Aspect
local function of_property(property)
  local name = property.Name
  ---@type Aspect
  local aspect = {
    key = name,
    label = name,
    hint = property.Description,
    type = property.Type.ScriptType,
    enum = property.Type.EnumType,
    min = property.MinValue,
    max = property.MaxValue,
    is_angles = name == "Orientation",
    read = function(item)
      return item[name]
    end,
  }
  if name == "Size" then follow_shape(aspect) end
  if name == "Owner" then
    aspect.type, aspect.hint = "string", "Who made it."
    function aspect.read(item)
      return name_of_owner(item.Owner)
    end
  elseif property.Permits.Write and (name ~= "Locked" or tool.Player.IsAdmin) then
    function aspect.write(item, value)
      item[name] = value
    end
  end
  return aspect
end

---@param class string
---@return table[] rows Of ReflectionService, in the order in which they are shown.
local function properties_of(class)
  local first, rest = {}, {}
  while class do
    for _, property in ipairs(Reflection:GetPropertiesOfClass(class, { ExcludeInherited = true }) or {}) do
      if not REDUNDANT[property.Name] then
        table.insert(table.find(FIRST, property.Name) and first or rest, property)
      end
    end
    class = assert(Reflection:GetClass(class)).Superclass
  end
  table.sort(first, function(a, b)
    return table.find(FIRST, a.Name) < table.find(FIRST, b.Name)
  end)
  return table.move(rest, 1, #rest, #first + 1, first)
end

---@param property table
---@return string
local function signature_of(property)
  return property.Name .. " " .. (property.Type.EnumType or property.Type.ScriptType)
end

---The properties that all those classes have, under one name and of one type.
---@param classes string[]
---@return Aspect[]
function aspects.of_classes(classes)
  local counts, list = {}, {}
  for _, class in ipairs(classes) do
    for _, property in ipairs(properties_of(class)) do
      counts[signature_of(property)] = (counts[signature_of(property)] or 0) + 1
    end
  end
  for _, property in ipairs(properties_of(classes[1])) do
    if counts[signature_of(property)] == #classes then append(list, of_property(property)) end
  end
  return list
end

---Adds an attribute's aspect to the list, or its two if it holds a CFrame.
---@param list Aspect[]
---@param name string
---@param sample any One of its values, or nil if they are not all of one type.
function aspects.append_attribute(list, name, sample)
  append(list, {
    key = "@" .. name,
    label = name,
    hint = "An attribute.",
    type = typeof(sample),
    enum = typeof(sample) == "EnumItem" and tostring(sample):match("^Enum%.(%w+)") or nil,
    read = function(item)
      return item:GetAttribute(name)
    end,
    write = function(item, value)
      item:SetAttribute(name, value)
    end,
  })
end

---@param tag string
---@return Aspect
function aspects.of_tag(tag)
  return {
    key = "#" .. tag,
    label = "Tag: " .. tag,
    hint = "Untick it to take the tag away.",
    type = "boolean",
    read = function(item)
      return item:HasTag(tag)
    end,
    write = function(item, has)
      (has and item.AddTag or item.RemoveTag)(item, tag)
    end,
  }
end

return aspects
