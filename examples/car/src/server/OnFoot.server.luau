-- Building and flying would spoil this game. Roblox has neither, and so does not need this script.
game:GetService("Players").PlayerAdded:Connect(function(player: Player)
  player.ToolsEnabled = false
  player.CharacterAdded:Connect(function(character: Model) character.Humanoid.CanFly = false end)
end)
