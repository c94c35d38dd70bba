-- Shows the joints near the player and under the pointer, and outlines what a click would change.
local contraption = require("./contraption")
local follow = require("../tools/follow")

local marks = {
  GOOD = Color3.fromRGB(255, 229, 92),
  REMOVED = Color3.fromRGB(235, 64, 52),
  REFUSED = Color3.fromRGB(150, 150, 150),
}

local WELD, HINGE = Color3.fromRGB(70, 170, 255), Color3.fromRGB(255, 140, 30)
local MOST_MARKS, MOST_PARTS, NEAR_STUDS, AXIS_STUDS, REFRESH_SECONDS = 150, 1000, 50, 3, 0.2

---Returns a function that shows one instance for each table of properties in a list, and hides the rest.
---@param class string
---@return fun(looks: table[])
function marks.pool(class)
  local pool = {}
  return function(looks)
    for index = 1, math.max(math.min(#looks, MOST_MARKS), #pool) do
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
  for index = 1, math.min(#parts, MOST_MARKS) do
    looks[index] = { Adornee = parts[index], Color3 = color }
  end
  show_boxes(looks)
end

---The properties of a part that draws a hinge's axis.
---@param frame CFrame
---@param length number
---@param color Color3
---@return table
function marks.rod(frame, length, color)
  local size = Vector3.new(length, 0.2, 0.2)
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
  local parts = target and contraption.of({ target }, nil, MOST_MARKS) or {}
  if not character then return parts end
  local params = OverlapParams.new()
  params.MaxParts = MOST_PARTS
  local near = workspace:GetPartBoundsInRadius(character:GetPivot().Position, NEAR_STUDS, params)
  return table.move(near, 1, #near, #parts + 1, parts)
end

local function show_joints()
  local dots, rods, seen = {}, {}, {}
  for _, part in ipairs(parts_in_view()) do
    if #dots >= MOST_MARKS then break end
    for _, joint in
      ipairs(part:GetJoints() --[[@as any[] ]])
    do
      local first, second = contraption.ends(joint)
      if not seen[joint] and first and second and first:IsA("BasePart") and second:IsA("BasePart") then
        local frame = contraption.is_flexible(joint) and joint.Attachment1.WorldCFrame
        local position = frame and frame.Position or nearest_in(second, nearest_in(first, second.Position))
        seen[joint], dots[#dots + 1] = true, { Position = position, Color3 = frame and HINGE or WELD, Diameter = 11 }
        if joint:IsA("HingeConstraint") then
          local through = second.CFrame:VectorToObjectSpace(frame.RightVector):Abs():Dot(second.Size)
          rods[#rods + 1] = marks.rod(frame, through + AXIS_STUDS, HINGE)
        end
      end
    end
  end
  show_dots(dots)
  show_rods(rods)
end

---Keeps the joints shown, and calls `preview` whenever what is under the pointer may have changed. Parts that move
---fire no signal, so it also looks five times a second. Returns a function that does both at once.
---@param preview fun(target: BasePart?)
---@return fun()
function marks.run(preview)
  local follow_pointer = follow(preview)
  local function refresh()
    follow_pointer()
    show_joints()
  end
  task.spawn(function()
    while true do
      refresh()
      task.wait(REFRESH_SECONDS)
    end
  end)
  return refresh
end

return marks
