local player = game:GetService("Players").LocalPlayer
Instance.new("ScreenGui", player.PlayerGui).Name = "Extra"
print("menu", #player.PlayerGui:GetChildren(), player.Character.Humanoid.WalkSpeed)

local row = Instance.new("Frame", script.Parent.Rows)
script.Parent.Rows:ClearAllChildren()
row.Parent = script.Parent.Rows
game:GetService("ReplicatedFirst"):RemoveDefaultLoadingScreen()
