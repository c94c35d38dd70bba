-- Pulls a loose body about. Only the server simulates, so this tells the Grabber service where the body should be.
local contraption = require("./contraption")
local keys = require("../tools/keys")
local marks = require("./marks")
local snap = require("../tools/snap")

local SEND_SECONDS, REPEAT_SECONDS, MOST_PARTS = 1 / 30, 0.25, 1000
local STEP_STUDS, NEAREST_STUDS, FARTHEST_STUDS = 1, 4, 400
local mouse, settings = tool.Mouse, tool.Settings

---@class Grabbed
---@field part BasePart
---@field grip Vector3 in the part's space
---@field rotation CFrame? that it is kept in; nil if it hangs on something anchored
---@field distance number from the camera
---@field params RaycastParams
local held ---@type Grabbed?
local show_goal = marks.pool("Marker")

tool:Window({ { name = "Advice", type = "label", label = "", remember = false } })

---@param target BasePart?
---@return boolean
local function can_grab(target)
  return target ~= nil and tool:CanEdit(target) and not target:IsGrounded()
end

local refresh = marks.run(function(target)
  local is_loose = can_grab(target)
  marks.outline({ held and held.part or is_loose and target or nil }, marks.GOOD)
  settings.Advice = held and "Let go to drop or throw it. R turns it, T tips it, and the arrows push and pull."
    or target and not is_loose and tool:CanEdit(target) and "That is anchored. Release it first, with Anchor."
    or "Drag something loose."
end)

---@param hold Grabbed
local function push_or_pull(hold)
  if keys.down("Up") or keys.down("PageUp") then
    hold.distance = math.min(hold.distance + STEP_STUDS, FARTHEST_STUDS)
  elseif keys.down("Down") or keys.down("PageDown") then
    hold.distance = math.max(hold.distance - STEP_STUDS, NEAREST_STUDS)
  end
end

---Sends each new goal, and repeats an old one: the service lets go when it hears nothing.
---@param hold Grabbed
local function keep_sending(hold)
  local sent, sent_at = nil, 0
  while held == hold do
    push_or_pull(hold)
    local ray = mouse.UnitRay
    local wall = workspace:Raycast(ray.Origin, ray.Direction * hold.distance, hold.params)
    local goal = wall and wall.Position or ray.Origin + ray.Direction * hold.distance
    local is_due = goal ~= sent or time() > sent_at + REPEAT_SECONDS
    if is_due and tool:Send("Grab", hold.part, hold.grip, goal, hold.rotation) then
      sent, sent_at = goal, time()
    end
    show_goal({ { Position = goal, Color3 = marks.GOOD, Diameter = 15 } })
    task.wait(SEND_SECONDS)
  end
end

---A free contraption is carried by its heaviest body, which the rest can follow.
mouse.DragBegan:Connect(function()
  local part, point = mouse.Target, mouse.Hit.Position
  if not part or not can_grab(part) or not mouse:Capture() then return end
  local parts = contraption.of({ part }, nil, MOST_PARTS)
  local is_free = not contraption.is_held(parts)
  for _, other in ipairs(is_free and parts or {}) do
    if other:GetMass() > part:GetMass() and tool:CanEdit(other) then part = other end
  end
  held = {
    part = part,
    grip = part.CFrame:PointToObjectSpace(point),
    rotation = is_free and part.CFrame.Rotation or nil,
    distance = (point - mouse.UnitRay.Origin).Magnitude,
    params = snap.ignoring(parts),
  }
  refresh()
  keep_sending(held)
end)

local function let_go()
  if not held then return end
  held = nil
  tool:Send("Grab")
  show_goal({})
  refresh()
end

mouse.DragEnded:Connect(let_go)
tool.Cancelled:Connect(let_go)

---@param axis Vector3
---@param radians number
local function turn(axis, radians)
  if held and held.rotation then held.rotation = CFrame.fromAxisAngle(axis, radians) * held.rotation end
end

keys.bind({
  R = function()
    turn(Vector3.yAxis, math.pi / 2)
  end,
  T = function()
    turn(mouse.Origin.RightVector, -math.pi / 2)
  end,
})
