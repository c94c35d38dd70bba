-- Tells every player of each shot, and answers each call with its argument.
local remotes = game:GetService("ReplicatedStorage")

remotes.Shot.OnServerEvent:Connect(function(player: Player, from: Vector3, direction: Vector3)
  remotes.Shot:FireAllClients(player, from, direction)
end)

remotes.Echo.OnServerInvoke = function(_: Player, value: any)
  return value
end
