require(game:GetService("ReplicatedStorage").Rounds)
Instance.new("Folder", workspace).Name = `{script.Parent.Name} was here`
