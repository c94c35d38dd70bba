-- What the stock rooms are furnished with. Each piece is built at `at`: a point on the floor against a wall, with
-- +Z leading into the room. Every measure is a multiple of 1/8 stud, which 32-bit floats hold exactly far from home.
local furniture = {}

local WOOD, DARK_WOOD = Color3.fromRGB(124, 84, 52), Color3.fromRGB(78, 50, 34)
local BRASS, LAMPLIGHT = Color3.fromRGB(196, 158, 72), Color3.fromRGB(255, 214, 156)

---@param parent Instance
---@param name string
---@param pose CFrame
---@param size Vector3
---@param color Color3
---@param material string
---@return Part
function furniture.block(parent, name, pose, size, color, material)
  local part = Instance.new("Part")
  part.Name, part.Size, part.CFrame, part.Anchored = name, size, pose, true
  part.Color, part.Material = color, Enum.Material[material]
  part.Parent = parent
  return part
end

---@alias Measures [number, number, number, number, number, number] its centre, then its size

---@param parent Instance
---@param at CFrame
---@return fun(name: string, measures: Measures, color: Color3, material: string?): Part
local function block_maker(parent, at)
  return function(name, measures, color, material)
    local x, y, z, width, height, depth = table.unpack(measures)
    local size = Vector3.new(width, height, depth)
    return furniture.block(parent, name, at * CFrame.new(x, y, z), size, color, material or "Wood")
  end
end

---@param shade Part
---@param range number
local function light(shade, range)
  local glow = Instance.new("PointLight")
  glow.Color, glow.Range, glow.Brightness, glow.Parent = LAMPLIGHT, range, 1.5, shade
  shade.CanCollide, shade.CastShadow = false, false
end

---A wardrobe is hollow, with a gap between its doors to look out through. Its pivot is where someone stands inside,
---facing out.
---@param build Instance
---@param at CFrame
function furniture.wardrobe(build, at)
  local model = Instance.new("Model")
  local add = block_maker(model, at)
  add("Back", { 0, 4, 0.125, 5, 8, 0.25 }, DARK_WOOD)
  add("Top", { 0, 8.25, 1.875, 5.5, 0.5, 3.75 }, DARK_WOOD)
  for side = -1, 1, 2 do
    add("Side", { side * 2.375, 4, 1.75, 0.25, 8, 3 }, DARK_WOOD)
    add("Door", { side * 1.375, 4, 3.375, 2.25, 8, 0.25 }, WOOD)
  end
  model.Name, model.WorldPivot = "Wardrobe", at * CFrame.new(0, 2.5, 1.75) * CFrame.Angles(0, math.pi, 0)
  model.Parent = build
end

---@param build Instance
---@param at CFrame
function furniture.cabinet(build, at)
  local add = block_maker(build, at)
  add("Cabinet", { 0, 1.375, 1.125, 5.5, 2.75, 2.25 }, DARK_WOOD)
  add("Table", { 0, 2.875, 1.25, 6, 0.25, 2.5 }, WOOD)
end

---A cabinet with a lamp on it.
---@param build Instance
---@param at CFrame
function furniture.table(build, at)
  local add = block_maker(build, at)
  furniture.cabinet(build, at)
  add("Stand", { -2, 3.5, 1, 0.25, 1, 0.25 }, BRASS, "Metal")
  light(add("Shade", { -2, 4.5, 1, 1.25, 1, 1.25 }, LAMPLIGHT, "Neon"), 14)
end

---@param build Instance
---@param at CFrame
function furniture.bookcase(build, at)
  local add = block_maker(build, at)
  add("Bookcase", { 0, 4, 0.625, 6, 8, 1.25 }, DARK_WOOD)
  add("Books", { -0.5, 2.25, 1, 4, 1.5, 1 }, Color3.fromRGB(128, 44, 44), "Fabric")
  add("Books", { 0.25, 4.25, 1, 4.5, 1.5, 1 }, Color3.fromRGB(48, 78, 112), "Fabric")
  add("Books", { -0.75, 6.25, 1, 3.5, 1.5, 1 }, Color3.fromRGB(150, 122, 62), "Fabric")
end

---@param build Instance
---@param at CFrame
function furniture.sofa(build, at)
  local add, velvet = block_maker(build, at), Color3.fromRGB(46, 96, 84)
  add("Seat", { 0, 0.875, 1.75, 7, 1.75, 3 }, velvet, "Fabric")
  add("Backrest", { 0, 1.875, 0.5, 7.5, 3.75, 1 }, velvet, "Fabric")
end

---@param build Instance
---@param at CFrame
function furniture.painting(build, at)
  local add = block_maker(build, at)
  add("Frame", { 0, 7, 0.125, 5, 3.5, 0.25 }, BRASS, "Metal")
  add("Painting", { 0, 7, 0.25, 4.25, 2.75, 0.25 }, Color3.fromRGB(70, 104, 132), "Marble")
end

---@param build Instance
---@param at CFrame
function furniture.plant(build, at)
  local add = block_maker(build, at)
  add("Pot", { 0, 0.75, 1.5, 1.5, 1.5, 1.5 }, Color3.fromRGB(160, 88, 60), "Concrete")
  add("Leaves", { 0, 2.75, 1.5, 2.75, 2.75, 2.75 }, Color3.fromRGB(58, 116, 62), "Grass").Shape = Enum.PartType.Ball
end

---Here `at` is on the ceiling.
---@param build Instance
---@param at CFrame
function furniture.lamp(build, at)
  light(block_maker(build, at)("Lamp", { 0, -0.25, 0, 1.5, 0.5, 1.5 }, LAMPLIGHT, "Neon"), 32)
end

---Here `at` is in the open.
---@param build Instance
---@param at CFrame
function furniture.rug(build, at)
  block_maker(build, at)("Rug", { 0, 0, 0, 8, 0.25, 14 }, Color3.fromRGB(122, 32, 40), "Fabric").CanCollide = false
end

return furniture
