-- Finding what an order is about. Where there is no such thing, a Refusal is raised that says so.
local describe = require("./describe")
local events = require("./events")
local live = require("./live")
local mentions = require("./mentions")
local things = require("./things")
local travel = require("./travel")
local words = require("./words")
local name = events.name

---@class Refusal
---@field answer string
---@field question? Question

--- An order that named one of several things, and waits to be told which.
---@class Question
---@field wanted string
---@field choices Instance[]
---@field order? Order

local lookup = {}

local SELF = { me = true, myself = true }
local DOORS = { door = true, gate = true, lock = true, way = true, exit = true }

--- Refuses the order unless the condition holds.
---@generic T
---@param condition? T
---@param answer string
---@param ... any
---@return T
local function need(condition, answer, ...)
  if not condition then error({ answer = events.sentence(answer:format(...)) }) end
  return condition
end
lookup.need = need

---@param wanted? string|integer|Instance
---@param candidates Thing[]
---@return any thing nil if none has that name
local function find(wanted, candidates)
  local instances = things.instances(candidates)
  wanted = need(wanted, "Name the thing that you mean.")
  local found, answer = words.match(wanted, instances)
  if answer then
    error({ answer = answer, question = { wanted = wanted, choices = words.matches(wanted, instances) } })
  end
  return live.things[found]
end

--- Finds what an order is about, which "it" then stands for.
---@param creature Creature
---@param wanted? string|integer|Instance
---@param candidates Thing[]
---@param missing string the answer when nothing has that name
---@return any thing
function lookup.pick(creature, wanted, candidates, missing)
  local thing = need(find(wanted, candidates), missing, tostring(wanted))
  mentions.note(creature, thing)
  return thing
end

---@param creature Creature
---@param wanted? string|integer|Instance
---@return Thing
function lookup.carried(creature, wanted)
  return lookup.pick(creature, wanted, things.inside(creature, "item"), "You carry no %s.")
end

--- What the order is to be done with, if it says.
---@param creature Creature
---@param order Order
---@return Thing?
function lookup.instrument(creature, order)
  return order.with
    and need(find(order.with, things.inside(creature, "item")), "You carry no %s.", tostring(order.with))
end

---@param creature Creature
---@param wanted string|integer|Instance
---@return Creature
local function somebody(creature, wanted)
  if SELF[wanted] then return creature end
  local given = live.things[wanted] --[[@as Creature?]]
  if given and things.can_reach(creature, given) then return given end
  local about, others = {}, {}
  for _, other in ipairs(things.inside(creature.room, "creature")) do
    table.insert(other ~= creature and things.is_about(other) and about or others, other)
  end
  local found = find(wanted, table.move(others, 1, #others, #about + 1, about))
  local item = not found and find(wanted, things.in_sight(creature, "item"))
  need(not item, "%s is not a creature.", item and name(item))
  return need(found, "There is no %s here.", tostring(wanted))
end

---@param creature Creature
---@param wanted? string|integer|Instance if nil, its first enemy here
---@return Creature
function lookup.victim(creature, wanted)
  local chosen = wanted and somebody(creature, wanted)
    or need(things.first_enemy(creature), "You have no enemy here. Name somebody.")
  mentions.note(creature, chosen)
  need(things.is_about(chosen), "%s is beyond your reach.", name(chosen))
  return chosen
end

--- The exits that an order to open may mean: "east", "the east door" and "the door to the vault" name one, and "the
--- door" any of them. A thing of that name is meant before a room that only has the word in its name.
---@param creature Creature
---@param wanted? string|integer|Instance
---@return ObjectValue[]
function lookup.exits_to_open(creature, wanted)
  local exits, text = things.exits(creature.room), words.fold(tostring(wanted))
  local named = wanted and words.match(wanted, exits)
  if named or not wanted then return named and { named } or exits end
  local head, beyond = text:match("^(%S+) to (.+)")
  local way = DOORS[head] and beyond:gsub("^the ", "") or text
  local before, last = text:match("^(.-) ?(%S*)$")
  local thing = not DOORS[last] and find(wanted, things.in_sight(creature))
  if thing then mentions.note(creature, thing) end
  need(not thing, "%s does not open.", thing and name(thing))
  way = DOORS[last] and before or way
  local path, question = travel.find_exit(creature.room, way)
  need(not question, "%s", question)
  need(path or not words.is_direction(way), "There is no way %s. %s", way, describe.exits(creature.room))
  need(path or DOORS[last], "You see no %s.", tostring(wanted))
  return path and { path } or exits
end

--- The items that "all but" leaves out. A name that fits nothing is refused, as it may be a slip for one that does.
---@param creature Creature
---@param order Order
---@return table<Instance, boolean>
local function exceptions(creature, order)
  local items, left_out, list = things.instances(things.in_sight(creature)), {}, {}
  for _, wanted in ipairs(order.except or {}) do
    local found = typeof(wanted) == "Instance" and { wanted } or words.matches(wanted, items)
    if not found[1] then found = words.matches(tostring(wanted):match("^(.*)s$") or "", items) end
    need(found[1], "You see no %s.", tostring(wanted))
    for _, instance in ipairs(found) do
      if not left_out[instance] then list[#list + 1] = instance end
      left_out[instance] = true
    end
  end
  order.except = list -- Later turns need not look the names up again.
  creature.mentions.it = live.things[list[#list]] or creature.mentions.it
  return left_out
end

--- An order for "all" handles one thing a turn.
---@param creature Creature
---@param order Order
---@param place Room|Creature|nil
---@param suits fun(item: Thing): any
---@return Thing? item, boolean? has_more
function lookup.next_of_all(creature, order, place, suits)
  if order.object ~= "all" then return nil end
  local left_out, found = exceptions(creature, order), {}
  for _, item in ipairs(things.inside(place, "item")) do
    if suits(item) and not left_out[item.instance] then found[#found + 1] = item end
    if found[2] then break end
  end
  local item = need(found[1], "There is nothing %sto %s here.", order.except[1] and "else " or "", order.verb)
  if not order.except[1] then creature.mentions.it = item end
  mentions.note_among(creature, item, true)
  return item, found[2] ~= nil
end

---@param creature Creature
---@param wanted string|integer|Instance
---@return Thing
function lookup.visible(creature, wanted)
  return SELF[wanted] and creature or lookup.pick(creature, wanted, things.in_sight(creature), "You see no %s.")
end

--- What lies here or, failing that, what it holds already.
---@param creature Creature
---@param wanted? string|integer|Instance
---@return Thing
function lookup.within_reach(creature, wanted)
  local item = find(wanted, things.inside(creature.room, "item")) or find(wanted, things.inside(creature, "item"))
  mentions.note(creature, need(item, "There is no %s to take here.", tostring(wanted)))
  return item
end

return lookup
