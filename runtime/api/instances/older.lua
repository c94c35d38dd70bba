-- Roblox's older methods, in terms of the newer ones. older.c checks the arguments.
local older = {}

---@param root Instance
function older.remove(root)
  local descendants = root:GetDescendants()
  root.Parent = nil
  for _, descendant in ipairs(descendants) do
    descendant.Parent = nil
  end
end

---@param world Workspace
---@param ray Ray
---@param list Instance[]
---@param isOnly boolean
---@return BasePart?, Vector3, Vector3, Enum.Material
function older.partOnRay(world, ray, list, _, isOnly)
  local params = RaycastParams.new()
  params[isOnly and "IncludeInstances" or "ExcludeInstances"] = list
  local hit = world:Raycast(ray.Origin, ray.Direction, params)
  if hit then return hit.Instance, hit.Position, hit.Normal, hit.Material end
  return nil, ray.Origin + ray.Direction, Vector3.zero, Enum.Material.Air
end

---@param world Workspace
---@param region Region3
---@param list Instance[]
---@param most number
---@param isOnly boolean?
---@return BasePart[]
function older.partsInRegion(world, region, list, most, isOnly)
  local params = OverlapParams.new()
  params[isOnly and "IncludeInstances" or "ExcludeInstances"] = list
  params.MaxParts = most
  return world:GetPartBoundsInBox(region.CFrame, region.Size, params)
end

---@param world Workspace
---@param region Region3
---@param list Instance[]
---@return boolean
function older.isEmpty(world, region, list)
  return #older.partsInRegion(world, region, list, 1) == 0
end

return older
