-- Sets one vector of a Tool's Grip. The look direction is kept if it can be, so that setting GripForward and then
-- the other axes gives the frame that they describe.
local grip = {}

---The part of `wanted` that is square to the axis, or else `otherwise`, which is square to it already.
---@param axis Vector3
---@param wanted Vector3
---@param otherwise Vector3
---@return Vector3
local function squareTo(axis, wanted, otherwise)
  local rest = wanted - axis * wanted:Dot(axis)
  return rest.Magnitude > 1e-3 and rest.Unit or otherwise
end

---@param item Tool
---@param name string
---@param vector Vector3
function grip.set(item, name, vector)
  local frame, axis = item.Grip, vector.Unit
  local right, up, look = frame.RightVector, frame.UpVector, frame.LookVector
  if name == "GripPos" then
    item.Grip = frame.Rotation + vector
  elseif vector.Magnitude == 0 then
    error(name .. " must have a direction")
  elseif name == "GripForward" then
    up = squareTo(axis, up, right:Cross(axis))
    item.Grip = CFrame.fromMatrix(frame.Position, axis:Cross(up), up)
  elseif name == "GripRight" then
    item.Grip = CFrame.fromMatrix(frame.Position, axis, axis:Cross(squareTo(axis, look, up:Cross(axis))))
  else
    item.Grip = CFrame.fromMatrix(frame.Position, squareTo(axis, look, axis:Cross(right)):Cross(axis), axis)
  end
end

return grip
