-- The code of the service that holds a place file's tree. A place is made for Roblox, whose players can neither build
-- nor fly. These are a service's changes, so they go back when the place stops.
local Players = game:GetService("Players")

---@param character Model
local function ground(character)
  local humanoid = character:FindFirstChildOfClass("Humanoid")
  if humanoid then humanoid.CanFly = false end
end

---@param player Player
local function welcome(player)
  player.ToolsEnabled = false
  player.CharacterAdded:Connect(ground)
end

Players.PlayerAdded:Connect(welcome)
-- The ground that these players stood on may have gone, and they have yet to be given what the place starts with.
for _, player in ipairs(Players:GetPlayers()) do
  welcome(player)
  if player.Character then player:LoadCharacter() end
end
