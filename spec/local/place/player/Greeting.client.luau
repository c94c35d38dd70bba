_G.word = "hello"
print("player", game:IsLoaded(), game:GetService("RunService"):IsClient())
workspace:GetAttributeChangedSignal("Fail"):Connect(function()
  error("it failed")
end)
