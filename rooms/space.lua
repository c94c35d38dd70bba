-- Which places are taken. A grid finds the rooms whose bounding boxes meet, which is rare, and only those are
-- compared part by part.
local boxes = require("./boxes")

local abs, floor = math.abs, math.floor
local SLACK = boxes.SLACK
local ROW = 1 << 26 -- between the keys of neighbouring columns of the grid
local REMEMBERED_POSES = 20000
-- Neighbours may share a wall, so one that would fit if it stood this much further on is taken to fit.
local SHARED_WALL = CFrame.new(0, 0, -1.05)

---A room in a plan.
---@class RoomSpot
---@field kind RoomKind
---@field enter CFrame
---@field exit CFrame
---@field last_turn string|false
---@field x number the centre of its bounding box, and next its half size
---@field y number
---@field z number
---@field reach_x number
---@field reach_y number
---@field reach_z number
---@field next_in_cell RoomSpot|false

---@class RoomSpace
---@field private cells table<integer, RoomSpot|false> by where their centres are, the newest first
---@field private cell_size number
---@field private widest number no room reaches further from its centre
---@field private remembered integer
---@field private yield_if_due fun()
local Space = { SHARED_WALL = SHARED_WALL }
Space.__index = Space

---@param kinds RoomKind[]
---@param yield_if_due fun()
---@return RoomSpace
function Space.new(kinds, yield_if_due)
  local widest = 1
  for _, kind in ipairs(kinds) do
    widest = math.max(widest, Vector3.new(kind.half_x, kind.half_y, kind.half_z).Magnitude)
  end
  return setmetatable(
    { cells = {}, cell_size = widest * 4, widest = widest, remembered = 0, yield_if_due = yield_if_due },
    Space
  )
end

---@param kind RoomKind
---@param enter CFrame
---@param last_turn string|false
---@return RoomSpot
function Space.spot(kind, enter, last_turn)
  local x, y, z, xx, xy, xz, yx, yy, yz, zx, zy, zz = (enter * kind.bounds):GetComponents()
  local a, b, c = kind.half_x, kind.half_y, kind.half_z
  return {
    kind = kind,
    enter = enter,
    exit = (enter * kind.exit):Orthonormalize(),
    last_turn = kind.Direction or last_turn,
    x = x,
    y = y,
    z = z,
    reach_x = (xx < 0 and -xx or xx) * a + (xy < 0 and -xy or xy) * b + (xz < 0 and -xz or xz) * c,
    reach_y = (yx < 0 and -yx or yx) * a + (yy < 0 and -yy or yy) * b + (yz < 0 and -yz or yz) * c,
    reach_z = (zx < 0 and -zx or zx) * a + (zy < 0 and -zy or zy) * b + (zz < 0 and -zz or zz) * c,
    next_in_cell = false,
  }
end

---@private
---@param kind RoomKind
---@param other RoomKind
---@param pose CFrame where the other's Enter is, seen from this one's
---@return boolean
function Space:parts_clash(kind, other, pose)
  local known, key = kind.clashes[other] or {}, string.pack("ffffffffffff", pose:GetComponents())
  if known[key] ~= nil then return known[key] end
  local clashes = boxes.collision(kind.boxes, other.boxes, pose, self.yield_if_due) ~= nil
  if self.remembered < REMEMBERED_POSES then
    kind.clashes[other], known[key], self.remembered = known, clashes, self.remembered + 1
  end
  return clashes
end

---@private
---@param spot RoomSpot
---@param other RoomSpot
---@param is_previous boolean
---@return boolean
function Space:clash(spot, other, is_previous)
  if abs(spot.y - other.y) >= spot.reach_y + other.reach_y - SLACK then return false end
  local pose = spot.enter:ToObjectSpace(other.enter)
  if not self:parts_clash(spot.kind, other.kind, pose) then return false end
  return not is_previous or self:parts_clash(spot.kind, other.kind, SHARED_WALL * pose)
end

---@param spot RoomSpot
---@param previous RoomSpot
---@return boolean
function Space:is_free(spot, previous)
  local cells, size, x, z = self.cells, self.cell_size, spot.x, spot.z
  local reach_x, reach_z = spot.reach_x - SLACK, spot.reach_z - SLACK
  local search_x, search_z = reach_x + self.widest, reach_z + self.widest
  local first_row, last_row = floor((z - search_z) / size), floor((z + search_z) / size)
  for column = floor((x - search_x) / size) * ROW, floor((x + search_x) / size) * ROW, ROW do
    for key = column + first_row, column + last_row do
      local other = cells[key]
      while other do
        local dx, dz, gap_x, gap_z = x - other.x, z - other.z, reach_x + other.reach_x, reach_z + other.reach_z
        local meets = dx < gap_x and -dx < gap_x and dz < gap_z and -dz < gap_z
        if meets and self:clash(spot, other, other == previous) then return false end
        other = other.next_in_cell
      end
    end
  end
  return true
end

---@private
---@param spot RoomSpot
---@return integer
function Space:key_of(spot)
  return floor(spot.x / self.cell_size) * ROW + floor(spot.z / self.cell_size)
end

---@param spot RoomSpot
function Space:take(spot)
  local key = self:key_of(spot)
  spot.next_in_cell, self.cells[key] = self.cells[key] or false, spot
end

---@param spot RoomSpot
function Space:free(spot)
  local key = self:key_of(spot)
  local before = self.cells[key]
  if before == spot then self.cells[key] = spot.next_in_cell or nil end
  while before and before.next_in_cell ~= spot do
    before = before.next_in_cell
  end
  if before then before.next_in_cell = spot.next_in_cell end
end

return Space
