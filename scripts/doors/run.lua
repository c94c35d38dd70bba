-- One run, shared by everyone in it: the rooms that exist just now, their doors, the key and the monster.
-- Door n leads from room n - 1 into room n; the start is room 0.
local boxes = require("../../rooms/boxes")
local door = require("./door")
local doorway = require("../../rooms/doorway")
local monster = require("./monster")
local rooms = require("@stock/rooms")

-- A run starts high above whatever has been built. Floats grow coarse far from here, so the rooms are moved back.
local HOME, FARTHEST = Vector3.new(0, 2000, 0), 1500
local ROOMS_AHEAD, ROOMS_BEHIND = 1, 4
local FIRST_LOCK, LOCK_CHANCE = 3, 0.2
local CALM_DOORS, RUSH_CHANCE = 4, 0.3

---@class DoorsRun
---@field opened integer the number of the last door that was opened
---@field private model Model
---@field private chain RoomChain
---@field private random Random
---@field private runners table<Player, Runner>
---@field private on_caught fun(runner: Runner)
---@field private key_holder Runner?
---@field private rush Folder?
---@field private last_rush integer
local Run = {}
Run.__index = Run

---@param runners table<Player, Runner>
---@param seed integer?
---@param on_caught fun(runner: Runner)
---@return DoorsRun
function Run.new(runners, seed, on_caught)
  local model, folder, start = Instance.new("Model"), Instance.new("Folder"), rooms.start_room(CFrame.new(HOME))
  model.Name, folder.Name, start.Parent, folder.Parent = "Doors", "GeneratedRooms", model, model
  local chain = rooms.chain({ seed = seed, start = start, parent = folder })
  model.Parent = workspace
  local run = setmetatable({
    opened = 0,
    model = model,
    chain = chain,
    random = Random.new(seed),
    runners = runners,
    on_caught = on_caught,
    last_rush = 0,
  }, Run)
  run:equip(0)
  run:grow()
  return run
end

function Run:destroy()
  self.model:Destroy()
end

---Whether the player is within the box around the room's build and its doorways. A room may be no more than a floor.
---@param runner Runner
---@param room Model
---@return boolean
local function is_in(runner, room)
  local position, origin = runner:position(), assert(doorway.find(room, "Exit")).CFrame
  if not position then return false end
  local point = origin:PointToObjectSpace(position)
  local low, high = boxes.bounds(boxes.of(room:FindFirstChild("Build") or room, origin))
  local enter = doorway.find(room, "Enter")
  local way_in, headroom = origin:PointToObjectSpace((enter or origin).Position), Vector3.yAxis * doorway.HEIGHT / 2
  high = high:Max(headroom):Max(way_in + headroom)
  return boxes.regions_meet(low, high, point - Vector3.one / 8, point + Vector3.one / 8)
end

---Calls `act` when a living player works the prompt from within the room. The host has checked the distance.
---@private
---@param prompt ProximityPrompt
---@param room Model
---@param act fun(runner: Runner)
function Run:on_use(prompt, room, act)
  prompt.Triggered:Connect(function(player)
    local runner = self.runners[player]
    if runner and runner.alive and prompt.Parent and is_in(runner, room) then act(runner) end
  end)
end

---@private
---@param room Model
function Run:leave_key(room)
  local prompt = door.leave_key(room)
  self:on_use(prompt, room, function(runner)
    self.key_holder = runner
    assert(prompt.Parent):Destroy()
    service:Say(runner.player.Name .. " has the key.")
  end)
end

---A key is never lost: when its holder is caught or leaves, it is back where it lay.
---@param runner Runner
function Run:take_key_from(runner)
  if self.key_holder ~= runner then return end
  self.key_holder = nil
  self:leave_key(self.chain.rooms[self.opened])
end

---@param room Model
---@return Model[]
local function wardrobes_of(room)
  local found = {}
  for _, item in ipairs(room:GetDescendants()) do
    if item.Name == "Wardrobe" and item:IsA("Model") then found[#found + 1] = item end
  end
  return found
end

---@private
---@param runner Runner
---@param locked boolean
---@return string?
function Run:why_shut(runner, locked)
  if self.rush and self.rush.Parent then return "The door will not budge. Hide!" end
  if locked and self.key_holder ~= runner then
    return self.key_holder and self.key_holder.player.Name .. " has the key." or "Locked. The key is in this room."
  end
  return nil
end

---Gives a room its door, perhaps a lock and key, and working wardrobes.
---@private
---@param number integer
function Run:equip(number)
  local room, locked = self.chain.rooms[number], number >= FIRST_LOCK and self.random:NextNumber() < LOCK_CHANCE
  local hung = door.hang(room, number + 1, locked)
  if locked then self:leave_key(room) end
  self:on_use(hung.prompt, room, function(runner)
    if number ~= self.opened then return end
    local why = self:why_shut(runner, locked)
    if why then return service:Say(why, runner.player) end
    door.open(hung)
    self:advance()
  end)
  for _, wardrobe in ipairs(wardrobes_of(room)) do
    local prompt = door.prompt(wardrobe:FindFirstChild("Door") or wardrobe, "Hide, or come out", "Wardrobe")
    prompt.RequiresLineOfSight = false
    self:on_use(prompt, room, function(runner)
      runner:use(wardrobe)
    end)
  end
end

---Puts the player at the start of a room: by default, the newest that is open.
---@param runner Runner
---@param number integer?
function Run:bring(runner, number)
  local room = self.chain.rooms[number or self.opened]
  local enter = doorway.find(room, "Enter")
  runner:stand_past(enter and enter.CFrame or room:GetPivot(), enter and 2.5 or 8)
end

---@private
function Run:grow()
  local chain = self.chain
  while chain.last < self.opened + ROOMS_AHEAD do
    chain:add()
    self:equip(chain.last)
  end
  while chain.first < self.opened - ROOMS_BEHIND do
    for _, runner in pairs(self.runners) do
      if is_in(runner, chain.rooms[chain.first]) then self:bring(runner, chain.first + 1) end
    end
    chain:drop()
    door.seal(chain.rooms[chain.first])
  end
end

---@private
function Run:move_home()
  local offset = (HOME - self.chain.rooms[self.opened]:GetPivot().Position):Floor()
  if offset.Magnitude < FARTHEST then return end
  self.chain:shift(offset)
  for player, runner in pairs(self.runners) do
    if player.Character then runner:place(player.Character:GetPivot() + offset) end
  end
end

---@private
---@param room Model
function Run:sweep(room)
  for _, runner in pairs(self.runners) do
    if runner.alive and not runner.wardrobe and is_in(runner, room) then
      self:take_key_from(runner)
      self.on_caught(runner)
    end
  end
end

---The monster comes only when the room just opened has somewhere to hide.
---@private
function Run:tempt_monster()
  local is_due = self.opened - self.last_rush >= CALM_DOORS and self.random:NextNumber() < RUSH_CHANCE
  if not is_due or not wardrobes_of(self.chain.rooms[self.opened])[1] then return end
  self.last_rush = self.opened
  local route = table.move(self.chain.rooms, self.chain.first, self.opened, 1, {})
  self.rush = monster.release(route, self.model, function(room)
    self:sweep(room)
  end)
end

---@private
function Run:advance()
  self.opened, self.key_holder = self.opened + 1, nil
  self.model:SetAttribute("Opened", self.opened)
  for _, runner in pairs(self.runners) do
    if runner.alive then runner:count_door() end
  end
  self:grow()
  self:move_home()
  self:tempt_monster()
end

return Run
