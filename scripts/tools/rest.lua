-- Where a group that is dragged over a surface comes to rest.
local geometry = require("./geometry")
local shapes = require("./shapes")

local rest = {}

local UP, SAME_STUDS = Vector3.yAxis, 2e-3

---@class Load A group in the player's hand
---@field group Group
---@field grip Vector3 where it is held, in the space of its frame
---@field rotation CFrame of its frame, with the player's quarter turns
---@field params RaycastParams which pass through it
---@field reaches table<string, number> answers of `rest.reach`, by direction

---How far the group's true shapes reach from its centre.
---@param group Group
---@param direction Vector3 in the space of its frame
---@return number
function rest.reach(group, direction)
  local along, farthest = group.frame:VectorToWorldSpace(direction), -math.huge
  local centre = group.frame.Position
  for index, pose in ipairs(group.poses) do
    local own, size, middle = pose:VectorToObjectSpace(along), group.sizes[index], (pose.Position - centre):Dot(along)
    if middle + own:Abs():Dot(size) / 2 > farthest then
      farthest = math.max(farthest, middle + shapes.reach(geometry.shape_of(group.parts[index]), size, own))
    end
  end
  return farthest
end

---@param load Load
---@param rotation CFrame
---@param direction Vector3 in the world
---@return number
local function reach_toward(load, rotation, direction)
  local own = rotation:VectorToObjectSpace(direction)
  local key = ("%.6f %.6f %.6f"):format(own.X, own.Y, own.Z)
  load.reaches[key] = load.reaches[key] or rest.reach(load.group, own)
  return load.reaches[key]
end

---Stands the rotation upright on the surface, and squares it to the surface's axes by the least turn.
---@param rotation CFrame
---@param surface CFrame
---@param outward Vector3
---@return CFrame
local function aligned(rotation, surface, outward)
  local up = geometry.nearest_axis(rotation, UP)
  local side = Vector3.new(up.Y, up.Z, up.X)
  local tilt = CFrame.fromRotationBetweenVectors(rotation * up, surface:VectorToWorldSpace(outward))
  local across = geometry.nearest_axis(surface, tilt * rotation * side)
  return surface.Rotation
    * CFrame.fromMatrix(Vector3.zero, across, outward)
    * CFrame.fromMatrix(Vector3.zero, side, up):Inverse()
end

---The point of the surface that goes under the grip. The grip stays under the pointer, as far as the target's edges
---and the camera's height allow.
---@param target SnapTarget
---@param height number of the grip above the surface
---@return Vector3
local function foot_of(target, height)
  local part, normal = target.part, target.normal
  local to_camera = tool.Mouse.Origin.Position - target.position
  local share = math.clamp(height / math.max(to_camera:Dot(normal), SAME_STUDS), 0, 0.5)
  local wanted = target.position + (to_camera - normal * to_camera:Dot(normal)) * share
  local foot = part.CFrame * part.CFrame:PointToObjectSpace(wanted):Max(-part.Size / 2):Min(part.Size / 2)
  return foot - normal * (foot - target.position):Dot(normal)
end

---The corners and middles of the side of the group's box that meets the surface, as offsets from its centre.
---@param size Vector3
---@param rotation CFrame
---@param normal Vector3
---@param depth number from the centre to the surface
---@return Vector3[]
local function contacts_of(size, rotation, normal, depth)
  local contacts, lowest = {}, -rotation:VectorToObjectSpace(normal):Abs():Dot(size) / 2
  for _, point in ipairs(shapes.BOX_POINTS) do
    local offset = rotation * (point * size)
    local height = offset:Dot(normal)
    if height < lowest + SAME_STUDS then table.insert(contacts, offset - normal * (height + depth)) end
  end
  return contacts
end

---Of the ways to put one of the contacts on one of the points, finds the one that is nearest to `centre`.
---@param centre Vector3
---@param contacts Vector3[]
---@param points SnapPoint[]
---@param radius number
---@return Vector3? centre nil if none is within the radius
---@return SnapPoint?
local function nearest_fit(centre, contacts, points, radius)
  local best, best_point
  for _, point in ipairs(points) do
    for _, contact in ipairs(contacts) do
      local distance = (point.position - contact - centre).Magnitude
      if distance < radius then
        radius, best, best_point = distance, point.position - contact, point
      end
    end
  end
  return best, best_point
end

---A group that is held by its near side would hang off a far edge of the face, touching only the dot. It is then
---moved inward, so that its own far corner or edge is the one on the dot.
---@param centre Vector3 with a contact on the dot
---@param contacts Vector3[]
---@param target SnapTarget
---@param surface CFrame
---@return Vector3
local function kept_on_face(centre, contacts, target, surface)
  local to_middle = target.part.Position - target.position
  to_middle = to_middle - target.normal * to_middle:Dot(target.normal)
  local signs = geometry.tidy_vector(surface:VectorToObjectSpace(to_middle)):Sign()
  local is_off, radius = false, 0
  for _, axis in ipairs(geometry.AXES) do
    local inward, overlap = surface:VectorToWorldSpace(axis * signs), -math.huge
    for _, contact in ipairs(contacts) do
      overlap = math.max(overlap, (centre + contact - target.position):Dot(inward))
      radius = math.max(radius, (contact - contacts[1]).Magnitude)
    end
    is_off = is_off or (axis:Dot(signs) ~= 0 and overlap < SAME_STUDS)
  end
  local well_inside = target.position + surface:VectorToWorldSpace(signs) * radius
  return is_off and nearest_fit(well_inside, contacts, { target.point }, math.huge) or centre
end

---The centre is built up from the grid's corner, so that it keeps none of the pointer's rounding.
---@param pose CFrame of the box
---@param size Vector3
---@param surface CFrame
---@param standing Vector3 from the surface to the centre, in the surface's space
---@param grid number
---@return Vector3 # the centre, moved so that the box's edges are on the grid
local function on_grid(pose, size, surface, standing, grid)
  local aimed, centre = surface:PointToObjectSpace(pose.Position), standing
  for _, axis in ipairs(geometry.AXES) do
    if axis:Dot(standing) == 0 then
      local reach = pose:VectorToObjectSpace(surface:VectorToWorldSpace(axis)):Abs():Dot(size) / 2
      centre = centre + axis * (geometry.snap(aimed:Dot(axis) - reach, grid) + reach)
    end
  end
  return surface * centre
end

---Against a wall, the group does not sink into the floor at the wall's foot.
---@param load Load
---@param rotation CFrame
---@param target SnapTarget
---@param centre Vector3
---@return Vector3
local function above_floor(load, rotation, target, centre)
  if math.abs(target.normal.Y) > 1e-3 then return centre end
  local from, depth = target.position + (target.normal + UP) * 0.02, reach_toward(load, rotation, -UP)
  local sunk = from.Y - (centre.Y - depth)
  local floor = sunk > 0 and workspace:Raycast(from, -UP * sunk, load.params)
  return floor and Vector3.new(centre.X, floor.Position.Y + depth, centre.Z) or centre
end

---@param load Load
---@param target SnapTarget
---@param options { grid: number, aligns: boolean }
---@return CFrame # of the group's frame
---@return SnapPoint? # the target's point that it has snapped to
function rest.on(load, target, options)
  local size, normal = load.group.size, target.normal
  local surface, outward, is_flat = geometry.surface(target.part, target.position, normal)
  local rotation = options.aligns and aligned(load.rotation, surface, outward) or load.rotation
  local depth, grip = reach_toward(load, rotation, -normal), rotation * load.grip
  local height, contacts = grip:Dot(normal) + depth, contacts_of(size, rotation, normal, depth)
  local foot = is_flat and not target.point and foot_of(target, height) or target.position
  local centre = foot + normal * height - grip
  local points = target.point and { target.point } or is_flat and target.points or {}
  local snapped, point = nearest_fit(centre, contacts, points, target.point and math.huge or target.radius)
  if snapped and target.point and is_flat then snapped = kept_on_face(snapped, contacts, target, surface) end
  centre = snapped or is_flat and on_grid(rotation + centre, size, surface, outward * depth, options.grid) or centre
  return rotation + above_floor(load, rotation, target, centre), point
end

return rest
