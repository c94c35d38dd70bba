-- Rectangles on the ground. A Plot has the fields of one, and can be used as one.
local areas = { GRID = 4 }

---@alias Area Plot|{ Position: Vector3, Width: number, Depth: number }

---The corners may come in either order. The area lies at the height of the first.
---@param a Vector3
---@param b Vector3
---@return Area
function areas.between(a, b)
  local middle, size = (a + b) / 2, (a - b):Abs()
  return { Position = Vector3.new(middle.X, a.Y, middle.Z), Width = size.X, Depth = size.Z }
end

---@param area Area
---@return Vector3 low
---@return Vector3 high
function areas.corners(area)
  local half = Vector3.new(area.Width / 2, 0, area.Depth / 2)
  return area.Position - half, area.Position + half
end

---@param point Vector3
---@return Vector3
function areas.snap(point)
  return Vector3.new(
    math.round(point.X / areas.GRID) * areas.GRID,
    point.Y,
    math.round(point.Z / areas.GRID) * areas.GRID
  )
end

---Its low corner is on the grid.
---@param middle Vector3
---@param width number
---@param depth number
---@return Area
function areas.around(middle, width, depth)
  local size = Vector3.new(width, 0, depth)
  local low = areas.snap(middle - size / 2)
  return areas.between(low, low + size)
end

---@param area Area
---@param level number?
---@return Area
function areas.at_level(area, level)
  local x, y, z = area.Position.X, level or area.Position.Y, area.Position.Z
  return { Position = Vector3.new(x, y, z), Width = area.Width, Depth = area.Depth }
end

---@param a Area
---@param b Area
---@return number studs between their nearest points
function areas.gap(a, b)
  local apart = (a.Position - b.Position):Abs()
  local x, z = apart.X - (a.Width + b.Width) / 2, apart.Z - (a.Depth + b.Depth) / 2
  return Vector2.new(math.max(x, 0), math.max(z, 0)).Magnitude
end

---@param a Area
---@param b Area
---@return boolean
function areas.equal(a, b)
  return a.Width == b.Width and a.Depth == b.Depth and a.Position.X == b.Position.X and a.Position.Z == b.Position.Z
end

---@param area Area
---@param old Area?
---@return Area[] # the strips of the area that lie outside the old one
function areas.without(area, old)
  if not old then return { area } end
  local low, high = areas.corners(area)
  local from, to = areas.corners(old)
  from, to = from:Max(low):Min(high), to:Max(low):Min(high)
  local strips = {}
  for _, edges in ipairs({
    { low.X, from.X, low.Z, high.Z },
    { to.X, high.X, low.Z, high.Z },
    { from.X, to.X, low.Z, from.Z },
    { from.X, to.X, to.Z, high.Z },
  }) do
    local strip = areas.between(Vector3.new(edges[1], low.Y, edges[3]), Vector3.new(edges[2], low.Y, edges[4]))
    if strip.Width > 0 and strip.Depth > 0 then table.insert(strips, strip) end
  end
  return strips
end

return areas
