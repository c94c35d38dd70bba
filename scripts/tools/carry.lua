-- Move's free drag: the selection follows the pointer over other parts. Quarter turns work during one, or in place.
local Group = require("./group")
local geometry = require("./geometry")
local keys = require("./keys")
local rest = require("./rest")
local snap = require("./snap")
local transform = require("./transform")

local carry = {}

local mouse, settings = tool.Mouse, tool.Settings
local QUARTER, UP = math.pi / 2, Vector3.yAxis

local load ---@type Load?
local target ---@type SnapTarget?
local pose ---@type CFrame of the load's frame, as drafted

---A move that turns nothing leaves the rotations exactly as they are.
---@param group Group
---@param goal CFrame
local function draft(group, goal)
  if goal.Rotation:FuzzyEq(group.frame.Rotation, 1e-6) then return group:carry(group.frame.Position, goal.Position) end
  group:put(goal)
end

function carry.follow()
  if not load then return end
  target = snap.find(load.params, settings.Snap, target) or target
  if not target then return end
  local goal, point = rest.on(load, target, { grid = settings.Increment, aligns = settings.Align })
  snap.show(target.points, point)
  if goal:FuzzyEq(pose, 1e-6) then return end
  pose = goal
  draft(load.group, goal)
end

function carry.let_go()
  load, target = nil, nil
  snap.show()
end

---@param part BasePart
---@return boolean
local function is_selected(part)
  for _, item in ipairs(tool.SelectionWithFolders) do
    if item == part or (not item:IsA("BasePart") and part:IsDescendantOf(item)) then return true end
  end
  return false
end

---A finger takes only what is selected, so that it can still turn the camera among blocks.
---@param by_touch boolean
---@return Instance[]? # nil leaves the drag to the box or the camera
local function items_to_take(by_touch)
  local part, unit = mouse.Target, mouse.Selectable
  if not part or keys.held("Shift") then return nil end
  if is_selected(part) and not keys.held("Alt") then return tool.SelectionWithFolders end
  return unit and not by_touch and tool:CanEdit(unit) and { unit } or nil
end

---@param by_touch boolean
local function take(by_touch)
  local items = items_to_take(by_touch)
  local group = items and Group.of(items)
  if not items or not group or not mouse:Capture() then return end
  tool.Selection = items
  transform.suspend(by_touch and "A second finger puts it back." or "R turns it, T tips it, and Escape puts it back.")
  pose = group.frame
  load = {
    group = group,
    grip = pose:PointToObjectSpace(mouse.Hit.Position),
    rotation = pose.Rotation,
    params = snap.ignoring(items),
    reaches = {},
  }
end

local function put_down()
  if not load then return end
  if pose:FuzzyEq(load.group.frame, 1e-6) then return transform.cancel() end
  transform.commit(load.group)
end

---Outside a drag, the selection turns about its centre and keeps its lowest point at the same height.
---@param turned fun(rotation: CFrame): CFrame
local function reorient(turned)
  if load then
    load.rotation = turned(load.rotation)
    return carry.follow()
  end
  local group = not transform.is_dragging() and Group.of(tool.SelectionWithFolders)
  if not group then return end
  local rotation = turned(group.frame.Rotation)
  local rise = rest.reach(group, rotation:VectorToObjectSpace(-UP))
    - rest.reach(group, group.frame:VectorToObjectSpace(-UP))
  group:put(rotation + group.frame.Position + UP * rise)
  transform.commit(group)
end

function carry.turn()
  reorient(function(rotation)
    return CFrame.Angles(0, QUARTER, 0) * rotation
  end)
end

---Tips it away from the camera, about the nearest of its own axes.
function carry.tip()
  reorient(function(rotation)
    local angles = geometry.nearest_axis(rotation, mouse.Origin.RightVector) * -QUARTER
    return rotation * CFrame.Angles(angles.X, angles.Y, angles.Z)
  end)
end

mouse.DragBegan:Connect(take)
mouse.Move:Connect(carry.follow)
mouse.DragEnded:Connect(put_down)

return carry
