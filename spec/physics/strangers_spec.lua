local support = require("./support")
local isAsleep = support.isAsleep
local V = Vector3.new

local ana, bob

-- The player builds a block, which the spec then shapes.
local function build(player, x, y, properties)
  player:press("Q")
  player:aim(V(-20, 50, 20), -Vector3.yAxis)
  player:click()
  player:press("Q")
  local block = table.remove(workspace[player.Player.Name .. ".reg"]:GetChildren())
  block.Size, block.Position, block.Anchored = Vector3.one * 2, V(x, y, 40), false
  for name, value in pairs(properties or {}) do
    block[name] = value
  end
  return block
end

before_each(function()
  ana, bob = sim.join("Ana"), sim.join("Bob")
end)

describe("a stranger's", function()
  it("body is stopped by your block, and does not move it", function()
    local block, ram = build(ana, 30, 1), build(bob, 20, 1, { Material = "Metal" })
    task.wait(2)
    local before = block.CFrame
    ram.Velocity = V(200, 0, 0)
    task.wait(2)
    assert.equal(before, block.CFrame)
    assert.is_true(ram.Position.X < 30)
  end)

  it("body does not turn yours from its path", function()
    workspace.Gravity = 0
    local yours, ram = build(ana, 30, 20), build(bob, 20, 20, { Material = "Metal" })
    yours.Velocity, ram.Velocity = V(1, 0, 0), V(100, 0, 0)
    task.wait(1)
    assert.is_true(yours.Velocity:FuzzyEq(V(1, 0, 0)))
  end)

  it("body moves your block once that is unprotected", function()
    local block, ram = build(ana, 30, 1), build(bob, 20, 1, { Material = "Metal" })
    block.Protected, ram.Protected = false, false
    task.wait(2)
    ram.Velocity = V(100, 0, 0)
    task.wait(2)
    assert.is_true(block.Position.X > 35)
  end)

  it("wall does not push out the block that it was built into", function()
    local block = build(ana, 30, 1)
    task.wait(2)
    build(bob, 29, 1, { Anchored = true })
    task.wait(2)
    assert.is_near(30, block.Position.X, 0.01)
  end)

  it("wall does not shove your block along, a little at a time", function()
    local block, wall = build(ana, 30, 3), build(bob, 27, 1, { Anchored = true })
    task.wait(2)
    for _ = 1, 100 do
      wall.Position = wall.Position + V(0.1, 0, 0)
      task.wait(0.05)
    end
    assert.is_near(30, block.Position.X, 0.05)
  end)

  it("conveyor does not carry your block off", function()
    local block = build(ana, 30, 1)
    task.wait(2)
    build(bob, 28, 1, { Anchored = true, Velocity = V(50, 0, 0) })
    task.wait(2)
    assert.is_near(30, block.Position.X, 0.01)
  end)

  it("floor holds your block, which falls when the floor goes", function()
    local floor, block = build(bob, 30, 10, { Anchored = true }), build(ana, 30, 14)
    task.wait(3)
    assert.is_true(isAsleep(block))
    assert.is_near(12, block.Position.Y, 0.05)
    floor:Destroy()
    task.wait(3)
    assert.is_near(1, block.Position.Y, 0.05)
  end)
end)
