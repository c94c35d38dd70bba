-- Prints what it hears of drags. The workspace's attribute "Wait" makes it ask for one too late.
local mouse = tool.Mouse

mouse.DragBegan:Connect(function(by_touch)
  if workspace:GetAttribute("Wait") then mouse.Move:Wait() end
  print("began", by_touch, mouse.Selectable, mouse:Capture())
end)
mouse.DragEnded:Connect(function()
  print("ended")
end)
tool.Cancelled:Connect(function()
  print("cancelled")
end)
mouse.Button2Down:Connect(function()
  mouse.Selects = not mouse.Selects
end)
