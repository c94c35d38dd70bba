-- Drafts new sizes. Each block of a group grows by itself, unless the group holds a model: then all grow in proportion.
local geometry = require("./geometry")

local growth = {}

local SMALLEST, LARGEST, ROUNDING = tool.Limits.smallest_side, tool.Limits.largest_side, 1e-3
local SMALLEST_SIZE, LARGEST_SIZE = Vector3.one * SMALLEST, Vector3.one * LARGEST
local BLOCK, BALL, CYLINDER = Enum.PartType.Block, Enum.PartType.Ball, Enum.PartType.Cylinder

---Clamps a side that rounding has put just past a limit. A side that is far past one is left for the host to judge, and
---one that was outside the limits, as in an imported part, may stay so.
---@param size Vector3
---@param before Vector3
---@return Vector3
local function within_limits(size, before)
  local kept = size:Max(SMALLEST_SIZE:Min(before)):Min(LARGEST_SIZE:Max(before))
  return (kept - size).Magnitude < ROUNDING and kept or size
end

---A ball or a cylinder has to stay round. One with a mesh is drawn from all three of its sides, as a block is.
---@param part BasePart
---@return Enum.PartType
local function roundness(part)
  local shape = geometry.shape_of(part)
  return (shape == BALL or shape == CYLINDER) and not part:FindFirstChildWhichIsA("DataModelMesh") and shape or BLOCK
end

---@param group Group
---@param index integer
---@return Vector3 # the size that the part is seen to have
function growth.size_of(group, index)
  return geometry.filled_size(roundness(group.parts[index]), group.sizes[index])
end

---@param group Group
---@return boolean
function growth.is_proportional(group)
  return #group.models > 0
end

---The box whose faces are dragged.
---@param group Group
---@return CFrame, Vector3
function growth.box(group)
  if growth.is_proportional(group) then return group.frame, group.size end
  return group.poses[1], growth.size_of(group, 1)
end

---@param shape Enum.PartType
---@param along Vector3
---@return Vector3 # 1 for each side that changes when that one does, and 0 for the others
local function sides_with(shape, along)
  return shape == BALL and Vector3.one or shape == CYLINDER and along.X == 0 and Vector3.new(0, 1, 1) or along
end

---@alias MeshState { mesh: DataModelMesh, offset: Vector3, scale: Vector3? }

---A mesh's Offset is in studs. So is the Scale of one from a file, which takes no account of its part's Size.
---@param group Group
---@return MeshState[]
local function meshes_of(group)
  local meshes = {}
  for _, part in ipairs(group.parts) do
    local mesh = part:FindFirstChildWhichIsA("DataModelMesh") --[[@as SpecialMesh?]]
    if mesh then
      local is_file = mesh.ClassName == "FileMesh" or (mesh:IsA("SpecialMesh") and mesh.MeshType.Name == "FileMesh")
      if is_file or mesh.Offset ~= Vector3.zero then
        table.insert(meshes, { mesh = mesh, offset = mesh.Offset, scale = is_file and mesh.Scale or nil })
      end
    end
  end
  return meshes
end

---@param group Group
---@param meshes MeshState[]
---@param factor number
---@param fixed Vector3 the point that stays
local function enlarge(group, meshes, factor, fixed)
  group:repose(function(pose)
    return pose + (pose.Position - fixed) * (factor - 1)
  end)
  for index, part in ipairs(group.parts) do
    part.Size = within_limits(group.sizes[index] * factor, group.sizes[index])
  end
  for _, state in ipairs(meshes) do
    state.mesh.Offset = state.offset * factor
    if state.scale then state.mesh.Scale = state.scale * factor end
  end
end

---@class Growth How a group can grow toward one face of its box
---@field group Group
---@field axis Vector3 that face's normal, in the box's space
---@field sizes Vector3[] of the parts, as they are seen
---@field sides Vector3[] for each part, 1 for a side that changes and 0 for one that does not
---@field meshes MeshState[]
---@field shrink number how much the dragged length may shrink before a side of some part is too short
---@field grow number

---@param group Group
---@param axis Vector3
---@return Growth
function growth.plan(group, axis)
  local along, in_proportion, min, max = axis:Abs(), growth.is_proportional(group), math.min, math.max
  local sizes, sides, shortest, longest = {}, {}, math.huge, 0
  for index, size in ipairs(group.sizes) do
    if in_proportion then
      shortest, longest = min(shortest, size.X, size.Y, size.Z), max(longest, size.X, size.Y, size.Z)
    else
      local shape = roundness(group.parts[index])
      sizes[index], sides[index] = geometry.filled_size(shape, size), sides_with(shape, along)
      local length = sizes[index]:Dot(along)
      shortest, longest = min(shortest, length), max(longest, length)
    end
  end
  local length = group.size:Dot(along)
  return {
    group = group,
    axis = axis,
    sizes = sizes,
    sides = sides,
    meshes = in_proportion and meshes_of(group) or {},
    shrink = max(shortest - SMALLEST, 0) * (in_proportion and length / shortest or 1),
    grow = max(LARGEST - longest, 0) * (in_proportion and length / longest or 1),
  }
end

---Moves the face by `studs`, which must be within the plan's room.
---@param plan Growth
---@param studs number
---@param both_ways boolean whether the opposite face moves too
---@return Vector3 # the box's new size
function growth.apply(plan, studs, both_ways)
  local group, added = plan.group, both_ways and 2 * studs or studs
  if growth.is_proportional(group) then
    local length = group.size:Dot(plan.axis:Abs())
    enlarge(group, plan.meshes, 1 + added / length, group.frame * (plan.axis * (both_ways and 0 or -length / 2)))
    return group.size * (1 + added / length)
  end
  local offset = CFrame.new(plan.axis * (both_ways and 0 or studs / 2))
  for index, part in ipairs(group.parts) do
    part.Size = within_limits(plan.sizes[index] + plan.sides[index] * added, group.sizes[index])
    part.CFrame = group.poses[index] * offset
  end
  return group.parts[1].Size
end

---Changes the typed sides and no others. A model keeps its proportions, so the side that was changed most decides.
---@param group Group
---@param typed Components
function growth.resize(group, typed)
  if growth.is_proportional(group) then
    local size = geometry.merge(group.size, typed)
    local side = geometry.nearest_axis(CFrame.identity, size - group.size)
    return enlarge(group, meshes_of(group), size:Dot(side) / group.size:Dot(side), group.frame.Position)
  end
  for index, part in ipairs(group.parts) do
    part.Size = geometry.resized(roundness(part), group.sizes[index], typed)
  end
end

return growth
