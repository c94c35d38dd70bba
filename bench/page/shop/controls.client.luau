-- A column of buttons, one for each thing that is timed.
local ReplicatedStorage = game:GetService("ReplicatedStorage")
local RunService = game:GetService("RunService")
local build = require(ReplicatedStorage.build)

local player = game:GetService("Players").LocalPlayer
local gui = player.PlayerGui
local controls = Instance.new("ScreenGui", gui)
local added = 0

local function offer(text: string, act: () -> ())
	local button = Instance.new("TextButton")
	button.Text, button.Size = text, UDim2.fromOffset(120, 24)
	button.Position, button.Parent = UDim2.fromOffset(20, 20 + 28 * #controls:GetChildren()), controls
	button.Activated:Connect(act)
end

offer("Make", function()
	build.shop(player)
end)
offer("Destroy", function()
	gui.Shop:Destroy()
end)
offer("Make there", function()
	ReplicatedStorage.Ask:FireServer(true)
end)
offer("Destroy there", function()
	ReplicatedStorage.Ask:FireServer(false)
end)
offer("Toggle", function()
	gui.Shop.List.Visible = not gui.Shop.List.Visible
end)
offer("Add", function()
	added += 1
	build.row(gui.Shop.List, -added, `New item {added}.`)
end)
offer("Count", function()
	local label = gui.Shop.List.Row3
	for frame = 1, 90 do
		RunService.RenderStepped:Wait()
		label.Text = `Frame {frame}`
	end
end)
