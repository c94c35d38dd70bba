-- The Creatures service. It starts in every world, so the engine is loaded only when something is declared or asked.
local schema = require("./schema")
local CollectionService = game:GetService("CollectionService")

local ADOPTIONS_PER_TICK = 200

local bridge = Instance.new("BindableFunction")

local engine
local function loaded()
  if engine then return engine end
  engine = require("./engine")
  engine.start(service, bridge)
  return engine
end

bridge.Name = schema.BRIDGE
bridge.OnInvoke = function(request, ...)
  return pcall(loaded().requests[request], ...)
end
bridge.Parent = game:GetService("ServerStorage")

-- A player's tag on what a script or the operator made would pass for a declaration, so it is taken off again.
for _, tag in ipairs(schema.ALL_TAGS) do
  CollectionService:GetPlayerTaggedSignal(tag):Connect(function(instance)
    if schema.is_authorized(instance) then instance:RemoveTag(tag) end
  end)
end

local existing = {}
for _, kind in ipairs(schema.KINDS) do
  local tag = schema.TAGS[kind]
  CollectionService:GetInstanceAddedSignal(tag):Connect(function(instance)
    if schema.is_declared(instance, kind) then loaded().adopt(instance) end
  end)
  local tagged = CollectionService:GetTagged(tag)
  table.move(tagged, 1, #tagged, #existing + 1, existing)
end

local clock = game:GetService("Clock")
for index, instance in ipairs(existing) do
  if index == 1 then clock:Hold("loading") end
  if schema.is_authorized(instance) then loaded().adopt(instance) end
  if index % ADOPTIONS_PER_TICK == 0 then task.wait() end
  if index == #existing then clock:Release("loading") end
end
