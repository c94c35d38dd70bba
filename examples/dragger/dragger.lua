-- Press on a block and drag. It follows the pointer as a draft, on a grid of one stud, and letting go commits it.
local mouse = tool.Mouse

---@type BasePart?
local held

---@param part BasePart?
local function hold(part)
  held, mouse.TargetFilter = part, part -- The pointer must see past the block, to what it will stand on.
end

mouse.DragBegan:Connect(function()
  local part = mouse.Target
  if part and tool:CanEdit(part) and mouse:Capture() then hold(part) end
end)

mouse.Move:Connect(function()
  if not held or not mouse.Target then return end
  local _, size = workspace:BulkGetBoundingBox({ held })
  local point = mouse.Hit.Position
  local onGrid = Vector3.new(math.round(point.X), point.Y, math.round(point.Z))
  held.Position = onGrid + mouse.Normal * size / 2
end)

mouse.DragEnded:Connect(function()
  if held then tool:Commit(held, { Position = held.Position }) end
  hold(nil)
end)

tool.Cancelled:Connect(function()
  hold(nil)
end)
