print("first", game:IsLoaded())
game.Loaded:Wait()
Instance.new("Part", workspace).Name = "Lamp"
game:GetService("Lighting").ClockTime = 3
