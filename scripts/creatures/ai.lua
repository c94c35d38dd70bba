-- What a non-player does when it is free and has no orders. The first rule that applies wins.
local actions = require("./actions")
local combat = require("./combat")
local states = require("./states")
local things = require("./things")
local figure = things.figure

---@param creature Creature
---@return boolean
local function defend(creature)
  local attacker = combat.threat(creature)
  if not attacker then return false end
  local guard, time = combat.guard(creature)
  local blockable = guard and combat.threat(creature, time)
  if blockable then
    combat.block(creature, guard --[[@as Thing]], blockable)
  else
    combat.dodge(creature, attacker)
  end
  return true
end

---@param creature Creature
---@return boolean
local function draw_weapon(creature)
  if combat.weapon(creature) ~= creature then return false end
  local best = creature ---@type Thing
  for _, item in ipairs(creature.held) do
    if item.kind == "item" and (figure(item, "damage") or 0) > figure(best, "damage") then best = item end
  end
  return best ~= creature and not actions.perform(creature, { verb = "wield", object = best.instance })
end

---@param creature Creature
---@return Creature? first, boolean any_leaving
local function enemies_here(creature)
  local first
  for _, enemy in ipairs(creature.enemies) do
    if things.can_reach(creature, enemy) then
      first = first or enemy
      if things.state(enemy) == "MOVING" then return first, true end
    end
  end
  return first, false
end

--- With nothing to do, a creature rests without a timer. An arrival, an attack, an order or a gift wakes it.
---@param creature Creature
return function(creature)
  local enemy, any_leaving = enemies_here(creature)
  if not enemy then return states.rest(creature) end
  if defend(creature) then return end
  if any_leaving then return states.set(creature, "IDLE", 1) end
  if draw_weapon(creature) then return end
  if figure(combat.weapon(creature), "damage") > 0 then return combat.attack(creature, enemy) end
  states.rest(creature)
end
