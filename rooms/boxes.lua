-- A room as boxes, and whether two sets of boxes run into each other.
local boxes = {}

-- Boxes that go no deeper into each other than this only touch.
boxes.SLACK = 0.04

---@class Box
---@field pose CFrame
---@field half Vector3
---@field part? BasePart

---Half the size of the axis-aligned box around a box.
---@param pose CFrame
---@param half Vector3
---@return Vector3
local function reach_of(pose, half)
  return pose.XVector:Abs() * half.X + pose.YVector:Abs() * half.Y + pose.ZVector:Abs() * half.Z
end

---Every part of a room but its doorways, relative to `origin`.
---@param room Instance
---@param origin CFrame
---@return Box[]
function boxes.of(room, origin)
  local list, from_origin = {}, origin:Inverse()
  for _, part in ipairs(room:GetDescendants()) do
    local is_doorway = part.Parent == room and (part.Name == "Enter" or part.Name == "Exit")
    if part:IsA("BasePart") and not is_doorway then
      ---@cast part BasePart
      list[#list + 1] = { pose = from_origin * part.CFrame, half = part.Size / 2, part = part }
    end
  end
  return list
end

---The corners of the axis-aligned box around them all; a point at the origin if there are none.
---@param list Box[]
---@return Vector3 low, Vector3 high
function boxes.bounds(list)
  local low, high = Vector3.zero, Vector3.zero
  for i, box in ipairs(list) do
    local centre, reach = box.pose.Position, reach_of(box.pose, box.half)
    low = i == 1 and centre - reach or low:Min(centre - reach)
    high = i == 1 and centre + reach or high:Max(centre + reach)
  end
  return low, high
end

local AXES = { Vector3.xAxis, Vector3.yAxis, Vector3.zAxis }

---The separating-axis test, in the first box's frame.
---@param a Box
---@param b Box
---@return boolean
function boxes.overlap(a, b)
  local pose = a.pose:ToObjectSpace(b.pose)
  local offset, edges = pose.Position, { pose.XVector, pose.YVector, pose.ZVector }

  ---@param axis Vector3
  local function separates(axis)
    local length = axis.Magnitude
    local reach = axis:Abs():Dot(a.half) + pose:VectorToObjectSpace(axis):Abs():Dot(b.half)
    return length > 1e-3 and math.abs(offset:Dot(axis)) >= reach - boxes.SLACK * length
  end

  for i = 1, 3 do
    if separates(AXES[i]) or separates(edges[i]) then return false end
  end
  for i = 1, 3 do
    for j = 1, 3 do
      if separates(AXES[i]:Cross(edges[j])) then return false end
    end
  end
  return true
end

---The part of the first of the boxes that reaches into a box of that pose and size.
---@param list Box[]
---@param pose CFrame
---@param size Vector3
---@return BasePart?
function boxes.part_in(list, pose, size)
  for _, box in ipairs(list) do
    if boxes.overlap({ pose = pose, half = size / 2 }, box) then return box.part end
  end
  return nil
end

---@class PlacedBox: Box
---@field low Vector3
---@field high Vector3

---Those of the boxes that, moved by `frame`, reach into the region.
---@param list Box[]
---@param frame CFrame
---@param low Vector3
---@param high Vector3
---@return PlacedBox[]
local function moved_into(list, frame, low, high)
  local found = {}
  for _, box in ipairs(list) do
    local pose = frame * box.pose
    local reach = reach_of(pose, box.half)
    local placed =
      { pose = pose, half = box.half, part = box.part, low = pose.Position - reach, high = pose.Position + reach }
    if boxes.regions_meet(placed.low, placed.high, low, high) then found[#found + 1] = placed end
  end
  return found
end

---@param low_a Vector3
---@param high_a Vector3
---@param low_b Vector3
---@param high_b Vector3
---@return boolean
function boxes.regions_meet(low_a, high_a, low_b, high_b)
  local shared = high_a:Min(high_b) - low_a:Max(low_b)
  return shared.X > 0 and shared.Y > 0 and shared.Z > 0
end

---The first of `mine` that overlaps any of `theirs`, whose origin is at `frame`, and the one that it overlaps.
---@param mine Box[]
---@param theirs Box[]
---@param frame CFrame
---@param yield_if_due fun() called between pieces of the work
---@return Box?, Box?
function boxes.collision(mine, theirs, frame, yield_if_due)
  local near = moved_into(theirs, frame, boxes.bounds(mine))
  for _, a in ipairs(moved_into(mine, CFrame.identity, boxes.bounds(near))) do
    yield_if_due()
    for _, b in ipairs(near) do
      if boxes.regions_meet(a.low, a.high, b.low, b.high) and boxes.overlap(a, b) then return a, b end
    end
  end
  return nil
end

return boxes
