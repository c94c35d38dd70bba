-- A ghost staircase follows the pointer, and a click builds it.
local spiral = require("./spiral")

local window = tool:Window({
  { name = "Steps", type = "number", default = 16, min = 2, max = 200, step = 1 },
  { name = "Radius", type = "number", default = 7, min = 2, max = 50 },
  {
    name = "Rise",
    type = "number",
    default = 0.8,
    min = 0.25,
    max = 1.4,
    hint = "Studs for each step; a player climbs up to 1.4",
  },
  { name = "Turn", type = "number", default = 22.5, min = -60, max = 60, hint = "Degrees for each step" },
  { name = "Color", type = "color", default = Color3.fromHex("b08d57") },
})

local ghost = spiral(tool.Settings, 0.6)

local function follow()
  local point = tool.Mouse.Hit.Position
  ghost.Parent = tool.Mouse.Target and tool.Gui or nil
  ghost:PivotTo(CFrame.new(math.round(point.X), point.Y, math.round(point.Z)))
end

tool.Mouse.Move:Connect(follow)

window.Edited:Connect(function()
  ghost:Destroy()
  ghost = spiral(tool.Settings, 0.6)
  follow()
end)

tool.Mouse.Button1Down:Connect(function()
  if not tool.Mouse.Target then return end
  follow()
  local staircase = spiral(tool.Settings, 0)
  staircase:PivotTo(ghost:GetPivot())
  tool:Commit(staircase)
end)
