-- Taking tagged instances into the engine, and letting go of those that have left the game.
local bodies = require("./bodies")
local describe = require("./describe")
local health = require("./health")
local hooks = require("./hooks")
local live = require("./live")
local schema = require("./schema")
local states = require("./states")
local things = require("./things")
local transitions = require("./transitions")
local turns = require("./turns")
local waiting = require("./waiting")

local roster = {}

---@param instance Instance
---@param ... string
---@return table<string, ObjectValue>
local function links_of(instance, ...)
  local links = {}
  for _, name in ipairs({ ... }) do
    links[name] = schema.find_link(instance, name) or schema.link(instance, name)
  end
  return links
end

---@param instance? Instance
---@param kind ThingKind
---@return any thing
local function adopt_as(instance, kind)
  local thing = instance and roster.adopt(instance)
  return thing and thing.kind == kind and thing or nil
end

---@param instance Instance
local function on_overdue(instance)
  local creature = live.things[instance] --[[@as Creature?]]
  if creature then hooks.give_up(creature, "it did not return within the unit") end
end

--- Ends its tie to its instance, and with that any turn that is under way.
---@param creature Creature
local function unbind(creature)
  for _, connection in ipairs(creature.connections) do
    connection:Disconnect()
  end
  live.things[creature.instance] = nil
  creature.changes, creature.has_body, creature.trip = creature.changes + 1, false, nil
  hooks.give_up(creature)
end

---@param creature Creature
---@param instance Instance
local function bind(creature, instance)
  creature.instance, creature.links, live.things[instance] = instance, links_of(instance, "room", "target"), creature
  creature.connections = {
    instance:GetTimerSignal("state"):Connect(turns.on_timer),
    instance:GetTimerSignal(hooks.TIMER):Connect(on_overdue),
    instance:GetAttributeChangedSignal("state"):Connect(function()
      states.follow_script(creature)
    end),
    not instance:IsKept() and instance:GetKeptSignal():Connect(function()
      for _, held in ipairs(creature.held) do
        things.keep_with_holder(held)
      end
    end) or nil,
  }
  bodies.find(creature)
  health.bind(creature, states.follow_health)
end

--- Moves a creature into another model, as a player's character does not outlast the visit.
---@param creature Creature
---@param model Instance
function roster.rebind(creature, model)
  local previous = creature.instance
  unbind(creature)
  for name, value in pairs(previous:GetAttributes()) do
    model:SetTimed(name, value, previous:GetTimer(name))
  end
  bind(creature, model)
  creature.links.room.Value = creature.room and creature.room.instance
  for _, held in ipairs(creature.held) do
    held.links.holder.Value = model
  end
  for other in pairs(creature.aimed_at_by) do
    if other.links.target.Value == previous or not other.links.target.Value then things.aim(other, creature) end
  end
end

---@type table<ThingKind, fun(thing: any)>
local SET_UP = {}

function SET_UP.room(room)
  room.audience = {}
end

function SET_UP.item(item)
  item.links = links_of(item.instance, "room", "holder")
  local holder = adopt_as(item.links.holder.Value, "creature")
  if not holder then item.instance:SetAttribute("inUse", nil) end
  things.place(item, holder or adopt_as(item.links.room.Value, "room"))
  bodies.settle(item)
  if holder then states.alert(holder) end
end
SET_UP.spell = SET_UP.item

--- A creature that was saved, or cloned, goes on from the state and the timer that it has.
function SET_UP.creature(creature)
  local instance = creature.instance
  creature.held, creature.enemies, creature.is_enemy, creature.orders, creature.overrides = {}, {}, {}, {}, {}
  creature.aimed_at_by, creature.overdue, creature.mentions = {}, {}, { them = {} }
  creature.changes, creature.controlled = 0, things.figure(creature, "controlled") == true
  if creature.controlled then table.insert(live.controlled, creature) end
  bind(creature, instance)
  states.put(creature, adopt_as(creature.links.room.Value, "room"))
  creature.state = things.state(creature) or "IDLE"
  if things.time_left(creature) < 0 and things.is_about(creature) and transitions[creature.state] then
    instance:SetTimed("state", creature.state, 1)
  end
  local target = creature.links.target.Value
  things.track(creature, target and (roster.adopt(target) or { instance = target }))
  for _, child in ipairs(instance:GetChildren()) do
    local enemy = child.Name == "enemy" and schema.is_link(child) and adopt_as(child.Value, "creature")
    if enemy then states.feud(creature, enemy) end
  end
  states.appear(creature)
  bodies.follow_state(creature)
  if creature.controlled then waiting.update_hold() end
  describe.room(creature)
end

---@param thing table a record with an `instance` and a `kind`
---@return any thing
function roster.add(thing)
  live.adopted = live.adopted + 1
  thing.rank, live.things[thing.instance] = live.adopted, thing
  SET_UP[thing.kind](thing)
  return thing
end

--- The instance's record, made now if it is declared and in the game.
---@param instance Instance
---@return Thing?
function roster.adopt(instance)
  local thing = live.things[instance]
  if thing or not instance:IsDescendantOf(game) then return thing end
  for _, kind in ipairs(schema.KINDS) do
    if schema.is_declared(instance, kind) then return roster.add({ instance = instance, kind = kind }) end
  end
end

--- What it carried is left in its room.
---@param creature Creature
local function forget_creature(creature)
  unbind(creature)
  things.track(creature, nil)
  for other in pairs(creature.aimed_at_by) do
    things.aim(other, nil)
  end
  states.drop_all(creature)
  for _, innate in ipairs(things.inside(creature)) do
    things.place(innate, nil)
    innate.instance:Destroy()
  end
  for index = #creature.enemies, 1, -1 do
    states.peace(creature, creature.enemies[index])
  end
  if not things.unlist(live.controlled, creature) then return end
  if creature.user then live.enlisted[creature.user] = nil end
  waiting.stop(creature)
end

--- Its instance stays, as an ordinary model. An absent player's stand-in does not.
---@param creature Creature
function roster.dismiss(creature)
  local instance = creature.instance
  roster.forget(creature)
  if not instance.Parent or instance.Parent == live.bridge then return instance:Destroy() end
  instance:RemoveTag(schema.TAGS.creature)
  instance:SetTimed("state", nil)
  for name in pairs(schema.FIELDS.creature) do
    instance:SetAttribute(name, nil)
  end
  creature.links.room:Destroy()
  creature.links.target:Destroy()
  if creature.humanoid then creature.humanoid.Status = "" end
  health.release(creature)
end

--- Its contents are then nowhere, except that players stop being creatures.
---@param room Room
local function empty(room)
  for step, content in ipairs(things.inside(room, nil, math.huge)) do
    things.pace(step)
    if content.room == room then
      things.place(content, nil)
      content.links.room.Value = nil
      if content.user then roster.dismiss(content) end
    end
  end
end

---@param thing Thing
function roster.forget(thing)
  live.things[thing.instance] = nil
  if thing.kind == "creature" then
    forget_creature(thing --[[@as Creature]])
  end
  if thing.kind == "room" then
    empty(thing --[[@as Room]])
  end
  things.place(thing, nil)
end

return roster
