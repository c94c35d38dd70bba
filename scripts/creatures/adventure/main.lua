-- A small adventure in synchronous mode: `make adventure` in the terminal, `serve --start Adventure` in the page.
local creatures = require("@stock/creatures")
local scenery = require("./scenery")
local story = require("./story")
local Players = game:GetService("Players")
local clock = game:GetService("Clock")

local TIMEOUT_SECONDS, WATCHMAN_PAUSE = 60, 12

---@type Folder, table<string, Instance>, Subscription
local keep, rooms, patrol

---@param fields table<string, any>
---@param changes table<string, any>
---@return table<string, any>
local function with(fields, changes)
  local copy = {}
  for _, source in ipairs({ fields, changes }) do
    for name, value in pairs(source) do
      copy[name] = value
    end
  end
  return copy
end

local function build_map()
  rooms = {}
  for _, room in ipairs(story.rooms) do
    local position = scenery.position(room.at)
    rooms[room.name] = creatures.room({
      name = room.name,
      description = room.description,
      position = position,
      spread = 7,
      parent = keep,
    })
  end
  for _, path in ipairs(story.paths) do
    creatures.path(with(path, { from = rooms[path.from], to = rooms[path.to] }))
  end
  for _, room in ipairs(story.rooms) do
    scenery.build(rooms[room.name])
  end
  for _, item in ipairs(story.items) do
    creatures.item(with(item, { room = rooms[item.room], instance = scenery.trinket(keep) }))
  end
end

--- The watchman waits to warn the first player who comes, and then walks his round.
local function post_watchman()
  local round, stop, has_spoken = story.watchman.round, 1, false
  local watchman = creatures.creature(with(story.watchman.fields, { room = rooms[round[1]], parent = keep }))
  patrol = creatures.override(watchman, function(_, state)
    if state ~= "IDLE" or creatures.enemies(watchman)[1] then return end
    if not has_spoken then
      has_spoken = #creatures.inside(rooms[round[1]], "creature") > 1
      if has_spoken then creatures.order(watchman, { verb = "say", object = story.watchman.remark }) end
      return true
    elseif creatures.where(watchman) == rooms[round[stop]] then
      stop = stop % #round + 1
      creatures.set(watchman, "IDLE", WATCHMAN_PAUSE)
    else
      creatures.order(watchman, { verb = "go", object = rooms[round[stop]] })
    end
  end)
end

--- Time stands still while nobody is in. A player who is alone has no timeout.
local function count_players()
  local count = #Players:GetPlayers()
  if count == 0 then clock:Hold("empty") end
  creatures.configure({ timeout = count > 1 and TIMEOUT_SECONDS or 0 })
end

---@param creature Instance
local function wash_ashore(creature)
  creatures.tell(
    creature,
    "The river carries you back. What you held lies where you fell, so you will need your fists."
  )
  creatures.put(creature, rooms.Landing)
  creatures.revive(creature)
end

--- A player who died while away is brought back now.
---@param player Player
local function welcome(player)
  service:Say(story.intro, player)
  player.ToolsEnabled = false
  local hero = creatures.enlist(player, with(story.hero, { room = rooms.Landing, prefix = "", parent = keep }))
  if creatures.doing(hero) == "DEAD" then wash_ashore(hero) end
  clock:Release("empty")
  count_players()
end

local function begin()
  clock:Hold("empty")
  if keep then
    patrol:Disconnect()
    keep:Destroy()
  end
  keep = Instance.new("Folder")
  keep.Name, keep.Parent = "Adventure", workspace
  build_map()
  post_watchman()
  creatures.creature(
    with(story.troll.fields, { room = rooms[story.troll.room], color = Color3.fromRGB(90, 140, 70), parent = keep })
  )
  for _, player in ipairs(Players:GetPlayers()) do
    welcome(player)
  end
end

clock.Mode = Enum.ClockMode.Synchronous
begin()
Players.PlayerAdded:Connect(welcome)
Players.PlayerRemoving:Connect(count_players)

creatures.on("take", function(event)
  if event.target.Name ~= story.prize or not event.target:IsDescendantOf(keep) then return end
  keep:SetAttribute("won", true)
  creatures.tell(event.creature, story.ending)
  for _, player in ipairs(Players:GetPlayers()) do
    if player.Character ~= event.creature then
      service:Say(event.creature.Name .. " has rung the bell. Type restart to play again.", player)
    end
  end
end)

creatures.on("die", function(event)
  if Players:GetPlayerFromCharacter(event.creature) then wash_ashore(event.creature) end
end)

creatures.parser(function(creature, line)
  local word, player = line:lower():match("^%s*(%a+)%p*%s*$"), Players:GetPlayerFromCharacter(creature)
  if word == "quit" and player then
    player:Kick("Goodbye.")
    return false
  elseif word == "restart" or word == "again" and keep:GetAttribute("won") then
    if not keep:GetAttribute("won") and #Players:GetPlayers() > 1 then return false, "The others are still playing." end
    task.defer(begin)
    return false
  end
end)
