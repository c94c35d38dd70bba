-- Plays workspace.Bell at a click.
tool.Mouse.Button1Down:Connect(function()
  workspace.Bell:Play()
end)
