-- Puts wheels on a block, hinges one block to another, and takes hinges away.
local contraption = require("./contraption")
local geometry = require("../tools/geometry")
local join = require("./join")
local marks = require("./marks")
local wheels = require("./wheels")

local WHEELS, HINGE, UNHINGE = "Wheels", "Hinge", "Unhinge"
local ADVICE = {
  [WHEELS] = "Click a block where its wheels go. For a car, Build a driver's seat too, and release it in Anchor.",
  [HINGE] = "Click the block that should turn: near an edge for a door, or in the middle to spin.",
  [UNHINGE] = "Click a block to take its hinges away.",
}

local mouse, settings, limits = tool.Mouse, tool.Settings, tool.Limits
local show_ghosts, show_axes = marks.pool("Part"), marks.pool("Part")
---@alias Axis { part: BasePart, frame: CFrame, length: number } `frame` is in the part's space, and its X is the axis
local first ---@type Axis? the first click of two

local window = tool:Window({
  { name = "Action", label = "", type = "choice", options = { WHEELS, HINGE, UNHINGE }, remember = false },
  { name = "Advice", type = "label", label = "", remember = false },
  {
    name = "Diameter",
    type = "number",
    default = math.clamp(3, limits.smallest_side, limits.largest_side),
    min = limits.smallest_side,
    max = limits.largest_side,
    hint = "Of a new wheel",
  },
  { name = "Pair", label = "Both sides", type = "boolean", default = true, hint = "Adds the opposite wheel too" },
  { name = "Motor", type = "boolean", remember = false, hint = "It turns by itself. A driver's seat needs no motors" },
  { name = "Speed", type = "number", default = 30, min = -600, max = 600, hint = "The motor's turns in a minute" },
})

---@return number? # radians a second
local function motor_speed()
  return settings.Motor and settings.Speed * math.pi / 30 or nil
end

---@param target BasePart
---@return WheelPlan
local function plan_wheels(target)
  local diameter = settings.Diameter
  local width = math.max(diameter / 3, limits.smallest_side)
  return wheels.plan(target, Vector3.new(width, diameter, diameter), settings.Pair)
end

---The edge of the face that the pointer is near, or else the line straight through the face's middle.
---@param part BasePart
---@return Axis
local function axis_at(part)
  local half, normal = part.Size / 2, geometry.nearest_axis(part.CFrame, mouse.Normal)
  local across = part.CFrame:PointToObjectSpace(mouse.Hit.Position) / half * (Vector3.one - normal:Abs())
  local edge = geometry.nearest_axis(CFrame.identity, across)
  local frame = CFrame.fromMatrix(Vector3.zero, normal, Vector3.new(normal.Y, normal.Z, normal.X))
  if across:Dot(edge) > 0.5 then frame = CFrame.fromMatrix((normal + edge) * half, normal:Cross(edge):Abs(), normal) end
  return { part = part, frame = frame, length = frame.RightVector:Abs():Dot(part.Size) }
end

local refresh = marks.run(function(target)
  if first and not first.part:IsDescendantOf(workspace) then first = nil end
  target = target and tool:CanEdit(target) and target or nil
  local ghosts, rods, advice = {}, {}, ADVICE[settings.Action]
  local axis = first or target and settings.Action == HINGE and axis_at(target)
  if axis then rods[1] = marks.rod(axis.part.CFrame * axis.frame, axis.length, marks.GOOD) end
  if target and settings.Action == WHEELS and contraption.hinge_of_wheel(target) then
    advice = "Click this wheel to give it the Motor and Speed below."
  elseif target and settings.Action == WHEELS then
    local plan = plan_wheels(target)
    for index, frame in ipairs(plan.frames) do
      ghosts[index], rods[index] = wheels.look(plan, frame), marks.rod(frame, plan.size.X, marks.GOOD)
      ghosts[index].Transparency, ghosts[index].CastShadow = 0.45, false
    end
  end
  show_ghosts(ghosts)
  show_axes(rods)
  marks.outline(
    first and { first.part, target } or { target },
    settings.Action == UNHINGE and marks.REMOVED or marks.GOOD
  )
  settings.Advice = first and "Click the block that should hold it." or advice
end)

---Whatever joined the two directly gives way to the hinge, and what turns is released.
---@param axis Axis
---@param holder BasePart
---@return string? # why not
local function hinge(axis, holder)
  local part, replaced = axis.part, {}
  for _, joint in ipairs(part:GetJoints()) do
    replaced[joint] = contraption.other_end(joint, part) == holder
  end
  local turning, is_turning = contraption.of({ part }, function(joint)
    return contraption.is_weld(joint) and not replaced[joint]
  end)
  if is_turning[holder] then return "Other blocks weld those two together. Unweld the one that should turn first." end
  for _, joint in ipairs(part:GetJoints()) do
    if replaced[joint] then join.remove(joint) end
  end
  for _, each in ipairs(turning) do
    each.Anchored = false
  end
  join.hinge(holder, part, part.CFrame * axis.frame, motor_speed())
  join.group({ holder, part })
end

---Each drafts what a click does, or returns why it does nothing.
---@type table<string, fun(target: BasePart): string?>
local actions = {}

actions[WHEELS] = function(target)
  local own = contraption.hinge_of_wheel(target)
  if own then return join.set_motor(own, motor_speed()) end
  local obstacle = wheels.add(target, plan_wheels(target), motor_speed())
  return obstacle and ("There is no room for a wheel there: %s is in the way."):format(obstacle)
end

actions[HINGE] = function(target)
  local axis = first --[[@as Axis]]
  first = nil
  if axis.part == target then return "A block cannot hold itself. Click it, and then another." end
  return hinge(axis, target)
end

actions[UNHINGE] = function(target)
  local problem = "That block has no hinge." ---@type string?
  for _, joint in ipairs(target:GetJoints()) do
    if contraption.is_flexible(joint) then
      join.remove(joint)
      problem = nil
    end
  end
  return problem
end

---@param target BasePart
local function click(target)
  local is_open, _, reason = tool:CanEdit(target)
  if not is_open then return tool:Say(reason .. ". Click a block of your own.") end
  if settings.Action == HINGE and not first then
    first = axis_at(target)
    return
  end
  local problem = actions[settings.Action](target)
  if problem then return tool:Say(problem) end
  tool:Commit()
end

mouse.Button1Down:Connect(function()
  if mouse.Target then click(mouse.Target) end
  refresh()
end)

window.Edited:Connect(function(name)
  if name == "Action" then first = nil end
  refresh()
end)

tool.Cancelled:Connect(function()
  first = nil
end)
