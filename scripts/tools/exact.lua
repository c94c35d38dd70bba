-- Moves and turns that do not drift. A part holds 32-bit floats, whose rounding would add up over thousands of steps.
-- So each step starts from the 64-bit pose that the last one ended with, kept in tool.Memo, if the part is still there.
local exact = {}

local POSE_FORMAT, POSE_BYTES, PART_LIMIT = ("d"):rep(12), 96, 512

---@alias Pose number[] the components of a CFrame: its position, then its rotation row by row

---@param pose Pose
---@return CFrame
local function rounded(pose)
  local components = {}
  for index = 1, 12 do
    components[index] = math.abs(pose[index]) < 1e-9 and 0 or pose[index] -- so that right angles come out exact
  end
  return CFrame.new(table.unpack(components))
end

---@param group Group
---@return Pose[]
local function recall(group)
  local memo, poses = tool.Memo, {}
  for index, frame in ipairs(group.poses) do
    local pose = index * POSE_BYTES <= #memo and { POSE_FORMAT:unpack(memo, (index - 1) * POSE_BYTES + 1) }
    poses[index] = pose and rounded(pose):FuzzyEq(frame, 1e-6) and pose or { frame:GetComponents() }
  end
  return poses
end

---@param group Group
---@param poses Pose[]
local function write(group, poses)
  local packed = {}
  for index, pose in ipairs(poses) do
    group.parts[index].CFrame = rounded(pose)
    packed[index] = POSE_FORMAT:pack(table.unpack(pose, 1, 12))
  end
  tool.Memo = table.concat(packed)
end

---@param pose Pose
---@param axis Vector3
---@param is_own boolean whether the axis is one of the pose's, or of the world's
---@return number, number, number
local function direction_of(pose, axis, is_own)
  if not is_own then return axis.X, axis.Y, axis.Z end
  local x = pose[4] * axis.X + pose[5] * axis.Y + pose[6] * axis.Z
  local y = pose[7] * axis.X + pose[8] * axis.Y + pose[9] * axis.Z
  local z = pose[10] * axis.X + pose[11] * axis.Y + pose[12] * axis.Z
  local length = math.sqrt(x * x + y * y + z * z)
  return x / length, y / length, z / length
end

---Drafts the move again, precisely. A group that is too large for the memo is left as it was drafted.
---@param group Group
---@param axis Vector3
---@param is_own boolean
---@param studs number
function exact.move(group, axis, is_own, studs)
  if #group.parts > PART_LIMIT then return end
  local poses = recall(group)
  local x, y, z = direction_of(poses[1], axis, is_own)
  for _, pose in ipairs(poses) do
    pose[1], pose[2], pose[3] = pose[1] + x * studs, pose[2] + y * studs, pose[3] + z * studs
  end
  write(group, poses)
end

---@class Spin Some of a group's parts, and what they turn about
---@field first integer the place of the first of them in the group
---@field last integer
---@field lead integer the place of the part whose axes are their own
---@field centre Vector3

---@param poses Pose[]
---@param spin Spin
---@param offset Vector3 from the lead to the centre
---@param axis Vector3
---@param is_own boolean
---@param radians number
local function turn_poses(poses, spin, offset, axis, is_own, radians)
  local lead, cos, sin = poses[spin.lead], math.cos(radians), math.sin(radians)
  local ux, uy, uz = direction_of(lead, axis, is_own)
  local function turned(x, y, z) -- Rodrigues' formula
    local along = (ux * x + uy * y + uz * z) * (1 - cos)
    return x * cos + (uy * z - uz * y) * sin + ux * along,
      y * cos + (uz * x - ux * z) * sin + uy * along,
      z * cos + (ux * y - uy * x) * sin + uz * along
  end
  local cx, cy, cz = lead[1] + offset.X, lead[2] + offset.Y, lead[3] + offset.Z
  for index = spin.first, spin.last do
    local pose = poses[index]
    local x, y, z = turned(pose[1] - cx, pose[2] - cy, pose[3] - cz)
    pose[1], pose[2], pose[3] = cx + x, cy + y, cz + z
    for column = 4, 6 do
      pose[column], pose[column + 3], pose[column + 6] = turned(pose[column], pose[column + 3], pose[column + 6])
    end
  end
end

---Drafts a turn again, precisely, as `exact.move` does a move.
---@param group Group
---@param spins Spin[]
---@param axis Vector3
---@param is_own boolean
---@param radians number
function exact.turn(group, spins, axis, is_own, radians)
  if #group.parts > PART_LIMIT then return end
  local poses = recall(group)
  for _, spin in ipairs(spins) do
    turn_poses(poses, spin, spin.centre - group.poses[spin.lead].Position, axis, is_own, radians)
  end
  write(group, poses)
end

return exact
