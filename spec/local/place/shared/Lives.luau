local lives = { count = 0 }

workspace:GetAttributeChangedSignal("Round"):Connect(function()
  print("round", workspace:GetAttribute("Round"), "lives", lives.count, _G.word)
end)

return lives
