local make = require(game.ReplicatedStorage.make)
local WHOLE = UDim2.fromScale(1, 1)

local function part(name: string, size: Vector3, position: Vector3)
	return make("Part", workspace, { Name = name, Size = size, Position = position, Anchored = true })
end

local board = part("Board", Vector3.new(16, 6, 1), Vector3.new(4, 4, -14))
local surface = make("SurfaceGui", board, { Face = "Back", SizingMode = "PixelsPerStud" })
local vote = make("TextButton", surface, {
	Text = "Votes: 0", Size = WHOLE, TextScaled = true, Font = "GothamBold", BackgroundColor3 = Color3.new(0, 0, 1),
	TextColor3 = Color3.new(1, 1, 1),
})
local votes = 0
vote.MouseButton1Click:Connect(function()
	votes += 1
	vote.Text = `Votes: {votes}`
end)
part("Pillar", Vector3.new(2, 9, 1), Vector3.new(8, 4.5, -10)).Color = Color3.new(1, 0, 0)

local chest = part("Chest", Vector3.one * 3, Vector3.new(18, 1.5, -20))
local tag = make("BillboardGui", chest, { Size = UDim2.fromScale(8, 2), StudsOffset = Vector3.new(0, 4, 0) })
make("TextLabel", tag, { Text = "Treasure", Size = WHOLE, TextScaled = true, BackgroundTransparency = 1 })

game.Players.PlayerAdded:Connect(function(player)
	local screen = make("ScreenGui", player.PlayerGui, { ResetOnSpawn = false })
	local ready = make("TextButton", screen, {
		Text = "Ready", Size = UDim2.fromOffset(100, 30), Position = UDim2.fromScale(0.6, 0.7), TextSize = 12,
	})
	ready.Activated:Connect(function()
		ready.Text = `{player.Name} is ready`
	end)
	player.CharacterAdded:Connect(function(character)
		local title = make("BillboardGui", character.Head, { Size = UDim2.fromOffset(60, 20), StudsOffset = Vector3.yAxis * 2 })
		make("TextLabel", title, { Text = "VIP", Size = WHOLE, BackgroundColor3 = Color3.new(1, 0.8, 0) })
	end)
end)
