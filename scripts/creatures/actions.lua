-- The orders. Each starts an action and sets the state that pays for it, or raises a Refusal, which costs nothing.
local combat = require("./combat")
local describe = require("./describe")
local events = require("./events")
local lookup = require("./lookup")
local schema = require("./schema")
local states = require("./states")
local things = require("./things")
local travel = require("./travel")
local words = require("./words")
local figure, name, need = things.figure, events.name, lookup.need

local actions = {}

local SIMPLE_UNITS, EQUIP_UNITS, LONGEST_WAIT = 1, 5, 1000
local HELP = "Orders: go EXIT, go back, exits, open EXIT, look [THING], inventory, take, drop, wield, unwield, wear or "
  .. "remove THING, attack [CREATURE], block, dodge, cast SPELL [at CREATURE], say TEXT, wait [UNITS], again."
local TIPS = "Join orders with and or then, and name things with it, them, all or all but THING. "
  .. "Orders given while you are busy are queued, and cancel forgets them."

---@param creature Creature
---@param kind string
---@param units integer
---@param thing? Thing
---@param detail? string|integer
local function done(creature, kind, units, thing, detail)
  events.emit(kind, creature, thing, detail)
  states.set(creature, "IDLE", units)
end

--- A verb returns true if its order is to be given again, for the rest of "all".
---@type table<string, fun(creature: Creature, order: Order): boolean?>
local VERBS = {}

---@param creature Creature
---@param path ObjectValue
local function walk(creature, path)
  local is_open = not path:GetAttribute("key") or travel.unlock(creature, path)
  if not is_open then creature.mentions.it = { instance = path } end
  need(is_open, "The way %s is locked.", path.Name)
  travel.depart(creature, path)
end

function VERBS.back(creature)
  local named, origin = words.matches("back", things.exits(creature.room))[1], creature.came_from
  if named and words.fold(named.Name) == "back" then return walk(creature, named) end
  origin = need(origin, "You have not come from anywhere.")
  walk(creature, need(travel.find_exit(creature.room, origin.instance), "No way leads back from here."))
end

function VERBS.go(creature, order)
  if order.object == "back" then return VERBS.back(creature, order) end
  local exits = describe.exits(creature.room)
  local path, question = travel.find_exit(creature.room, need(order.object, "Go where? %s", exits))
  walk(creature, need(path, "%s", question or ("You cannot go that way. " .. exits)))
end

function VERBS.exits(creature)
  events.tell(creature, describe.exits(creature.room))
end

function VERBS.open(creature, order)
  local key, locked = lookup.instrument(creature, order), nil
  for _, path in ipairs(lookup.exits_to_open(creature, order.object)) do
    if path:GetAttribute("key") then
      if travel.unlock(creature, path, key) then return states.set(creature, "IDLE", SIMPLE_UNITS) end
      locked = locked or path
    end
  end
  locked = need(locked, "There is no lock to open.")
  need(not key, "%s does not fit the way %s.", key and name(key), locked.Name)
  need(false, "You have no key for the way %s.", locked.Name)
end

---@param item Thing
---@return boolean
local function is_loose(item)
  return not figure(item, "fixed")
end

---@param item Thing
---@return boolean
local function is_spare_armour(item)
  return figure(item, "protection") and not figure(item, "inUse")
end

---@param item Thing
---@return boolean
local function is_in_use(item)
  return figure(item, "inUse")
end

function VERBS.take(creature, order)
  need(#creature.held < schema.MOST_CARRIED, "You can carry no more.")
  local item, has_more = lookup.next_of_all(creature, order, creature.room, is_loose)
  item = item or lookup.within_reach(creature, order.object)
  need(item.holder ~= creature, "You have %s already.", name(item))
  need(not figure(item, "fixed"), "%s will not move.", name(item))
  states.put(item, creature)
  done(creature, "take", SIMPLE_UNITS, item)
  return has_more
end

function VERBS.drop(creature, order)
  local item, has_more = lookup.next_of_all(creature, order, creature, is_loose)
  item = item or lookup.carried(creature, order.object)
  need(not figure(item, "fixed") and creature.room, "You cannot part with %s.", name(item))
  states.put(item, creature.room)
  done(creature, "drop", SIMPLE_UNITS, item)
  return has_more
end

---@param creature Creature
---@param order Order
---@return boolean? has_more
local function use(creature, order)
  need(order.verb == "wear" or order.object ~= "all", "Name the thing to wield.")
  local item, has_more = lookup.next_of_all(creature, order, creature, is_spare_armour)
  item = item or lookup.carried(creature, order.object)
  local wearable = figure(item, "protection")
  local wieldable = figure(item, "damage") or figure(item, "blockTime")
  need(
    order.verb == "wear" and wearable or order.verb == "wield" and wieldable,
    "You cannot %s %s.",
    order.verb,
    name(item)
  )
  need(not figure(item, "inUse"), "You are using %s already.", name(item))
  if figure(item, "damage") then combat.weapon(creature).instance:SetAttribute("inUse", nil) end
  item.instance:SetAttribute("inUse", true)
  done(creature, order.verb, EQUIP_UNITS, item)
  return has_more
end
VERBS.wield, VERBS.wear = use, use

---@param creature Creature
---@param order Order
---@return boolean? has_more
local function stop_using(creature, order)
  local item, has_more = lookup.next_of_all(creature, order, creature, is_in_use)
  item = item or lookup.carried(creature, order.object)
  need(figure(item, "inUse"), "You are not using %s.", name(item))
  item.instance:SetAttribute("inUse", nil)
  done(creature, figure(item, "protection") and "remove" or "unwield", EQUIP_UNITS, item)
  return has_more
end
VERBS.unwield, VERBS.remove = stop_using, stop_using

function VERBS.say(creature, order)
  done(creature, "say", SIMPLE_UNITS, nil, tostring(need(order.object, "Say what?")))
end

function VERBS.look(creature, order)
  local thing
  if order.object then
    thing = lookup.visible(creature, order.object)
    describe.thing(creature, thing)
  else
    describe.room(creature)
  end
  done(creature, "look", SIMPLE_UNITS, thing)
end

function VERBS.inventory(creature)
  describe.belongings(creature)
  states.set(creature, "IDLE", SIMPLE_UNITS)
end

function VERBS.wait(creature, order)
  local units = math.tointeger(tonumber(order.object or SIMPLE_UNITS) or 0) or 0
  need(units >= 1 and units <= LONGEST_WAIT, "Wait for a whole number of units, from 1 to %d.", LONGEST_WAIT)
  done(creature, "wait", units, nil, units)
end

function VERBS.attack(creature, order)
  local target, weapon = lookup.victim(creature, order.object), combat.weapon(creature)
  need(target ~= creature, "You cannot attack yourself.")
  local named = lookup.instrument(creature, order)
  need(not named or named == weapon, "Wield %s first.", named and name(named))
  need(figure(weapon, "damage") > 0, "You have nothing to attack with.")
  combat.attack(creature, target)
end

function VERBS.block(creature, order)
  local guard = need(combat.guard(creature), "You have nothing to block with. Wield something, or dodge.")
  combat.block(creature, guard, order.object and lookup.victim(creature, order.object) or combat.threat(creature))
end

function VERBS.dodge(creature, order)
  combat.dodge(creature, order.object and lookup.victim(creature, order.object) or combat.threat(creature))
end

function VERBS.cast(creature, order)
  local spell = lookup.pick(creature, order.object, things.inside(creature, "spell"), "You know no spell called %s.")
  local cost, mana = figure(spell, "mana"), figure(creature, "mana")
  need(cost <= mana, "That takes %d mana, and you have %d.", cost, mana)
  combat.cast(
    creature,
    spell,
    (order.target or figure(spell, "damage")) and lookup.victim(creature, order.target) or creature
  )
end

function VERBS.help()
  need(false, "%s %s", HELP, TIPS)
end

function VERBS.cancel(creature)
  creature.orders = {}
  events.tell(creature, "Your queued orders are forgotten.")
end

--- The order that asked "Which?", with the thing that the text chooses.
---@param question Question
---@param text string
---@return Order?
local function answered(question, text)
  local choice = words.match(text:gsub("^the ", ""):gsub(" one$", ""), question.choices)
  if not choice then return nil end
  local order = {}
  for field, value in pairs(question.order) do
    order[field] = field ~= "verb" and value == question.wanted and choice or value
  end
  return order
end

--- Words without a verb answer the last question, or name an exit to go through.
---@param creature Creature
---@param order Order
---@param question? Question
---@return Order
local function supply_verb(creature, order, question)
  local text = order.verb .. (type(order.object) == "string" and " " .. order.object or "")
  need(text ~= "", "Say help for a list of orders.")
  local completed = question and answered(question, text)
  if completed then return completed end
  local path, which = travel.find_exit(creature.room, text)
  need(path or which or words.is_direction(text), 'I do not know how to "%s". %s', order.verb, HELP)
  return { verb = "go", object = text }
end

---@param creature Creature
---@param order Order
---@return string? answer why nothing was done
---@return boolean? has_more whether to give the order again
function actions.perform(creature, order)
  local question = creature.question
  creature.question = nil
  local ok, result = pcall(function()
    if not VERBS[order.verb] then order = supply_verb(creature, order, question) end
    return VERBS[order.verb](creature, order)
  end)
  if ok then return nil, result == true end
  if type(result) ~= "table" then return tostring(result) end
  creature.question = result.question
  if result.question then result.question.order = order end
  return result.answer
end

return actions
