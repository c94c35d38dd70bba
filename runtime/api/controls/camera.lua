-- Between a Camera's pixels and the world. `widening` and `lowering` are those of Viewport, in play/controls/camera.h.
-- `inset` is how far below the top of the screen the caller's pixels start.
local camera = {}

---@type Camera?
local unseen

---@return Camera
function camera.unseen()
  unseen = unseen or Instance.new("Camera")
  return unseen
end

---Returns the pixel that the camera looks at, and how many pixels a stud fills at a depth of one stud.
---@param self Camera
---@param widening number
---@param lowering number
---@return number x, number y, number scale
local function lens(self, widening, lowering)
  local size = self.ViewportSize
  return size.X / 2, size.Y * (0.5 + lowering), size.Y / 2 / (math.tan(math.rad(self.FieldOfView) / 2) * widening)
end

---@param self Camera
---@param widening number
---@param lowering number
---@param inset number
---@param x number
---@param y number
---@param depth number?
---@return Ray
function camera.toRay(self, widening, lowering, inset, x, y, depth)
  local middleX, middleY, scale = lens(self, widening, lowering)
  local way = self.CFrame:VectorToWorldSpace(Vector3.new((x - middleX) / scale, (middleY - y - inset) / scale, -1))
  return Ray.new(self.CFrame.Position + way * (depth or 0), way.Unit)
end

---@param self Camera
---@param widening number
---@param lowering number
---@param inset number
---@param point Vector3
---@return Vector3, boolean
function camera.toPoint(self, widening, lowering, inset, point)
  local middleX, middleY, scale = lens(self, widening, lowering)
  local seen, size = self.CFrame:PointToObjectSpace(point), self.ViewportSize
  local depth = -seen.Z
  local perStud = depth == 0 and 0 or scale / depth
  local x, y = middleX + seen.X * perStud, middleY - seen.Y * perStud
  return Vector3.new(x, y - inset, depth), depth > 0 and x >= 0 and x <= size.X and y >= 0 and y <= size.Y
end

return camera
