local follow = require("./follow")
local geometry = require("./geometry")
local keys = require("./keys")
local materials = require("./materials")

local mouse, settings, shapes = tool.Mouse, tool.Settings, Enum.PartType
local preview, ghost = Instance.new("Part"), Instance.new("Part")
local turn, limits = CFrame.identity, tool.Limits

local window = tool:Window({
  { name = "Preview", type = "preview", default = preview },
  {
    name = "Shape",
    type = "choice",
    options = { shapes.Block, shapes.Wedge, shapes.CornerWedge, shapes.Cylinder, shapes.Ball },
  },
  {
    name = "Size",
    type = "vector3",
    default = Vector3.new(4, 2, 4):Max(Vector3.one * limits.smallest_side):Min(Vector3.one * limits.largest_side),
    min = limits.smallest_side,
    max = limits.largest_side,
  },
  { name = "Turn", type = "button", hint = "A quarter turn about the upright (R)" },
  { name = "Tip", type = "button", hint = "A quarter turn onto its side (T)" },
  { name = "Color", type = "color", default = Color3.fromRGB(222, 184, 135) },
  { name = "Material", type = "choice", options = materials() },
  { name = "Grid", type = "number", default = 1, min = 0, max = 64, hint = "Studs that edges snap to; 0 for none" },
  { name = "Protected", type = "boolean", default = true, hint = "Only you and those you trust can change it" },
})

---@param part Part
local function apply_settings(part)
  part.Shape, part.Size, part.Color, part.Material = settings.Shape, settings.Size, settings.Color, settings.Material
end

local follow_pointer = follow(function(target)
  ghost.Parent = target and tool.Gui or nil
  if not target then return end
  local block = { size = settings.Size, turn = turn, grid = settings.Grid }
  ghost.CFrame = geometry.place(target, mouse.Hit.Position, mouse.Normal, block)
end)

local function show_settings()
  preview.CFrame = turn
  apply_settings(preview)
  apply_settings(ghost)
  follow_pointer()
end

-- The field shows the size that the shape fills. What the player asked for comes back with a shape that can fill it.
local wanted_size = settings.Size

---@param typed Components?
local function fit_size(typed)
  if typed then wanted_size = geometry.resized(settings.Shape, settings.Size, typed) end
  settings.Size = geometry.filled_size(settings.Shape, wanted_size)
end

local function build()
  follow_pointer()
  if not ghost.Parent then return end
  local block = Instance.new("Part")
  apply_settings(block)
  block.CFrame, block.Anchored, block.Protected = ghost.CFrame, true, settings.Protected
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
