-- One player in the game: the character, its hiding place, the score and the window.
local STANDING = 2.5 -- from the floor to the middle of the character's root
local WALK_SPEED, JUMP_POWER = 16, 40

---@class Runner
---@field player Player
---@field alive boolean
---@field doors integer opened since this run began
---@field wardrobe Model? where the player is hidden
---@field private outside CFrame where the player stood before, relative to the wardrobe
---@field private window Window?
local Runner = {}
Runner.__index = Runner

---@param player Player
---@return Runner
function Runner.new(player)
  return setmetatable({ player = player, alive = false, doors = 0, outside = CFrame.identity }, Runner)
end

---@return Vector3?
function Runner:position()
  local character = self.player.Character
  return character and character:GetPivot().Position
end

---Teleports the player, who can move only while alive and not hidden.
---@param pose CFrame? of the character's root; nil leaves it where it is
function Runner:place(pose)
  local character = self.player.Character
  local humanoid = character and character:FindFirstChildOfClass("Humanoid") --[[@as Humanoid?]]
  if not character or not humanoid then return end
  local is_free = self.alive and not self.wardrobe
  humanoid.CanFly, humanoid.WalkSpeed, humanoid.JumpPower =
    false, is_free and WALK_SPEED or 0, is_free and JUMP_POWER or 0
  humanoid.Status = self.alive and "" or "Caught"
  if pose then character:PivotTo(pose) end
end

---Puts the player on the floor a few steps past a doorway, facing onward.
---@param doorway CFrame
---@param steps number studs along the way of travel
function Runner:stand_past(doorway, steps)
  self.wardrobe = nil
  self:place(doorway * CFrame.new(0, STANDING - 4 + 0.25, steps) * CFrame.Angles(0, math.pi, 0))
end

---Hides the player, or lets the player out at the spot where hiding began.
---@param wardrobe Model
function Runner:use(wardrobe)
  local character, inside = self.player.Character, wardrobe:GetPivot()
  if not character or (self.wardrobe and self.wardrobe ~= wardrobe) then return end
  self.wardrobe = not self.wardrobe and wardrobe or nil
  if self.wardrobe then self.outside = inside:ToObjectSpace(character:GetPivot()) end
  self:place(self.wardrobe and inside or inside * self.outside)
end

---@return integer
function Runner:best()
  return service.Data:GetAttribute("DoorsBest" .. self.player.UserId) or 0
end

function Runner:count_door()
  self.doors = self.doors + 1
  if self.doors > self:best() then service.Data:SetAttribute("DoorsBest" .. self.player.UserId, self.doors) end
end

function Runner:revive()
  if self.window then self.window:Close() end
  self.alive, self.doors, self.window = true, 0, nil
end

---@param door integer
---@param on_again fun() called when the player asks for another run
function Runner:catch(door, on_again)
  self.alive = false
  self:place(nil)
  local window = service:Window(self.player, {
    title = "Caught!",
    { name = "Reached", type = "label", default = "Door " .. door },
    { name = "Best", type = "label", label = "Your best run", default = self:best() .. " doors" },
    { name = "Again", type = "button", label = "New run", hint = "If others are still running, you join them." },
  })
  window.Edited:Connect(on_again)
  window.Closed:Connect(on_again)
  self.window = window
end

return Runner
