-- Paths, locks and arrivals.
local describe = require("./describe")
local events = require("./events")
local live = require("./live")
local schema = require("./schema")
local states = require("./states")
local things = require("./things")
local words = require("./words")

local travel = {}

local USUAL_SPEED = schema.FIELDS.creature.speed.default
local SURPRISE_UNITS = 10

--- A path is found by its name, or by the room that it leads to.
---@param room? Room
---@param wanted string|integer|Instance
---@return ObjectValue? path, string? question
function travel.find_exit(room, wanted)
  local exits, destinations = things.exits(room), {}
  for index, path in ipairs(exits) do
    destinations[index] = path.Value
  end
  local named, question = words.match(wanted, exits)
  if named or question then
    return named, --[[@as ObjectValue?]]
      question
  end
  local destination, which = words.match(wanted, destinations)
  for _, path in ipairs(exits) do
    if path.Value == destination then return path end
  end
  return nil, which
end

--- Opens both sides of a locked path, if the creature holds its key.
---@param creature Creature
---@param path ObjectValue
---@param key? Thing the only item to try
---@return boolean
function travel.unlock(creature, path, key)
  local key_name = path:GetAttribute("key")
  for _, item in ipairs(key and { key } or things.inside(creature, "item")) do
    if words.fold(item.instance.Name) == words.fold(tostring(key_name)) then
      path:SetAttribute("key", nil)
      for _, back in
        ipairs(things.exits(live.things[path.Value] --[[@as Room]]))
      do
        if back.Value == path.Parent and back:GetAttribute("key") == key_name then back:SetAttribute("key", nil) end
      end
      events.emit("open", creature, item, path.Name)
      return true
    end
  end
  return false
end

---@param creature Creature
---@param path ObjectValue
function travel.depart(creature, path)
  local field, length = schema.FIELDS.path.length, path:GetAttribute("length")
  if not schema.fits(field, length) then length = field.default end
  local units = math.min(schema.MOST_UNITS, length * USUAL_SPEED // things.figure(creature, "speed"))
  local destination = live.things[path.Value]
  states.set(creature, "MOVING", math.max(1, math.floor(units)), destination)
  events.emit("go", creature, destination, path.Name)
end

--- Puts a creature in a room at once.
---@param creature Creature
---@param room Room
---@param actor? Creature whose turn it is
function travel.enter(creature, room, actor)
  local origin = creature.room
  creature.came_from = origin ~= room and origin or creature.came_from
  events.emit("leave", creature, room)
  states.put(creature, room)
  events.emit("arrive", creature, origin)
  describe.room(creature)
  states.appear(creature, actor)
end

--- A creature whose destination has gone stays where it was. Enemies who meet head on both stop short.
---@param creature Creature
---@return boolean free false if it was surprised
function travel.arrive(creature)
  local origin, room = creature.room, things.target(creature)
  if not (room and room.kind == "room") then return true end
  travel.enter(creature, room, creature)
  local free = true
  for _, enemy in ipairs(creature.enemies) do
    if enemy.room == room and things.state(enemy) == "MOVING" and origin and things.target(enemy) == origin then
      events.emit("surprise", creature, enemy)
      states.set(enemy, "SURPRISE_RECOVER", SURPRISE_UNITS)
      free = false
    end
  end
  if not free then states.set(creature, "SURPRISE_RECOVER", SURPRISE_UNITS) end
  return free
end

--- The first path of a route through the fewest rooms, and through no lock.
---@param from Room
---@param to Room
---@return ObjectValue?
function travel.way(from, to)
  local queue, first_step = { from }, { [from] = false }
  for step, room in ipairs(queue) do
    things.pace(step)
    if room == to then return first_step[room] or nil end
    for _, path in ipairs(things.exits(room)) do
      local beyond = live.things[path.Value]
      if first_step[beyond] == nil and not path:GetAttribute("key") then
        first_step[beyond], queue[#queue + 1] = first_step[room] or path, beyond
      end
    end
  end
end

return travel
