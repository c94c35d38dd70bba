-- Extends a face of the selection until it meets another part's face, or is level with one of its snap points.
local Group = require("./group")
local geometry = require("./geometry")
local growth = require("./growth")
local pick = require("./pick")
local snap = require("./snap")
local transform = require("./transform")

local extend = {}

-- A face that is slanted more than this (a cosine) runs alongside the extended one, which could never meet it.
local ALONGSIDE = 0.05
local SAME_STUDS = 1e-4

---How far a face of a box must move. A slanted target is first touched by one edge of it, and last by the opposite one.
---@param frame CFrame
---@param size Vector3
---@param axis Vector3 the face's normal, in the box's space
---@param target Target
---@return number
function extend.distance(frame, size, axis, target)
  local offset = frame:PointToObjectSpace(target.position) - axis * size / 2
  local normal = frame:VectorToObjectSpace(target.normal)
  local slant = normal:Dot(axis)
  if target.point or math.abs(slant) < ALONGSIDE then return offset:Dot(axis) end
  local spread = normal:Abs():Dot(size * (Vector3.one - axis:Abs())) / 2 / math.abs(slant)
  return offset:Dot(normal) / slant + (tool.Settings.CloseGap and spread or -spread)
end

---Blocks that are not in a model each go as far as they need to, as do posts under a sloping roof.
---@param group Group
---@param direction Vector3
---@return Growth[]
local function plans_for(group, direction)
  local function plan(unit)
    return growth.plan(unit, geometry.nearest_axis(unit.frame, direction))
  end
  if growth.is_proportional(group) then return { plan(group) } end
  local each = {}
  for index, part in ipairs(group.parts) do
    each[index] = plan(Group.of({ part }))
  end
  return each
end

local plans ---@type Growth[]? nil if the selection may have changed since they were made
local drafted ---@type number[]? the distances that the draft holds

---@param target Target
---@return number[]? # nil if some block would have to turn inside out or grow too long
local function distances_to(target)
  local distances = {}
  for index, plan in ipairs(plans or {}) do
    local frame, size = growth.box(plan.group)
    distances[index] = extend.distance(frame, size, plan.axis, target)
    if distances[index] < -plan.shrink or distances[index] > plan.grow then return nil end
  end
  return distances
end

---@param distances number[]?
---@return boolean
local function is_drafted(distances)
  if not distances or not drafted then return distances == drafted end
  for index, distance in ipairs(distances) do
    if math.abs(distance - drafted[index]) > SAME_STUDS then return false end
  end
  return true
end

---@param direction Vector3
---@param target Target?
---@return boolean # whether it can be met
local function draft(direction, target)
  if not plans then
    tool:Discard()
    local group = Group.of(tool.Selection)
    plans, drafted = group and plans_for(group, direction) or {}, nil
  end
  local distances = target and distances_to(target)
  if not is_drafted(distances) then
    tool:Discard()
    drafted = distances
    for index, distance in ipairs(distances or {}) do
      growth.apply(plans[index], distance, false)
    end
  end
  return distances ~= nil
end

---@param direction Vector3 the normal of the face to extend
local function pick_target(direction)
  plans = nil
  transform.suspend("Now pick the face or dot that it should meet, or press the button again to stop.")
  pick.start({
    params = snap.ignoring(tool.Selection),
    hover = function(target)
      draft(direction, target)
    end,
    choose = function(target)
      if draft(direction, target) then return transform.commit() end
      transform.cancel()
      transform.complain("Extend", "That is behind the opposite face, or too far away")
    end,
  })
end

---Asks for the face and then for its target.
---@param by_key boolean whether a face that is under the pointer is the one meant
function extend.start(by_key)
  transform.cancel()
  local items = tool.Selection
  if #items == 0 then return transform.complain("Extend", "Select something first") end
  local params = RaycastParams.new()
  params.FilterType, params.FilterDescendantsInstances = Enum.RaycastFilterType.Include, items
  local pointed = by_key and snap.find(params, false)
  if pointed and pointed.part == tool.Mouse.Target then return pick_target(pointed.normal) end
  transform.suspend("Pick the face to extend, or its handle.", pick_target)
  pick.start({
    params = params,
    choose = function(target)
      pick_target(target.normal)
    end,
  })
end

tool.SelectionChanged:Connect(function()
  plans = nil
end)

return extend
