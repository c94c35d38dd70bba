-- Chooses rooms and their places, without making anything. At a dead end it backs up, further each time.
local Space = require("./space")
local boxes = require("./boxes")
local catalog = require("./catalog")

-- Dead ends in a row, with no new record of length, after which nothing is taken to fit.
local PATIENCE = 1500
-- A chain that curls up traps itself again and again. So after a few dead ends it mostly heads outward, until it is
-- this many rooms past the place.
local DEAD_ENDS_BEFORE_FLEEING, FLIGHT_LENGTH, FLIGHT_CHANCE = 3, 4, 0.8

---@class RoomPlan
---@field spots table<integer, RoomSpot> from `first` to `last`; the start is 0
---@field first integer
---@field last integer
---@field private kinds RoomKind[]
---@field private followers table<RoomKind, table<string, RoomChoices>>
---@field private space RoomSpace
---@field private random Random
---@field private floor number
---@field private allow? fun(name: string, previous: string, number: integer): boolean
---@field private yield_if_due fun()
local Plan = {}
Plan.__index = Plan

---@param start RoomKind measured from `origin`
---@param origin CFrame
---@param kinds RoomKind[]
---@param settings { random: Random, floor: number, allow: function?, yield_if_due: fun() }
---@return RoomPlan
function Plan.new(start, origin, kinds, settings)
  local spot = Space.spot(start, origin, false)
  local plan = setmetatable({
    spots = { [0] = spot },
    first = 0,
    last = 0,
    kinds = kinds,
    followers = { [start] = {} },
    space = Space.new({ start, table.unpack(kinds) }, settings.yield_if_due),
    random = settings.random,
    floor = math.min(settings.floor, spot.y - spot.reach_y) - boxes.SLACK,
    allow = settings.allow,
    yield_if_due = settings.yield_if_due,
  }, Plan)
  for _, kind in ipairs(kinds) do
    plan.followers[kind] = {}
  end
  plan.space:take(spot)
  return plan
end

---@param choices RoomChoices
---@param random Random
---@return integer
local function draw(choices, random)
  local left = random:NextNumber() * choices.total
  for i = 1, #choices - 1 do
    left = left - choices[i].Rarity
    if left < 0 then return i end
  end
  return #choices
end

---@param choices RoomChoices
---@param index integer
---@return RoomChoices
local function without(choices, index)
  local rest = { total = choices.total - choices[index].Rarity, table.unpack(choices) }
  table.remove(rest, index)
  return rest
end

---The choice whose Exit points furthest away from `home`.
---@param choices RoomChoices
---@param enter CFrame
---@param home Vector3
---@return integer
local function most_outward(choices, enter, home)
  local best, furthest = 1, -1
  for i, kind in ipairs(choices) do
    local distance = (enter * kind.exit * Vector3.new(0, 0, 64) - home).Magnitude
    if distance > furthest then
      best, furthest = i, distance
    end
  end
  return best
end

---Adds one room, if any fits.
---@private
---@param flees boolean
---@return boolean
function Plan:step(flees)
  local previous, allow = self.spots[self.last], self.allow
  local turn, known = previous.last_turn, assert(self.followers[previous.kind])
  local key = turn or "" --[[@as string]]
  local choices = known[key] or catalog.followers(self.kinds, previous.kind, turn)
  known[key] = choices
  while choices[1] do
    local index = flees and most_outward(choices, previous.exit, self.spots[self.first].enter.Position)
      or draw(choices, self.random)
    local kind = choices[index]
    if not allow or allow(kind.Name, previous.kind.Name, self.last + 1) then
      local spot = Space.spot(kind, previous.exit, turn)
      if spot.y - spot.reach_y >= self.floor and self.space:is_free(spot, previous) then
        self.space:take(spot)
        self.last = self.last + 1
        self.spots[self.last] = spot
        return true
      end
    end
    choices = without(choices, index)
  end
  return false
end

---@private
---@param last integer
function Plan:back_up_to(last)
  for number = self.last, last + 1, -1 do
    self.space:free(self.spots[number])
    self.spots[number] = nil
  end
  self.last = last
end

---Plans up to the room numbered `goal`, changing none up to `fixed`. Says whether it got there; if not, also how far
---it ever got, and the name of the room there.
---@param goal integer
---@param fixed integer
---@return boolean, integer?, string?
function Plan:reach(goal, fixed)
  local record, stuck_after, dead_ends = -1, "", 0
  while self.last < goal do
    if self.last % 16 == 0 then self.yield_if_due() end
    local is_trapped = dead_ends >= DEAD_ENDS_BEFORE_FLEEING and self.last < record + FLIGHT_LENGTH
    if not self:step(is_trapped and self.random:NextNumber() < FLIGHT_CHANCE) then
      if self.last > record then
        record, stuck_after, dead_ends = self.last, self.spots[self.last].kind.Name, 0
      end
      dead_ends = dead_ends + 1
      if self.last == fixed or dead_ends > PATIENCE then return false, record, stuck_after end
      self.yield_if_due()
      self:back_up_to(math.max(fixed, self.last - self.random:NextInteger(1, 1 + dead_ends // 8)))
    end
  end
  return true
end

---Frees the place of the oldest room.
function Plan:forget_first()
  self.space:free(self.spots[self.first])
  self.spots[self.first] = nil
  self.first = self.first + 1
end

---@param offset Vector3
function Plan:shift(offset)
  for number = self.first, self.last do
    local old = self.spots[number]
    self.space:free(old)
    self.spots[number] = Space.spot(old.kind, old.enter + offset, old.last_turn)
    self.space:take(self.spots[number])
  end
end

return Plan
