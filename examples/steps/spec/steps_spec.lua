it("lays its steps in place of the world's ground", function()
  assert.equal(Vector3.new(0, 12.5, -100), workspace.Step12.Position)
  assert.is_nil(workspace:FindFirstChild("Baseplate"))
end)

it("starts a player on its own spawn", function()
  sim.join("Ana")
  local root = game:GetService("Players").Ana.Character.HumanoidRootPart
  assert.is_true((root.Position - workspace.Start.Position).Magnitude < 10)
end)
