-- require("@stock/creatures"). It keeps no state: declarations make instances, questions read them, and everything
-- else is a call to the Creatures service, which yields until that has answered. See docs/creatures.md.
local declare = require("./declare")
local schema = require("./schema")
local demand = schema.demand

---@class Subscription
---@field Disconnect fun(self: Subscription)

---@param ok boolean
---@param ... any
---@return any ...
local function unwrap(ok, ...)
  if not ok then error(..., 0) end
  return ...
end

---@param request string
---@param ... any
---@return any ...
local function call(request, ...)
  local storage = game:GetService("ServerStorage")
  local bridge = storage:FindFirstChild(schema.BRIDGE) or storage:WaitForChild(schema.BRIDGE, 1)
  demand(bridge, "the Creatures service is not running")
  return unwrap((bridge --[[@as BindableFunction]]):Invoke(request, ...))
end

--- The service is handed a bindable, as functions cannot cross packs. It goes with the caller's process, and is
--- handed over again if the service restarts.
---@param request string
---@param subject any
---@param callback function
---@return Subscription
local function subscribe(request, subject, callback)
  demand(type(callback) == "function", "expected a function, got %s", typeof(callback))
  local bindable = Instance.new(request == "on" and "BindableEvent" or "BindableFunction")
  if request == "on" then
    bindable.Event:Connect(callback)
  else
    bindable.OnInvoke = callback
  end
  call(request, bindable, subject)
  local renewal = game:GetService("ServerStorage").ChildAdded:Connect(function(child)
    local subject_is_gone = typeof(subject) == "Instance" and not subject.Parent
    if child.Name == schema.BRIDGE and not subject_is_gone then call(request, bindable, subject) end
  end)
  local function cancel()
    bindable:Destroy()
  end
  if typeof(subject) == "Instance" and subject:HasTag(schema.TAGS.creature) then subject.Destroying:Connect(cancel) end
  bindable.Destroying:Connect(function()
    renewal:Disconnect()
  end)
  return { Disconnect = cancel }
end

---@param thing Instance
---@param name string
---@return Instance?
local function linked(thing, name)
  demand(typeof(thing) == "Instance", "expected an Instance, got %s", typeof(thing))
  local link = schema.find_link(thing, name)
  return link and link.Value
end

---@type table<string, function>
local members = {
  room = declare.room,
  path = declare.path,
  item = declare.item,
  spell = declare.spell,
  creature = declare.creature,
}

---@param player Player
---@param fields table<string, any>
---@return Model character
function members.enlist(player, fields)
  demand(typeof(player) == "Instance" and player:IsA("Player"), "expected a Player, got %s", typeof(player))
  declare.check_creature(fields)
  if not player.Character then player.CharacterAdded:Wait() end
  local character, is_new = call("enlist", player, fields)
  if is_new then declare.equip(character, fields) end
  return character
end

---@param creature Instance
---@return string? state, Instance? target, integer unitsLeft
function members.doing(creature)
  local target = linked(creature, "target")
  return creature:GetAttribute("state"), target, creature:GetTimer("state")
end

---@param thing Instance
---@return Instance? place the creature that holds it, or else its room
function members.where(thing)
  return linked(thing, "holder") or linked(thing, "room")
end

---@param kind string
---@param listener fun(event: CreatureEvent)
---@return Subscription
function members.on(kind, listener)
  return subscribe("on", kind, listener)
end

---@param creature? Instance nil for every creature
---@param update fun(creature: Instance, state: string): boolean?
---@return Subscription
function members.override(creature, update)
  return subscribe("override", creature, update)
end

---@param parse fun(creature: Instance, line: string): (Order|string|false|nil), string?
---@return Subscription
function members.parser(parse)
  return subscribe("parser", nil, parse)
end

for request in ("configure dismiss enemies feud hurt inside order peace put revive set tell way"):gmatch("%a+") do
  members[request] = function(...)
    return call(request, ...)
  end
end

--- This is reached by a tail call, so that level 2 is the script that made the mistake.
---@param name string
---@param ok boolean
---@param ... any
---@return any ...
local function raise_in_caller(name, ok, ...)
  if not ok then error(("creatures.%s: %s"):format(name, tostring((...))), 2) end
  return ...
end

--- A Player stands for that player's character.
---@param ... any
---@return any ...
local function with_characters(...)
  local values = table.pack(...)
  for i = 1, values.n do
    local value = values[i]
    if typeof(value) == "Instance" and value:IsA("Player") then values[i] = value.Character or value end
  end
  return table.unpack(values, 1, values.n)
end

---@type table<string, function>
local creatures = {}
for name, member in pairs(members) do
  creatures[name] = function(...)
    if name == "enlist" then return raise_in_caller(name, pcall(member, ...)) end
    return raise_in_caller(name, pcall(member, with_characters(...)))
  end
end
return creatures
