workspace:GetAttributeChangedSignal("Round"):Connect(function()
  workspace:SetAttribute("Counted", true)
end)

return {}
