-- The engine's records of rooms, creatures, items and spells. Figures stay in the instances' attributes and are read
-- when needed, so a script may change them at any time. A record only indexes where things are.
local live = require("./live")
local schema = require("./schema")

---@class Thing : Target
---@field kind ThingKind
---@field rank integer in order of adoption
---@field links table<string, ObjectValue>
---@field room? Room nil while it is held
---@field holder? Creature
---@field next_here? Thing
---@field previous_here? Thing

--- A target: a Thing or, for a state of a script's own, a record of any instance.
---@class Target
---@field instance Instance
---@field aimed_at_by? table<Creature, boolean>

---@class Room : Thing
---@field first? Thing
---@field last? Thing
---@field audience Creature[] the controlled creatures in it

---@class Creature : Thing
---@field held Thing[]
---@field enemies Creature[]
---@field is_enemy table<Creature, boolean>
---@field aimed_at_by table<Creature, boolean> those whose target it is
---@field aim? Target its target, as the engine last knew it
---@field state? string its state, as the engine last knew it
---@field rest? { since: integer, every: integer } when it began to rest, and how many units lie between its looks around
---@field orders QueuedOrder[]
---@field last_order? QueuedOrder what `again` repeats
---@field mentions Mentions
---@field question? Question
---@field came_from? Room
---@field overrides BindableFunction[]
---@field changes integer how often its state has been set
---@field controlled boolean
---@field player? Player while the player is connected
---@field paused? Pause what an absent player goes on with
---@field departure? Departure
---@field user? integer
---@field in_turn? boolean
---@field asked? { unit: integer, turn: integer } since when it has been waiting for an order
---@field away? boolean the player let the timeout pass, and is not awaited until the next order
---@field deadline? thread
---@field overdue function[] each ends a wait for an override or parser
---@field last_refusal? string
---@field connections RBXScriptConnection[]
---@field humanoid? Humanoid
---@field agreed? { hp?: integer, most?: integer, own_most: number } see health.lua
---@field has_body? boolean
---@field trip? Trip

---@alias Trip { from: Vector3, to: Vector3, units: integer }

local things = {}

-- A turn must fit in one budget however great the crowd, so it looks at no more than this many of a kind.
local MOST_NOTICED = 1000
local STEPS_PER_TICK = 1000

--- For a loop outside any turn that is as long as the world is large: call it at each step.
---@param step integer
function things.pace(step)
  if step % STEPS_PER_TICK == 0 then task.wait() end
end

---@generic T
---@param list T[]
---@param item T
---@return boolean found
function things.unlist(list, item)
  for index = #list, 1, -1 do
    if list[index] == item then return table.remove(list, index) == item end
  end
  return false
end

--- The attribute, or its default if it is missing or has been set to something unusable.
---@param thing Thing
---@param name string
---@return any
function things.figure(thing, name)
  local field, value = schema.FIELDS[thing.kind][name], thing.instance:GetAttribute(name)
  if value == nil or not schema.fits(field, value) then return field.default end
  return field.type == "integer" and math.tointeger(value) or value
end

---@param creature Creature
---@return string
function things.state(creature)
  return creature.instance:GetAttribute("state")
end

---@param creature Creature
---@return any thing
function things.target(creature)
  return live.things[creature.links.target.Value]
end

--- Records whom it aims at, so that the target can be followed when it moves into another model or goes.
---@param creature Creature
---@param target? Target
function things.track(creature, target)
  local before, after = creature.aim and creature.aim.aimed_at_by, target and target.aimed_at_by
  if before then before[creature] = nil end
  if after then after[creature] = true end
  creature.aim = target
end

---@param creature Creature
---@param target? Target
function things.aim(creature, target)
  things.track(creature, target)
  creature.links.target.Value = target and target.instance
end

---@param creature Creature
---@return integer units -1 if its timer is not running
function things.time_left(creature)
  return creature.instance:GetTimer("state")
end

--- Whether something has set its state, or removed it, since `changes` was read.
---@param creature Creature
---@param changes integer
---@return boolean
function things.has_moved_on(creature, changes)
  return creature.changes ~= changes or things.time_left(creature) >= 0
end

--- Whether it is a player's creature whose player has no character just now.
---@param creature Creature
---@return boolean
function things.is_absent(creature)
  return creature.user ~= nil and not creature.player
end

--- Whether the creature is neither dead nor disabled.
---@param creature Creature
---@return boolean
function things.is_about(creature)
  local state = things.state(creature)
  return state ~= "DEAD" and state ~= "DISABLED"
end

---@param creature Creature
---@param other? Thing
---@return boolean
function things.can_reach(creature, other)
  if not other or other.kind ~= "creature" or not creature.room or other.room ~= creature.room then return false end
  return things.is_about(other --[[@as Creature]])
end

---@param creature Creature
---@return Creature? enemy the first that it can reach
function things.first_enemy(creature)
  for _, enemy in ipairs(creature.enemies) do
    if things.can_reach(creature, enemy) then return enemy end
  end
end

---@param thing Thing
local function lift(thing)
  local room, after, before = thing.room, thing.next_here, thing.previous_here
  if thing.holder then things.unlist(thing.holder.held, thing) end
  thing.room, thing.holder, thing.next_here, thing.previous_here = nil, nil, nil, nil
  if not room then return end
  things.unlist(room.audience, thing)
  if before then
    before.next_here = after
  else
    room.first = after
  end
  if after then
    after.previous_here = before
  else
    room.last = before
  end
end

---@param thing Thing
---@param room Room
local function lay(thing, room)
  if room.last then room.last.next_here = thing end
  thing.room, thing.previous_here = room, room.last
  room.first, room.last = room.first or thing, thing
  if
    (thing --[[@as Creature]]).controlled
  then
    table.insert(room.audience, thing)
  end
end

--- What a saved creature holds is saved too. Keep fails for what belongs to the host, which then stays unsaved.
---@param held Thing
function things.keep_with_holder(held)
  if held.holder.instance:IsKept() then pcall(held.instance.Keep, held.instance) end
end

--- A held item's `room` link stays on where it last was, which is where it lies if its holder was not saved.
---@param thing Thing
---@param place? Room|Creature
function things.place(thing, place)
  lift(thing)
  if not place then return end
  local is_room = place.kind == "room"
  if is_room then
    lay(thing, place --[[@as Room]])
  else
    thing.holder = place --[[@as Creature]]
    table.insert(thing.holder.held, thing)
    things.keep_with_holder(thing)
  end
  local room = is_room and place or place.room
  thing.links.room.Value = room and room.instance
  if thing.links.holder then thing.links.holder.Value = thing.holder and thing.holder.instance end
end

---@param place? Room|Creature
---@param kind? ThingKind
---@param most? number
---@return any[] things in order of coming
function things.inside(place, kind, most)
  local found = {}
  if not place then return found end
  for _, held in ipairs(place.held or found) do
    if not kind or held.kind == kind then found[#found + 1] = held end
  end
  local thing = place.first
  while thing and #found < (most or MOST_NOTICED) do
    if not kind or thing.kind == kind then found[#found + 1] = thing end
    thing = thing.next_here
  end
  return found
end

--- What it holds, and then what is in its room.
---@param creature Creature
---@param kind? ThingKind
---@return any[] things
function things.in_sight(creature, kind)
  local held, here = things.inside(creature, kind), things.inside(creature.room, kind)
  return table.move(here, 1, #here, #held + 1, held)
end

---@param list Thing[]
---@return Instance[]
function things.instances(list)
  local found = {}
  for index, thing in ipairs(list) do
    found[index] = thing.instance
  end
  return found
end

--- The paths that lead from a room to one that still exists.
---@param room? Room
---@return ObjectValue[]
function things.exits(room)
  local exits = {}
  for _, child in ipairs(room and room.instance:GetChildren() or {}) do
    local beyond = child:HasTag(schema.PATH_TAG) and schema.is_link(child) and live.things[child.Value]
    if beyond and beyond.kind == "room" then exits[#exits + 1] = child end
  end
  return exits
end

return things
