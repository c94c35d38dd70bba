local support = require("./support")
local RunService, TweenService = game:GetService("RunService"), game:GetService("TweenService")
local block, record, near = support.block, support.record, support.near

local ana, root, raft
before_each(function()
  ana = sim.join("Ana")
  ana.Player.Character.Humanoid.CanFly = false
  root = ana.Player.Character.HumanoidRootPart
  raft = block(Vector3.new(100, 10, 0), Vector3.new(20, 1, 20))
  root.CFrame = CFrame.new(105, 13, 0)
  task.wait()
end)

local function slide(part, goal, seconds)
  TweenService:Create(part, TweenInfo.new(seconds, Enum.EasingStyle.Linear), { Position = goal }):Play()
end

it("carries a rider across, up and down, who touches it once", function()
  local touches, ends = record(raft.Touched), record(raft.TouchEnded)
  for _, goal in ipairs({ Vector3.new(160, 10, 40), Vector3.new(160, 90, 40), Vector3.new(100, 10, 0) }) do
    slide(raft, goal, 2)
    task.wait(2.2)
    near(goal + Vector3.new(5, 3, 0), root.Position)
  end
  assert.are.same({ {}, {} }, { touches, ends })
end)

it("turns a rider with it", function()
  for _ = 1, 90 do
    raft.CFrame = raft.CFrame * CFrame.Angles(0, math.rad(1), 0)
    RunService.Heartbeat:Wait()
  end
  task.wait(0.1)
  near(Vector3.new(100, 13, -5), root.Position)
  near(-Vector3.xAxis, root.CFrame.LookVector)
end)

it("lets a rider walk about on it", function()
  slide(raft, Vector3.new(100, 10, 8), 2)
  assert.is_true(ana:jump())
  task.wait(3)
  assert(root.Position.Z > 5 and root.Position.Z < 8)
end)

it("leaves a rider behind when it teleports, or at a wall", function()
  block(Vector3.new(110, 15, 0), Vector3.new(1, 8, 30))
  slide(raft, Vector3.new(112, 10, 0), 1)
  task.wait(1.5)
  assert(root.Position.X > 108 and root.Position.X < 109.5)
  local before = root.Position
  raft.Position = Vector3.new(112, 10, 50)
  task.wait(0.1)
  assert.are.equal(before, root.Position)
end)

it("conveys by its Velocity, while it is anchored", function()
  raft.AssemblyLinearVelocity = Vector3.new(-8, 0, 0)
  task.wait(1)
  assert.near(97, root.Position.X, 0.3)
  task.wait(5)
  assert.near(89.4, root.Position.X, 0.3)
end)

it("touches a player who stands still, and leaves again", function()
  local blade = block(Vector3.new(105, 13, -30), Vector3.new(8, 1, 0.2))
  blade.CanCollide = false
  local touches, ends = record(blade.Touched), record(blade.TouchEnded)
  slide(blade, Vector3.new(105, 13, 30), 1)
  task.wait(2)
  assert.are.same({ { root }, { root } }, { touches, ends })
end)
