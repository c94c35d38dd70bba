-- At every tick, the heap gains a part, loses an earlier one, and has one of its first rows renamed.
local heap = assert(workspace:FindFirstChild("Heap"))
local renamed, recent, ticks = assert(heap:FindFirstChild("Brick 5")), {}, 0

game:GetService("RunService").Heartbeat:Connect(function()
  ticks = ticks + 1
  local slot = ticks % 30
  if recent[slot] then recent[slot]:Destroy() end
  recent[slot] = Instance.new("Part")
  recent[slot].Position, recent[slot].Parent = Vector3.new(slot * 4, 60, -100), heap
  renamed.Name = "Tick " .. ticks
end)
