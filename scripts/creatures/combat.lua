-- Blows, guards and spells: how they start, and what happens when their time is up.
local dice = require("./dice")
local events = require("./events")
local live = require("./live")
local states = require("./states")
local things = require("./things")
local figure = things.figure

local combat = {}

local CLASH_UNITS = 3
local UNTHREATENED_GUARD_UNITS = 10
local DEFENDING = { BLOCKING = true, READY_TO_BLOCK = true, DODGING = true, READY_TO_DODGE = true }

---@param thing Thing
---@param name string
---@return any value that figure, if the thing is an item that is wielded or worn
local function in_use(thing, name)
  return thing.kind == "item" and figure(thing, "inUse") and figure(thing, name)
end

---@param creature Creature
---@return Thing weapon the creature itself, if it wields nothing
function combat.weapon(creature)
  for _, item in ipairs(creature.held) do
    if in_use(item, "damage") then return item end
  end
  return creature
end

--- The quickest thing that it can block with.
---@param creature Creature
---@return Thing? guard, number typical_time
function combat.guard(creature)
  local best = figure(creature, "blockTime") and creature or nil ---@type Thing?
  local best_time = best and dice.typical_time(creature, creature, "blockTime") or math.huge
  for _, item in ipairs(creature.held) do
    local time = in_use(item, "blockTime") and dice.typical_time(creature, item, "blockTime")
    if time and time < best_time then
      best, best_time = item, time
    end
  end
  return best, best_time
end

---@param creature Creature
---@param other Creature
---@return boolean
local function is_swung_at_by(creature, other)
  return other.room == creature.room and things.state(other) == "ATTACKING" and things.target(other) == creature
end

--- Of two timers that are due in one unit, the older creature's fires first.
---@param creature Creature
---@param units number
---@param attacker Creature
---@return boolean
local function is_ready_in_time(creature, units, attacker)
  local left = things.time_left(attacker)
  return units < left or units < left + 1 and live.clock:FiresBefore(creature.instance, attacker.instance)
end

--- The first enemy here who is swinging at it.
---@param creature Creature
---@param units? number if given, only blows count that a guard taking this long would be ready for
---@return Creature?
function combat.threat(creature, units)
  for _, enemy in ipairs(creature.enemies) do
    if is_swung_at_by(creature, enemy) and (not units or is_ready_in_time(creature, units, enemy)) then return enemy end
  end
end

---@param creature Creature
---@param victim Creature
function combat.attack(creature, victim)
  local units = dice.time(creature, combat.weapon(creature), "attackTime")
  states.set(creature, "ATTACKING", units, victim)
  states.feud(creature, victim, creature)
  states.alert(victim, creature)
  events.emit("attack", creature, victim, units)
end

---@param creature Creature
---@param guard Thing
---@param attacker? Creature
function combat.block(creature, guard, attacker)
  local units = dice.time(creature, guard, "blockTime")
  states.set(creature, "BLOCKING", units, attacker)
  events.emit("block", creature, attacker, units)
end

---@param creature Creature
---@param attacker? Creature
function combat.dodge(creature, attacker)
  local units = figure(creature, "dodgeTime")
  states.set(creature, "DODGING", units, attacker)
  events.emit("dodge", creature, attacker, units)
end

--- Whose blow a guard waits for: that of the creature it was raised against, or else the next to land.
---@param creature Creature
---@return Creature?
local function next_attacker(creature)
  local soonest, least, rank = nil, math.huge, 0
  for other in pairs(creature.aimed_at_by) do
    if is_swung_at_by(creature, other) then
      if other == things.target(creature) then return other end
      local left = things.time_left(other)
      if left < least or left == least and other.rank < rank then
        soonest, least, rank = other, left, other.rank
      end
    end
  end
  return soonest
end

--- A guard is held until just after a blow should land.
---@param creature Creature
---@param state string
function combat.be_ready(creature, state)
  local attacker = next_attacker(creature)
  local units = attacker and things.time_left(attacker) + 1 or UNTHREATENED_GUARD_UNITS
  states.set(creature, state, units, attacker or things.target(creature))
end

--- Holds a guard whose time is up for any blow that is on its way by now.
---@param creature Creature
---@return boolean held
function combat.hold_guard(creature)
  local attacker = next_attacker(creature)
  if not attacker then return false end
  things.aim(creature, attacker)
  creature.instance:SetTimed("state", things.state(creature), things.time_left(attacker) + 1)
  return true
end

--- A blow lands on at most one piece of armour, each as often as it `covers` the body.
---@param victim Creature
---@return Thing?
local function piece_struck(victim)
  local uncovered = 0
  for _, item in ipairs(victim.held) do
    if in_use(item, "protection") then uncovered = uncovered + figure(item, "covers") end
  end
  uncovered = math.max(1, uncovered)
  for _, item in ipairs(victim.held) do
    local covers = in_use(item, "protection") and figure(item, "covers") or 0
    if covers > 0 and dice.roll(covers / uncovered) then return item end
    uncovered = uncovered - covers
  end
end

---@param source Thing a weapon or a spell
---@param victim Creature
---@param absorbed integer
---@return integer
local function damage(source, victim, absorbed)
  local piece = piece_struck(victim)
  local against = piece and figure(piece, "against")
  if piece and (not against or against == figure(source, "damageType")) then
    absorbed = absorbed + figure(piece, "protection")
  end
  return math.max(0, dice.points(figure(source, "damage") or 0) - absorbed)
end

---@param creature Creature
---@param source Thing
---@param victim Creature
---@param stun? boolean|integer true for the victim's own figure, or a number of units
local function wound(creature, source, victim, stun)
  local points = damage(source, victim, 0)
  events.emit("hit", creature, victim, points)
  if states.hurt(victim, points) or not stun or stun == 0 then return end
  states.set(victim, "DAMAGE_RECOVER", dice.units(stun == true and figure(victim, "stun") or stun, 2 / 3))
end

---@param creature Creature
local function recover_from_swing(creature)
  states.set(creature, "ATTACK_RECOVER", dice.time(creature, combat.weapon(creature), "attackRecovery"))
end

-- What may stop a blow that is on target, by the victim's state. Each returns whether it did.
---@type table<string, fun(creature: Creature, weapon: Thing, victim: Creature): boolean>
local DEFENCES = {}

function DEFENCES.READY_TO_BLOCK(creature, weapon, victim)
  local guard = combat.guard(victim)
  if not (guard and dice.succeeds(victim, guard, "blockChance")) then return false end
  local points = damage(weapon, victim, dice.points(figure(guard, "absorb")))
  events.emit("blocked", victim, creature, points)
  if not states.hurt(victim, points) then
    states.set(victim, "BLOCK_RECOVER", dice.time(victim, guard, "blockRecovery"))
  end
  return true
end

function DEFENCES.READY_TO_DODGE(creature, _, victim)
  if not dice.roll(figure(victim, "dodgeChance")) then return false end
  events.emit("dodged", victim, creature)
  states.set(victim, "DODGE_RECOVER", figure(victim, "dodgeRecovery"))
  return true
end

function DEFENCES.ATTACKING(creature, _, victim)
  if things.time_left(victim) >= CLASH_UNITS then return false end
  events.emit("clash", creature, victim)
  recover_from_swing(victim)
  return true
end

---@param creature Creature
function combat.strike(creature)
  local victim = things.target(creature)
  if victim == creature or not things.can_reach(creature, victim) then
    events.emit("gone", creature)
    return states.set(creature, "IDLE", 1)
  end
  local weapon, state = combat.weapon(creature), things.state(victim)
  states.feud(creature, victim)
  if not dice.succeeds(creature, weapon, "hitChance") then
    events.emit("miss", creature, victim)
    if DEFENDING[state] then states.set(victim, "IDLE", 1) end
  elseif not (DEFENCES[state] and DEFENCES[state](creature, weapon, victim)) then
    wound(creature, weapon, victim, true)
  end
  recover_from_swing(creature)
end

--- Mana is paid now, and is lost if the spell is interrupted.
---@param creature Creature
---@param spell Thing
---@param target Thing
function combat.cast(creature, spell, target)
  creature.instance:SetAttribute("mana", figure(creature, "mana") - figure(spell, "mana"))
  creature.instance:SetAttribute("spell", spell.instance.Name)
  states.set(creature, "CASTING", dice.time(creature, spell, "castTime"), target)
  events.emit("cast", creature, target, spell.instance.Name)
end

---@param creature Creature
---@param spell Thing
---@param target Creature
local function take_effect(creature, spell, target)
  local heal = figure(spell, "heal")
  if heal then states.hurt(target, -dice.points(heal)) end
  if not figure(spell, "damage") then return end
  states.feud(creature, target, creature)
  wound(creature, spell, target, figure(spell, "stun"))
end

--- A spell follows its target out of the room, but does nothing to the dead.
---@param creature Creature
function combat.finish_spell(creature)
  local name, target = creature.instance:GetAttribute("spell"), things.target(creature)
  local spell
  for _, known in ipairs(things.inside(creature, "spell")) do
    if known.instance.Name == name then spell = known end
  end
  states.set(creature, "IDLE", 1)
  if not (spell and target and dice.succeeds(creature, spell, "castChance")) then
    return events.emit("fizzle", creature, target, name or "a spell")
  end
  events.emit("spell", creature, target, name)
  if target.kind == "creature" and things.is_about(target) then take_effect(creature, spell, target) end
end

return combat
