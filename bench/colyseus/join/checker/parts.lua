-- The parts of the workspace as exact numbers, for the server and a page alike.
local parts = {}

--- Those of characters are left out.
---@return Part[]
function parts.all()
  local items, is_character, list = workspace:GetDescendants(), {}, {}
  for _, item in ipairs(items) do
    if item:IsA("Humanoid") and item.Parent then is_character[item.Parent] = true end
  end
  for _, item in ipairs(items) do
    if item:IsA("BasePart") and not is_character[item.Parent] then list[#list + 1] = item end
  end
  return list
end

--- Its pose, size and transparency as sixteen floats, and then its colour, material, shape and name.
---@param part Part
---@return string
function parts.pack(part)
  local size, shape = part.Size, part:IsA("Part") and part.Shape.Value or 1
  return string.pack("<ffffffffffff", part.CFrame:GetComponents())
    .. string.pack("<ffff", size.X, size.Y, size.Z, part.Transparency)
    .. string.pack("<I4I2I2", tonumber(part.Color:ToHex(), 16), part.Material.Value, shape)
    .. part.Name
end

--- Goes on from `hash` over the bytes, as hashOf does in scene.ts.
function parts.hash(hash, bytes)
  bytes = bytes .. "\0\0\0"
  for at = 1, #bytes - 3, 4 do
    hash = (hash * 31 + string.unpack("<I4", bytes, at)) & 0xFFFFFFFF
  end
  return hash
end

return parts
