-- What happens by default when each state's timer runs out. An entry sets the next state, or returns what comes next:
--   "decide"  the creature takes its next order. Without one, a player is asked and a non-player runs its AI.
--   "free"    the same, except that a non-player without orders pauses for a unit first.
local combat = require("./combat")
local states = require("./states")
local travel = require("./travel")

---@param creature Creature
---@return "free"?
local function end_guard(creature)
  if not combat.hold_guard(creature) then return "free" end
end

---@param creature Creature
---@return "free"?
local function end_dying(creature)
  if states.hp(creature) > 0 then return "free" end
  states.die(creature)
end

-- stylua: ignore
---@type table<string, fun(creature: Creature): ("decide"|"free"|nil)>
return {
  IDLE             = function() return "decide" end,
  MOVING           = function(creature) return travel.arrive(creature) and "free" or nil end,
  ATTACKING        = combat.strike,
  BLOCKING         = function(creature) combat.be_ready(creature, "READY_TO_BLOCK") end,
  READY_TO_BLOCK   = end_guard,
  DODGING          = function(creature) combat.be_ready(creature, "READY_TO_DODGE") end,
  READY_TO_DODGE   = end_guard,
  ATTACK_RECOVER   = function() return "free" end,
  BLOCK_RECOVER    = function() return "free" end,
  DAMAGE_RECOVER   = function() return "free" end,
  DODGE_RECOVER    = function() return "free" end,
  DYING            = end_dying,
  DEAD             = function() end,
  SURPRISE_RECOVER = function() return "free" end,
  DISABLED         = function() end,
  CASTING          = combat.finish_spell,
}
