local make = require(game.ReplicatedStorage.make)
local WHITE = Color3.new(1, 1, 1)

local screen = make("ScreenGui", game.Players.LocalPlayer.PlayerGui, { Name = "Shop", ResetOnSpawn = false })
local panel = make("Frame", screen, {
	Name = "Panel", Position = UDim2.fromOffset(10, 10), Size = UDim2.fromOffset(250, 0), AutomaticSize = "Y",
	BackgroundColor3 = WHITE,
})
make("UICorner", panel, { CornerRadius = UDim.new(0, 14) })
make("UIStroke", panel, { Thickness = 3, Color = WHITE })
make("UIGradient", panel, { Rotation = 90, Color = ColorSequence.new(Color3.fromHex("3a5fcd"), Color3.fromHex("1a1a40")) })
local inset = UDim.new(0, 10)
make("UIPadding", panel, { PaddingLeft = inset, PaddingRight = inset, PaddingTop = inset, PaddingBottom = inset })
make("UIListLayout", panel, { SortOrder = "LayoutOrder", Padding = UDim.new(0, 6) })

local function row(class: string, height: number, properties: { [string]: any })
	local object = make(class, panel, properties)
	object.Size = UDim2.new(1, 0, 0, height)
	return object
end

local title = row("TextLabel", 36, {
	Text = "Item Shop", TextScaled = true, Font = "FredokaOne", TextColor3 = WHITE, BackgroundTransparency = 1,
})
make("UIStroke", title, { Thickness = 2 })
local note = row("TextLabel", 0, {
	Text = 'Spend <font color="#ffd040"><b>coins</b></font> on <i>anything</i> here. <u>No</u> refunds, &lt;img src=x&gt; ever.',
	RichText = true, TextWrapped = true, AutomaticSize = "Y", TextSize = 20, Font = "SourceSans", TextColor3 = WHITE,
	TextXAlignment = "Left", BackgroundTransparency = 1,
})
local shelf = row("ScrollingFrame", 110, {
	CanvasSize = UDim2.new(), AutomaticCanvasSize = "Y", BackgroundTransparency = 0.8, ScrollBarThickness = 6,
})
make("UIGridLayout", shelf, { CellSize = UDim2.fromOffset(68, 44), SortOrder = "LayoutOrder" })
local code = row("TextBox", 28, { Name = "Code", Text = "", PlaceholderText = "Gift code", TextSize = 18, Font = "Code", BackgroundColor3 = WHITE })

for number = 1, 18 do
	local item = make("TextButton", shelf, {
		Text = `Item {number}`, TextSize = 16, Font = "GothamBold", BackgroundColor3 = Color3.fromHSV(number / 18, 0.5, 1),
	})
	make("UICorner", item)
	item.Activated:Connect(function(input)
		title.Text = `{item.Text} by {input.UserInputType.Name}`
	end)
end
code.FocusLost:Connect(function(entered)
	if entered then note.Text, note.RichText = code.Text, false end
end)

local help = make("ImageButton", screen, {
	Name = "Help", Image = "star.png", ImageColor3 = Color3.new(1, 0.8, 0), BackgroundTransparency = 1, Rotation = 15,
	Position = UDim2.fromOffset(280, 10), Size = UDim2.fromOffset(48, 48),
})
help.MouseButton1Click:Connect(function()
	game.StarterGui:SetCore("SendNotification", { Title = "Hello", Text = "Type a code", Duration = 30 })
	game.StarterGui:SetCoreGuiEnabled("All", false)
	code:CaptureFocus()
end)
game:GetService("UserInputService").InputEnded:Connect(function(input)
	if input.UserInputType.Name == "MouseButton1" and input.Position.X > 400 then title.Text = "Let go" end
end)
panel.MouseEnter:Connect(function() help.Name = "Help, near" end)
