local sword = script.Parent
local canHurt = false

sword.Activated:Connect(function()
  canHurt = true
  task.wait(0.5)
  canHurt = false
end)

sword.Handle.Touched:Connect(function(hit)
  local humanoid = hit.Parent:FindFirstChildOfClass("Humanoid")
  if canHurt and humanoid then
    canHurt = false
    humanoid:SetAttribute("Hits", (humanoid:GetAttribute("Hits") or 0) + 1)
  end
end)
