local player = game:GetService("Players").LocalPlayer
Instance.new("ScreenGui", player.PlayerGui).Name = "Extra"
print("menu", #player.PlayerGui:GetChildren(), player.Character.Humanoid.WalkSpeed)
