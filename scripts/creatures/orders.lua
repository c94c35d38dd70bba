-- A creature's queue of orders: adding to it, and turning its lines into actions as they come up.
local actions = require("./actions")
local events = require("./events")
local grammar = require("./grammar")
local hooks = require("./hooks")
local live = require("./live")
local mentions = require("./mentions")
local states = require("./states")
local things = require("./things")
local words = require("./words")

--- Either text that is still to be read, or the orders of one clause.
---@class QueuedOrder
---@field line? string
---@field is_translated? boolean a parser returned the line, so only the default parser reads it
---@field orders? Order[]
---@field done? integer how many of the orders have been tried; nil until their pronouns are resolved
---@field origin? { failed?: boolean } shared by all that came of one line, whose later clauses a refusal drops

local orders = {}

local MOST_ORDERS = 32

--- A non-player's orders come from a script, whose author is told once.
---@param creature Creature
---@param entry QueuedOrder
---@param answer string
local function refuse(creature, entry, answer)
  if entry.origin then entry.origin.failed = true end
  events.emit("refuse", creature, nil, answer)
  if creature.controlled then return events.tell(creature, answer) end
  if answer ~= creature.last_refusal then warn(("%s refused an order: %s"):format(creature.instance.Name, answer)) end
  creature.last_refusal = answer
end

---@param creature Creature
---@param line string
---@return Clause
local function first_clause(creature, line)
  local sight
  return grammar.read(line, function()
    if sight then return sight end
    sight = { things = things.instances(things.in_sight(creature)), exits = things.exits(creature.room) }
    for index = 1, #sight.exits do
      table.insert(sight.exits, sight.exits[index].Value)
    end
    return sight
  end)
end

--- Shows a line to the packs' parsers.
---@param creature Creature
---@param line string
---@param origin? table
---@return QueuedOrder|false|nil translation false if a parser has dealt with the line, nil if all passed
local function offer(creature, line, origin)
  local result, answer = hooks.parse(creature, line)
  if result == nil then return nil end
  if type(result) == "string" then return { line = result, is_translated = true, origin = origin } end
  if result then return { orders = { result }, origin = origin } end
  creature.last_order = { line = line }
  if answer then refuse(creature, { origin = origin }, answer) end
  return false
end

--- Reads a line's first clause, and queues the rest. Parsers see a new line whole, and then each of its clauses.
---@param creature Creature
---@param entry QueuedOrder
---@return QueuedOrder|false
local function read(creature, entry)
  local origin, line = entry.origin or {}, entry.line --[[@as string]]
  if origin.failed then return false end
  local is_new = not (entry.origin or entry.is_translated)
  if is_new then
    local translation = offer(creature, line, origin)
    if translation ~= nil then return translation end
  end
  local clause = first_clause(creature, line)
  if clause.rest then
    table.insert(creature.orders, 1, { line = clause.rest, is_translated = entry.is_translated, origin = origin })
  end
  if not entry.is_translated and (clause.rest or not is_new) then
    local translation = offer(creature, clause.text, origin)
    if translation ~= nil then return translation end
  end
  if not clause.is_too_long then return { orders = clause.orders, origin = origin } end
  refuse(creature, { origin = origin }, ("Name at most %d things at a time."):format(grammar.MOST_OBJECTS))
  return false
end

--- Replaces `again` with the last clause, or pronouns with what they stand for.
---@param creature Creature
---@param entry QueuedOrder
---@return QueuedOrder|false
local function resolve(creature, entry)
  local last = creature.last_order
  mentions.begin_clause(creature)
  if entry.orders[1].verb == "again" then
    if last then return { line = last.line, orders = last.orders, done = last.orders and 0, origin = entry.origin } end
    refuse(creature, entry, "There is nothing to do again yet.")
    return false
  end
  local resolved, answer = mentions.resolve(creature, entry.orders)
  if not resolved then
    refuse(creature, entry, answer --[[@as string]])
    return false
  end
  creature.last_order = { orders = resolved }
  return { orders = resolved, done = 0, origin = entry.origin }
end

--- In "take bell and ring it", the words after "and" name no thing, so they may be an order that a pack knows.
---@param creature Creature
---@param order Order
---@param origin? table
---@return QueuedOrder|false|nil translation
local function offer_unknown_object(creature, order, origin)
  if not (order.typed and live.parsers[1]) or order.object == "all" then return nil end
  if words.matches(order.object or "", things.instances(things.in_sight(creature)))[1] then return nil end
  return offer(creature, order.typed, origin)
end

--- Tries the clause's next order, and queues the clause again if it has more.
---@param creature Creature
---@param entry QueuedOrder
---@return QueuedOrder|false
local function carry_out(creature, entry)
  local order = entry.orders[entry.done + 1]
  local remainder = { orders = entry.orders, done = entry.done + 1, origin = entry.origin }
  if entry.orders[remainder.done + 1] then table.insert(creature.orders, 1, remainder) end
  local changes = creature.changes
  local translation = offer_unknown_object(creature, order, entry.origin)
  if translation ~= nil then return translation end
  local repetition = { orders = { order }, done = 0, origin = entry.origin }
  if things.has_moved_on(creature, changes) then return repetition end
  local answer, has_more = actions.perform(creature, order)
  if answer then refuse(creature, entry, answer) end
  if has_more then table.insert(creature.orders, 1, repetition) end
  return false
end

-- A line is read, translated, read again, resolved and carried out. Parsers that keep answering `again` would loop.
local MOST_STAGES = 12

-- An order may compare names with all that is in the room, so in a crowd fewer of those that take no time fit in a turn.
local THINGS_COMPARED_PER_TURN = 1000

--- Works through the queue until an order starts an action. A parser may yield, and the creature be hit meanwhile.
---@param creature Creature
---@return boolean acted
function orders.obey(creature)
  local changes = creature.changes
  for tries = 1, MOST_ORDERS do
    local entry = table.remove(creature.orders, 1) ---@type QueuedOrder|false|nil
    if not entry then return false end
    for _ = 1, MOST_STAGES do
      entry = (entry.line and read or entry.done and carry_out or resolve)(creature, entry)
      if not entry or things.has_moved_on(creature, changes) then break end
    end
    if things.has_moved_on(creature, changes) then
      if entry and things.state(creature) ~= "DEAD" then table.insert(creature.orders, 1, entry) end
      return true
    end
    if tries * #things.inside(creature.room) >= THINGS_COMPARED_PER_TURN then break end
  end
  if creature.orders[1] then states.set(creature, "IDLE", 1) end
  return things.has_moved_on(creature, changes)
end

---@param creature Creature
---@param entry QueuedOrder
---@return boolean is_cancel, string? rest
local function read_cancel(creature, entry)
  if not entry.line then return entry.orders[1].verb == "cancel" end
  if not entry.line:lower():find("cancel", 1, true) then return false end
  local clause = first_clause(creature, entry.line)
  return clause.orders[1].verb == "cancel", clause.rest
end

--- `cancel`, and the lines of a creature that cannot act, never come up in the queue. So parsers see them at once,
--- unless it may be a parser that is giving the order.
---@param creature Creature
---@param order Order|string
---@param first? boolean ahead of those that are queued
---@return boolean queued, string? why_not nil if there was nothing left to queue
function orders.add(creature, order, first)
  local entry = type(order) == "string" and { line = order } or { orders = { order } } ---@type QueuedOrder
  if entry.line and not creature.overdue[1] and (read_cancel(creature, entry) or not things.is_about(creature)) then
    local translation = offer(creature, entry.line)
    if translation == false or live.things[creature.instance] ~= creature then return false end
    entry = translation or { line = entry.line, is_translated = true }
  end
  if not things.is_about(creature) then return false, ("You are %s."):format(things.state(creature):lower()) end
  local is_cancel, rest = read_cancel(creature, entry)
  if is_cancel then
    actions.perform(creature, { verb = "cancel" })
    if not rest then return false end
    entry = { line = rest }
  end
  if #creature.orders >= MOST_ORDERS then return false, ("At most %d orders can be queued."):format(MOST_ORDERS) end
  table.insert(creature.orders, first and 1 or #creature.orders + 1, entry)
  return true
end

return orders
