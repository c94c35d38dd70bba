local status = game:GetService("ReplicatedStorage").Status

script.Parent.Text = status.Value
status.Changed:Connect(function(text: string) script.Parent.Text = text end)
