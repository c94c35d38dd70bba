-- A creature's turn: its overrides, the default transition, and deciding what to do next.
local bodies = require("./bodies")
local hooks = require("./hooks")
local live = require("./live")
local orders = require("./orders")
local run_ai = require("./ai")
local states = require("./states")
local things = require("./things")
local transitions = require("./transitions")
local waiting = require("./waiting")

local turns = {}

---@param creature Creature
---@param at_once boolean whether a non-player runs its AI in this unit
local function decide(creature, at_once)
  if things.is_absent(creature) then return states.set(creature, "IDLE", 1) end
  if creature.orders[1] and orders.obey(creature) then return end
  if creature.controlled then
    if not creature.asked then states.set(creature, "IDLE") end
    waiting.ask(creature)
  elseif at_once then
    run_ai(creature)
  else
    states.set(creature, "IDLE", 1)
  end
end

--- An override can put death off, but cannot leave a creature alive at 0 hp.
---@param creature Creature
---@return boolean
local function is_alive_at_zero_hp(creature)
  local is_gone = live.things[creature.instance] ~= creature
  return not is_gone and states.hp(creature) == 0 and things.is_about(creature) and things.state(creature) ~= "DYING"
end

--- A state of a script's own has no transition, and leaves the creature free.
---@param creature Creature
local function update(creature)
  local changes, was_dying = creature.changes, creature.state == "DYING"
  local replaced = hooks.override(creature)
  if was_dying and is_alive_at_zero_hp(creature) then return states.die(creature) end
  if things.has_moved_on(creature, changes) then return end
  local transition = transitions[things.state(creature)]
  if not transition or replaced and things.is_about(creature) and not states.is_past_saving(creature) then
    return decide(creature, false)
  end
  local outcome = transition(creature)
  if outcome then return decide(creature, outcome == "decide") end
  if creature.changes == changes then bodies.show(creature) end
end

--- A creature takes one turn at a time: a turn can be waiting for an override when the next is due.
---@param creature Creature
---@param step fun(creature: Creature, at_once: boolean)
local function take_turn(creature, step)
  if creature.in_turn then return creature.instance:SetTimed("state", things.state(creature), 1) end
  creature.in_turn = true
  local ok, problem = pcall(step, creature, true)
  creature.in_turn = false
  if ok then return end
  warn(("the turn of %s failed: %s"):format(creature.instance.Name, tostring(problem)))
  if things.is_about(creature) then states.set(creature, "IDLE") end
end

---@param instance Instance
function turns.on_timer(instance)
  local creature = live.things[instance] --[[@as Creature?]]
  if not creature then return end
  live.turns = live.turns + 1
  if creature.asked then waiting.stop(creature) end
  take_turn(creature, update)
end

--- An order for a creature that has just been asked runs in the turn that asked. Any other waits for its next turn,
--- so that the outcome depends on the unit in which an order came, and not on the mode or the moment.
---@param creature Creature
---@param order Order|string
---@param first? boolean ahead of those that are queued
---@return boolean accepted, string? why_not
function turns.order(creature, order, first)
  local queued, why_not = orders.add(creature, order, first)
  if not queued then return not why_not, why_not end
  creature.away = false
  if creature.in_turn then return true end
  if waiting.is_fresh(creature) and things.time_left(creature) < 0 then
    take_turn(creature, decide)
  elseif things.time_left(creature) < 0 and transitions[things.state(creature)] then
    states.set(creature, things.state(creature), 1, things.target(creature))
  elseif creature.asked then
    waiting.stop(creature)
  end
  return true
end

return turns
