local support = require("./support")
local joinAt, placeOf = support.joinAt, support.placeOf

local function loose(position, size)
  local part = Instance.new("Part")
  part.Anchored, part.Size, part.Position = false, size, position
  return part
end

local function cube(x, side)
  local part = loose(Vector3.new(x, side / 2, 30), Vector3.one * side)
  part.Parent = workspace
  return part
end

local function rig(x)
  local model = Instance.new("Model")
  local root = Instance.new("Part", model)
  root.Name, root.Size, root.Position = "HumanoidRootPart", Vector3.new(2, 5, 2), Vector3.new(x, 2.5, 30)
  local humanoid = Instance.new("Humanoid", model)
  model.Parent = workspace
  return root, humanoid
end

describe("walking into a loose part", function()
  it("slides a light one along at about the pace of the walk, and does not fling it", function()
    local crate, ana = cube(30, 3), joinAt("Ana", 20)
    task.wait(2)
    assert.is_true(ana:walk(Vector3.new(50, 2.5, 30)))
    task.wait(2)
    assert.near(54, crate.Position.X, 5)
    assert.near(1.5, crate.Position.Y, 0.1)
  end)

  it("leaves one whose collision group passes through characters", function()
    local groups, crate, ana = game:GetService("PhysicsService"), cube(30, 3), joinAt("Ana", 20)
    groups:RegisterCollisionGroup("Ghosts")
    groups:RegisterCollisionGroup("Players")
    groups:CollisionGroupSetCollidable("Ghosts", "Players", false)
    crate.CollisionGroup, ana.Player.Character.HumanoidRootPart.CollisionGroup = "Ghosts", "Players"
    assert.is_true(ana:walk(Vector3.new(40, 2.5, 30)))
    assert.near(30, crate.Position.X, 0.01)
  end)

  it("does not shift a heavy one", function()
    local crate, ana = cube(40, 12), joinAt("Ana", 20)
    task.wait(2)
    ana:walk(Vector3.new(33, 2.5, 30))
    task.wait(1)
    assert.near(40, crate.Position.X, 0.1)
  end)

  it("leaves a stranger's where it is, and passes through it; a friend pushes it", function()
    local ana, bo = joinAt("Ana", 10), joinAt("Bo", 20)
    local crate = support.build(ana, loose(Vector3.new(30, 2, 30), Vector3.one * 4))
    task.wait(2)
    assert.is_true(bo:walk(Vector3.new(40, 2.5, 30)))
    assert.near(30, crate.Position.X, 0.01)
    ana:trust(bo)
    bo:walk(Vector3.new(20, 2.5, 30))
    assert.is_true(crate.Position.X < 25)
  end)

  it("is done by a non-player too, to what scripts have made", function()
    local crate, _, humanoid = cube(30, 3), rig(20)
    humanoid:MoveTo(Vector3.new(40, 0, 30))
    assert.is_true(humanoid.MoveToFinished:Wait())
    assert.is_true(crate.Position.X > 40)
  end)
end)

describe("a loose part", function()
  it("carries whoever stands on it", function()
    local raft, ana = loose(Vector3.new(30, 0.5, 30), Vector3.new(8, 1, 8)), sim.join("Ana")
    raft.Parent = workspace
    ana.Player.Character:PivotTo(CFrame.new(30, 3.5, 30))
    task.wait(0.5)
    raft.AssemblyLinearVelocity = Vector3.new(40, 0, 0)
    task.wait(2)
    assert.is_true(raft.Position.X > 35)
    assert.near(raft.Position.X, placeOf(ana).X, 0.1)
  end)

  it("does not move a player on whom a stranger drops it, who can walk out", function()
    local ana, bo = joinAt("Ana", 10), joinAt("Bo", 30)
    local block = support.build(ana, loose(Vector3.new(30, 30, 30), Vector3.one * 12))
    task.wait(3)
    assert.near(6, block.Position.Y, 0.1)
    assert.equal(Vector3.new(30, 2.5, 30), placeOf(bo))
    assert.is_true(bo:walk(Vector3.new(45, 2.5, 30)))
  end)

  it("touches a player at great speed, even if only the character listens", function()
    local ana, bullet, heard = joinAt("Ana", 50), loose(Vector3.new(30, 3, 30), Vector3.one * 0.4), nil
    ana.Player.Character.Humanoid.Touched:Connect(function(other)
      heard = other
    end)
    bullet.Parent = workspace
    bullet.AssemblyLinearVelocity = Vector3.xAxis * 900
    task.wait(0.2)
    assert.equal(bullet, heard)
  end)

  for _, speed in ipairs({ 60, 333, 1500 }) do
    it(("touches a player and a rig that stand still, once each, at %d studs a second"):format(speed), function()
      workspace.Gravity = 0
      local ana, guard, heard = joinAt("Ana", 50), rig(61), {}
      local bullet = loose(Vector3.new(30, 3, 30), Vector3.one * 0.4)
      for _, event in ipairs({ "Touched", "TouchEnded" }) do
        bullet[event]:Connect(function(other)
          table.insert(heard, event .. " " .. other.Parent.Name)
        end)
      end
      guard.Parent.Name, bullet.Parent = "Guard", workspace
      bullet.AssemblyLinearVelocity = Vector3.xAxis * speed
      task.wait(1)
      table.sort(heard)
      assert.same({ "TouchEnded Ana", "TouchEnded Guard", "Touched Ana", "Touched Guard" }, heard)
      assert.equal(50, placeOf(ana).X)
    end)
  end
end)

it("lets workspace.Gravity decide how high a character jumps", function()
  workspace.Gravity = 40
  local ledge, ana = Instance.new("Part"), joinAt("Ana", 20)
  ledge.Size, ledge.Position, ledge.Parent = Vector3.new(10, 1, 10), Vector3.new(38, 24.5, 30), workspace
  assert.is_true(ana:jump(Vector3.new(38, 0, 30)))
  assert.near(27.5, placeOf(ana).Y, 0.01)
end)
