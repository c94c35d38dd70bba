-- A place in front of the player, for a command that has no pointer to go by.
local LEVEL, DOWN = Vector3.new(1, 0, 1), -Vector3.yAxis
local GAP_STUDS, FEET_STUDS, DROP_STUDS = 4, 2.5, 20
local WIDEST_GAP_STUDS, SPAWN_HEADROOM_STUDS = 40, 5

---The level direction in which the player looks. The camera is behind the character, or in its head.
---@param root BasePart
---@return Vector3
local function facing(root)
  local from_camera = (root.Position - tool.Mouse.Origin.Position) * LEVEL
  return from_camera.Magnitude > 1 and from_camera.Unit or root.CFrame.LookVector
end

---@param point Vector3 the middle of a box's underside
---@param size Vector3
---@return boolean
local function is_over_spawn(point, size)
  local centre = CFrame.new(point + DOWN * (SPAWN_HEADROOM_STUDS - size.Y) / 2)
  for _, part in ipairs(workspace:GetPartBoundsInBox(centre, size + Vector3.new(1, SPAWN_HEADROOM_STUDS, 1))) do
    if part:IsA("SpawnLocation") then return true end
  end
  return false
end

---Finds room for a box: on the floor, short of any wall, and past a spawn that it would bury. Where no floor is near,
---it is level with the player's feet.
---@param size Vector3 along the world's axes
---@return Vector3 point the middle of its underside
---@return Vector3 normal
return function(size)
  local character = tool.Player.Character
  local root = character and character:FindFirstChild("HumanoidRootPart") --[[@as BasePart?]]
  if not root then return tool.Mouse.Hit.Position, Vector3.yAxis end
  local params, direction = RaycastParams.new(), facing(root)
  params.FilterDescendantsInstances, params.RespectCanCollide = { character }, true
  local reach = size:Dot(direction:Abs()) / 2
  local point
  for gap = GAP_STUDS, WIDEST_GAP_STUDS, 2 do
    local wall = workspace:Raycast(root.Position, direction * (gap + 2 * reach), params)
    local above = root.Position + direction * (wall and math.max(wall.Distance - reach, 0) or gap + reach)
    local floor = workspace:Raycast(above, DOWN * DROP_STUDS, params)
    point = floor and floor.Position or above + DOWN * FEET_STUDS
    if wall or not is_over_spawn(point, size) then break end
  end
  return point, Vector3.yAxis
end
