-- Players as creatures. The character is the creature; while a player has none, a DISABLED stand-in keeps the place.
local bodies = require("./bodies")
local declare = require("./declare")
local describe = require("./describe")
local events = require("./events")
local health = require("./health")
local live = require("./live")
local roster = require("./roster")
local states = require("./states")
local things = require("./things")
local transitions = require("./transitions")
local turns = require("./turns")

---@class Pause
---@field state string
---@field units? integer
---@field target? Target

--- How things stood when a player's character went.
---@class Departure
---@field player Player
---@field room? Room
---@field trip? Trip
---@field was_building boolean the host puts such a player back in the same spot
---@field respawns boolean the body was killed through its Humanoid, so the next one is alive
---@field timers table<string, integer> the units left on each, except that of `state`

local players = {}

---@param player Player
---@param line string
local function hear(player, line)
  local creature = live.enlisted[player.UserId]
  local prefix = creature and things.figure(creature, "prefix")
  local trimmed = line:match("%S.*") or ""
  if not prefix or trimmed:sub(1, #prefix) ~= prefix then return end
  local order = trimmed:sub(#prefix + 1)
  local accepted, why_not = turns.order(creature, order)
  local queued = #creature.orders
  local is_waiting = queued > 0 and creature.orders[queued].line == order
  if not accepted then
    events.tell(creature, why_not --[[@as string]])
  elseif is_waiting and (queued > 1 or things.time_left(creature) ~= 1 and not creature.in_turn) then
    events.tell(creature, ("Queued (%d waiting)."):format(queued))
  end
end

--- Stops the timers of all its attributes but `state`.
---@param model Instance
---@return table<string, integer> units left, by attribute
local function stop_timers(model)
  local stopped = {}
  for name, value in pairs(model:GetAttributes()) do
    if name ~= "state" and model:GetTimer(name) >= 0 then
      stopped[name] = model:GetTimer(name)
      model:SetTimed(name, value)
    end
  end
  return stopped
end

--- Moves the creature into a stand-in, where its state and timers wait. One that is dying still dies.
---@param creature Creature
local function stand_in(creature)
  local state, left = things.state(creature), things.time_left(creature)
  local model = Instance.new("Model")
  model.Name, model.Parent = creature.instance.Name, live.bridge
  local is_untimed = left < 0 and not (things.is_about(creature) and (transitions[state] or creature.in_turn))
  local player, trip, respawns = assert(creature.player), creature.trip, health.respawns(creature)
  roster.rebind(creature, model)
  creature.player = nil
  creature.departure = {
    player = player,
    room = creature.room,
    trip = trip,
    was_building = player.ToolsEnabled,
    respawns = respawns,
    timers = stop_timers(model),
  }
  if state == "DYING" and states.hp(creature) > 0 then state = "IDLE" end
  states.set(creature, state, not is_untimed and math.max(1, left) or nil, creature.aim)
end

---@param player Player
local function leave(player)
  local creature = live.enlisted[player.UserId]
  if creature and creature.player == player and not creature.instance:IsDescendantOf(game) then stand_in(creature) end
end

---@param creature Creature
local function resume(creature)
  local character, paused = creature.instance, creature.paused
  local departure = creature.departure --[[@as Departure]]
  creature.paused, creature.departure = nil, nil
  for name, left in pairs(departure.timers) do
    if character:GetTimer(name) < 0 then character:SetTimed(name, character:GetAttribute(name), left) end
  end
  local is_in_place = departure.was_building and departure.player ~= creature.player and departure.room == creature.room
  if not is_in_place then bodies.settle(creature) end
  if paused and things.state(creature) == "DISABLED" then
    local target = paused.target
    states.set(creature, paused.state, paused.units, target and target.instance.Parent and target or nil)
  end
  local trip = departure.trip
  if trip and creature.trip and creature.trip.to == trip.to then creature.trip = trip end
  bodies.show(creature)
end

---@param player Player
local function come_back(player)
  local creature, character = live.enlisted[player.UserId], player.Character
  if not (creature and character) or creature.instance == character then return end
  if creature.player then stand_in(creature) end
  local previous = creature.instance
  if creature.departure and creature.departure.respawns then states.revive(creature) end
  roster.rebind(creature, character)
  previous:Destroy()
  creature.player, creature.away = player, false
  resume(creature)
  describe.room(creature)
  states.appear(creature)
end

---@param player Player
local function watch(player)
  player.Chatted:Connect(function(line)
    hear(player, line)
  end)
  player.CharacterRemoving:Connect(function()
    leave(player)
  end)
  player.CharacterAdded:Connect(function()
    come_back(player)
  end)
  come_back(player)
end

function players.start()
  local Players = game:GetService("Players")
  Players.PlayerAdded:Connect(watch)
  Players.PlayerRemoving:Connect(leave)
  for _, player in ipairs(Players:GetPlayers()) do
    watch(player)
  end
end

--- A player who is a creature already stays unchanged.
---@param player Player
---@param fields table<string, any>
---@return Instance character, boolean is_new
function players.enlist(player, fields)
  come_back(player)
  local known, character = live.enlisted[player.UserId], player.Character
  if known then return known.instance, false end
  if not character then error(player.Name .. " has no character", 0) end
  fields.controlled = true
  declare.animate(character, fields)
  local creature = roster.add({ instance = character, kind = "creature", player = player, user = player.UserId })
  live.enlisted[player.UserId] = creature
  local prefix = things.figure(creature, "prefix")
  if prefix ~= "" then
    events.tell(creature, ("Give orders in chat, such as %slook or %shelp."):format(prefix, prefix))
  end
  return character, true
end

return players
