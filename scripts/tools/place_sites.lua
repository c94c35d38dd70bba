-- Where the Place tool's light, sign or spawn would go, and which one is there already.
local geometry = require("./geometry")

-- A lamp or a signboard has this tag, so that it can go when its light or sign does.
local HOLDER_TAG = "PlacedHolder"
-- A part this long is ground or a great wall: a sign would fill all of it, and a light would shine from far away.
local LONGEST_HOST_SIDE = 100
local MOST_CHILDREN = 1000 -- of a part, that are looked through at each move of the pointer
local LEVEL = 0.7 -- A surface is a floor or a ceiling if its normal has at least this much Y.

local mouse, limits = tool.Mouse, tool.Limits
local sites = {}

---@param x number
---@param y number
---@param z number
---@return Vector3
local function allowed_size(x, y, z)
  return Vector3.new(x, y, z):Max(Vector3.one * limits.smallest_side):Min(Vector3.one * limits.largest_side)
end

---@param point Vector3
---@return Vector3 # with X and Z in whole studs
local function on_grid(point)
  return Vector3.new(math.round(point.X), point.Y, math.round(point.Z))
end

---@param frame CFrame
---@param direction Vector3
---@return Enum.NormalId
local function face_towards(frame, direction)
  local axis = geometry.nearest_axis(frame, direction)
  for _, face in ipairs(Enum.NormalId:GetEnumItems()) do
    if Vector3.FromNormalId(face) == axis then return face end
  end
  error("no face lies along " .. tostring(axis))
end

---@class Site
---@field host BasePart? The part that takes the light or sign, if that is in the world already.
---@field part table<string, any>? Otherwise, the properties of the new part.
---@field face Enum.NormalId?

---@param target BasePart
---@return Site
local function lamp_site(target)
  local size = allowed_size(1, 1, 1)
  local frame =
    geometry.place(target, mouse.Hit.Position, mouse.Normal, { size = size, turn = CFrame.identity, grid = 0.5 })
  local part = { Name = "Lamp", CFrame = frame, Size = size, Material = Enum.Material.Neon, CastShadow = false }
  return { part = part, face = face_towards(frame, mouse.Normal) }
end

---A board hangs flat on a wall. On a floor or under a ceiling it is upright, and faces the player.
---@return Site
local function board_site()
  local size, point, facing = allowed_size(6, 3, 0.4), mouse.Hit.Position, mouse.Normal
  local centre = point + facing * (size.Z / 2)
  if math.abs(facing.Y) > LEVEL then
    centre = (math.abs(facing.Y) > 0.9999 and on_grid(point) or point)
      + Vector3.yAxis * (math.sign(facing.Y) * size.Y / 2)
    facing = geometry.nearest_axis(CFrame.identity, mouse.UnitRay.Direction * Vector3.new(-1, 0, -1))
  end
  local part = { Name = "Signboard", CFrame = CFrame.lookAt(Vector3.zero, facing) + centre, Size = size }
  part.Material, part.Color = Enum.Material.Wood, Color3.fromRGB(222, 184, 135)
  return { part = part, face = Enum.NormalId.Front }
end

---@return Site?
local function spawn_site()
  if mouse.Normal.Y < LEVEL then return nil end
  local size = allowed_size(6, 1, 6)
  return { part = { CFrame = CFrame.new(on_grid(mouse.Hit.Position) + Vector3.yAxis * (size.Y / 2)), Size = size } }
end

---@param target BasePart
---@param class string
---@return boolean
local function can_host(target, class)
  local size = target.Size
  if math.max(size.X, size.Y, size.Z) >= LONGEST_HOST_SIDE or not tool:CanEdit(target) then return false end
  if class ~= "Sign" then return true end
  for _, child in ipairs(target:GetChildRange(MOST_CHILDREN)) do
    if
      child:IsA("Sign") and (child --[[@as Sign]]).Face == mouse.TargetSurface
    then
      return false
    end
  end
  return geometry.shape_of(target) == Enum.PartType.Block -- Text is laid on a flat face.
end

---@param target BasePart What the pointer is on.
---@param class string
---@param needs_own_part boolean
---@return Site? site Nil for a spawn on a wall.
function sites.under_pointer(target, class, needs_own_part)
  if class == "SpawnLocation" then return spawn_site() end
  if not needs_own_part and can_host(target, class) then return { host = target, face = mouse.TargetSurface } end
  return class == "Sign" and board_site() or lamp_site(target)
end

---@param part BasePart
function sites.mark_as_holder(part)
  part:AddTag(HOLDER_TAG)
end

---@param item Instance
---@return Instance? holder The lamp or signboard that was made for the item, unless it has come to hold more.
function sites.holder_of(item)
  local part = item.Parent
  return part and part:HasTag(HOLDER_TAG) and #part:GetChildRange(2) == 1 and part or nil
end

---@param child any
---@param class string
---@return boolean
local function is_on_this_face(child, class)
  if not (child:IsA("Sign") or child:IsA("Light")) then return false end
  if child:IsA("Sign") ~= (class == "Sign") then return false end
  if sites.holder_of(child) then return true end
  if child:IsA("PointLight") then return class == "PointLight" end
  return child.Face == mouse.TargetSurface
end

---The light, sign or spawn under the pointer, if it is of the same sort as `class` and the player can change it.
---@param target BasePart
---@param class string
---@return Instance?
function sites.occupant(target, class)
  if class == "SpawnLocation" then return target:IsA(class) and tool:CanEdit(target) and target or nil end
  for _, child in ipairs(target:GetChildRange(MOST_CHILDREN)) do
    if is_on_this_face(child, class) and tool:CanEdit(child) then return child end
  end
end

return sites
