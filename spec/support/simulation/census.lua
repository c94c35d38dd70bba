-- The host's side of the simulation: describes the workspace, and checks the index against brute force.
local Players = game:GetService("Players")

local census = {}
local MARGIN, PROBES, RANGE = 0.02, 6, 200

local function xyz(vector)
  return { vector.X, vector.Y, vector.Z }
end

local function describe(item)
  local exact = { Name = item.Name, Owner = item.Owner, Protected = item.Protected }
  local entry = { className = item.ClassName, exact = exact, children = {} }
  entry.isCharacter = Players:GetPlayerFromCharacter(item) ~= nil
  if item:IsA("BasePart") then
    exact.Color, exact.Material = tonumber(item.Color:ToHex(), 16), item.Material.Value
    exact.Transparency, exact.Shape = item.Transparency, item:IsA("Part") and item.Shape.Value or nil
    entry.size, entry.frame = xyz(item.Size), { item.CFrame:GetComponents() }
  end
  for index, child in ipairs(item:GetChildren()) do
    entry.children[index] = describe(child)
  end
  return entry
end

local function distance_to_box(part, point)
  return (part.CFrame:PointToObjectSpace(point):Abs() - part.Size / 2):Max(Vector3.zero).Magnitude
end

local function check_ball(parts, centre, radius)
  local found = {}
  for _, part in ipairs(workspace:GetPartBoundsInRadius(centre, radius)) do
    assert(not found[part] and part:IsDescendantOf(workspace), "it holds a part twice, or one that has gone")
    found[part] = true
  end
  for _, part in ipairs(parts) do
    local gap = distance_to_box(part, centre) - radius
    assert(math.abs(gap) < MARGIN or (gap < 0) == (found[part] == true), "it misplaces " .. part:GetFullName())
  end
end

-- How far along the ray it enters the part's box, shrunk by the margin.
local function distance_to_entry(part, origin, direction)
  local from, along = xyz(part.CFrame:PointToObjectSpace(origin)), xyz(part.CFrame:VectorToObjectSpace(direction))
  local enters, leaves = -math.huge, math.huge
  for axis, side in ipairs(xyz(part.Size)) do
    local half = side / 2 - MARGIN
    local one, other = (-half - from[axis]) / along[axis], (half - from[axis]) / along[axis]
    enters, leaves = math.max(enters, math.min(one, other)), math.min(leaves, math.max(one, other))
  end
  return enters < leaves and distance_to_box(part, origin) > MARGIN and enters > 0 and enters or math.huge
end

local function check_ray(parts, origin, direction)
  local hit = workspace:Raycast(origin, direction * RANGE)
  assert(not hit or distance_to_box(hit.Instance, hit.Position) < MARGIN, "a ray hit a part where it is not")
  for _, part in ipairs(parts) do
    local is_block = part:IsA("Part") and part.Shape == Enum.PartType.Block
    local passed = is_block and distance_to_entry(part, origin, direction) < (hit and hit.Distance or RANGE)
    assert(not passed, "a ray went through " .. part:GetFullName())
  end
end

-- The index holds no limbs.
local function check_index(random)
  local parts = {}
  for _, item in ipairs(workspace:GetDescendants()) do
    parts[#parts + 1] = item:IsA("BasePart") and item.ClassName ~= "BodyPart" and item or nil
  end
  check_ball(parts, Vector3.zero, 1e4)
  for _, part in ipairs(parts) do
    local around = workspace:GetPartBoundsInRadius(part.Position, MARGIN)
    assert(table.find(around, part), "it has lost " .. part:GetFullName())
  end
  for _ = 1, PROBES do
    local point, direction = parts[random:NextInteger(1, #parts)].Position, random:NextUnitVector()
    check_ball(parts, point + random:NextUnitVector() * 6, random:NextNumber(0.5, 12))
    check_ray(parts, point + random:NextUnitVector() - direction * 30, direction)
  end
end

-- Prints JSON, in lines short enough for the console.
function census.print(step)
  local _, index_fault = pcall(check_index, Random.new(step))
  local text = game:GetService("HttpService"):JSONEncode({ workspace = describe(workspace), indexFault = index_fault })
  for at = 1, #text, 1000 do
    print("|" .. text:sub(at, at + 999) .. "|")
  end
end

return census
