-- Calling other packs' overrides and parsers. Whatever one of them does, the creature's turn goes on.
local live = require("./live")
local things = require("./things")

local hooks = { TIMER = "overdue", LONGEST_LINE = 1000 }

--- Waits for the callback, but for no more than a unit of world time. One that fails is reported and answers nil.
---@param creature Creature
---@param what string
---@param bindable BindableFunction
---@param argument string
---@return any, any
local function call(creature, what, bindable, argument)
  local turn, instance = coroutine.running(), creature.instance
  local function answer(...)
    if not things.unlist(creature.overdue, answer) then return end
    if not creature.overdue[1] then instance:SetTimed(hooks.TIMER, nil) end
    task.defer(turn, ...)
  end
  table.insert(creature.overdue, answer)
  instance:SetTimed(hooks.TIMER, true, 1)
  task.spawn(function()
    answer(pcall(bindable.Invoke, bindable, instance, argument))
  end)
  local ok, first, second = coroutine.yield()
  if ok then return first, second end
  warn(("%s failed for %s, so the default runs: %s"):format(what, instance.Name, tostring(first)))
end

--- Stops waiting for every callback that has not yet answered.
---@param creature Creature
---@param complaint? string what to report about each
function hooks.give_up(creature, complaint)
  while creature.overdue[1] do
    creature.overdue[1](not complaint, complaint)
  end
end

--- Its own overrides run first, then the world's, until one returns true or sets the state.
---@param creature Creature
---@return boolean replaced
function hooks.override(creature)
  if not (creature.overrides[1] or live.overrides[1]) then return false end
  local chain, changes = { table.unpack(creature.overrides) }, creature.changes
  for _, bindable in ipairs(table.move(live.overrides, 1, #live.overrides, #chain + 1, chain)) do
    if call(creature, "an override", bindable, things.state(creature)) == true then return true end
    if things.has_moved_on(creature, changes) then return true end
  end
  return false
end

---@param order any
---@return boolean
function hooks.is_order(order)
  return type(order) == "table" and type(order.verb) == "string"
end

--- The answer of the first parser that has one. Parsers see only the lines of controlled creatures.
---@param creature Creature
---@param line string
---@return Order|string|false|nil result, string? answer
function hooks.parse(creature, line)
  for _, bindable in ipairs(creature.controlled and { table.unpack(live.parsers) } or {}) do
    local result, answer = call(creature, "a parser", bindable, line)
    if result == false then return false, answer and tostring(answer) end
    if type(result) == "string" then return result:sub(1, hooks.LONGEST_LINE) end
    if hooks.is_order(result) then return result end
    if result ~= nil then warn("a parser must return an order, a line, false or nil; the default runs") end
  end
end

return hooks
