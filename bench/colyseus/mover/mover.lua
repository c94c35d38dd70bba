-- Each aim moves the next of the player's blocks to where the pointer's ray starts, as one commit.
local blocks = assert(workspace:FindFirstChild("Seat" .. tool.Player.Name:sub(2))):GetChildren() --[=[@as Part[]]=]
local mouse, moves = tool.Mouse, 0

mouse.Move:Connect(function()
  blocks[moves % #blocks + 1].Position = mouse.UnitRay.Origin
  moves = moves + 1
  tool:Commit()
end)
