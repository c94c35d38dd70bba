-- What the pointer is on, with that face's snap points: its corners and middles. Markers show them.
local shapes = require("./shapes")

local snap = {}

-- The pointer takes a point from about 12 pixels away, but most of a small face must stay free of them.
local SNAP_RADIANS, FACE_SHARE, RANGE_STUDS = 0.02, 0.25, 1000
local PLAIN, CHOSEN = Color3.new(1, 1, 1), Color3.fromRGB(255, 229, 92)

---@class SnapTarget
---@field part BasePart
---@field position Vector3 on its surface: that of `point`, if there is one
---@field normal Vector3
---@field points SnapPoint[]
---@field point SnapPoint? the one that the pointer is on
---@field radius number studs within which one of the points takes hold

---@param ignored Instance[]
---@return RaycastParams # which pass through those, and through players
function snap.ignoring(ignored)
  local params = RaycastParams.new()
  params.FilterDescendantsInstances = ignored
  for _, player in ipairs(game:GetService("Players"):GetPlayers()) do
    if player.Character then params:AddToFilter(player.Character) end
  end
  return params
end

---@param points SnapPoint[]
---@param distance number from the camera
---@return number
local function radius_for(points, distance)
  local spread = 0
  for _, point in ipairs(points) do
    spread = math.max(spread, (point.position - points[1].position).Magnitude)
  end
  return math.min(distance * SNAP_RADIANS, #points > 1 and spread * FACE_SHARE or math.huge)
end

---@param target SnapTarget?
---@param ray Ray
---@return SnapTarget? # the same face, taken at the point that the ray is on; nil if it is on none
local function at_point(target, ray)
  if not target then return nil end
  local nearest, least = nil, math.huge
  for _, point in ipairs(target.points) do
    local distance = ray:Distance(point.position)
    if distance < least then
      nearest, least = point, distance
    end
  end
  local radius = nearest and radius_for(target.points, (nearest.position - ray.Origin).Magnitude)
  if not nearest or least > radius then return nil end
  local snapped = table.clone(target)
  snapped.point, snapped.position, snapped.normal = nearest, nearest.position, nearest.normal
  return snapped
end

---A corner is at the very edge of its face, so the points of the `previous` target still hold just outside it.
---@param params RaycastParams
---@param snaps boolean whether the target has points
---@param previous SnapTarget?
---@return SnapTarget?
function snap.find(params, snaps, previous)
  local ray = tool.Mouse.UnitRay
  local hit = workspace:Raycast(ray.Origin, ray.Direction * RANGE_STUDS, params)
  local points = hit and snaps and shapes.snap_points(hit.Instance, hit.Normal) or {}
  local target = hit
    and {
      part = hit.Instance,
      position = hit.Position,
      normal = hit.Normal,
      points = points,
      radius = radius_for(points, hit.Distance),
    }
  return snaps and at_point(previous, ray) or at_point(target, ray) or target
end

---@type Marker[]
local markers = {}

---Marks the points, and no others.
---@param points SnapPoint[]?
---@param chosen SnapPoint?
function snap.show(points, chosen)
  points = points or {}
  for index = 1, math.max(#points, #markers) do
    local marker, point = markers[index] or Instance.new("Marker"), points[index]
    markers[index], marker.Parent = marker, point and tool.Gui or nil
    if point then
      marker.Position = point.position
      marker.Color3, marker.Diameter = point == chosen and CHOSEN or PLAIN, point == chosen and 15 or 8
    end
  end
end

return snap
