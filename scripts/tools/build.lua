local follow = require("./follow")
local geometry = require("./geometry")
local keys = require("./keys")
local materials = require("./materials")

local mouse, settings, shapes = tool.Mouse, tool.Settings, Enum.PartType
local preview, ghost = Instance.new("Part"), Instance.new("Part")
local turn, limits = CFrame.identity, tool.Limits

local SEAT, DRIVERS_SEAT = "Seat", "Driver's seat"
local SEAT_CLASSES = { [SEAT] = "Seat", [DRIVERS_SEAT] = "VehicleSeat" }
local SMALLEST, LARGEST = Vector3.one * limits.smallest_side, Vector3.one * limits.largest_side
local BLOCK_SIZE = Vector3.new(4, 2, 4):Max(SMALLEST):Min(LARGEST)
local SEAT_SIZE = Vector3.new(2, 1, 2):Max(SMALLEST):Min(LARGEST)
local seat_back = Instance.new("Part") -- shows which way a seat's ghost faces

local window = tool:Window({
  { name = "Preview", type = "preview", default = preview },
  {
    name = "Shape",
    type = "choice",
    options = { shapes.Block, shapes.Wedge, shapes.CornerWedge, shapes.Cylinder, shapes.Ball, SEAT, DRIVERS_SEAT },
  },
  {
    name = "Size",
    type = "vector3",
    default = BLOCK_SIZE,
    min = limits.smallest_side,
    max = limits.largest_side,
  },
  { name = "Turn", type = "button", hint = "A quarter turn about the upright (R)" },
  { name = "Tip", type = "button", hint = "A quarter turn onto its side (T)" },
  { name = "Anchored", type = "boolean", default = true, hint = "Otherwise it falls" },
  { name = "Color", type = "color", default = Color3.fromRGB(222, 184, 135) },
  { name = "Material", type = "choice", options = materials() },
  { name = "Grid", type = "number", default = 1, min = 0, max = 64, hint = "Studs that edges snap to; 0 for none" },
  { name = "Protected", type = "boolean", default = true, hint = "Only you and those you trust can change it" },
  { name = "Sticks", type = "boolean", default = true, hint = "It is welded to a contraption that you put it on" },
})

---@param part Part
local function apply_settings(part)
  part.Size, part.Color, part.Material = settings.Size, settings.Color, settings.Material
  if part.ClassName == "Part" then part.Shape = SEAT_CLASSES[settings.Shape] and shapes.Block or settings.Shape end
end

---A seat faces away from the camera, until it is turned. A driver's seat faces the way that its vehicle would roll.
---@param target BasePart
---@return CFrame # in the target's space
local function seat_turn(target)
  local is_driven = settings.Shape == DRIVERS_SEAT and not target.Locked
  local right = is_driven and require("../contraptions/contraption").right_of(target) or mouse.Origin.RightVector
  local up, side = geometry.nearest_axis(target.CFrame, Vector3.yAxis), geometry.nearest_axis(target.CFrame, right)
  return up:Dot(side) == 0 and CFrame.fromMatrix(Vector3.zero, side, up) * turn or turn
end

local follow_pointer = follow(function(target)
  ghost.Parent = target and tool.Gui or nil
  local size, is_seat = settings.Size, SEAT_CLASSES[settings.Shape]
  seat_back.Parent = is_seat and ghost.Parent or nil
  if not target then return end
  local block = { size = size, turn = is_seat and seat_turn(target) or turn, grid = settings.Grid }
  ghost.CFrame = geometry.place(target, mouse.Hit.Position, mouse.Normal, block)
  if not is_seat then return end
  local is_hard_to_see = settings.Color:ToHex() == target.Color:ToHex()
  ghost.Color = is_hard_to_see and settings.Color:Lerp(Color3.new(), 0.5) or settings.Color
  seat_back.Size, seat_back.Color = Vector3.new(size.X, 2, 0.3), ghost.Color
  seat_back.CFrame = ghost.CFrame * CFrame.new(0, size.Y / 2 + 1, size.Z / 2 - 0.15)
end)

local function show_settings()
  preview.CFrame = turn
  apply_settings(preview)
  apply_settings(ghost)
  follow_pointer()
end

-- The field shows the size that the shape fills. What the player asked for comes back with a shape that can fill it.
local wanted_size = SEAT_CLASSES[settings.Shape] and BLOCK_SIZE or settings.Size

---@param typed Components?
local function fit_size(typed)
  if SEAT_CLASSES[settings.Shape] then
    if not typed then settings.Size = SEAT_SIZE end
    return
  end
  if typed then wanted_size = geometry.resized(settings.Shape, settings.Size, typed) end
  settings.Size = geometry.filled_size(settings.Shape, wanted_size)
end

---A driver's seat is of no use unless it is welded on. Any other block sticks to what has a joint already.
---@param target BasePart
---@return boolean
local function sticks_to(target)
  local is_wanted = settings.Shape == DRIVERS_SEAT or #target:GetJoints() > 0
  return settings.Sticks and is_wanted and tool:CanEdit(target)
end

local function build()
  follow_pointer()
  if not ghost.Parent then return end
  local block = Instance.new(SEAT_CLASSES[settings.Shape] or "Part") --[[@as Part]]
  local target = mouse.Target --[[@as BasePart]]
  apply_settings(block)
  block.CFrame, block.Color, block.Anchored, block.Protected =
    ghost.CFrame, ghost.Color, settings.Anchored, settings.Protected
  if sticks_to(target) then
    block.Anchored = block.Anchored and target.Anchored -- so that a car stays free to drive
    local join = require("../contraptions/join")
    join.weld(target, block)
    join.group({ target, block })
  end
  tool:Commit(block)
  follow_pointer()
end

---@param axis Vector3
---@return fun()
local function quarter_turn(axis)
  return function()
    local angles = axis * (math.pi / 2)
    turn = CFrame.Angles(angles.X, angles.Y, angles.Z) * turn
    show_settings()
  end
end

local buttons = { Turn = quarter_turn(Vector3.yAxis), Tip = quarter_turn(Vector3.xAxis) }

seat_back.Name, seat_back.Transparency, seat_back.CastShadow = "Back", 0.45, false
ghost.Name, ghost.Transparency, ghost.CastShadow = "Ghost", 0.45, false
fit_size()
show_settings()
window.Edited:Connect(function(name, _, typed)
  if buttons[name] then return buttons[name]() end
  if name == "Size" or name == "Shape" then fit_size(typed) end
  show_settings()
end)
mouse.Button1Down:Connect(build)
keys.bind({ R = buttons.Turn, T = buttons.Tip })
