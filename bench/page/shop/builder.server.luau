local ReplicatedStorage = game:GetService("ReplicatedStorage")
local build = require(ReplicatedStorage.build)

ReplicatedStorage.Ask.OnServerEvent:Connect(function(player, isWanted)
	if isWanted then
		build.shop(player)
	else
		player.PlayerGui.Shop:Destroy()
	end
end)
