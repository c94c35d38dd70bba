local support = {}

---Has the player build a copy of the instance, which is destroyed.
function support.build(player, original)
  player:tool("Copier")
  original.Parent = game:GetService("ReplicatedStorage")
  task.wait()
  original:Destroy()
  player:tool("Copier", false)
  assert.is_nil(player:refusal())
  return table.remove(workspace[player.Player.Name .. ".reg"]:GetChildren())
end

function support.joinAt(name, x, z)
  local player = sim.join(name)
  player.Player.Character:PivotTo(CFrame.new(x, 2.5, z or 30))
  task.wait()
  return player
end

function support.placeOf(player)
  return player.Player.Character.HumanoidRootPart.Position
end

return support
