-- The Source of the Script named Health, which each character in a game has.
local SHARE_PER_SECOND = 0.01

local character = script.Parent --[[@as Model]]
local humanoid = character:FindFirstChildOfClass("Humanoid") --[[@as Humanoid?]]

while humanoid and not humanoid.Dead do
  if humanoid.Health < humanoid.MaxHealth then
    task.wait(1)
    humanoid.Health = humanoid.Health + humanoid.MaxHealth * SHARE_PER_SECOND
  else
    humanoid.Changed:Wait()
  end
end
