-- Where a click would put wheels on a block, and the draft that puts them there.
local contraption = require("./contraption")
local geometry = require("../tools/geometry")
local join = require("./join")
local snap = require("../tools/snap")

local wheels = {}

local GAP_STUDS, GRID_STUDS, MOST_LIFTED = 0.1, 0.5, 500
local TYRE = Color3.fromRGB(45, 45, 50)

---@class WheelPlan
---@field frames CFrame[] one for each wheel; X is the axle, and points to the vehicle's left
---@field size Vector3
---@field lift number studs by which all must rise, for the wheels to stand on the ground

---The point of a side at which a wheel goes. Up and down it keeps to the middles of studs, so that wheels stand level.
---@param part BasePart
---@param point Vector3 in the part's space
---@param outward Vector3 that side's normal, likewise
---@param is_low boolean
---@return Vector3
local function hub_on(part, point, outward, is_low)
  local up = geometry.nearest_axis(part.CFrame, Vector3.yAxis)
  local along, half = up:Cross(outward), part.Size / 2
  local tall = half:Dot(up:Abs())
  local row = is_low and 0 or math.floor(point:Dot(up) + tall)
  local height = math.min(row + 0.5 - tall, math.max(tall - 0.5, 0))
  return outward * half + up * height + along * geometry.snap(point:Dot(along), GRID_STUDS)
end

---A click on a side puts the wheel there. One on the top or the underside puts it on the nearer flank.
---@param part BasePart
---@param size Vector3 of a wheel
---@param is_pair boolean
---@return WheelPlan
function wheels.plan(part, size, is_pair)
  local pose, right = part.CFrame, contraption.right_of(part)
  local point, outward =
    pose:PointToObjectSpace(tool.Mouse.Hit.Position), geometry.nearest_axis(pose, tool.Mouse.Normal)
  local up = geometry.nearest_axis(pose, Vector3.yAxis)
  local is_level = outward:Dot(up) ~= 0
  if is_level then
    outward = geometry.nearest_axis(pose, right - pose:VectorToWorldSpace(up) * right:Dot(pose:VectorToWorldSpace(up)))
    if outward:Dot(up) ~= 0 then outward = Vector3.new(up.Y, up.Z, up.X) end
    if point:Dot(outward) < 0 then outward = -outward end
  end
  local centre = hub_on(part, point, outward, is_level) + outward * (size.X / 2 + GAP_STUDS)
  local axle = pose:VectorToWorldSpace(outward):Dot(right) > 0.5 and -outward or outward
  local plan = { frames = {}, size = size, lift = 0 }
  local params = snap.ignoring((contraption.of({ part }, nil, MOST_LIFTED)))
  params.RespectCanCollide = true
  for index, each in ipairs({ centre, is_pair and centre - outward * 2 * centre:Dot(outward) or nil }) do
    plan.frames[index] = pose * CFrame.fromMatrix(each, axle, up)
    local ground = workspace:Raycast(plan.frames[index].Position, Vector3.yAxis * -size.Y / 2, params)
    local sunk = ground and size.Y / 2 - ground.Distance or 0
    if sunk > math.max(plan.lift, 0.05) then plan.lift = sunk end
  end
  return plan
end

---@param plan WheelPlan
---@param frame CFrame
---@return table # the properties of a wheel
function wheels.look(plan, frame)
  return { Name = "Wheel", Shape = "Cylinder", Material = "Rubber", Color = TYRE, Size = plan.size, CFrame = frame }
end

---@param part BasePart
---@return number, number # the heights of its underside and its top
local function heights(part)
  local frame, size = workspace:BulkGetBoundingBox({ part })
  return frame.Y - size.Y / 2, frame.Y + size.Y / 2
end

---Drafts raising the contraption. What stands on the part is welded on and goes with it.
---@param part BasePart
---@param studs number
---@return BasePart[] # all that rose
local function lift(part, studs)
  local _, top = heights(part)
  local body, welds = join.plan_body(part, MOST_LIFTED, function(other)
    return heights(other) > top - 0.05
  end)
  local parts = contraption.of(welds and body or { part })
  for _, each in ipairs(parts) do
    each.CFrame = each.CFrame + Vector3.yAxis * studs
  end
  for _, pair in ipairs(welds or {}) do
    join.weld(pair[1], pair[2])
  end
  return parts
end

---Drafts the wheels. It drafts nothing if something solid is in the way.
---@param part BasePart
---@param plan WheelPlan
---@param speed number? of their motors
---@return string? # what is in the way
function wheels.add(part, plan, speed)
  local made, _, joined = {}, contraption.of({ part }, nil, MOST_LIFTED)
  for index, frame in ipairs(plan.frames) do
    made[index] = Instance.new("Part")
    for name, value in pairs(wheels.look(plan, frame)) do
      made[index][name] = value
    end
    for _, other in ipairs(workspace:GetPartsInPart(made[index])) do
      if joined[other] and other.CanCollide then return other.Name end
    end
  end
  local parts = plan.lift > 0 and lift(part, plan.lift) or { part }
  for _, wheel in ipairs(made) do
    wheel.CFrame, wheel.Anchored, wheel.Protected = wheel.CFrame + Vector3.yAxis * plan.lift, false, part.Protected
    join.hinge(part, wheel, wheel.CFrame, speed)
    parts[#parts + 1] = wheel
  end
  join.group(parts)
end

return wheels
