-- Asking controlled creatures for orders, and holding the clock meanwhile. Only synchronous mode heeds a hold, so the
-- rules need not know which mode is on.
local events = require("./events")
local live = require("./live")
local things = require("./things")

local waiting = {}

local HOLD = "orders"

---@return boolean
local function is_synchronous()
  return live.clock.Mode == Enum.ClockMode.Synchronous
end

--- Time also stands still when every player is away or gone, instead of racing on with nobody to stop it.
---@return boolean
local function must_hold()
  local attended = false
  for _, creature in ipairs(live.controlled) do
    if creature.asked and not creature.away then return true end
    attended = attended or not (creature.asked or things.state(creature) == "DISABLED")
  end
  return live.controlled[1] ~= nil and not attended
end

function waiting.update_hold()
  local holding = must_hold()
  if holding == live.holding then return end
  live.holding = holding
  if holding then
    live.clock:Hold(HOLD)
  else
    live.clock:Release(HOLD)
  end
end

---@param creature Creature
local function cancel_deadline(creature)
  if creature.deadline then task.cancel(creature.deadline) end
  creature.deadline = nil
end

---@param creature Creature
function waiting.stop(creature)
  cancel_deadline(creature)
  creature.asked = nil
  waiting.update_hold()
end

---@param creature Creature
local function time_out(creature)
  creature.deadline = nil
  if things.time_left(creature) >= 0 then return waiting.stop(creature) end -- A script has given it something to do.
  creature.away = true
  events.tell(creature, "Time moves on without you, until your next order.")
  creature.instance:SetTimed("state", "IDLE", 1)
  waiting.stop(creature)
end

--- Tells the others who is awaited, and starts that player's timeout afresh.
---@param creature Creature
local function await(creature)
  cancel_deadline(creature)
  if not creature.asked or creature.away or not is_synchronous() then return end
  if live.timeout > 0 then creature.deadline = task.delay(live.timeout, time_out, creature) end
  for _, other in ipairs(live.controlled) do
    if other ~= creature then events.tell(other, ("Waiting for %s."):format(events.name(creature))) end
  end
end

--- Call this after a change of mode or of the timeout.
function waiting.review()
  for _, creature in ipairs(live.controlled) do
    await(creature)
  end
end

---@param creature Creature
function waiting.ask(creature)
  if creature.asked then return waiting.update_hold() end
  creature.asked = { unit = live.clock.Now, turn = live.turns }
  waiting.update_hold()
  await(creature)
  if not creature.away then events.tell(creature, "Your move.") end
  events.emit("ask", creature)
end

--- Whether nothing has happened since it was asked, so that an order can still run in that same turn.
---@param creature Creature
---@return boolean
function waiting.is_fresh(creature)
  local asked = creature.asked
  return asked ~= nil and asked.unit == live.clock.Now and asked.turn == live.turns
end

return waiting
