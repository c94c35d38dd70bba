-- Snapping, and laying a block against a surface.
local geometry = {}

-- A step may be as long as the longest block, and the default of one stud is always allowed.
geometry.LONGEST_STEP = math.max(tool.Limits.largest_side, 1)

local AXES = { Vector3.xAxis, Vector3.yAxis, Vector3.zAxis }
geometry.AXES = AXES

local BLOCK, BALL, CYLINDER = Enum.PartType.Block, Enum.PartType.Ball, Enum.PartType.Cylinder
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
  return SHAPE_OF_CLASS[part.ClassName] or part:IsA("Part") and (part --[[@as Part]]).Shape or BLOCK
end

---The box that a shape really fills: a ball or a cylinder is as round as its smallest side allows.
---@param shape Enum.PartType
---@param size Vector3
---@return Vector3
function geometry.filled_size(shape, size)
  if shape == BALL then return Vector3.one * math.min(size.X, size.Y, size.Z) end
  if shape ~= CYLINDER then return size end
  return Vector3.new(size.X, math.min(size.Y, size.Z), math.min(size.Y, size.Z))
end

---Whether the line between two points passes through a box of that size around the origin.
---@param from Vector3
---@param to Vector3
---@param size Vector3
---@return boolean
function geometry.crosses_box(from, to, size)
  local first, second = (-size / 2 - from) / (to - from), (size / 2 - from) / (to - from)
  local enters, leaves = first:Min(second), first:Max(second)
  return math.max(enters.X, enters.Y, enters.Z, 0) <= math.min(leaves.X, leaves.Y, leaves.Z, 1 + 1e-4)
end

---@alias Components { X: number?, Y: number?, Z: number? } what a player typed of a vector

---@param vector Vector3
---@param typed Components
---@return Vector3
function geometry.merge(vector, typed)
  return Vector3.new(typed.X or vector.X, typed.Y or vector.Y, typed.Z or vector.Z)
end

---What a field shows for several vectors: the components that they share.
---@param vectors Vector3[]
---@return Vector3|Components
function geometry.common(vectors)
  local low, high = vectors[1], vectors[1]
  for index = 2, #vectors do
    low, high = low:Min(vectors[index]), high:Max(vectors[index])
  end
  low, high = geometry.tidy_vector(low), geometry.tidy_vector(high)
  if low == high then return low end
  local shared = {}
  for _, name in ipairs({ "X", "Y", "Z" }) do
    shared[name] = low[name] == high[name] and geometry.tidy(low[name]) or nil
  end
  return shared
end

---For each round shape, 1 for the sides that are its diameter.
geometry.ROUND_SIDES = { [BALL] = Vector3.one, [CYLINDER] = Vector3.new(0, 1, 1) }

---The size that a shape fills once some sides are typed. One typed round side is the new diameter.
---@param shape Enum.PartType
---@param size Vector3
---@param typed Components
---@param round Vector3? its round sides, if a mesh gives it some
---@return Vector3
function geometry.resized(shape, size, typed, round)
  round = round or geometry.ROUND_SIDES[shape] or Vector3.zero
  local diameter = round.X > 0 and typed.X or round.Y > 0 and typed.Y or round.Z > 0 and typed.Z
  if diameter then size = size * (Vector3.one - round) + round * diameter end
  return geometry.filled_size(shape, geometry.merge(size, typed))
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
  local is_curved = shape == BALL or (shape == CYLINDER and outward.X == 0)
  if is_square and not is_curved then
    return { tilt = CFrame.identity, outward = outward, corner = half * (outward + outward:Abs() - Vector3.one) }
  end
  if is_curved then return { tilt = CFrame.fromRotationBetweenVectors(outward, normal), outward = outward } end
  -- Every slope starts at one of these two bottom corners.
  local front, back = -half, half * Vector3.new(-1, -1, 1)
  local corner = math.abs((front - point):Dot(normal)) <= math.abs((back - point):Dot(normal)) + 1e-3 and front or back
  return { tilt = CFrame.fromRotationBetweenVectors(Vector3.yAxis, normal), outward = Vector3.yAxis, corner = corner }
end

---The surface at `hit`, as a frame in the world that starts at its grid's corner, or at `hit` if it is curved.
---@param part BasePart
---@param hit Vector3
---@param normal Vector3
---@return CFrame frame
---@return Vector3 outward the axis of that frame that is the normal
---@return boolean is_flat
function geometry.surface(part, hit, normal)
  local point = part.CFrame:PointToObjectSpace(hit)
  local surface = surface_at(part, point, part.CFrame:VectorToObjectSpace(normal))
  return part.CFrame * (surface.tilt + (surface.corner or point)), surface.outward, surface.corner ~= nil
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
