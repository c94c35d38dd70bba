local support = require("../physics/support")
local isAsleep = support.isAsleep
local V = Vector3.new

local ana, bob

-- Has the player build a copy of a part.
local function build(player, x, y, properties)
  local original = support.part(x, y, 40, properties)
  original.Parent = nil
  return require("./support").build(player, original)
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
    for _, depth in ipairs({ 0.1, 1 }) do
      build(bob, 28 + depth, 1, { Anchored = true })
      task.wait(2)
      assert.is_near(30, block.Position.X, 0.01)
    end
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
