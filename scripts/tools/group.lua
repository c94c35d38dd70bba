-- Parts and models taken as one thing, as they were at one moment.

---@class Group
---@field items Instance[] what it was made from
---@field parts BasePart[] the first gives the group its own axes
---@field poses CFrame[]
---@field sizes Vector3[]
---@field models Model[]
---@field has_groups boolean whether some of the parts are in a model or a folder among the items
---@field pivots CFrame[]
---@field frame CFrame the centre and axes of its box
---@field size Vector3
local Group = {}
Group.__index = Group

---@param items Instance[]
---@param parts BasePart[] theirs, which are the same list if the items are all parts
---@return boolean
local function has_groups(items, parts)
  for index, item in ipairs(items) do
    if item ~= parts[index] and not item:IsA("BasePart") and item:FindFirstChildWhichIsA("BasePart", true) then
      return true
    end
  end
  return false
end

---@param items Instance[]
---@return Group? # nil if they hold no part, or more than one commit can change
---@return string? # says so, if they hold too many
function Group.of(items)
  local most = math.floor(tool.Limits.edits_per_commit)
  local parts, poses, sizes, models = workspace:BulkGetParts(items, most + 1)
  if #parts == 0 then return nil end
  if #parts > most then return nil, ("That is over %d parts. Select fewer at a time."):format(most) end
  local self =
    setmetatable({ items = items, parts = parts, poses = poses, sizes = sizes, models = {}, pivots = {} }, Group)
  for _, model in ipairs(models) do
    if model:FindFirstChildWhichIsA("BasePart", true) then
      table.insert(self.models, model)
      table.insert(self.pivots, model.WorldPivot)
    end
  end
  self.has_groups = has_groups(items, parts)
  if #parts == 1 then
    self.frame, self.size = poses[1], sizes[1]
  else
    self.frame, self.size = workspace:BulkGetBoundingBox(parts, poses[1])
  end
  return self
end

---Gives each part, and each model's pivot, a pose worked out from the one that it had.
---@param pose_from fun(pose: CFrame): CFrame
function Group:repose(pose_from)
  local poses, moved = self.poses, {}
  for index = 1, #poses do
    moved[index] = pose_from(poses[index])
  end
  workspace:BulkMoveTo(self.parts, moved)
  for index, model in ipairs(self.models) do
    model.WorldPivot = pose_from(self.pivots[index])
  end
end

---Moves the group rigidly, so that its frame is at `goal`.
---@param goal CFrame
function Group:put(goal)
  local motion = goal * self.frame:Inverse()
  self:repose(function(pose)
    return motion * pose
  end)
  if #self.parts == 1 then self.parts[1].CFrame = goal end
end

---Moves the group so that `point` comes to `goal`, and leaves its rotations just as they are.
---@param point Vector3
---@param goal Vector3
function Group:carry(point, goal)
  self:repose(function(pose)
    return pose - point + goal
  end)
end

return Group
