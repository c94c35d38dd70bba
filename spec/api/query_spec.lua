local V = Vector3.new
local EAST = V(100, 0, 0)

local function at(x, y, z)
  return V(x, 50 + (y or 0), z)
end

local function cube(name, position, parent, shape)
  local part = Instance.new("Part")
  part.Name, part.Size, part.Position, part.Shape = name, V(2, 2, 2), position, shape or "Block"
  part.Parent = parent or workspace
  return part
end

local function sorted(parts)
  local found = {}
  for _, part in ipairs(parts) do
    table.insert(found, part.Name)
  end
  table.sort(found)
  return table.concat(found)
end

local function with(params, members)
  for name, value in pairs(members) do
    params[name] = value
  end
  return params
end

local function first(members)
  local hit = workspace:Raycast(at(0), EAST, members and with(RaycastParams.new(), members))
  return hit and hit.Instance.Name
end

describe("among three cubes in a row", function()
  local group, a, b, c

  before_each(function()
    group = Instance.new("Model", workspace)
    a, b, c = cube("a", at(10), group), cube("b", at(12), Instance.new("Folder", group)), cube("c", at(14))
  end)

  it("a ray reports the nearest hit within its length", function()
    a.Material = Enum.Material.Wood
    local hit = workspace:Raycast(at(0), V(9))
    assert.equal("RaycastResult", typeof(hit))
    assert.equal(a, hit.Instance)
    assert.same({ at(9), V(-1), 9, a.Material }, { hit.Position, hit.Normal, hit.Distance, hit.Material })
    assert.is_nil(workspace:Raycast(at(0), V(8.9)))
    assert.is_nil(workspace:Raycast(at(9), V()))
    assert.equal(b, workspace:Raycast(at(10), EAST).Instance)
  end)

  it("a ray reaches 15,000 studs at most", function()
    assert.equal(a, workspace:Raycast(at(-14990), V(1e38)).Instance)
    assert.is_nil(workspace:Raycast(at(-14992), V(1e38)))
  end)

  it("a ray follows every change at once", function()
    a.Position = at(10, 5)
    assert.equal("b", first())
    a.Size = V(2, 12, 2)
    assert.equal("a", first())
    group.Parent = game:GetService("ServerStorage")
    assert.equal("c", first())
    c:Destroy()
    assert.is_nil(first())
  end)

  it("CanQuery hides a part only without CanCollide", function()
    a.CanQuery = false
    assert.equal("a", first())
    a.CanCollide, b.CanCollide = false, false
    assert.equal("b", first())
    assert.equal("c", first({ RespectCanCollide = true }))
  end)

  it("filters cover descendants, and exclusion wins", function()
    assert.equal("a", first({}))
    assert.equal("c", first({ FilterDescendantsInstances = { group } }))
    assert.equal("b", first({ FilterDescendantsInstances = { c, b.Parent }, FilterType = "Include" }))
    assert.is_nil(first({ FilterType = Enum.RaycastFilterType.Include }))
    assert.equal("b", first({ IncludeInstances = { group, a }, ExcludeInstances = { a } }))
    assert.is_nil(first({ IncludeInstances = {} }))
    assert.equal("b", first({ ExcludeInstances = { nil, a } }))
  end)

  it("params keep copies of their lists", function()
    local list, params = { a }, RaycastParams.new()
    params.FilterDescendantsInstances = list
    table.insert(list, c)
    table.insert(params.FilterDescendantsInstances, c)
    params:AddToFilter(b)
    params:AddToFilter({ a, b })
    assert.equal("ab", sorted(params.FilterDescendantsInstances))
    params.IncludeInstances = {}
    params.IncludeInstances = nil
    assert.is_nil(params.IncludeInstances)
    assert.equal(c, workspace:Raycast(at(0), EAST, params).Instance)
  end)

  it("a box or a ball finds what reaches into it, not what is flush", function()
    assert.equal("b", sorted(workspace:GetPartBoundsInBox(b.CFrame, b.Size)))
    assert.equal("abc", sorted(workspace:GetPartBoundsInBox(b.CFrame * CFrame.Angles(0, 0.1, 0), b.Size)))
    assert.equal("b", sorted(workspace:GetPartBoundsInBox(b.CFrame, V())))
    assert.equal("b", sorted(workspace:GetPartBoundsInRadius(b.Position, 0)))
    assert.equal("b", sorted(workspace:GetPartBoundsInRadius(at(12, 2), 1.4)))
    assert.equal("abc", sorted(workspace:GetPartBoundsInRadius(at(12, 2), 1.5)))
    assert.equal(5, #workspace:GetPartBoundsInRadius(V(), math.huge))
    assert.equal(5, #workspace:GetPartBoundsInBox(CFrame.Angles(1, 2, 3), Vector3.one * 3e38))
  end)

  it("OverlapParams filter, limit and allow a tolerance", function()
    local function inBox(members)
      return sorted(workspace:GetPartBoundsInBox(b.CFrame, V(2.06, 2, 2), with(OverlapParams.new(), members)))
    end
    assert.equal("c", inBox({ ExcludeInstances = { group }, MaxParts = 1 }))
    assert.equal(2, #inBox({ MaxParts = 2 }))
    assert.equal("abc", inBox({ Tolerance = 0.02 }))
    assert.equal("b", inBox({ Tolerance = 9 }))
  end)

  it("a part finds the others that it reaches into", function()
    assert.equal("", sorted(b:GetTouchingParts()))
    b.Size, c.CanCollide = V(3, 2, 2), false
    assert.equal("a", sorted(b:GetTouchingParts()))
    assert.equal("ac", sorted(workspace:GetPartsInPart(b)))
    assert.equal("abc", sorted(workspace:GetPartsInPart(b:Clone())))
  end)
end)

describe("true shapes", function()
  local half = math.sqrt(0.5)
  local tops = {
    Block = { 1, V(0, 1, 0) },
    Ball = { half, V(-0.5, half, -0.5) },
    Cylinder = { math.sqrt(0.75), V(0, math.sqrt(0.75), -0.5) },
    Wedge = { -0.5, V(0, half, -half) },
    CornerWedge = { -0.5, V(-half, half, 0) },
  }

  for _, shape in ipairs(Enum.PartType:GetEnumItems()) do
    it("stop rays and decide GetPartsInPart: " .. shape.Name, function()
      cube("s", at(0), workspace, shape)
      local height, normal = table.unpack(tops[shape.Name])
      local hit = workspace:Raycast(at(-0.5, 5, -0.5), V(0, -10))
      assert.near(50 + height, hit.Position.Y, 1e-4)
      assert.is_true(hit.Normal:FuzzyEq(normal))
      local corner = cube("corner", at(-1.9, 1.9, -1.9))
      assert.equal(shape.Name == "Block" and "s" or "", sorted(workspace:GetPartsInPart(corner)))
      assert.equal("corners", sorted(workspace:GetPartBoundsInBox(corner.CFrame, corner.Size)))
    end)
  end
end)

describe("a query with bad arguments", function()
  local nan = V(0 / 0)
  local cases = {
    { "NaN or an infinity", workspace.Raycast, workspace, nan, EAST },
    { "NaN or an infinity", workspace.Raycast, workspace, EAST, EAST / 0 },
    { "RaycastParams expected, got OverlapParams", workspace.Raycast, workspace, EAST, EAST, OverlapParams.new() },
    { "NaN or an infinity", workspace.GetPartBoundsInBox, workspace, CFrame.new(nan), EAST },
    { "radius of 0 or more", workspace.GetPartBoundsInRadius, workspace, EAST, 0 / 0 },
    { "BasePart expected", workspace.GetPartsInPart, workspace, workspace },
    { "takes a table of instances, not a", with, RaycastParams.new(), { ExcludeInstances = workspace } },
    { "this one holds a string", with, RaycastParams.new(), { FilterDescendantsInstances = { "a" } } },
    { "MaxParts must be 0", with, OverlapParams.new(), { MaxParts = -1 } },
    { "RespectCanCollide takes a boolean, not a number", with, OverlapParams.new(), { RespectCanCollide = 1 } },
    { "did you mean FilterType?", with, RaycastParams.new(), { FilterTyp = 1 } },
  }

  it("says what is wrong", function()
    for _, case in ipairs(cases) do
      assert.matches(case[1], select(2, pcall(table.unpack(case, 2))), 1, true)
    end
  end)
end)
