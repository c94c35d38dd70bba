-- While the flock has the attribute Flying, each of its parts circles over the street, and rolls, at every tick.
local flock = assert(workspace:FindFirstChild("Flock"))
local parts = flock:GetChildren() --[=[@as Part[]]=]
local homes, poses = {}, {}
for i = 1, #parts do
  homes[i] = Vector3.new(math.random(-40, 40), math.random(28, 48), math.random(-200, -80))
end

local seconds = 0
game:GetService("RunService").Heartbeat:Connect(function(step)
  if not flock:GetAttribute("Flying") then return end
  seconds = seconds + step
  for i, home in ipairs(homes) do
    poses[i] = CFrame.Angles(0, i + seconds * (1 + i % 3), 0) * CFrame.new(5, 0, 0) * CFrame.Angles(0, 0, seconds)
      + home
  end
  workspace:BulkMoveTo(parts, poses)
end)
