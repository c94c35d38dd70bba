-- Prints what the mouse does, and takes each drag that begins on a part which is not Locked.
local mouse = tool.Mouse
for _, name in ipairs({ "Button1Down", "Button1Up", "DragEnded", "Move" }) do
  mouse[name]:Connect(function()
    print(name)
  end)
end
mouse.DragBegan:Connect(function()
  print("DragBegan " .. tostring(not mouse.Target.Locked and mouse:Capture()))
end)
