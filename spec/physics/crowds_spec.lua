local support = require("./support")
local part, weld, isAsleep = support.part, support.weld, support.isAsleep

local function countBelow(parts, height)
  local count = 0
  for _, each in ipairs(parts) do
    if each.Position.Y < height then count = count + 1 end
  end
  return count
end

it("wakes parts by turns when there are more than the quota, until all have fallen", function()
  local parts = {}
  for i = 1, 4300 do
    parts[i] = part(i % 70 * 5 - 175, 2, i // 70 * 5 + 50, { Material = "Fabric" })
  end
  task.wait(0.1)
  assert.equal(4000, countBelow(parts, 2))
  task.wait(2)
  assert.equal(4300, countBelow(parts, 1.1))
end)

it("freezes a heap in one spot, and frees what is left of it", function()
  local heap = {}
  for i = 1, 10000 do
    heap[i] = part(40, 30, 0)
  end
  local elsewhere = part(60, 30, 0)
  task.wait(3)
  assert.equal(0, countBelow(heap, 30))
  assert.is_near(1, elsewhere.Position.Y, 0.1)
  for i = 4, #heap do
    heap[i]:Destroy()
  end
  task.wait(3)
  assert.equal(3, countBelow({ heap[1], heap[2], heap[3] }, 6))
end)

it("freezes rods that all cross each other", function()
  local rods = {}
  for i = 1, 2000 do
    rods[i] = part(0, 0, 0, { Size = Vector3.new(0.2, 0.2, 200) })
    rods[i].CFrame = CFrame.new(0, 150, 0) * CFrame.Angles(i, i * 0.37, 0) * CFrame.new(0, 0, 10 + i % 80)
  end
  task.wait(0.5)
  assert.is_true(isAsleep(rods[2000]))
end)

it("leaves an assembly where it is if it is larger than the quota", function()
  local first = part(0, 50, 50)
  for i = 1, 4000 do
    weld(first, part(i % 70 * 3, 50, i // 70 * 3 + 60))
  end
  assert.is_true(isAsleep(first))
end)
