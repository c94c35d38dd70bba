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
-- A face that is slanted less than this is met, not passed, by every block whose own face looks roughly that way.
local ACROSS = 0.85
local SAME_STUDS, FACE_NUMBERS = 1e-3, Vector3.new(1, 2, 3)

---How far a face of a box must move. A slanted target is first touched by one edge of it, and last by the opposite one.
---@param frame CFrame
---@param size Vector3
---@param axis Vector3 the face's normal, in the box's space
---@param target SnapTarget
---@return number
function extend.distance(frame, size, axis, target)
  local offset = frame:PointToObjectSpace(target.position) - axis * size / 2
  local normal = frame:VectorToObjectSpace(target.normal)
  local slant = normal:Dot(axis)
  if target.point or math.abs(slant) < ALONGSIDE then return offset:Dot(axis) end
  local spread = normal:Abs():Dot(size * (Vector3.one - axis:Abs())) / 2 / math.abs(slant)
  return offset:Dot(normal) / slant + (tool.Settings.CloseGap and spread or -spread)
end

---Blocks that are not in a model are sorted by which of their own faces looks that way.
---@param direction Vector3
---@return Growth[]
local function plans_toward(direction)
  local group = Group.of(tool.SelectionWithFolders)
  if not group then return {} end
  if growth.is_proportional(group) then return { growth.plan(group, geometry.nearest_axis(group.frame, direction)) } end
  local by_face, made = {}, {}
  for index, part in ipairs(group.parts) do
    local axis = geometry.nearest_axis(group.poses[index], direction)
    local face = axis:Dot(FACE_NUMBERS)
    by_face[face] = by_face[face] or { axis = axis, parts = {} }
    table.insert(by_face[face].parts, part)
  end
  for _, alike in pairs(by_face) do
    table.insert(made, growth.plan(Group.of(alike.parts) --[[@as Group]], alike.axis))
  end
  return made
end

---Blocks that are not in a model each go as far as they need to, as do posts under a sloping roof.
---@param plan Growth
---@param target SnapTarget
---@return boolean # false if some block would have to turn inside out or grow too long
local function reach(plan, target)
  local group, axis = plan.group, plan.axis
  if not growth.is_proportional(group) then
    return growth.apply_each(plan, function(pose, size)
      return extend.distance(pose, size, axis, target)
    end)
  end
  local studs = extend.distance(group.frame, group.size, axis, target)
  if studs < -plan.shrink or studs > plan.grow then return false end
  growth.apply(plan, studs, false)
  return true
end

local plans ---@type Growth[]? nil if the selection may have changed since they were made
local tried ---@type SnapTarget? what the draft was last made for
local is_met = false

---Whether the target gives the same sizes as the last one, so that moving over a face costs nothing.
---@param target SnapTarget
---@param direction Vector3
---@return boolean
local function is_tried(target, direction)
  if not tried or (target.point == nil) ~= (tried.point == nil) then return false end
  local shift = target.position - tried.position
  if target.point then return shift.Magnitude < SAME_STUDS end
  local is_across = math.abs(target.normal:Dot(direction)) > ACROSS
  return is_across and target.normal:FuzzyEq(tried.normal) and math.abs(shift:Dot(target.normal)) < SAME_STUDS
end

---@param direction Vector3
---@param target SnapTarget?
local function draft(direction, target)
  if plans and target and is_tried(target, direction) then return end
  tool:Discard()
  plans, tried, is_met = plans or plans_toward(direction), target, target ~= nil
  for _, plan in ipairs(plans) do
    is_met = is_met and reach(plan, target --[[@as SnapTarget]])
  end
  if not is_met then tool:Discard() end
end

---@param direction Vector3 the normal of the face to extend
local function pick_target(direction)
  plans, tried = plans_toward(direction), nil
  transform.suspend("Now pick the face or dot that it should meet, or press the button again to stop.")
  pick.start({
    params = snap.ignoring(tool.SelectionWithFolders),
    hover = function(target)
      draft(direction, target)
    end,
    choose = function()
      if is_met then return transform.commit() end
      transform.cancel()
      transform.complain("Extend", "That is behind the opposite face, or too far away")
    end,
  })
end

---For when a setting has changed what a target gives.
function extend.forget()
  plans = nil
end

---Asks for the face and then for its target.
---@param by_key boolean whether a face that is under the pointer is the one meant
function extend.start(by_key)
  transform.cancel()
  local items = tool.SelectionWithFolders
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

tool.SelectionChanged:Connect(extend.forget)

return extend
