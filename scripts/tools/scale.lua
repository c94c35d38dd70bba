-- Each selected block grows toward the dragged face. A selection that holds a model grows in proportion instead.
local geometry = require("./geometry")
local keys = require("./keys")
local transform = require("./transform")

local SMALLEST, LARGEST = tool.Limits.smallest_side, tool.Limits.largest_side
local SMALLEST_SIZE, LARGEST_SIZE, ROUNDING = Vector3.one * SMALLEST, Vector3.one * LARGEST, 1e-3
local settings = tool.Settings

---Clamps a side that rounding has put just past a limit. A side that is far past one is left for the host to refuse.
---@param size Vector3
---@return Vector3
local function within_limits(size)
  local kept = size:Max(SMALLEST_SIZE):Min(LARGEST_SIZE)
  return (kept - size).Magnitude < ROUNDING and kept or size
end

---@param group Group
---@return CFrame, Vector3
local function box(group)
  if #group.models > 0 then return group.frame, group.size end
  return group.poses[1], group.sizes[1]
end

---@class Growth What a step may do, worked out at its start
---@field sides Vector3[] for each part, 1 for a side that changes and 0 for one that does not
---@field shrink number how much the dragged length may shrink before a side of some part is too short
---@field grow number

---@class Step
---@field growth Growth?

---Which sides change with a face, by shape: a ball or a cylinder has to stay round.
---@param axis Vector3
---@return table<Enum.PartType, Vector3>
local function round_sides(axis)
  return { [Enum.PartType.Ball] = Vector3.one, [Enum.PartType.Cylinder] = axis.X == 0 and Vector3.new(0, 1, 1) or nil }
end

---@param step Step
---@return Growth
local function plan_growth(step)
  local along, round, min, max = step.axis:Abs(), round_sides(step.axis), math.min, math.max
  local in_proportion, sides, shortest, longest = #step.group.models > 0, {}, math.huge, 0
  for index, size in ipairs(step.group.sizes) do
    sides[index] = in_proportion and Vector3.one or round[geometry.shape_of(step.group.parts[index])] or along
    local x, y, z = size.X, size.Y, size.Z
    if sides[index] == along then
      x = size:Dot(along)
      y, z = x, x
    elseif sides[index].X == 0 then
      x = y
    end
    shortest, longest = min(shortest, x, y, z), max(longest, x, y, z)
  end
  local shrink, grow, length = max(shortest - SMALLEST, 0), max(LARGEST - longest, 0), step.size:Dot(along)
  if not in_proportion then return { sides = sides, shrink = shrink, grow = grow } end
  return { sides = sides, shrink = shrink * length / shortest, grow = grow * length / longest }
end

---The most whole increments that fit in `room`.
---@param room number
---@return number
local function whole_steps(room)
  return settings.Increment > 0 and (room + 1e-5) // settings.Increment * settings.Increment or room
end

---@param group Group
---@param factor number
---@param fixed Vector3 the point that stays
local function enlarge(group, factor, fixed)
  group:repose(function(pose)
    return pose + (pose.Position - fixed) * (factor - 1)
  end)
  for index, part in ipairs(group.parts) do
    part.Size = within_limits(group.sizes[index] * factor)
  end
end

---@param step Step
---@return string, CFrame, Vector3
local function draft(step)
  local group, plan, ways = step.group, step.growth or plan_growth(step), settings.BothWays and 2 or 1
  step.growth = plan
  step.amount = math.clamp(step.amount, -whole_steps(plan.shrink / ways), whole_steps(plan.grow / ways))
  local growth, shift = step.amount * ways, settings.BothWays and Vector3.zero or step.axis * (step.amount / 2)
  local size
  if #group.models > 0 then
    local length = step.size:Dot(step.axis:Abs())
    size = step.size * (1 + growth / length)
    enlarge(group, 1 + growth / length, step.frame * (settings.BothWays and Vector3.zero or step.axis * (-length / 2)))
  else
    local offset = CFrame.new(shift)
    for index, part in ipairs(group.parts) do
      part.Size = within_limits((group.sizes[index] + plan.sides[index] * growth):Max(SMALLEST_SIZE))
      part.CFrame = group.poses[index] * offset
    end
    size = group.parts[1].Size
  end
  local shown = geometry.tidy_vector(size)
  return ("%g × %g × %g"):format(shown.X, shown.Y, shown.Z), step.frame * CFrame.new(shift), size
end

---A model keeps its proportions, so the side that was changed most decides.
---@param group Group
---@param size Vector3
local function resize(group, size)
  if #group.models > 0 then
    local side = geometry.nearest_axis(CFrame.identity, size - group.size)
    return enlarge(group, size:Dot(side) / group.size:Dot(side), group.frame.Position)
  end
  for _, part in ipairs(group.parts) do
    part.Size = size
  end
end

transform({
  handles = Instance.new("Handles"),
  fields = {
    { name = "Size", type = "vector3", remember = false, min = SMALLEST },
    {
      name = "Increment",
      type = "number",
      default = 1,
      min = 0,
      max = geometry.LONGEST_STEP,
      hint = "Studs in a step; 0 for none",
    },
    { name = "BothWays", label = "Both ways", type = "boolean", hint = "The opposite face moves too" },
  },
  box = box,
  draft = draft,
  nudge_sign = function()
    return keys.held("Shift") and -1 or 1
  end,
  field = "Size",
  read = function(group)
    return (select(2, box(group)))
  end,
  write = resize,
})
