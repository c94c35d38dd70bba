-- Snapping, and laying a block against a surface.
local geometry = {}

-- A step may be as long as the longest block, and the default of one stud is always allowed.
geometry.LONGEST_STEP = math.max(tool.Limits.largest_side, 1)

local AXES = { Vector3.xAxis, Vector3.yAxis, Vector3.zAxis }
local SHAPE_OF_CLASS = { WedgePart = Enum.PartType.Wedge, CornerWedgePart = Enum.PartType.CornerWedge }

---Rounds to the nearest step, alike on both sides of zero. A step of 0 does not snap.
---@param amount number
---@param step number
---@return number
function geometry.snap(amount, step)
  return step > 0 and math.round(amount / step) * step or amount
end

---@param number number
---@return number # to the three decimals that fields show
function geometry.tidy(number)
  return math.round(number * 1000) / 1000
end

---@param vector Vector3
---@return Vector3
function geometry.tidy_vector(vector)
  return Vector3.new(geometry.tidy(vector.X), geometry.tidy(vector.Y), geometry.tidy(vector.Z))
end

---The one of the frame's six axis directions that is nearest to a direction in the world, in the frame's own space.
---@param frame CFrame
---@param direction Vector3
---@return Vector3
function geometry.nearest_axis(frame, direction)
  local own, nearest = frame:VectorToObjectSpace(direction), AXES[1]
  for _, axis in ipairs(AXES) do
    if math.abs(own:Dot(axis)) > math.abs(own:Dot(nearest)) then nearest = axis end
  end
  return own:Dot(nearest) < 0 and -nearest or nearest
end

---@param part BasePart
---@return Enum.PartType
function geometry.shape_of(part)
  return SHAPE_OF_CLASS[part.ClassName] or (part --[[@as Part]]).Shape
end

---The box that a shape really fills: a ball or a cylinder is as round as its smallest side allows.
---@param shape Enum.PartType
---@param size Vector3
---@return Vector3
function geometry.filled_size(shape, size)
  if shape == Enum.PartType.Ball then return Vector3.one * math.min(size.X, size.Y, size.Z) end
  if shape ~= Enum.PartType.Cylinder then return size end
  return Vector3.new(size.X, math.min(size.Y, size.Z), math.min(size.Y, size.Z))
end

---@class Surface
---@field tilt CFrame turns the part's axes so that one of them is the surface's normal
---@field outward Vector3 that axis
---@field corner Vector3? where the grid starts, in the part's space; nil on a curved surface

---@param part BasePart
---@param point Vector3 in the part's space
---@param normal Vector3 likewise
---@return Surface
local function surface_at(part, point, normal)
  local shape, half, outward = geometry.shape_of(part), part.Size / 2, geometry.nearest_axis(CFrame.identity, normal)
  local is_square = (normal - outward).Magnitude < 1e-5
  local is_curved = shape == Enum.PartType.Ball or (shape == Enum.PartType.Cylinder and outward.X == 0)
  if is_square and not is_curved then
    return { tilt = CFrame.identity, outward = outward, corner = half * (outward + outward:Abs() - Vector3.one) }
  end
  if is_curved then return { tilt = CFrame.fromRotationBetweenVectors(outward, normal), outward = outward } end
  -- Every slope starts at one of these two bottom corners.
  local front, back = -half, half * Vector3.new(-1, -1, 1)
  local corner = math.abs((front - point):Dot(normal)) <= math.abs((back - point):Dot(normal)) + 1e-3 and front or back
  return { tilt = CFrame.fromRotationBetweenVectors(Vector3.yAxis, normal), outward = Vector3.yAxis, corner = corner }
end

---The pose of a block that lies flush on the surface at `hit`, with its edges on a grid that starts at a corner.
---@param part BasePart
---@param hit Vector3
---@param normal Vector3
---@param block { size: Vector3, turn: CFrame, grid: number } `turn` is made of right angles
---@return CFrame
function geometry.place(part, hit, normal, block)
  local point = part.CFrame:PointToObjectSpace(hit)
  local surface = surface_at(part, point, part.CFrame:VectorToObjectSpace(normal))
  local aimed, corner = surface.tilt:PointToObjectSpace(point), surface.tilt:PointToObjectSpace(surface.corner or point)
  local half, grid = block.turn:VectorToWorldSpace(block.size):Abs() / 2, surface.corner and block.grid or 0
  local centre = Vector3.zero
  for _, axis in ipairs(AXES) do
    local start, reach, outward = corner:Dot(axis), half:Dot(axis), surface.outward:Dot(axis)
    local offset = outward ~= 0 and outward * reach or geometry.snap(aimed:Dot(axis) - start - reach, grid) + reach
    centre = centre + axis * (start + offset)
  end
  return part.CFrame * surface.tilt * (block.turn + centre)
end

return geometry
