-- What the page shows: a body's place, its state and its countdown. No rule reads any of it.
local live = require("./live")
local schema = require("./schema")
local things = require("./things")
local Players = game:GetService("Players")

local bodies = { TIMER = "bodies" }

local REDRAWN_PER_UNIT = 500
local GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
local ROOT_HEIGHT = 2.5

--- Things stand on a ring around the middle of the room, each always at its own angle.
---@param thing Thing
---@param room? Room
---@param height number
---@return Vector3?
local function spot(thing, room, height)
  local floor = room and schema.floor(room.instance)
  if not (room and floor) then return nil end
  local angle, spread = thing.rank * GOLDEN_ANGLE, things.figure(room, "spread")
  return floor + Vector3.new(math.cos(angle) * spread, height, math.sin(angle) * spread)
end

--- Players choose their own heading.
---@param creature Creature
---@param position Vector3
---@param heading? Vector3
local function stand(creature, position, heading)
  local model = creature.instance --[[@as Model]]
  local rotation = model:GetPivot().Rotation
  if heading and not creature.user and (heading.X ~= 0 or heading.Z ~= 0) then
    rotation = CFrame.Angles(0, math.atan(-heading.X, -heading.Z), 0)
  end
  model:PivotTo(rotation + position)
end

---@param creature Creature
---@return boolean counting
local function redraw(creature)
  local left, trip = things.time_left(creature), creature.trip
  local state = tostring(things.state(creature))
  if creature.humanoid then creature.humanoid.Status = left < 0 and state or state .. " " .. left end
  if trip and left >= 0 then
    stand(creature, trip.to:Lerp(trip.from, math.min(1, left / trip.units)), trip.to - trip.from)
  end
  return left >= 0
end

--- Countdowns are redrawn each unit, but only while someone is there to see them.
function bodies.keep_drawing()
  local is_wanted = live.bodies[1]
    and live.bridge:GetTimer(bodies.TIMER) < 0
    and Players:FindFirstChildOfClass("Player")
  if is_wanted then live.bridge:SetTimed(bodies.TIMER, true, 1) end
end

--- With more bodies than fit in a unit, they take turns.
function bodies.draw_some()
  local list = live.bodies
  for _ = 1, math.min(#list, REDRAWN_PER_UNIT) do
    local index = live.next_body <= #list and live.next_body or 1
    local creature = list[index]
    if creature.has_body and redraw(creature) then
      live.next_body = index + 1
    else
      list[index] = list[#list]
      list[#list], live.busy[creature], live.next_body = nil, nil, index
    end
  end
  bodies.keep_drawing()
end

--- Shows a thing where it is. An item that is a part is invisible while it is held.
---@param thing Thing
function bodies.settle(thing)
  local instance = thing.instance
  if thing.kind == "creature" then
    local creature = thing --[[@as Creature]]
    local position = creature.has_body and spot(thing, thing.room, ROOT_HEIGHT)
    creature.trip = nil
    if position then stand(creature, position) end
  elseif instance:IsA("BasePart") then
    ---@cast instance BasePart
    local position = spot(thing, thing.room, instance.Size.Y / 2)
    instance.Transparency, instance.CanCollide = thing.room and 0 or 1, false
    instance.Position = position or instance.Position
  end
end

---@param creature Creature
function bodies.show(creature)
  if not (creature.has_body and redraw(creature)) or live.busy[creature] then return end
  live.busy[creature], live.bodies[#live.bodies + 1] = true, creature
  bodies.keep_drawing()
end

--- Runs after each change of state. A trip that was cut short ends where it began, as the creature never left.
---@param creature Creature
function bodies.follow_state(creature)
  if not creature.has_body then return end
  if creature.trip then bodies.settle(creature) end
  local target = things.target(creature)
  local to = things.state(creature) == "MOVING"
    and target
    and target.kind == "room"
    and spot(creature, target, ROOT_HEIGHT)
  if to then
    local from = (creature.instance --[[@as Model]]):GetPivot().Position
    creature.trip = { from = from, to = to, units = math.max(1, things.time_left(creature)) }
  end
  bodies.show(creature)
end

---@param creature Creature
function bodies.find(creature)
  local model = creature.instance
  creature.humanoid = model:FindFirstChildOfClass("Humanoid") --[[@as Humanoid?]]
  creature.has_body = model:IsA("PVInstance")
    and (model:IsA("BasePart") or model:FindFirstChildWhichIsA("BasePart", true) ~= nil)
end

return bodies
