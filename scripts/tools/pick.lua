-- Lets the player pick a face or a snap point by a click, or by a drag that ends on it. The selection stays as it is.
local snap = require("./snap")

local pick = {}

---@class Picking
---@field params RaycastParams what can be picked
---@field hover fun(target: SnapTarget?)? may change the target
---@field choose fun(target: SnapTarget)
---@field target SnapTarget?
local current ---@type Picking?
local mouse = tool.Mouse

local function hover()
  if not current then return end
  local target = snap.find(current.params, true, current.target)
  current.target = target
  if current.hover then current.hover(target) end
  snap.show(target and target.points, target and target.point)
end

function pick.stop()
  current, mouse.Selects = nil, true
  snap.show()
end

local function choose()
  hover()
  local picking = current
  if not picking or not picking.target then return end
  pick.stop()
  picking.choose(picking.target)
end

---@param picking Picking
function pick.start(picking)
  current, mouse.Selects = picking, false
  snap.show()
end

mouse.Move:Connect(hover)
mouse.Button1Down:Connect(choose)
mouse.DragEnded:Connect(choose)
-- A finger cannot hover, so it slides to a point instead. On the ground it still turns the camera.
mouse.DragBegan:Connect(function()
  if current and current.target and not current.target.part.Locked then mouse:Capture() end
end)

return pick
