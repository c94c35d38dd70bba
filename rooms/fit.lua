-- Proves, with the generator's own planner, that a sample comes up and that a set of samples makes a long chain.
local Plan = require("./plan")
local Space = require("./space")
local boxes = require("./boxes")
local catalog = require("./catalog")
local doorway = require("./doorway")
local periodic_yield = require("./periodic_yield")
local rarity = require("./rarity")
local stock = require("./stock")

local TRIAL_LENGTH, TRIAL_SEED = 100, 1
local TRIAL_PLACES = { 2, 3, 4 } -- A sample may need a turn the other way before it, so it is tried at several.

local fit = {}

---The samples in use, as they would be with `sample` in the place of whichever has that name.
---@param samples Instance
---@param name string
---@param sample Model? nil to have none of that name
---@param yield_if_due fun()
---@return RoomKind[] kinds, RoomKind? changed
local function kinds_with(samples, name, sample, yield_if_due)
  local kinds = {}
  for _, kind in ipairs(catalog.read(samples, rarity, yield_if_due)) do
    if kind.Name ~= name then kinds[#kinds + 1] = kind end
  end
  local info = sample and catalog.info_of(sample, rarity[name])
  if not sample or not info then return kinds, nil end
  local enter = doorway.find(sample, "Enter") or error("it has no part named Enter", 0)
  kinds[#kinds + 1] = catalog.measure(sample, info, enter.CFrame)
  return kinds, kinds[#kinds]
end

---@param kinds RoomKind[]
---@param yield_if_due fun()
---@param allow? fun(name: string, previous: string, number: integer): boolean
---@return boolean
local function makes_chain(kinds, yield_if_due, allow)
  local start = stock.start_room(CFrame.identity)
  local origin = assert(doorway.find(start, "Exit")).CFrame
  local settings = { random = Random.new(TRIAL_SEED), floor = -math.huge, allow = allow, yield_if_due = yield_if_due }
  local plan = Plan.new(catalog.measure(start, { Rarity = 0 }, origin), origin, kinds, settings)
  start:Destroy()
  return (plan:reach(TRIAL_LENGTH, 0))
end

---A part of each room, if they run into each other when `second` follows `first`.
---@param first RoomKind
---@param second RoomKind
---@param yield_if_due fun()
---@return Box? of_second, Box? of_first
local function clash(first, second, yield_if_due)
  local pose = first.exit:Inverse()
  if not boxes.collision(second.boxes, first.boxes, pose, yield_if_due) then return nil end
  return boxes.collision(second.boxes, first.boxes, Space.SHARED_WALL * pose, yield_if_due)
end

---Says where a part is, and how far it reaches out of the room through the plane of a doorway.
---@param sample Model
---@param part BasePart
---@param side "Enter"|"Exit"
---@param neighbour string
---@return string
local function describe_clash(sample, part, side, neighbour)
  local pose = assert(doorway.find(sample, side)).CFrame:ToObjectSpace(part.CFrame)
  local low, high = boxes.bounds({ { pose = pose, half = part.Size / 2 } })
  local beyond, at = math.round((side == "Enter" and -low.Z or high.Z) * 100) / 100, part.Position
  local subject = ("%s, at %.0f, %.0f, %.0f,"):format(part.Name, at.X, at.Y, at.Z)
  if beyond <= 0 then return ("%s is in the way of %s, beside %s"):format(subject, neighbour, side) end
  return ("%s sticks out %g studs past %s, into %s. Up to 1 stud is allowed"):format(subject, beyond, side, neighbour)
end

---How many of the other samples can stand at that doorway of the room. Raises if none can.
---@param kind RoomKind
---@param kinds RoomKind[]
---@param side "Enter"|"Exit"
---@param yield_if_due fun()
---@return integer
local function count_neighbours(kind, kinds, side, yield_if_due)
  local count, why = 0, nil
  for _, other in ipairs(kinds) do
    local first, second = other, kind
    if side == "Exit" then
      first, second = kind, other
    end
    if catalog.followers({ second }, first, first.Direction or false)[1] then
      local of_second, of_first = clash(first, second, yield_if_due)
      local own = side == "Enter" and of_second or of_first
      count = own and count or count + 1
      why = why or own and describe_clash(kind.model, assert(own.part), side, other.Name)
    end
  end
  if count > 0 then return count end
  why = why or "the rules allow none of the samples in use there"
  error(("no room fits at its %s: %s"):format(side, why), 0)
end

---@param kind RoomKind
---@param kinds RoomKind[]
---@param yield_if_due fun()
---@return boolean
local function comes_up(kind, kinds, yield_if_due)
  for _, place in ipairs(TRIAL_PLACES) do
    local function allow(name, _, number)
      return number ~= place or name == kind.Name
    end
    if makes_chain(kinds, yield_if_due, allow) then return true end
  end
  return false
end

---Raises, with the reason, unless the samples would work with `sample` in the place of whichever has that name. It
---changes nothing, and may yield.
---@param samples Instance
---@param name string
---@param sample Model? nil, or one of weight 0, to have none of that name
---@return string? summary how well the sample fits, as a sentence
function fit.prove(samples, name, sample)
  local yield_if_due = periodic_yield()
  local kinds, kind = kinds_with(samples, name, sample, yield_if_due)
  if not kind then
    local is_harmless = makes_chain(kinds, yield_if_due)
      or not makes_chain(catalog.read(samples, rarity, yield_if_due), yield_if_due)
    if is_harmless then return nil end
    error(("without %s, the other samples do not make a chain of %d rooms"):format(name, TRIAL_LENGTH), 0)
  end
  local before = count_neighbours(kind, kinds, "Enter", yield_if_due)
  local after = count_neighbours(kind, kinds, "Exit", yield_if_due)
  if not comes_up(kind, kinds, yield_if_due) then
    error("no chain goes on through it: the rooms after its Exit run into those before its Enter", 0)
  end
  return ("Of the %d other samples in use, it fits after %d and before %d."):format(#kinds - 1, before, after)
end

return fit
