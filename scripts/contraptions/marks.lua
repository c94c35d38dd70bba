-- Shows the joints near the player and under the pointer, and outlines what a click would change.
local contraption = require("./contraption")
local follow = require("../tools/follow")

local marks = {
  GOOD = Color3.fromRGB(255, 229, 92),
  REMOVED = Color3.fromRGB(235, 64, 52),
  MOST = 150, -- of each kind
}

local WELD, HINGE = Color3.fromRGB(70, 170, 255), Color3.fromRGB(255, 140, 30)
local MOST_PARTS, MOST_JOINTS = 1000, 1000 -- that are looked at
local NEAR_STUDS, AXIS_STUDS, MOVING_STUDS, REFRESH_SECONDS = 50, 3, 0.5, 0.2

---Returns a function that shows one instance for each table of properties in a list, and hides the rest.
---@param class string
---@return fun(looks: table[])
function marks.pool(class)
  local pool = {}
  return function(looks)
    for index = 1, math.max(math.min(#looks, marks.MOST), #pool) do
      local item = pool[index] or Instance.new(class)
      for name, value in pairs(looks[index] or {}) do
        item[name] = value
      end
      pool[index], item.Parent = item, looks[index] and tool.Gui or nil
    end
  end
end

local show_boxes, show_dots, show_rods = marks.pool("SelectionBox"), marks.pool("Marker"), marks.pool("Part")

---@param parts BasePart[]
---@param color Color3?
function marks.outline(parts, color)
  local looks = {}
  for index = 1, math.min(#parts, marks.MOST) do
    looks[index] = { Adornee = parts[index], Color3 = color }
  end
  show_boxes(looks)
end

---The properties of a part that draws a hinge's axis.
---@param frame CFrame
---@param length number of the part that it goes through
---@param color Color3
---@return table
function marks.rod(frame, length, color)
  local size = Vector3.new(length + AXIS_STUDS, 0.2, 0.2)
  return { Name = "Axis", Shape = "Cylinder", Material = "Neon", CFrame = frame, Size = size, Color = color }
end

---@param part BasePart
---@param point Vector3
---@return Vector3
local function nearest_in(part, point)
  return part.CFrame * part.CFrame:PointToObjectSpace(point):Min(part.Size / 2):Max(-part.Size / 2)
end

---@return BasePart[]
local function parts_in_view()
  local target, character = tool.Mouse.Target, tool.Player.Character
  local parts = target and contraption.of({ target }, nil, marks.MOST) or {}
  if not character then return parts end
  local params = OverlapParams.new()
  params.MaxParts = MOST_PARTS
  local near = workspace:GetPartBoundsInRadius(character:GetPivot().Position, NEAR_STUDS, params)
  return table.move(near, 1, #near, #parts + 1, parts)
end

---@param joint any
---@return CFrame? # where it is; nil if it lacks a part
local function frame_of(joint)
  local first, second = contraption.ends(joint)
  if not (first and second and first:IsA("BasePart") and second:IsA("BasePart")) then return nil end
  if contraption.is_flexible(joint) then return joint.Attachment1.WorldCFrame end
  return CFrame.new(nearest_in(second, nearest_in(first, second.Position)))
end

local places = {} ---@type table<Instance, Vector3> of the joints, at the last look

---A joint that is on the move is left out, as its mark would trail behind it.
local function show_joints()
  local dots, rods, before, looked = {}, {}, places, 0
  places = {}
  for _, part in ipairs(parts_in_view()) do
    if #dots >= marks.MOST or looked >= MOST_JOINTS then break end
    local joints = part:GetJoints() ---@type any[]
    for _, joint in ipairs(joints) do
      if #dots >= marks.MOST or looked >= MOST_JOINTS then break end
      looked = looked + 1
      local frame = not places[joint] and frame_of(joint)
      if frame then places[joint] = frame.Position end
      if frame and (frame.Position - (before[joint] or frame.Position)).Magnitude < MOVING_STUDS then
        local color = contraption.is_flexible(joint) and HINGE or WELD
        dots[#dots + 1] = { Position = frame.Position, Color3 = color, Diameter = 11 }
        if joint:IsA("HingeConstraint") then
          rods[#rods + 1] = marks.rod(frame, joint.Attachment1.Axis:Abs():Dot(joint.Attachment1.Parent.Size), HINGE)
        end
      end
    end
  end
  show_dots(dots)
  show_rods(rods)
end

---Keeps the joints shown, and calls `preview` whenever what is under the pointer may have changed. Parts that move
---fire no signal, so both are also done five times a second. Returns a function that calls `preview` at once.
---@param preview fun(target: BasePart?)
---@return fun()
function marks.run(preview)
  local follow_pointer = follow(preview)
  task.spawn(function()
    while true do
      follow_pointer()
      show_joints()
      task.wait(REFRESH_SECONDS)
    end
  end)
  return follow_pointer
end

return marks
