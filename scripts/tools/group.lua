-- Parts and models taken as one thing, as they were at one moment.

---@class Group
---@field parts BasePart[] the first gives the group its own axes
---@field poses CFrame[]
---@field sizes Vector3[]
---@field models Model[]
---@field pivots CFrame[]
---@field frame CFrame the centre and axes of its box
---@field size Vector3
local Group = {}

-- Its box costs a pass over the parts, so it is worked out when first asked for.
function Group:__index(key)
  if key ~= "frame" and key ~= "size" then return Group[key] end
  self.frame, self.size = self:box(self.poses[1])
  return self[key]
end

---@param item Instance
function Group:take(item)
  if item:IsA("BasePart") then
    local index = #self.parts + 1
    ---@cast item BasePart
    self.parts[index], self.poses[index], self.sizes[index] = item, item.CFrame, item.Size
  elseif item:IsA("Model") and item:FindFirstChildWhichIsA("BasePart", true) then
    ---@cast item Model
    self.models[#self.models + 1], self.pivots[#self.models + 1] = item, item.WorldPivot
  end
end

---The box around the parts that has the given axes.
---@param axes CFrame
---@return CFrame centre
---@return Vector3 size
function Group:box(axes)
  local abs, min, max, huge = math.abs, math.min, math.max, math.huge
  local origin = axes.Rotation + self.poses[1].Position
  local inverse, x0, y0, z0, x1, y1, z1 = origin:Inverse(), huge, huge, huge, -huge, -huge, -huge
  for index, pose in ipairs(self.poses) do
    local x, y, z, xx, xy, xz, yx, yy, yz, zx, zy, zz = (inverse * pose):GetComponents()
    local size = self.sizes[index]
    local a, b, c = size.X / 2, size.Y / 2, size.Z / 2
    local dx = abs(xx) * a + abs(xy) * b + abs(xz) * c
    local dy = abs(yx) * a + abs(yy) * b + abs(yz) * c
    local dz = abs(zx) * a + abs(zy) * b + abs(zz) * c
    x0, y0, z0 = min(x0, x - dx), min(y0, y - dy), min(z0, z - dz)
    x1, y1, z1 = max(x1, x + dx), max(y1, y + dy), max(z1, z + dz)
  end
  return origin * CFrame.new((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2), Vector3.new(x1 - x0, y1 - y0, z1 - z0)
end

---@param items Instance[]
---@return Group? # nil if they hold no part
function Group.of(items)
  local self = setmetatable({ parts = {}, poses = {}, sizes = {}, models = {}, pivots = {} }, Group)
  for _, item in ipairs(items) do
    self:take(item)
    if item ~= self.parts[#self.parts] then
      for _, inner in ipairs(item:GetDescendants()) do
        self:take(inner)
      end
    end
  end
  if #self.parts == 0 then return nil end
  if #self.parts == 1 then
    self.frame, self.size = self.poses[1], self.sizes[1]
  end
  return self
end

---Gives each part, and each model's pivot, a pose worked out from the one that it had.
---@param pose_from fun(pose: CFrame): CFrame
function Group:repose(pose_from)
  for index, part in ipairs(self.parts) do
    part.CFrame = pose_from(self.poses[index])
  end
  for index, model in ipairs(self.models) do
    model.WorldPivot = pose_from(self.pivots[index])
  end
end

---Moves it rigidly, so that its frame is at `goal`.
---@param goal CFrame
function Group:put(goal)
  local motion = goal * self.frame:Inverse()
  self:repose(function(pose)
    return motion * pose
  end)
  if #self.parts == 1 then self.parts[1].CFrame = goal end
end

---Moves it so that a point of it comes to `goal`, leaving its rotations just as they are.
---@param point Vector3
---@param goal Vector3
function Group:carry(point, goal)
  self:repose(function(pose)
    return pose - point + goal
  end)
end

return Group
