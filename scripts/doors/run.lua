-- One run, shared by everyone in it: the rooms that exist just now, their doors, keys and drawers, and the monster.
-- Door n leads from room n - 1 into room n; the start is room 0.
local Key = require("./key")
local Room = require("./room")
local door = require("./door")
local drawers = require("./drawers")
local lamps = require("../../rooms/lamps")
local loot = require("./loot")
local monster = require("./monster")
local rooms = require("@stock/rooms")
local sounds = require("./sounds")

-- A run starts high above whatever has been built. Floats grow coarse far from here, so the rooms are moved back.
local HOME, FARTHEST = Vector3.new(0, 2000, 0), 1500
local ROOMS_BEHIND = 4
local FIRST_LOCK, LOCK_CHANCE = 3, 0.2
local CALM_DOORS, RUSH_CHANCE = 4, 0.3
local FIRST_TURNING_BACK, TURNING_BACK_CHANCE = 25, 0.35
local DOORS_TO_ESCAPE = 100

---@class DoorsRun
---@field opened integer the number of the last door that was opened
---@field private model Model
---@field private chain RoomChain
---@field private rooms table<integer, DoorsRoom> numbered as the chain's are
---@field private random Random
---@field private runners table<integer, Runner> by UserId
---@field private rush Folder?
---@field private last_rush integer
---@field private is_cut_short boolean? whether no room fits behind the next door
local Run = {}
Run.__index = Run

---May yield.
---@param runners table<integer, Runner>
---@param seed integer?
---@return DoorsRun
function Run.new(runners, seed)
  local model, folder, start = Instance.new("Model"), Instance.new("Folder"), rooms.start_room(CFrame.new(HOME))
  model.Name, folder.Name, start.Parent, folder.Parent = "Doors", "GeneratedRooms", model, model
  local chain = rooms.chain({ seed = seed, start = start, parent = folder })
  model.Parent = workspace
  local run = setmetatable({
    opened = 0,
    model = model,
    chain = chain,
    rooms = {},
    random = Random.new(seed),
    runners = runners,
    last_rush = 0,
  }, Run)
  chain:add()
  run:equip(0)
  run:equip(1)
  return run
end

function Run:destroy()
  self.model:Destroy()
end

---Those who are here and running, in the order of their UserIds.
---@private
---@return Runner[]
function Run:running()
  local list = {}
  for _, runner in pairs(self.runners) do
    if runner.run == self and runner:is_running() then list[#list + 1] = runner end
  end
  table.sort(list, function(a, b)
    return a.user < b.user
  end)
  return list
end

---@private
---@return boolean
function Run:is_rushing()
  return self.rush ~= nil and self.rush.Parent ~= nil
end

---Calls `act` when a running player works the prompt from within the room. The host has checked the distance.
---@private
---@param prompt ProximityPrompt
---@param room DoorsRoom
---@param act fun(runner: Runner)
function Run:on_use(prompt, room, act)
  prompt.Triggered:Connect(function(player)
    local runner = self.runners[player.UserId]
    if runner and runner:is_running() and prompt.Parent and room:contains(runner:position()) then act(runner) end
  end)
end

---Gives the room its drawers. If it has a key, that is in one of them, or else floats just inside the way in.
---@private
---@param room DoorsRoom
function Run:hide_things(room)
  local all, key = drawers.fit(room), room.key
  local with_key = key and all[1] and all[self.random:NextInteger(1, #all)]
  if key and not with_key then key:lay(room:doorstep() + Vector3.yAxis / 4) end
  for _, drawer in ipairs(all) do
    local find = loot.draw(self.random)
    self:on_use(drawer.prompt, room, function(runner)
      drawers.open(drawer, function(inside)
        if not key or drawer ~= with_key then return loot.give(find, drawer, runner) end
        key:lay(inside * CFrame.new(0, 0.25, -0.25))
        runner:tell("The key!")
      end)
    end)
  end
end

---@private
---@param runner Runner
---@param key DoorsKey?
---@return string?
function Run:why_shut(runner, key)
  if self:is_rushing() then return "The door will not budge. Hide!" end
  return key and key.holder ~= runner and key:whereabouts() or nil
end

---Samples that curl up tightly can lead to a door with no room behind it. That door is the way out, for good.
---@private
function Run:end_early()
  for _, runner in pairs(self.runners) do
    if runner.run == self and not runner.ending then runner:finish(true) end
    runner.run = nil
    runner:show()
  end
end

---@private
---@param number integer of the room
function Run:hang_door(number)
  local room = self.rooms[number]
  local hung = door.hang(room.model, number + 1, room.key ~= nil)
  self:on_use(hung.prompt, room, function(runner)
    if number ~= self.opened then return end
    local why = self:why_shut(runner, room.key)
    if why then
      sounds.play("locked", hung.leaf)
      return runner:tell(why)
    end
    if self.is_cut_short then return self:end_early() end
    if not self.rooms[number + 1] then return end -- It is still being planned.
    if room.key then room.key:use_up() end
    door.open(hung)
    self:advance()
  end)
end

---Gives a room its light, its door, perhaps a lock and key, and working drawers and wardrobes.
---@private
---@param number integer
function Run:equip(number)
  lamps.add_if_dark(self.chain.rooms[number])
  local room = Room.new(self.chain.rooms[number])
  self.rooms[number] = room
  if number >= FIRST_LOCK and self.random:NextNumber() < LOCK_CHANCE then
    room.key = Key.new(room, function(prompt)
      self:on_use(prompt, room, function(runner)
        room.key:give_to(runner)
      end)
    end)
  end
  self:hang_door(number)
  self:hide_things(room)
  for _, wardrobe in ipairs(room.wardrobes) do
    local prompt = door.prompt(wardrobe:FindFirstChild("Door") or wardrobe, "Hide, or come out", "Wardrobe")
    prompt.RequiresLineOfSight = false
    self:on_use(prompt, room, function(runner)
      runner:use(wardrobe)
    end)
  end
end

---Puts a player into the run: where the player last stood, if that room is still there, or else in the newest open one.
---Nobody could hide in time from a monster that is already on its way, so that one passes the player by.
---@param runner Runner
function Run:bring(runner)
  local room = runner.room
  runner.spared_by = self.rush
  if room and room.model:IsDescendantOf(self.model) then return runner:put_in(room, runner.last_pose) end
  runner:put_in(self.rooms[self.opened])
end

---Takes a player who is stuck, or left behind, to the newest open room.
---@param runner Runner
function Run:catch_up(runner)
  if self:is_rushing() then return runner:tell("Not now. Hide!") end
  runner:put_in(self.rooms[self.opened])
end

---The open room that holds the point.
---@private
---@param position Vector3
---@return DoorsRoom?
function Run:room_at(position)
  for number = self.opened, self.chain.first, -1 do
    if self.rooms[number]:contains(position) then return self.rooms[number] end
  end
  return nil
end

---Notes where the runner is. One who is in no open room twice in a row has fallen or climbed out, and is put back.
---@private
---@param runner Runner
---@param root BasePart
function Run:track(runner, root)
  local room, last = self:room_at(root.Position), runner.room
  if room then
    runner.room, runner.is_astray = room, false
    if not runner.wardrobe then runner.last_pose = room.exit.CFrame:ToObjectSpace(root.CFrame) end
  elseif runner.is_astray then
    runner:put_in(last and last.model.Parent and last or self.rooms[self.opened])
    runner:tell("You fell out of the room.")
  else
    runner.is_astray = true
  end
end

---Looks after the players and the key. Call it several times a second.
---@param seconds number since the last call
function Run:watch(seconds)
  local key, is_awaited = self.rooms[self.opened].key, false
  for _, runner in ipairs(self:running()) do
    local root = runner:root()
    if root then self:track(runner, root) end
    is_awaited = is_awaited or key ~= nil and key.holder ~= nil and key.holder ~= runner
  end
  if key and is_awaited and not self:is_rushing() then key:count_wait(seconds) end
end

---Adds the room behind the next door, and drops the oldest.
---@private
function Run:grow()
  local chain = self.chain
  local fits, why = pcall(chain.add, chain)
  if fits then
    self:equip(chain.last)
  else
    warn(why)
    self.is_cut_short = true
  end
  while chain.first < self.opened - ROOMS_BEHIND do
    for _, runner in pairs(self.runners) do
      if self.rooms[chain.first]:contains(runner:position()) then runner:put_in(self.rooms[chain.first + 1]) end
    end
    self.rooms[chain.first] = nil
    chain:drop()
    door.seal(chain.rooms[chain.first])
  end
end

---@private
function Run:move_home()
  local offset = (HOME - self.chain.rooms[self.opened]:GetPivot().Position):Floor()
  if offset.Magnitude < FARTHEST then return end
  self.chain:shift(offset)
  for _, runner in pairs(self.runners) do
    local root = runner:root()
    if root then runner:place(root.CFrame + offset) end
  end
end

---@private
---@param runner Runner
function Run:attack(runner)
  if runner.has_charm then
    runner.spared_by = self.rush
    runner:set_charm(false)
    sounds.play("charm", assert(runner:root()))
    return runner:tell("Your charm shatters, and the monster passes you by.")
  end
  local key = self.rooms[self.opened].key
  service:Say(("%s was caught at door %d."):format(runner.name, self.opened))
  if key and key.holder == runner then key:put_back("was caught") end
  runner:finish(false)
end

---@private
---@param room DoorsRoom
function Run:sweep(room)
  for _, runner in ipairs(self:running()) do
    local is_safe = runner.wardrobe or runner.spared_by == self.rush
    if not is_safe and room:contains(runner:position()) then self:attack(runner) end
  end
end

---The monster comes only when the room just opened has somewhere to hide.
---@private
function Run:tempt_monster()
  local is_due = self.opened - self.last_rush >= CALM_DOORS and self.random:NextNumber() < RUSH_CHANCE
  if not is_due or not self.rooms[self.opened].wardrobes[1] then return end
  local route = table.move(self.rooms, self.chain.first, self.opened, 1, {})
  local turns_back = self.opened >= FIRST_TURNING_BACK and self.random:NextNumber() < TURNING_BACK_CHANCE
  self.last_rush = self.opened
  self.rush = monster.release(route, self.model, turns_back, function(room)
    self:sweep(room)
  end)
  local warning = turns_back and "Hide, and stay hidden: this one comes back!" or "Something is coming. Hide!"
  for _, runner in ipairs(self:running()) do
    assert(runner.screen):warn(warning, monster.WARNING_SECONDS)
  end
end

---@private
function Run:advance()
  self.opened = self.opened + 1
  self.model:SetAttribute("Opened", self.opened)
  local escapes = self.opened % DOORS_TO_ESCAPE == 0
  for _, runner in pairs(self.runners) do
    if runner.run == self and not runner.ending then
      runner:count_door()
      if escapes then runner:finish(true) end
    end
    runner:show()
  end
  self:grow()
  self:move_home()
  if escapes then return service:Say(("Door %d was the way out!"):format(self.opened)) end
  self:tempt_monster()
end

return Run
