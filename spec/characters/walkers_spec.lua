local support = require("./support")
local block, record, near = support.block, support.record, support.near

---A rig as Roblox's files have it: ordinary parts, with legs that reach 3 studs below the root's centre.
local function rig(position, hasRoot)
  local model = Instance.new("Model")
  local parts = {
    Torso = { Vector3.new(2, 2, 1), Vector3.zero },
    Head = { Vector3.new(2, 1, 1), Vector3.new(0, 1.5, 0) },
    ["Left Leg"] = { Vector3.new(1, 2, 1), Vector3.new(-0.5, -2, 0) },
    ["Right Leg"] = { Vector3.new(1, 2, 1), Vector3.new(0.5, -2, 0) },
    HumanoidRootPart = hasRoot ~= false and { Vector3.new(2, 2, 1), Vector3.zero } or nil,
  }
  for name, shape in pairs(parts) do
    local part = block(position + shape[2], shape[1])
    part.Name, part.Parent = name, model
  end
  model.Parent = workspace
  return Instance.new("Humanoid", model), model
end

local START = Vector3.new(100, 3, 0)
local humanoid, model
before_each(function()
  humanoid, model = rig(START)
end)

local function walk(goal, part)
  humanoid:MoveTo(goal, part)
  return humanoid.MoveToFinished:Wait()
end

it("walks to a point at WalkSpeed, whole and facing its way", function()
  local began = time()
  assert.is_true(walk(Vector3.new(132, 0, 0)))
  assert.near(2, time() - began, 0.05)
  near(Vector3.new(132, 3, 0), humanoid.RootPart.Position)
  near(Vector3.xAxis, humanoid.RootPart.CFrame.LookVector)
  near(Vector3.new(132, 1, 0.5), model["Right Leg"].Position)
end)

it("is moved whole by its root's CFrame, unless it is an anchored statue", function()
  model.Head.Anchored = false
  humanoid.RootPart.CFrame = CFrame.new(0, 30, 50) * CFrame.Angles(0, math.pi, 0)
  near(Vector3.new(-0.5, 28, 50), model["Right Leg"].Position)
  model.Head.Anchored = true
  humanoid.RootPart.CFrame = CFrame.new(0, 60, 50)
  near(Vector3.new(0, 31.5, 50), model.Head.Position)
end)

it("walks an old rig by its Torso", function()
  humanoid, model = rig(Vector3.new(200, 3, 0), false)
  assert.is_true(walk(Vector3.new(200, 0, 20)))
  near(Vector3.new(200, 4.5, 20), model.Head.Position)
end)

it("stops at a wall, however thin and however fast, and gives up after 8 seconds", function()
  block(Vector3.new(110, 5, 0), Vector3.new(0.05, 10, 100))
  humanoid.WalkSpeed = 500
  local began = time()
  assert.is_false(walk(Vector3.new(130, 0, 0)))
  assert.near(8, time() - began, 0.05)
  assert(humanoid.RootPart.Position.X > 108 and humanoid.RootPart.Position.X < 109.2)
end)

it("climbs stairs and a slope, and falls off the far end", function()
  for step = 1, 4 do
    block(Vector3.new(104 + 2 * step, step / 2, 0), Vector3.new(2, step, 6))
  end
  assert.is_true(walk(Vector3.new(112, 0, 0)))
  near(Vector3.new(112, 7, 0), humanoid.RootPart.Position)
  block(Vector3.new(130, 5, 20), Vector3.new(10, 10, 20), "WedgePart")
  walk(Vector3.new(130, 0, 0))
  near(Vector3.new(130, 3, 0), humanoid.RootPart.Position)
  assert.is_true(walk(Vector3.new(130, 0, 28)))
  assert.near(12.3, humanoid.RootPart.Position.Y, 0.1)
end)

it("climbs out of the ground that it was sunk in", function()
  model:PivotTo(model:GetPivot() - Vector3.new(0, 2.8, 0))
  assert.is_true(walk(Vector3.new(105, 0, 0)))
  near(Vector3.new(105, 3, 0), humanoid.RootPart.Position)
end)

it("falls when the floor that it rests on goes", function()
  local floor = block(Vector3.new(100, 20, 0), Vector3.new(10, 1, 10))
  model:PivotTo(model:GetPivot() + Vector3.new(0, 20.5, 0))
  walk(Vector3.new(102, 0, 0))
  task.wait(5)
  floor:Destroy()
  task.wait(1)
  near(Vector3.new(102, 3, 0), humanoid.RootPart.Position)
end)

it("follows a goal that moves with a part", function()
  local bait = block(Vector3.new(130, 20, 0), Vector3.one)
  task.delay(0.5, function()
    bait.Position = Vector3.new(100, 20, 30)
  end)
  assert.is_true(walk(bait.Position, bait))
  near(Vector3.new(100, 3, 30), humanoid.RootPart.Position, 0.1)
end)

it("walks one way under Move until it is stopped, and jumps onto a ledge", function()
  block(Vector3.new(120, 2, 0), Vector3.new(20, 4, 20))
  humanoid:Move(Vector3.new(5, 0, 0))
  task.wait(0.25)
  near(Vector3.xAxis, humanoid.MoveDirection)
  near(Vector3.xAxis * 16, humanoid.RootPart.AssemblyLinearVelocity)
  task.wait(2)
  humanoid.Jump = true
  task.wait(0.05)
  assert.are.same({ false, Enum.HumanoidStateType.Freefall }, { humanoid.Jump, humanoid:GetState() })
  task.wait(0.5)
  humanoid:Move(Vector3.zero)
  task.wait(1)
  local position = humanoid.RootPart.Position
  assert.near(7, position.Y, 0.01)
  task.wait(1)
  assert.are.same({ position, Vector3.zero }, { humanoid.RootPart.Position, humanoid.MoveDirection })
end)

it("touches parts and a player who stands still, and a kill brick stops it", function()
  local ana = sim.join("Ana")
  ana.Player.Character:PivotTo(CFrame.new(110, 2.5, 0))
  local brick = block(Vector3.new(120, 0.1, 0), Vector3.new(2, 0.2, 6))
  brick.Touched:Connect(function(hit)
    hit.Parent.Humanoid.Health = 0
  end)
  local met, died = record(humanoid.Touched), record(humanoid.Died)
  humanoid:MoveTo(Vector3.new(140, 0, 0))
  task.wait(10)
  assert.is_not_nil(table.find(met, ana.Player.Character.HumanoidRootPart))
  assert.are.equal(1, #died)
  assert(humanoid.RootPart.Position.X < 120)
end)

it("dies when it falls out of the world", function()
  workspace.Baseplate.Size = Vector3.new(210, 16, 210)
  humanoid:MoveTo(Vector3.new(140, 0, 0))
  humanoid.Died:Wait()
  assert(humanoid.RootPart.Position.Y < -490)
end)

it("walks a player's character too", function()
  local ana = sim.join("Ana")
  humanoid = ana.Player.Character.Humanoid
  assert.is_true(walk(Vector3.new(0, 0, 30)))
  near(Vector3.new(0, 2.5, 30), humanoid.RootPart.Position)
  assert.is_true(ana:walk(Vector3.new(5, 2.5, 30)))
end)

it("does nothing without a body, survives losing one, and refuses a goal that is not finite", function()
  Instance.new("Humanoid", Instance.new("Model", workspace)):MoveTo(Vector3.one)
  humanoid:MoveTo(Vector3.new(1e30, 0, 3e38))
  task.wait(0.5)
  model:Destroy()
  task.wait(0.5)
  assert.error_matches(function()
    humanoid:MoveTo(Vector3.new(0 / 0, 0, 0))
  end, "must be finite")
end)

it("never ends inside a wall, among random ones", function()
  local random = Random.new(7)
  for _ = 1, 60 do
    local wall = block(Vector3.new(random:NextNumber(104, 160), 4, random:NextNumber(-30, 30)), Vector3.new(0.2, 8, 7))
    wall.Orientation = Vector3.new(0, random:NextNumber(0, 180), 0)
  end
  local others = OverlapParams.new()
  others.FilterDescendantsInstances = { model }
  for _ = 1, 40 do
    humanoid.WalkSpeed = random:NextNumber(8, 120)
    humanoid:MoveTo(Vector3.new(random:NextNumber(100, 160), 0, random:NextNumber(-30, 30)))
    task.wait(random:NextNumber(0.1, 1))
    local position = humanoid.RootPart.Position
    assert.are.same({}, workspace:GetPartBoundsInBox(CFrame.new(position), Vector3.new(1.7, 2, 1.7), others))
    assert.near(3, position.Y, 0.01)
  end
end)

it("rides a moving part", function()
  local raft = block(Vector3.new(100, 0.5, 20), Vector3.new(10, 1, 10))
  walk(raft.Position)
  local tween = game:GetService("TweenService"):Create(raft, TweenInfo.new(2), { Position = Vector3.new(140, 30, 20) })
  tween:Play()
  task.wait(3)
  near(Vector3.new(140, 33.5, 20), humanoid.RootPart.Position, 0.05)
end)
