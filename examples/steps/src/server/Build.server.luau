-- Lays a row of floating steps from the spawn. Change Course.json while the server runs to see them change.
local course = require(game:GetService("ReplicatedStorage").Shared.Course)

for number = 1, course.steps do
  local step = Instance.new("Part")
  step.Name = `Step{number}`
  step.Anchored = true
  step.Size = Vector3.new(4, 1, 4)
  step.Position = workspace.Start.Position + Vector3.new(0, number * course.rise, -4 - number * course.gap)
  step.Color = Color3.fromHSV(number / course.steps, 0.6, 1)
  step.Parent = workspace
end
