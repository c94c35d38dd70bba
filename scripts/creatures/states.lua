-- Changing a creature's state, and the changes that several rules share. What follows each state is in transitions.lua.
local bodies = require("./bodies")
local events = require("./events")
local health = require("./health")
local live = require("./live")
local things = require("./things")
local waiting = require("./waiting")

local states = {}

local MOST_ENEMIES = 1000
local LIFELESS = { DYING = true, DEAD = true }

---@param creature Creature
---@param state string
local function after_change(creature, state)
  creature.state, creature.rest = state, nil
  if LIFELESS[state] then creature.instance:SetAttribute("hp", 0) end
  if state == "DEAD" then health.show(creature) end
  if creature.controlled then waiting.stop(creature) end
  bodies.follow_state(creature)
end

--- An absent player is DISABLED instead, and takes up the state on coming back. Only death does not wait.
---@param creature Creature
---@param state string
---@param units? integer nil for no timer
---@param target? Target
function states.set(creature, state, units, target)
  if things.is_absent(creature) and not LIFELESS[state] then
    creature.paused = { state = state, units = units, target = target }
    state, units, target = "DISABLED", nil, nil
  end
  creature.instance:SetTimed("state", state, units)
  things.aim(creature, target)
  creature.changes = creature.changes + 1
  after_change(creature, state)
  events.emit("state", creature, target, state)
end

--- Catches up with a script that wrote the attribute itself. The target goes, unless the script wrote that too.
---@param creature Creature
function states.follow_script(creature)
  local state = things.state(creature)
  if state == creature.state then return end
  local linked = creature.links.target.Value
  local is_stale = not linked or creature.aim and creature.aim.instance == linked
  things.aim(creature, not is_stale and (live.things[linked] or { instance = linked }) or nil)
  after_change(creature, state)
end

--- A resting non-player has no timer and costs nothing, yet it reacts as if it looked around every unit, or every
--- second unit if it has no enemy anywhere.
---@param creature Creature
function states.rest(creature)
  states.set(creature, "IDLE")
  creature.rest = { since = live.clock.Now, every = creature.enemies[1] and 1 or 2 }
end

--- Wakes a resting non-player: at its next look around if another creature's turn is the cause, else in the next unit.
---@param creature Creature
---@param actor? Creature whose turn it is
function states.alert(creature, actor)
  if creature.controlled or creature.in_turn or things.time_left(creature) >= 0 then return end
  if things.state(creature) ~= "IDLE" then return end
  local rest, instance = creature.rest, creature.instance
  instance:SetTimed("state", "IDLE", 1)
  if not (rest and actor) then return end
  local rested = live.clock.Now - rest.since
  if rested % rest.every ~= 0 then return end
  if rested > 0 and live.clock:FiresBefore(actor.instance, instance) then
    return live.clock:Expire(instance, "state")
  end
  instance:SetTimed("state", "IDLE", rest.every)
end

---@param one Creature
---@param other Creature
---@param actor? Creature whose turn it is
function states.feud(one, other, actor)
  if one == other or one.is_enemy[other] then return end
  if #one.enemies == MOST_ENEMIES then states.peace(one, one.enemies[1]) end
  if #other.enemies == MOST_ENEMIES then states.peace(other, other.enemies[1]) end
  one.is_enemy[other], other.is_enemy[one] = true, true
  table.insert(one.enemies, other)
  table.insert(other.enemies, one)
  states.alert(one, actor)
  states.alert(other, actor)
end

---@param one Creature
---@param other Creature
function states.peace(one, other)
  one.is_enemy[other], other.is_enemy[one] = nil, nil
  things.unlist(one.enemies, other)
  things.unlist(other.enemies, one)
end

--- For a creature that has just come into its room, or to life: it and its enemies there notice each other.
---@param creature Creature
---@param actor? Creature whose turn it is
function states.appear(creature, actor)
  local room = creature.room
  if not room then return end
  for _, other in ipairs(creature.controlled and things.inside(room, "creature") or {}) do
    if things.figure(other, "hostile") then states.feud(creature, other) end
  end
  for _, other in ipairs(things.figure(creature, "hostile") and room.audience or {}) do
    states.feud(creature, other)
  end
  for _, enemy in ipairs(creature.enemies) do
    if enemy.room == room then states.alert(enemy, actor) end
  end
  states.alert(creature)
end

--- Puts a thing down or hands it over, no longer wielded or worn.
---@param thing Thing
---@param place? Room|Creature
function states.put(thing, place)
  if thing.holder then thing.instance:SetAttribute("inUse", nil) end
  things.place(thing, place)
  bodies.settle(thing)
end

---@param creature Creature
function states.drop_all(creature)
  for _, item in ipairs(things.inside(creature, "item")) do
    if not things.figure(item, "fixed") then states.put(item, creature.room) end
  end
end

---@param creature Creature
function states.die(creature)
  creature.orders = {}
  states.set(creature, "DEAD")
  events.emit("die", creature)
  states.drop_all(creature)
end

---@param creature Creature
---@return integer
function states.hp(creature)
  local hp = creature.instance:GetAttribute("hp")
  return type(hp) == "number" and math.tointeger(hp // 1) or 0
end

--- Whether the creature is dying and has been given no hp since. Only `revive` then lets it go on.
---@param creature Creature
---@return boolean
function states.is_past_saving(creature)
  return things.state(creature) == "DYING" and states.hp(creature) == 0
end

---@param creature Creature
---@param points integer negative to heal, up to `maxHp`
---@return boolean lethal
function states.hurt(creature, points)
  local before = states.hp(creature)
  local hp = math.max(0, math.min(before - points, math.max(before, things.figure(creature, "maxHp"))))
  creature.instance:SetAttribute("hp", hp)
  health.show(creature)
  if hp == 0 and things.state(creature) ~= "DYING" then states.set(creature, "DYING", 1) end
  return hp == 0
end

---@param creature Creature
---@param hp? integer
function states.revive(creature, hp)
  creature.instance:SetAttribute("hp", hp or things.figure(creature, "maxHp"))
  states.set(creature, "IDLE", 1)
  health.show(creature)
  events.emit("revive", creature)
  states.appear(creature)
end

--- Catches up with a script that changed the Humanoid's Health.
---@param creature Creature
---@param hp integer
function states.follow_health(creature, hp)
  local state = things.state(creature)
  if state == "DEAD" and hp > 0 then return states.revive(creature, hp) end
  creature.instance:SetAttribute("hp", hp)
  if hp == 0 and not LIFELESS[state] then states.set(creature, "DYING", 1) end
end

return states
