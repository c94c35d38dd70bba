-- A chain of rooms in the world: it grows at one end, and can be dropped from the other.
local Plan = require("./plan")
local catalog = require("./catalog")
local doorway = require("./doorway")
local periodic_yield = require("./periodic_yield")

-- A room that is placed cannot be taken back, so this many are planned beyond it.
local LOOK_AHEAD = 24

---@class RoomChain
---@field first integer the number of its oldest room; the start is 0
---@field last integer the number of its newest
---@field rooms table<integer, Model>
---@field private plan RoomPlan
---@field private parent Instance
---@field private yield_if_due fun()
local Chain = {}
Chain.__index = Chain

---@return number
local function baseplate_top()
  local baseplate = workspace:FindFirstChild("Baseplate") --[[@as BasePart?]]
  if not baseplate or not baseplate:IsA("BasePart") then return -math.huge end
  return baseplate.Position.Y + baseplate.Size.Y / 2
end

---@param options RoomOptions with `start`, `samples`, `parent` and `rarity` filled in
---@return RoomChain
function Chain.new(options)
  local start, yield_if_due = assert(options.start), periodic_yield()
  local exit = doorway.find(start, "Exit")
  local origin = exit and exit.CFrame or CFrame.identity
  local plan = Plan.new(
    catalog.measure(start, { Rarity = 0 }, origin),
    origin,
    catalog.read(assert(options.samples), assert(options.rarity), yield_if_due),
    { random = Random.new(options.seed), floor = baseplate_top(), allow = options.allow, yield_if_due = yield_if_due }
  )
  return setmetatable(
    { first = 0, last = 0, rooms = { [0] = start }, plan = plan, parent = options.parent, yield_if_due = yield_if_due },
    Chain
  )
end

---@param number integer
---@param name string
local function raise_no_fit(number, name)
  local causes = "every sample there breaks a rule, runs into another room or sinks into the baseplate"
  error(
    ("no room fits after %s, room %d of the chain: %s. Add more kinds of sample"):format(name, number + 1, causes),
    0
  )
end

---Destroys an earlier chain's rooms. A parent of the caller's own may hold other things too, and those stay.
function Chain:clear()
  local holds_only_rooms = self.parent == workspace:FindFirstChild("GeneratedRooms")
  for _, child in ipairs(self.parent:GetChildren()) do
    if child ~= self.rooms[0] and (holds_only_rooms or child:GetAttribute(catalog.MARK)) then
      child:Destroy()
      self.yield_if_due()
    end
  end
end

---Plans that many more rooms, or raises having placed none.
---@param count integer
function Chain:plan_ahead(count)
  local reached, furthest, name = self.plan:reach(self.last + count, self.last)
  if not reached then raise_no_fit(assert(furthest), assert(name)) end
end

---Places the room that was planned next.
---@return Model
function Chain:place_next()
  local number = self.last + 1
  local spot = self.plan.spots[number]
  local room = spot.kind.model:Clone()
  room:PivotTo(spot.enter)
  room.Parent = self.parent
  self.rooms[number], self.last = room, number
  if number % 16 == 0 then self.yield_if_due() end
  return room
end

---Places one more room. Raises if none fits.
---@return Model
function Chain:add()
  if not self.plan:reach(self.last + LOOK_AHEAD, self.last) then self:plan_ahead(1) end
  return self:place_next()
end

---Destroys the oldest room, which at first is the start. The newest cannot be dropped.
function Chain:drop()
  if self.first == self.last then error("the newest room of a chain cannot be dropped", 2) end
  self.rooms[self.first]:Destroy()
  self.rooms[self.first], self.first = nil, self.first + 1
  self.plan:forget_first()
end

---Moves every room, and those to come.
---@param offset Vector3
function Chain:shift(offset)
  for number = self.first, self.last do
    self.rooms[number]:TranslateBy(offset)
  end
  self.plan:shift(offset)
end

return Chain
