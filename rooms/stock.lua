-- The floor plans of the eight stock rooms and the start. See shell.lua for the coordinates.
-- Corners are deep enough that no two stock rooms on either side of one can meet.
local furniture = require("./furniture")
local shell = require("./shell")

local stock = {}

---@param half_width number
---@param length number
---@param details table
---@return FloorPlan
local function hall(half_width, length, details)
  details.outline = { { -half_width, 0 }, { half_width, 0 }, { half_width, length }, { -half_width, length } }
  details.floors, details.exit = { { -half_width, 0, half_width, length } }, { 0, length, 0 }
  details.way = details.way or { { 0, length / 2 } }
  return details
end

---@param rise number
---@return FloorPlan
local function stairs(rise)
  return hall(8, 32, {
    rise = rise,
    color = Color3.fromRGB(132, 118, 104),
    lamps = { { 0, 6 }, { 0, 26 } },
    pieces = { { "painting", 7, 4.5, -1 }, { "plant", -7, 28, 1 }, { "cabinet", -7, 4.5, 1 } },
    way = { { 0, 5 }, { 0, 27 } },
  })
end

---The same room, turned over from left to right.
---@param plan FloorPlan
---@param color Color3
---@return FloorPlan
local function mirrored(plan, color)
  local function each(list, change)
    local changed = {}
    for i, item in ipairs(list) do
      changed[i] = change(item, i)
    end
    return changed
  end
  local function flip(point)
    return { -point[1], point[2] }
  end
  return {
    outline = each(plan.outline, function(_, i)
      return flip(plan.outline[#plan.outline + 1 - i])
    end),
    floors = each(plan.floors, function(area)
      return { -area[3], area[2], -area[1], area[4] }
    end),
    exit = { -plan.exit[1], plan.exit[2], -plan.exit[3] },
    color = color,
    lamps = each(plan.lamps, flip),
    pieces = each(plan.pieces, function(piece)
      return { piece[1], -piece[2], piece[3], -piece[4] }
    end),
    way = each(plan.way, flip),
  }
end

---@type FloorPlan
local CORNER = {
  outline = { { -10, 0 }, { 10, 0 }, { 10, 18 }, { 28, 18 }, { 28, 38 }, { -10, 38 } },
  floors = { { -10, 0, 10, 38 }, { 10, 18, 28, 38 } },
  exit = { 28, 28, 1 },
  color = Color3.fromRGB(96, 116, 98),
  lamps = { { 0, 12 }, { 12, 28 } },
  pieces = {
    { "wardrobe", -9, 16, 1 },
    { "table", 2, 37, 2 },
    { "painting", 2, 37, 2 },
    { "cabinet", 9, 9, -1 },
    { "plant", -9, 34, 1 },
    { "rug", 0, 12, 0 },
  },
  way = { { 0, 16 }, { 0, 28 } },
}

---@type FloorPlan
local TWIST = {
  outline = { { -9, 0 }, { 9, 0 }, { 9, 12 }, { 27, 12 }, { 27, 40 }, { 9, 40 }, { 9, 28 }, { -9, 28 } },
  floors = { { -9, 0, 9, 28 }, { 9, 12, 27, 40 } },
  exit = { 18, 40, 0 },
  color = Color3.fromRGB(134, 96, 92),
  lamps = { { 0, 16 }, { 18, 24 } },
  pieces = {
    { "table", -8, 20, 1 },
    { "wardrobe", 26, 20, -1 },
    { "bookcase", 0, 27, 2 },
    { "cabinet", 18, 13, 0 },
    { "rug", 9, 20, 1 },
  },
  way = { { 0, 20 }, { 18, 20 } },
}

---@type [string, FloorPlan][]
local PLANS = {
  {
    "SmallRoom",
    hall(11, 24, {
      color = Color3.fromRGB(148, 128, 96),
      lamps = { { 0, 12 } },
      pieces = { { "wardrobe", 10, 12, -1 }, { "table", -10, 12, 1 }, { "painting", -10, 12, 1 }, { "rug", 0, 12, 0 } },
    }),
  },
  {
    "LargeRoom",
    hall(18, 40, {
      color = Color3.fromRGB(92, 104, 128),
      lamps = { { 0, 11 }, { 0, 29 } },
      pieces = {
        { "wardrobe", 17, 12, -1 },
        { "wardrobe", -17, 28, 1 },
        { "table", 17, 28, -1 },
        { "cabinet", -10, 1, 0 },
        { "cabinet", 10, 1, 0 },
        { "sofa", -17, 12, 1 },
        { "painting", -17, 12, 1 },
        { "bookcase", -10, 39, 2 },
        { "plant", 10, 39, 2 },
        { "rug", 0, 20, 0 },
      },
      way = { { 0, 12 }, { 0, 28 } },
    }),
  },
  { "Upstairs", stairs(8) },
  { "Downstairs", stairs(-8) },
  { "LeftCorner", CORNER },
  { "RightCorner", mirrored(CORNER, Color3.fromRGB(112, 100, 126)) },
  { "LeftTwist", TWIST },
  { "RightTwist", mirrored(TWIST, Color3.fromRGB(90, 118, 122)) },
}

local START = hall(14, 28, {
  color = Color3.fromRGB(156, 136, 108),
  lamps = { { 0, 8 }, { 0, 20 } },
  pieces = {
    { "sofa", 13, 14, -1 },
    { "painting", 13, 14, -1 },
    { "table", -13, 14, 1 },
    { "plant", -8, 27, 2 },
    { "plant", 8, 27, 2 },
  },
})

---@return Folder
function stock.samples()
  local folder = Instance.new("Folder")
  for _, row in ipairs(PLANS) do
    shell(row[1], row[2], true).Parent = folder
  end
  return folder
end

---@param pose CFrame
---@return Model
function stock.start_room(pose)
  local room, spawn = shell("StartRoom", START, false), Instance.new("SpawnLocation")
  furniture.rug(room:FindFirstChild("Build") --[[@as Model]], CFrame.new(0, 0, 19))
  spawn.Size, spawn.CFrame = Vector3.new(6, 0.25, 6), CFrame.new(0, 0.125, 8) * CFrame.Angles(0, math.pi, 0)
  spawn.Color, spawn.Material, spawn.Anchored = Color3.fromRGB(196, 158, 72), Enum.Material.Marble, true
  spawn.Parent = room
  room:PivotTo(pose)
  return room
end

return stock
