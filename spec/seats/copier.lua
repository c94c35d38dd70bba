-- Builds, as its player, a copy of whatever a spec puts in ReplicatedStorage.
game:GetService("ReplicatedStorage").ChildAdded:Connect(function(original)
  original:Clone().Parent = workspace
  tool:Commit()
end)
