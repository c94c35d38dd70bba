local lives = require(game:GetService("ReplicatedStorage").Lives)
lives.count += 1
print("life", lives.count, script.Parent == game:GetService("Players").LocalPlayer.Character)
