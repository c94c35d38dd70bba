-- Makes a ScreenGui of as many objects as the workspace's attribute Objects says: a list of labels, each with a button.
-- It leaves room for a few more rows.
local build = {}

function build.row(list: Instance, order: number, text: string)
	local row = Instance.new("TextLabel")
	row.Name, row.Text, row.LayoutOrder = `Row{order}`, text, order
	row.Size, row.TextXAlignment = UDim2.new(1, -12, 0, 24), Enum.TextXAlignment.Left
	local buy = Instance.new("TextButton")
	buy.Text, buy.BackgroundColor3 = `{order * 37 % 900} coins`, Color3.fromHSV(order % 20 / 20, 0.4, 1)
	buy.Size, buy.Position = UDim2.new(0, 90, 1, -4), UDim2.new(1, -92, 0, 2)
	buy.Parent = row
	row.Parent = list
end

function build.shop(player: Player)
	local shop = Instance.new("ScreenGui")
	shop.Name, shop.Parent = "Shop", player.PlayerGui
	local list = Instance.new("ScrollingFrame")
	list.Name, list.Size, list.Position = "List", UDim2.new(0, 300, 1, -60), UDim2.fromOffset(160, 20)
	list.CanvasSize, list.AutomaticCanvasSize = UDim2.new(), Enum.AutomaticSize.Y
	list.Parent = shop
	local layout = Instance.new("UIListLayout")
	layout.SortOrder, layout.Padding, layout.Parent = Enum.SortOrder.LayoutOrder, UDim.new(0, 2), list
	local rows = workspace:GetAttribute("Objects") // 2 - 5
	for order = 1, rows do
		build.row(list, order, `Item {order}`)
	end
end

return build
