-- Starts the engine, and answers the module's requests. They come from other packs, so each checks what it is given.
local bodies = require("./bodies")
local events = require("./events")
local hooks = require("./hooks")
local live = require("./live")
local players = require("./players")
local roster = require("./roster")
local schema = require("./schema")
local states = require("./states")
local things = require("./things")
local transitions = require("./transitions")
local travel = require("./travel")
local turns = require("./turns")
local waiting = require("./waiting")
local demand = schema.demand

local MOST_HOOKS, LONGEST_STATE = 1000, 100

---@param instance any
---@param kind? ThingKind
---@return any thing
local function find(instance, kind)
  local thing = typeof(instance) == "Instance" and roster.adopt(instance)
  demand(thing and thing.kind == (kind or thing.kind), "%s is not a %s", tostring(instance), kind or "declared thing")
  return thing
end

---@param list Instance[]
---@param bindable Instance
---@param index? integer
local function subscribe(list, bindable, index)
  demand(#list < MOST_HOOKS, "there are %d of these already", MOST_HOOKS)
  table.insert(list, index or #list + 1, bindable)
  bindable.Destroying:Connect(function()
    things.unlist(list, bindable)
  end)
end

---@type table<string, function>
local requests = { enlist = players.enlist }

function requests.configure(settings)
  schema.check("settings", settings)
  for name, value in pairs(settings) do
    live[name] = value
  end
  live.seed, live.trace = live.options.seed or live.seed, live.options.trace or live.trace
  if settings.seed then live.random = Random.new(live.seed) end
  if live.trace and (settings.trace or settings.seed) then
    print(("[%d] The seed is %d."):format(live.clock.Now, live.seed))
  end
  if settings.timeout then waiting.review() end
  return { seed = live.seed, luck = live.luck, trace = live.trace, timeout = live.timeout }
end

function requests.order(creature, order, first)
  local is_line = type(order) == "string" and #order <= hooks.LONGEST_LINE
  demand(
    is_line or hooks.is_order(order),
    "an order is a table with a verb, or a line of up to %d bytes",
    hooks.LONGEST_LINE
  )
  return turns.order(find(creature, "creature"), order, first)
end

--- Any name that is not a built-in state is one of the caller's own.
---@param state any
local function check_state(state)
  local is_name = type(state) == "string" and state:find("%S") and #state <= LONGEST_STATE
  demand(is_name, "a state is a name of up to %d bytes, not %s", LONGEST_STATE, tostring(state))
  demand(transitions[state] or not transitions[state:upper()], "the state %s is spelled %s", state, state:upper())
end

--- A state of the caller's own can aim at any instance.
---@param state string
---@param target any
---@return any thing
local function find_target(state, target)
  if transitions[state] then return find(target, state == "MOVING" and "room" or nil) end
  demand(typeof(target) == "Instance", "a target is an Instance, not %s", tostring(target))
  return roster.adopt(target) or { instance = target }
end

function requests.set(instance, state, units, target)
  local creature = find(instance, "creature")
  check_state(state)
  demand(things.state(creature) ~= "DEAD", "%s is dead, and must be revived first", instance.Name)
  local dies = state == "DYING" or state == "DEAD"
  demand(dies or not states.is_past_saving(creature), "%s is dying, and must be revived first", instance.Name)
  schema.check_whole(units or 1, "units", transitions[state] and 0 or -1)
  local aim = target and find_target(state, target)
  if state == "DEAD" then return states.die(creature) end
  local was_about, is_timed = things.is_about(creature), state ~= "DISABLED" and units ~= -1
  states.set(creature, state, is_timed and math.floor(units or 1) or nil, aim)
  if state == "ATTACKING" and aim and aim.kind == "creature" then states.feud(creature, aim) end
  if not was_about then states.appear(creature) end
end

function requests.put(instance, where)
  local thing = find(instance)
  demand(thing.kind ~= "room", "a room cannot be put anywhere")
  if thing.kind == "creature" then
    if (thing.paused and thing.paused.state or things.state(thing)) == "MOVING" then states.set(thing, "IDLE", 1) end
    return travel.enter(thing, find(where, "room"))
  end
  local place = find(where, thing.kind == "spell" and "creature" or nil)
  demand(place.kind == "room" or place.kind == "creature", "%s is not a room or a creature", where.Name)
  demand(not place.held or #place.held < schema.MOST_CARRIED, "%s can carry no more", where.Name)
  states.put(thing, place)
  if place.held then states.alert(place) end
end

function requests.hurt(instance, points)
  local creature = find(instance, "creature")
  schema.check_whole(points, "points", -schema.MOST_UNITS)
  if things.is_about(creature) then states.hurt(creature, math.floor(points)) end
end

function requests.revive(instance, hp)
  local creature = find(instance, "creature")
  local state = things.state(creature)
  demand(state == "DEAD" or state == "DYING", "%s is not dead", instance.Name)
  schema.check_whole(hp or 1, "hp", 1)
  states.revive(creature, hp)
end

function requests.feud(one, other)
  states.feud(find(one, "creature"), find(other, "creature"))
end

function requests.peace(one, other)
  states.peace(find(one, "creature"), find(other, "creature"))
end

function requests.enemies(instance)
  local creature, present = find(instance, "creature"), {}
  for _, enemy in ipairs(creature.enemies) do
    if things.can_reach(creature, enemy) then present[#present + 1] = enemy end
  end
  return things.instances(present)
end

function requests.inside(place, kind)
  demand(kind == nil or schema.TAGS[kind], "%s is not one of: %s", tostring(kind), schema.names(schema.TAGS))
  return things.instances(things.inside(find(place), kind, math.huge))
end

function requests.way(from, to)
  return travel.way(find(from, "room"), find(to, "room"))
end

function requests.tell(creature, text)
  events.tell(find(creature, "creature"), tostring(text))
end

function requests.dismiss(creature)
  roster.dismiss(find(creature, "creature"))
end

function requests.on(bindable, kind)
  demand(events.WORDS[kind] ~= nil, "%s is not one of: %s", tostring(kind), schema.names(events.WORDS))
  live.listeners[kind] = live.listeners[kind] or {}
  subscribe(live.listeners[kind], bindable)
end

--- The creatures that an override applies to are woken, as one that rests has no update to override.
function requests.override(bindable, instance)
  local creature = instance and find(instance, "creature")
  subscribe(creature and creature.overrides or live.overrides, bindable)
  if creature then return states.alert(creature) end
  for step, tagged in ipairs(game:GetService("CollectionService"):GetTagged(schema.TAGS.creature)) do
    things.pace(step)
    if live.things[tagged] then
      states.alert(live.things[tagged] --[[@as Creature]])
    end
  end
end

function requests.parser(bindable)
  subscribe(live.parsers, bindable, 1)
end

---@param instance Instance
local function on_untagged(instance)
  local thing = live.things[instance]
  if thing and not (instance:HasTag(schema.TAGS[thing.kind]) and instance:IsDescendantOf(game)) then
    roster.forget(thing)
  end
end

---@param service Service
---@param bridge BindableFunction
local function start(service, bridge)
  live.reset(service, bridge)
  local seed = live.options.defaultSeed or Random.new():NextInteger(1, 999999)
  requests.configure({ seed = seed })
  for _, kind in ipairs(schema.KINDS) do
    game:GetService("CollectionService"):GetInstanceRemovedSignal(schema.TAGS[kind]):Connect(on_untagged)
  end
  bridge:GetTimerSignal(bodies.TIMER):Connect(bodies.draw_some)
  game:GetService("Players").PlayerAdded:Connect(bodies.keep_drawing)
  live.clock:GetPropertyChangedSignal("Mode"):Connect(waiting.review)
  players.start()
end

return { start = start, adopt = roster.adopt, requests = requests }
