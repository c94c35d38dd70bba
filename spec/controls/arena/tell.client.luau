for _, event in { "Equipped", "Unequipped", "Activated", "Deactivated" } do
  script.Parent[event]:Connect(function()
    print(script.Parent.Name .. " " .. event)
  end)
end
