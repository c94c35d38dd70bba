-- One person in the game: the character, its hiding place, and what has been won. It outlasts a dropped link.
local Screen = require("./screen")
local sounds = require("./sounds")

local WALK_SPEED, JUMP_POWER = 16, 40
local FIRST_PRICE = 100
local PLACES_ON_DOORSTEP = { 0, 1.5, -1.5 } -- so that players do not arrive inside each other

---How a runner's run ended.
---@class Ending
---@field has_escaped boolean
---@field door integer
---@field doors integer
---@field best integer
---@field coins integer
---@field seconds number
---@field price integer the coins that it costs to go on

---@class Runner
---@field user integer
---@field name string
---@field player Player? nil while away
---@field left_at number?
---@field run DoorsRun? the one that the score belongs to; nil once that is over
---@field ending Ending? nil while running
---@field doors integer opened since the runner joined the run
---@field coins integer
---@field has_key boolean
---@field has_charm boolean
---@field wardrobe Model? where the player is hidden
---@field spared_by Folder? the rush that began before the runner arrived, or that a charm has turned away
---@field room DoorsRoom? where the runner last was
---@field last_pose CFrame? where in that room, seen from its Exit
---@field is_astray boolean whether the runner was in no room at the last look
---@field screen DoorsScreen?
---@field private price integer
---@field private began number
---@field private outside CFrame where the player stood before, relative to the wardrobe
---@field private stats table<string, IntValue>
local Runner = {}
Runner.__index = Runner

---@param user integer
---@return Runner
function Runner.new(user)
  local runner = setmetatable({ user = user, name = "", outside = CFrame.identity, stats = {} }, Runner)
  runner:start(nil)
  return runner
end

---Begins a new score.
---@param run DoorsRun?
function Runner:start(run)
  self.run, self.began, self.price = run, time(), FIRST_PRICE
  self.doors, self.coins, self.has_key, self.has_charm = 0, 0, false, false
  self.ending, self.room, self.last_pose = nil, nil, nil
  self:show()
end

---@param player Player
---@param on_choice fun(choice: Choice) called when the player presses a button of the screen
function Runner:arrive(player, on_choice)
  local folder = Instance.new("Folder")
  for _, name in ipairs({ "Doors", "Coins" }) do
    self.stats[name] = Instance.new("IntValue", folder)
    self.stats[name].Name = name
  end
  folder.Name, folder.Parent = "leaderstats", player
  self.player, self.name, self.left_at, self.screen = player, player.Name, nil, Screen.new(player, on_choice)
  player.ToolsEnabled = false
  sounds.play("night", self.screen.gui, { Looped = true, Volume = 0.15 })
  self:show()
end

function Runner:leave()
  self.player, self.screen, self.left_at, self.wardrobe = nil, nil, time(), nil
end

---Whether the player is here, and has been neither caught nor let out.
---@return boolean
function Runner:is_running()
  return self.player ~= nil and self.ending == nil
end

---Brings the screen and the player list up to date.
function Runner:show()
  if not self.screen then return end
  self.stats.Doors.Value, self.stats.Coins.Value = self.doors, self.coins
  local door = self.run and self.run.opened or self.ending and self.ending.door or 0
  self.screen:show_status(door, self.coins, self.has_key, self.has_charm)
  self.screen:show_ending(self.ending, self.run ~= nil)
end

---Shows the player a line for a few seconds.
---@param text string
function Runner:tell(text)
  if self.screen then self.screen:tell(text) end
end

---@return BasePart?
function Runner:root()
  local character = self.player and self.player.Character
  return character and character.PrimaryPart
end

---@return Vector3?
function Runner:position()
  local root = self:root()
  return root and root.Position
end

---Teleports the player, who can move only while running and not hidden.
---@param pose CFrame? of the character's root; nil leaves it where it is
function Runner:place(pose)
  local character = self.player and self.player.Character
  local humanoid = character and character:FindFirstChildOfClass("Humanoid") --[[@as Humanoid?]]
  if not character or not humanoid then return end
  local shield = character:FindFirstChildOfClass("ForceField") -- A spawn gives one, but it stops no monster.
  if shield then shield:Destroy() end
  local is_free = not self.ending and not self.wardrobe
  humanoid.CanFly, humanoid.WalkSpeed, humanoid.JumpPower =
    false, is_free and WALK_SPEED or 0, is_free and JUMP_POWER or 0
  humanoid.Status = self.ending and (self.ending.has_escaped and "Escaped" or "Caught") or ""
  if pose then character:PivotTo(pose) end
end

---Puts the player in a room, out of hiding.
---@param room DoorsRoom
---@param pose CFrame? seen from the room's Exit; by default, just inside its Enter
function Runner:put_in(room, pose)
  self.wardrobe, self.room, self.last_pose, self.is_astray = nil, room, pose, false
  self:place(
    pose and room.exit.CFrame * pose or room:doorstep(PLACES_ON_DOORSTEP[(self.user - 1) % #PLACES_ON_DOORSTEP + 1])
  )
end

---Hides the player, or lets the player out at the spot where hiding began.
---@param wardrobe Model
function Runner:use(wardrobe)
  local root, inside = self:root(), wardrobe:GetPivot()
  if not root or (self.wardrobe and self.wardrobe ~= wardrobe) then return end
  self.wardrobe = not self.wardrobe and wardrobe or nil
  if self.wardrobe then self.outside = inside:ToObjectSpace(root.CFrame) end
  self:place(self.wardrobe and inside or inside * self.outside)
  sounds.play("wardrobe", root)
end

---@return integer
function Runner:best()
  return service.Data:GetAttribute("DoorsBest" .. self.user) or 0
end

function Runner:count_door()
  self.doors = self.doors + 1
  if self.doors > self:best() then service.Data:SetAttribute("DoorsBest" .. self.user, self.doors) end
end

---@param coins integer
function Runner:add_coins(coins)
  self.coins = self.coins + coins
  self:show()
end

---@param has_key boolean
function Runner:set_key(has_key)
  self.has_key = has_key
  self:show()
end

---@param has_charm boolean
function Runner:set_charm(has_charm)
  self.has_charm = has_charm
  self:show()
end

---Stops the player, and shows the ending screen.
---@param has_escaped boolean
function Runner:finish(has_escaped)
  self.ending = {
    has_escaped = has_escaped,
    door = assert(self.run).opened,
    doors = self.doors,
    best = self:best(),
    coins = self.coins,
    seconds = time() - self.began,
    price = has_escaped and 0 or self.price,
  }
  self:place(nil)
  self:show()
  if self.screen then sounds.play(has_escaped and "escape" or "caught", self.screen.gui) end
end

---Pays to go on with the same score, and says whether there were coins enough. The price doubles each time.
---@return boolean
function Runner:pay_to_go_on()
  local price = assert(self.ending).price
  if self.coins < price then return false end
  self.ending, self.price = nil, self.price + price
  self:add_coins(-price)
  return true
end

return Runner
