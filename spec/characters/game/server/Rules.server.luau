-- What a beginner writes first: something that kills, a floor that gives way, and a score for staying alive.
local Players = game:GetService("Players")

workspace.Acid.Touched:Connect(function(hit)
	local victim = hit.Parent:FindFirstChildOfClass("Humanoid")
	if victim then victim:TakeDamage(victim.MaxHealth) end
end)

workspace.Plank.Touched:Once(function()
	task.wait(0.5)
	workspace.Plank.CanCollide = false
end)

Players.PlayerAdded:Connect(function(player)
	local board = Instance.new("Folder", player)
	board.Name = "leaderstats"
	local seconds = Instance.new("IntValue", board)
	seconds.Name = "Seconds"
	player.CharacterAdded:Connect(function(character)
		local humanoid = character.Humanoid
		humanoid.Died:Connect(function() seconds.Value = 0 end)
		while task.wait(1) and humanoid.Health > 0 do
			seconds.Value += 1
		end
	end)
end)
