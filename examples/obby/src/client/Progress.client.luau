-- Shows the player's progress along the course, and at its end a button to start over.
local player = game:GetService("Players").LocalPlayer
local stage = player:WaitForChild("leaderstats"):WaitForChild("Stage")
local stages = workspace:WaitForChild("Course"):GetAttribute("Stages")

local screen = Instance.new("ScreenGui")
screen.Name, screen.ResetOnSpawn = "Progress", false

local function addBox(class: string, name: string, top: number, color: Color3): TextLabel
  local box = Instance.new(class)
  box.Name, box.BackgroundColor3, box.TextColor3, box.TextSize = name, color, Color3.new(1, 1, 1), 20
  box.AnchorPoint, box.Position, box.Size = Vector2.new(0.5, 0), UDim2.new(0.5, 0, 0, top), UDim2.fromOffset(200, 44)
  Instance.new("UICorner").Parent = box
  box.Parent = screen
  return box
end

local label = addBox("TextLabel", "Stage", 16, Color3.fromRGB(30, 34, 44))
local again = addBox("TextButton", "Again", 68, Color3.fromRGB(30, 120, 60))
again.Text = "Start over"
again.Activated:Connect(function() game:GetService("ReplicatedStorage").StartOver:FireServer() end)

local function show()
  again.Visible = stage.Value == stages
  label.Text = if again.Visible then "You made it!" else `Stage {stage.Value + 1} of {stages}`
end

show()
stage.Changed:Connect(show)
screen.Parent = player:WaitForChild("PlayerGui")
