local mouse = game:GetService("Players").LocalPlayer:GetMouse()

script.Parent.Activated:Connect(function() game:GetService("ReplicatedStorage").Dig:FireServer(mouse.Target) end)
