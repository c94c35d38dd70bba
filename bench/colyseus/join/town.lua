-- Builds a town of about as many parts as its argument says: houses on a grid of streets, with furniture, trees and
-- cars. As in Roblox's templates, fittings are copies, each house has its own measures and paint, and many right
-- angles are a rounding error off.
local wanted = assert(tonumber((...)))
local random = Random.new(1)
local LOT, LOTS_IN_BLOCK, STREET, STOREY, WALL = 64, 4, 24, 11, 0.6
local UP = Vector3.new(0, 1, 0)

local palette = {}
for i = 1, 40 do
  palette[i] = Color3.fromHSV(random:NextNumber(), random:NextNumber(0.1, 0.7), random:NextNumber(0.3, 1))
end

---@generic T
---@param list T[]
---@return T
local function any(list)
  return list[random:NextInteger(1, #list)]
end

--- A measure as a builder drags one out: on a grid of fifths of a stud.
local function measure(least, most)
  return random:NextInteger(least * 5, most * 5) / 5
end

local function turn(degrees)
  return CFrame.Angles(0, math.rad(degrees), 0)
end

local function any_tilt(most)
  return CFrame.Angles(random:NextNumber(-most, most), random:NextNumber(-3, 3), random:NextNumber(-most, most))
end

local function style(material)
  return { color = any(palette), material = material }
end

---@return Model
local function group(name, parent)
  local model = Instance.new("Model")
  model.Name, model.WorldPivot, model.Parent = name, CFrame.identity, parent
  return model
end

---@return Part
local function add(parent, name, look, pose, x, y, z)
  local part = Instance.new("Part")
  part.Name, part.Color, part.Material = name, look.color, look.material
  part.Size, part.CFrame, part.Parent = Vector3.new(x, y, z), pose, parent
  return part
end

---@param original Model
local function copy(original, parent, pose)
  local model = original:Clone() --[[@as Model]]
  model:PivotTo(pose)
  model.Parent = parent
end

local function new_window()
  local window, frame, width, height = group("Window"), style("Wood"), measure(3, 4), measure(4, 5)
  for side = -1, 1 do
    add(window, "Frame", frame, CFrame.new(side * width / 2, 0, 0), 0.3, height, 0.8)
    add(window, "Frame", frame, CFrame.new(0, side * height / 2, 0) * CFrame.Angles(0, 0, math.pi / 2), 0.3, width, 0.8)
  end
  add(window, "Pane", style("Glass"), CFrame.identity, width, height, 0.2).Transparency = 0.6
  return window
end

--- A few boards on four legs.
local function new_furniture(name)
  local piece, look = group(name), style(any({ "Wood", "Fabric", "Metal" }))
  local width, depth, height = measure(2, 6), measure(2, 4), measure(1, 3)
  for leg = 0, 3 do
    local x, z = (leg % 2 - 0.5) * width, (leg // 2 - 0.5) * depth
    add(piece, "Part", look, CFrame.new(x, height / 2, z), 0.3, height, 0.3)
  end
  for board = 1, random:NextInteger(1, 6) do
    local lean = CFrame.Angles(board > 4 and math.rad(75) or 0, 0, 0)
    add(piece, "Part", look, CFrame.new(0, height + board * 0.4, measure(-1, 1)) * lean, width, 0.2, measure(1, 3))
  end
  return piece
end

local function new_car()
  local car, paint, rubber = group("Car"), style("SmoothPlastic"), style("Plastic")
  for wheel = 0, 3 do
    add(car, "Wheel", rubber, CFrame.new(wheel % 2 * 6 - 3, 1.3, wheel // 2 * 8 - 4), 1, 2.6, 2.6).Shape =
      Enum.PartType.Cylinder
  end
  for panel = 1, 14 do
    local slope = CFrame.Angles(math.rad(any({ 0, 0, 0, 90, 15, -30 })), 0, 0)
    add(car, "Body", paint, CFrame.new(0, measure(2, 5), panel - 7) * slope, measure(5, 6), 0.4, measure(1, 3))
  end
  return car
end

local windows, cars, furniture = { new_window(), new_window(), new_window() }, { new_car(), new_car() }, {}
for i, name in ipairs({ "Chair", "Table", "Bed", "Sofa", "Desk", "Shelf", "Stool", "Bench", "Stove", "Sink" }) do
  furniture[i] = new_furniture(name)
end
local grass, asphalt, bark, leaves = style("Grass"), style("Concrete"), style("Wood"), style("Grass")

--- A wall along the X axis of `pose`, in pieces around its windows.
local function add_wall(house, look, window, pose, length)
  local count = length // 14
  local pier = (length - count * 4) / (count + 1)
  add(house, "Wall", look, pose * CFrame.new(0, 1.5, 0), length, 3, WALL)
  add(house, "Wall", look, pose * CFrame.new(0, STOREY - 1.5, 0), length, 3, WALL)
  for i = 0, count do
    local x = i * (pier + 4) + (pier - length) / 2
    add(house, "Wall", look, pose * CFrame.new(x, STOREY / 2, 0), pier, STOREY - 6, WALL)
    if i < count then copy(window, house, pose * CFrame.new(x + pier / 2 + 2, STOREY / 2, 0)) end
  end
end

local function add_storey(house, look, window, floor, width, depth)
  add(house, "Floor", style("WoodPlanks"), floor, width, 0.4, depth)
  for side = 0, 3 do
    local length, away = side % 2 == 0 and width or depth, side % 2 == 0 and depth or width
    add_wall(house, look, window, floor * turn(side * 90) * CFrame.new(0, 0, away / 2), length)
  end
  for _ = 1, random:NextInteger(2, 6) do
    local facing = random:NextNumber() < 0.25 and any_tilt(0) or turn(random:NextInteger(0, 3) * 90)
    copy(any(furniture), house, floor * CFrame.new(measure(-8, 8), 0.2, measure(-7, 7)) * facing)
  end
end

local function add_roof(house, eaves, width, depth)
  local look, pitch = style("Slate"), math.rad(any({ 20, 30, 35, 45 }))
  local rise, slope = depth / 2 * math.tan(pitch), depth / 2 / math.cos(pitch)
  for side = 0, 1 do
    local half = eaves * turn(side * 180) * CFrame.new(0, rise / 2, -depth / 4)
    add(house, "Roof", look, half * CFrame.Angles(-pitch, 0, 0), width + 2, 0.5, slope + 1)
    add(house, "Gable", look, half, width, rise, depth / 2).Shape = Enum.PartType.Wedge
  end
  add(house, "Chimney", style("Brick"), eaves * CFrame.new(measure(-8, 8), rise, 2), 2, measure(4, 7), 2)
end

--- No two trees are alike.
local function add_tree(lot, foot)
  local tree, height = group("Tree", lot), random:NextNumber(8, 16)
  add(tree, "Trunk", bark, foot * any_tilt(0.1) + UP * height / 2, 1.4, height, 1.4)
  for _ = 1, random:NextInteger(3, 6) do
    local size, middle = random:NextNumber(4, 8), foot + UP * height + random:NextUnitVector() * 3
    add(tree, "Leaves", leaves, middle * any_tilt(1), size, size, size)
  end
end

local function add_garden(lot, ground)
  add(lot, "Lawn", grass, ground, LOT, 0.4, LOT)
  add(lot, "Road", asphalt, ground * CFrame.new(0, 0, (LOT + STREET / 2) / 2), LOT, 0.4, STREET / 2)
  local fence, look = group("Fence", lot), style("Wood")
  for post = 1, random:NextInteger(0, 30) do
    add(fence, "Part", look, ground * CFrame.new(post * 1.8 - LOT / 2, 1.9, LOT / 2 - 1), 0.8, 3.4, 0.2)
  end
  for _ = 1, random:NextInteger(1, 3) do
    add_tree(lot, ground * CFrame.new(random:NextNumber(-28, 28), 0, random:NextNumber(-30, -20)))
  end
  if random:NextNumber() < 0.5 then copy(any(cars), lot, ground * CFrame.new(26, 0.2, 20) * any_tilt(0)) end
end

--- Returns how many parts it has made.
local function add_lot(column, row)
  local x, z = column * LOT + column // LOTS_IN_BLOCK * STREET, row * LOT + row // 2 * STREET
  local residue = random:NextNumber() < 0.35 and random:NextNumber(1e-4, 1e-3) or 0
  local ground = CFrame.new(x, 0.2, z) * turn((row + 1) % 2 * 180 + residue)
  local lot = group("Lot", workspace)
  local house, look, window = group("House", lot), style(any({ "Brick", "Wood", "Concrete" })), any(windows)
  local width, depth, storeys = measure(24, 44), measure(20, 32), random:NextInteger(1, 2)
  for storey = 0, storeys - 1 do
    add_storey(house, look, window, ground + UP * (storey * STOREY + 0.4), width, depth)
  end
  add_roof(house, ground + UP * (storeys * STOREY + 0.4), width, depth)
  add_garden(lot, ground)
  local parts = 0
  for _, item in ipairs(lot:GetDescendants()) do
    parts = parts + (item:IsA("BasePart") and 1 or 0)
  end
  return parts
end

local side = math.ceil(math.sqrt(wanted / 190))
local lots, parts = 0, 0
while parts < wanted do
  parts = parts + add_lot(lots % side - side // 2, lots // side - side // 2)
  lots = lots + 1
end
