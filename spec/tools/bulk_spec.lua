local support = require("./support")

local V, block, model = Vector3.new, support.block, support.model

local function random_block(random)
  return block(support.random_pose(random), support.random_size(random))
end

-- Parts, and models and folders of them, to that depth.
local function random_items(random, depth)
  local items = {}
  for index = 1, random:NextInteger(1, 4) do
    local item = random_block(random)
    if depth > 0 and random:NextInteger(1, 2) == 1 then
      item = random:NextInteger(1, 3) == 1 and item or Instance.new(index % 2 == 0 and "Folder" or "Model", workspace)
      for _, inner in ipairs(random_items(random, depth - 1)) do
        inner.Parent = item
      end
    end
    items[index] = item
  end
  return items
end

local function parts_one_at_a_time(items)
  local parts, poses, sizes, models = {}, {}, {}, {}
  for _, item in ipairs(items) do
    for _, inner in ipairs(item:IsA("BasePart") and { item } or { item, table.unpack(item:GetDescendants()) }) do
      if inner:IsA("Model") then table.insert(models, inner) end
      if inner:IsA("BasePart") then
        table.insert(parts, inner)
        table.insert(poses, inner.CFrame)
        table.insert(sizes, inner.Size)
      end
    end
  end
  return parts, poses, sizes, models
end

local function box_one_at_a_time(parts, axes)
  local origin = axes.Rotation + parts[1].Position
  local low, high = { math.huge, math.huge, math.huge }, { -math.huge, -math.huge, -math.huge }
  for _, part in ipairs(parts) do
    local components, size = { (origin:Inverse() * part.CFrame):GetComponents() }, part.Size
    for axis = 1, 3 do
      local x, y, z = table.unpack(components, 3 * axis + 1, 3 * axis + 3)
      local reach = math.abs(x) * size.X / 2 + math.abs(y) * size.Y / 2 + math.abs(z) * size.Z / 2
      low[axis] = math.min(low[axis], components[axis] - reach)
      high[axis] = math.max(high[axis], components[axis] + reach)
    end
  end
  return origin * CFrame.new((low[1] + high[1]) / 2, (low[2] + high[2]) / 2, (low[3] + high[3]) / 2),
    V(high[1] - low[1], high[2] - low[2], high[3] - low[3])
end

describe("The bulk methods", function()
  it("give exactly what one part at a time gives", function()
    for seed = 1, 200 do
      local random = Random.new(seed)
      local items = random_items(random, 2)
      local parts = workspace:BulkGetParts(items)
      assert.are.same({ parts_one_at_a_time(items) }, { workspace:BulkGetParts(items) }, "seed " .. seed)

      local axes = support.random_pose(random)
      assert.are.same({ box_one_at_a_time(parts, axes) }, { workspace:BulkGetBoundingBox(parts, axes) })
      assert.are.same({ box_one_at_a_time(parts, CFrame.identity) }, { workspace:BulkGetBoundingBox(parts) })

      local goals, twin = {}, Instance.new("Part")
      for index = 1, #parts do
        local skew = CFrame.fromMatrix(Vector3.zero, V(1, random:NextInteger(0, 1) / 8, 0), Vector3.yAxis)
        goals[index] = support.random_pose(random) * skew
      end
      workspace:BulkMoveTo(parts, goals)
      for index, part in ipairs(parts) do
        twin.CFrame = goals[index]
        assert.are.equal(twin.CFrame, part.CFrame, "seed " .. seed)
      end
    end
  end)

  it("take empty lists, except to measure", function()
    workspace:BulkMoveTo({}, {})
    assert.are.same({ {}, {}, {}, {} }, { workspace:BulkGetParts({}) })
    assert.are.equal(1, #workspace:BulkGetParts({ workspace, workspace }, 1))
    assert.error_matches(function()
      workspace:BulkGetBoundingBox({})
    end, "the list is empty")
  end)

  it("name a wrong item, and then move nothing", function()
    local part, goal = block(V(50, 5, 50)), CFrame.new(60, 5, 60)
    for message, lists in pairs({
      ["item 2 is not a BasePart"] = { { part, model() }, { goal, goal } },
      ["item 2 is not a CFrame"] = { { part, part }, { goal, goal.Position } },
      ["item 2 is not finite"] = { { part, part }, { goal, CFrame.new(0 / 0, 0, 0) } },
      ["a CFrame for each part, but got 1 for 2"] = { { part, part }, { goal } },
      ["table expected, got Instance"] = { part, { goal } },
    }) do
      assert.error_matches(function()
        workspace:BulkMoveTo(lists[1], lists[2])
      end, message)
    end
    assert.are.equal(V(50, 5, 50), part.Position)
    assert.error_matches(function()
      workspace:BulkGetParts({ part, 5 })
    end, "item 2 is not an Instance")
  end)

  it("fire Changed, and move a part where queries find it", function()
    local part, changes = block(V(50, 5, 50)), 0
    part:GetPropertyChangedSignal("CFrame"):Connect(function()
      changes = changes + 1
    end)
    workspace:BulkMoveTo({ part }, { CFrame.new(90, 5, 90) })
    task.wait()
    assert.are.same({ 1, part }, { changes, workspace:Raycast(V(90, 50, 90), support.DOWN * 100).Instance })
  end)
end)
