-- Builds a town of that many parts about the spawn, and a flock for the pack in flock/ to move. A house is 100 parts,
-- of every shape and some of glass, and a lamp. A small town is the middle of a large one. Each part is pure red, green
-- or blue.
local count = assert(tonumber((...)))
local PLOT, SIDE, FLOCK = 32, 16, 1000
local COLORS = { Color3.new(1, 0, 0), Color3.new(0, 1, 0), Color3.new(0, 0, 1) }

---@param house Model
---@param frame CFrame
---@param size Vector3
---@param shape string?
---@return Part
local function add(house, frame, size, shape)
  local part = Instance.new("Part")
  part.Shape, part.Color = Enum.PartType[shape or "Block"], COLORS[math.random(#COLORS)]
  part.CFrame, part.Size, part.Parent = frame, size, house
  return part
end

---Adds 25 parts.
---@param house Model
---@param foot CFrame the middle of the wall's foot, facing out
---@param storey number its height
local function add_wall(house, foot, storey)
  for panel = 0, 19 do
    local place = CFrame.new(panel % 4 * 4 - 6, (panel // 4 + 0.5) * storey, 0)
    local part = add(house, foot * place, Vector3.new(4, storey, 1))
    if panel == 9 then part.Transparency = 0.9 end
  end
  local eaves = foot * CFrame.new(0, 5 * storey, 0)
  add(house, eaves * CFrame.new(0, 2, 3), Vector3.new(9, 4, 8), "Wedge")
  add(house, eaves * CFrame.new(-6.5, 1, 1), Vector3.new(3, 2, 3), "CornerWedge")
  add(house, eaves * CFrame.new(6.5, 1, 1), Vector3.one * 2, "Ball")
  add(house, foot * CFrame.new(0, 0.5, -1.5), Vector3.new(6, 1, 1), "Cylinder")
  add(house, foot * CFrame.new(0, storey, -1), Vector3.new(5, 0.5, 1))
end

local across = math.floor(math.sqrt(count / 100) + 0.5)
local town = Instance.new("Folder")
for plot = 0, count // 100 - 1 do
  local x, z = plot % across - across // 2, plot // across - across // 2
  math.randomseed(x, z)
  local house, storey = Instance.new("Model"), 2 + 3 * math.random()
  local centre = CFrame.new((x + 0.5) * PLOT, 0, (z + 0.5) * PLOT)
  for side = 0, 3 do
    add_wall(house, centre * CFrame.Angles(0, side * math.pi / 2, 0) * CFrame.new(0, 0, -SIDE / 2 - 0.5), storey)
  end
  Instance.new("PointLight", house:FindFirstChild("Part"))
  house.Name, house.Parent = "House", town
end
town.Name, town.Parent = "Town", workspace

local flock = Instance.new("Folder")
for _ = 1, FLOCK do
  local bird = Instance.new("Part", flock)
  bird.Size, bird.Color, bird.Material = Vector3.one, Color3.new(1, 0, 1), Enum.Material.Neon
  bird.Position = Vector3.new(0, -50, 0)
end
flock.Name, flock.Parent = "Flock", workspace
