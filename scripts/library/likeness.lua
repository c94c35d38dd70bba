-- A light stand-in for a build, for its picture and its ghost: only the looks of its largest parts.

---@param mesh SpecialMesh or any other mesh
---@return Instance
local function form_of(mesh)
  local copy = Instance.new(mesh.ClassName) --[[@as SpecialMesh]]
  copy.Scale, copy.Offset = mesh.Scale, mesh.Offset
  if mesh:IsA("SpecialMesh") then copy.MeshType = mesh.MeshType end
  return copy
end

---@param part BasePart
---@param mesh Instance?
---@return BasePart
local function looks_of(part, mesh)
  local copy = Instance.new(part.ClassName) --[[@as Part]]
  copy.CFrame, copy.Size, copy.Color = part.CFrame, part.Size, part.Color
  copy.Material, copy.Transparency = part.Material, part.Transparency
  if part:IsA("Part") then
    copy.Shape = (part --[[@as Part]]).Shape
  end
  if mesh then
    form_of(mesh --[[@as SpecialMesh]]).Parent = copy
  end
  return copy
end

---How much of each part there is to see. A build that is all invisible still has a likeness.
---@param parts BasePart[]
---@param sizes Vector3[]
---@return number[]
local function areas_of(parts, sizes)
  local areas = {}
  for index, size in ipairs(sizes) do
    local x, y, z = size.X, size.Y, size.Z
    areas[index] = (x * y + y * z + z * x) * (1.001 - parts[index].Transparency)
  end
  return areas
end

---The largest parts. Of those that tie for the last places, it takes an even spread.
---@param build Model
---@param most integer
---@return BasePart[]
local function largest(build, most)
  local parts, _, sizes = workspace:BulkGetParts({ build })
  if #parts <= most then return parts end
  local areas = areas_of(parts, sizes)
  local sorted = table.clone(areas)
  table.sort(sorted)
  local least, chosen, tied = sorted[#sorted - most + 1], {}, {}
  for index, area in ipairs(areas) do
    if area >= least then table.insert(area > least and chosen or tied, parts[index]) end
  end
  local places = most - #chosen
  for place = 1, places do
    chosen[#chosen + 1] = tied[place * #tied // places]
  end
  return chosen
end

---@param build Model
---@param most integer parts, each of which may have a mesh
---@return Model
return function(build, most)
  local likeness = Instance.new("Model")
  for _, part in ipairs(largest(build, most)) do
    looks_of(part, part:FindFirstChildWhichIsA("DataModelMesh")).Parent = likeness
  end
  return likeness
end
