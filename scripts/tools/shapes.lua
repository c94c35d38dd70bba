-- The true outlines of the five shapes: how far they reach, and the corners and middles of their faces.
local geometry = require("./geometry")

local shapes = {}

local BALL, CYLINDER, BLOCK = Enum.PartType.Ball, Enum.PartType.Cylinder, Enum.PartType.Block
local SAME_STUDS = 2e-3
local V = Vector3.new

---The corners of the unit box, the middles of its edges and faces, and its centre.
---@type Vector3[]
shapes.BOX_POINTS = {}
for index = 0, 26 do
  shapes.BOX_POINTS[index + 1] = V(index % 3 - 1, index // 3 % 3 - 1, index // 9 - 1) / 2
end

---@param ... Vector3 the corners above the square base, which all three flat shapes have
---@return Vector3[]
local function on_base(...)
  return { V(-0.5, -0.5, -0.5), V(0.5, -0.5, -0.5), V(-0.5, -0.5, 0.5), V(0.5, -0.5, 0.5), ... }
end

local CORNERS = {
  [BLOCK] = on_base(V(-0.5, 0.5, -0.5), V(0.5, 0.5, -0.5), V(-0.5, 0.5, 0.5), V(0.5, 0.5, 0.5)),
  [Enum.PartType.Wedge] = on_base(V(-0.5, 0.5, 0.5), V(0.5, 0.5, 0.5)),
  [Enum.PartType.CornerWedge] = on_base(V(0.5, 0.5, -0.5)),
}

---How far the shape reaches from its centre.
---@param shape Enum.PartType
---@param size Vector3
---@param direction Vector3 a unit vector, in the shape's own space
---@return number
function shapes.reach(shape, size, direction)
  if shape == BLOCK then return direction:Abs():Dot(size) / 2 end
  if shape == BALL then return math.min(size.X, size.Y, size.Z) / 2 end
  if shape == CYLINDER then
    return (math.abs(direction.X) * size.X + math.sqrt(direction.Y ^ 2 + direction.Z ^ 2) * math.min(size.Y, size.Z))
      / 2
  end
  local stretched, farthest = direction * size, -math.huge
  for _, corner in ipairs(CORNERS[shape]) do
    farthest = math.max(farthest, corner:Dot(stretched))
  end
  return farthest
end

---@alias SnapPoint { position: Vector3, normal: Vector3 }

---A face is a triangle or a rectangle, so each pair of its corners is an edge, or a diagonal through its middle.
---@param shape Enum.PartType
---@param size Vector3
---@param normal Vector3
---@return SnapPoint[]
local function flat_points(shape, size, normal)
  local level, corners, sum = shapes.reach(shape, size, normal), {}, Vector3.zero
  for _, corner in ipairs(CORNERS[shape]) do
    if (corner * size):Dot(normal) > level - SAME_STUDS then
      corners[#corners + 1], sum = corner, sum + corner
    end
  end
  local middle = sum / #corners
  local points = { { position = middle * size, normal = normal } }
  for first = 1, #corners do
    for second = first, #corners do
      local between = (corners[first] + corners[second]) / 2
      if between ~= middle then table.insert(points, { position = between * size, normal = normal }) end
    end
  end
  return points
end

---A round shape has the points at which it touches its box.
---@param shape Enum.PartType
---@param size Vector3
---@param normal Vector3
---@return SnapPoint[]
local function round_points(shape, size, normal)
  local points, filled = {}, geometry.filled_size(shape, size)
  local is_end = shape == CYLINDER and math.abs(normal.X) > 0.5
  for _, point in ipairs(shapes.BOX_POINTS) do
    local outward = shape == BALL and point * 2 or point * V(0, 2, 2)
    local is_shown = outward.Magnitude == 1 and outward:Dot(normal) > 0
    if is_end then
      is_shown, outward = outward.Magnitude <= 1 and point.X * normal.X > 0, normal
    end
    if is_shown then table.insert(points, { position = point * filled, normal = outward }) end
  end
  return points
end

---The corners and middles of the part's face that has that normal. All is in the world's space.
---@param part BasePart
---@param normal Vector3
---@return SnapPoint[]
function shapes.snap_points(part, normal)
  local shape, frame = geometry.shape_of(part), part.CFrame
  local points = (CORNERS[shape] and flat_points or round_points)(shape, part.Size, frame:VectorToObjectSpace(normal))
  for _, point in ipairs(points) do
    point.position, point.normal = frame * point.position, frame:VectorToWorldSpace(point.normal)
  end
  return points
end

return shapes
