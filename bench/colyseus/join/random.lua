-- Builds as many parts as its argument says. Each has its own position, rotation, size and colour, so there is nothing
-- for an encoder to share.
local random = Random.new(1)

local function between(least, most)
  return random:NextNumber(least, most)
end

for _ = 1, assert(tonumber((...))) do
  local part = Instance.new("Part")
  local position = Vector3.new(between(-500, 500), between(50, 178), between(-500, 500))
  part.CFrame = CFrame.fromAxisAngle(random:NextUnitVector(), between(0, math.pi)) + position
  part.Size = Vector3.new(between(1, 8), between(1, 8), between(1, 8))
  part.Color = Color3.new(between(0, 1), between(0, 1), between(0, 1))
  part.Parent = workspace
end
