-- Drafts new sizes. Each block of a group grows by itself, unless the group holds a model or a folder:
-- then all grow in proportion.
local geometry = require("./geometry")
local meshes = require("./meshes")

local growth = {}

local SMALLEST, LARGEST, ROUNDING = tool.Limits.smallest_side, tool.Limits.largest_side, 1e-3
local SMALLEST_SIZE, LARGEST_SIZE = Vector3.one * SMALLEST, Vector3.one * LARGEST
local BLOCK = Enum.PartType.Block

---Clamps a side that rounding has put just past a limit. A side that is far past one is left for the host to judge, and
---one that was outside the limits, as in an imported part, may stay so.
---@param size Vector3
---@param before Vector3
---@return Vector3
---@return boolean # false if a side is far past a limit
local function within_limits(size, before)
  local kept = size:Max(SMALLEST_SIZE:Min(before)):Min(LARGEST_SIZE:Max(before))
  local fits = (kept - size).Magnitude < ROUNDING
  return fits and kept or size, fits
end

---A mesh is drawn from all three sides of its part, as a block is, whatever the part's own shape.
---@param part BasePart
---@return Enum.PartType
---@return Vector3? # 1 for the sides that change together, so that it stays round
local function roundness(part)
  local _, mesh_type = meshes.of(part)
  if mesh_type and mesh_type ~= "FileMesh" then return BLOCK, meshes.ROUND_SIDES[mesh_type] end
  local shape = geometry.shape_of(part)
  return shape, geometry.ROUND_SIDES[shape]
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
  return group.has_groups
end

---The box whose faces are dragged.
---@param group Group
---@return CFrame, Vector3
function growth.box(group)
  if growth.is_proportional(group) then return group.frame, group.size end
  return group.poses[1], growth.size_of(group, 1)
end

---@alias MeshState { mesh: DataModelMesh, offset: Vector3, scale: Vector3? }

---A mesh's Offset is in studs. So is the Scale of one from a file, which takes no account of its part's Size.
---@param group Group
---@return MeshState[]
local function meshes_of(group)
  local states = {}
  for _, part in ipairs(group.parts) do
    local mesh, mesh_type = meshes.of(part)
    if mesh and (mesh_type == "FileMesh" or mesh.Offset ~= Vector3.zero) then
      table.insert(states, { mesh = mesh, offset = mesh.Offset, scale = mesh_type == "FileMesh" and mesh.Scale or nil })
    end
  end
  return states
end

---@param group Group
---@param states MeshState[]
---@param factor number
---@param fixed Vector3 the point that stays
local function enlarge(group, states, factor, fixed)
  group:repose(function(pose)
    return pose + (pose.Position - fixed) * (factor - 1)
  end)
  for index, part in ipairs(group.parts) do
    part.Size = within_limits(group.sizes[index] * factor, group.sizes[index])
  end
  for _, state in ipairs(states) do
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
      local shape, round = roundness(group.parts[index])
      local seen, changing = geometry.filled_size(shape, size), round and round:Dot(along) > 0 and round or along
      local lengths = seen * changing + (Vector3.one - changing) * seen:Dot(along)
      sizes[index], sides[index] = seen, changing
      shortest, longest = min(shortest, lengths.X, lengths.Y, lengths.Z), max(longest, lengths.X, lengths.Y, lengths.Z)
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

---Moves the face of each block by its own amount. The group must not be one that grows in proportion.
---@param plan Growth
---@param studs_for fun(pose: CFrame, size: Vector3): number
---@return boolean # false if a side would leave the limits, and then the draft is only half made
function growth.apply_each(plan, studs_for)
  local group, half_axis, poses = plan.group, plan.axis / 2, {}
  for index, part in ipairs(group.parts) do
    local pose, size = group.poses[index], plan.sizes[index]
    local studs = studs_for(pose, size)
    local grown, fits = within_limits(size + plan.sides[index] * studs, group.sizes[index])
    if not fits then return false end
    part.Size, poses[index] = grown, pose * CFrame.new(half_axis * studs)
  end
  workspace:BulkMoveTo(group.parts, poses)
  return true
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
    local shape, round = roundness(part)
    part.Size = geometry.resized(shape, group.sizes[index], typed, round)
  end
end

return growth
