-- The Grabber service: moves what players hold with the Grab tool. It only sets velocities, so it adds nothing to the
-- world, writes no history, and a body that is let go flies on.
local STIFFNESS, TOP_SPEED, TOP_SPIN = 12, 150, 12 -- a second; studs a second; radians a second
local REACH_STUDS, SILENCE_SECONDS = 500, 1

---@alias Hold { player: Player, part: BasePart, grip: Vector3, goal: Vector3, rotation: CFrame?, heard_at: number }
local holds = {} ---@type Hold[] in a list, so that specs repeat
local ticking ---@type RBXScriptConnection?

---@param vector Vector3
---@param most number
---@return Vector3
local function limited(vector, most)
  return vector.Magnitude > most and vector.Unit * most or vector
end

---The page chose the values, and rights can change during a hold. A NaN fails each comparison.
---@param hold Hold
---@return boolean
local function is_allowed(hold)
  local player, part = hold.player, hold.part
  local character = player.Parent and player.CanBuild and player.Character
  if not character or time() > hold.heard_at + SILENCE_SECONDS or not service:CanEdit(player, part) then
    return false
  end
  local here = character:GetPivot().Position
  return not part:IsGrounded()
    and (hold.goal - here).Magnitude < REACH_STUDS
    and (part.Position - here).Magnitude < REACH_STUDS
    and hold.grip.Magnitude < REACH_STUDS
end

---@param hold Hold
---@param seconds number
local function pull(hold, seconds)
  local part = hold.part
  local pose = part.CFrame
  local against_gravity = Vector3.yAxis * (workspace.Gravity * seconds / 2)
  part.AssemblyLinearVelocity = limited((hold.goal - pose * hold.grip) * STIFFNESS, TOP_SPEED) + against_gravity
  if not hold.rotation then return end
  local axis, angle = (hold.rotation * pose.Rotation:Inverse()):ToAxisAngle()
  local spin = axis * (angle * STIFFNESS)
  part.AssemblyAngularVelocity = spin.Magnitude < math.huge and limited(spin, TOP_SPIN) or Vector3.zero
end

---@param seconds number
local function tick(seconds)
  for index = #holds, 1, -1 do
    if is_allowed(holds[index]) then
      pull(holds[index], math.min(seconds, 1 / 30))
    else
      table.remove(holds, index)
    end
  end
  if #holds == 0 and ticking then
    ticking:Disconnect()
    ticking = nil
  end
end

service.Received:Connect(function(player, request, part, grip, goal, rotation)
  if request ~= "Grab" then return end
  for index = #holds, 1, -1 do
    if holds[index].player == player then table.remove(holds, index) end
  end
  local is_part = typeof(part) == "Instance" and part:IsA("BasePart")
  if not is_part or typeof(grip) ~= "Vector3" or typeof(goal) ~= "Vector3" then return end
  rotation = typeof(rotation) == "CFrame" and rotation.Rotation or nil
  table.insert(
    holds,
    { player = player, part = part, grip = grip, goal = goal, rotation = rotation, heard_at = time() }
  )
  ticking = ticking or game:GetService("RunService").Heartbeat:Connect(tick)
end)
