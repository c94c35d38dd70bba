-- A room of a run: its model, measured once, and what there is to use in it.
local boxes = require("../../rooms/boxes")
local doorway = require("../../rooms/doorway")

local STANDING = 2.75 -- from the floor to a little above the middle of a character's root
local MARGIN = Vector3.one / 8

---@class DoorsRoom
---@field model Model
---@field exit BasePart
---@field wardrobes Model[]
---@field cabinets BasePart[]
---@field key DoorsKey? if its door is locked
---@field private low Vector3 the box around its build and its doorways, seen from its Exit
---@field private high Vector3
local Room = {}
Room.__index = Room

---@param model Model
---@param name string
---@param class string
---@return any[]
local function all_named(model, name, class)
  local found = {}
  for _, item in ipairs(model:GetDescendants()) do
    if item.Name == name and item:IsA(class) then found[#found + 1] = item end
  end
  return found
end

---@param model Model
---@return DoorsRoom
function Room.new(model)
  local exit = assert(doorway.find(model, "Exit"))
  local low, high = boxes.bounds(boxes.of(model:FindFirstChild("Build") or model, exit.CFrame))
  local way_in = exit.CFrame:PointToObjectSpace((doorway.find(model, "Enter") or exit).Position)
  local headroom = Vector3.yAxis * doorway.HEIGHT -- A room may be no more than a floor, and players jump.
  return setmetatable({
    model = model,
    exit = exit,
    wardrobes = all_named(model, "Wardrobe", "Model"),
    cabinets = all_named(model, "Cabinet", "BasePart"),
    low = low,
    high = high:Max(headroom):Max(way_in + headroom),
  }, Room)
end

---@param position Vector3?
---@return boolean
function Room:contains(position)
  if not position then return false end
  local point = self.exit.CFrame:PointToObjectSpace(position)
  return boxes.regions_meet(self.low, self.high, point - MARGIN, point + MARGIN)
end

---Where a character stands a few steps into the room, facing onward.
---@param aside number? studs to the left of the middle
---@return CFrame
function Room:doorstep(aside)
  local enter = doorway.find(self.model, "Enter")
  local step = CFrame.new(aside or 0, STANDING - doorway.HEIGHT / 2, enter and 2.5 or 8)
  return (enter and enter.CFrame or self.model:GetPivot()) * step * CFrame.Angles(0, math.pi, 0)
end

return Room
