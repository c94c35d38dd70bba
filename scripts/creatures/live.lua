-- Everything that changes while the service runs. Modules outlive a run, so no other file keeps more than a cache.
local schema = require("./schema")

---@class Live
---@field service Service
---@field bridge BindableFunction
---@field options table<string, any> those of `blockyard play`, which outrank a script's settings
---@field things table<Instance, Thing>
---@field adopted integer how many things there have been
---@field controlled Creature[] those that decide by orders alone
---@field enlisted table<integer, Creature> players, present or not, by UserId
---@field listeners table<string, BindableEvent[]> by kind of event
---@field overrides BindableFunction[] those for every creature
---@field parsers BindableFunction[] newest first
---@field turns integer how many state timers have run out
---@field holding boolean whether the clock is held
---@field busy table<Creature, boolean> the members of `bodies`
---@field bodies Creature[] those whose countdown is on show
---@field next_body integer
---@field random Random
---@field seed integer
---@field luck boolean
---@field trace boolean
---@field timeout number seconds; 0 for none
local live = { clock = game:GetService("Clock") }

---@param service Service
---@param bridge BindableFunction
function live.reset(service, bridge)
  local options = game:GetService("ServerStorage"):FindFirstChild(schema.OPTIONS)
  live.service, live.bridge, live.options = service, bridge, options and options:GetAttributes() or {}
  live.things, live.adopted, live.controlled, live.enlisted = {}, 0, {}, {}
  live.listeners, live.overrides, live.parsers = {}, {}, {}
  live.turns, live.holding = 0, false
  live.busy, live.bodies, live.next_body = {}, {}, 1
  live.luck, live.trace, live.timeout = true, false, 60
end

return live
