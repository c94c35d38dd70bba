local support = require("./support")
local near, block = support.near, support.block
local Face, Axis = Enum.NormalId, Enum.Axis
local POSE, SIZE = CFrame.new(80.25, 30, -60) * CFrame.Angles(0.4, 1, -0.6), Vector3.new(4, 2, 6)

local ana, part

local function drag(face, studs)
  ana:drag(face, studs)
  ana:release()
end

local function turn(axis, degrees)
  ana:turn(axis, math.rad(degrees))
  ana:release()
end

local function start(key)
  part, ana = block(POSE, SIZE), sim.join("Ana")
  ana:press(key)
  ana:click(part)
end

describe("Scale", function()
  before_each(function()
    start("Z")
  end)

  it("keeps the opposite face still, whatever the pose and the speed of the drag", function()
    local random = Random.new(3)
    for _ = 1, 100 do
      local pose, size = support.random_pose(random), support.random_size(random)
      local face, studs = support.FACES[random:NextInteger(1, 6)], random:NextNumber(-1.4, 20)
      local normal = Vector3.FromNormalId(face)
      part.CFrame, part.Size = pose, size
      for _ = 1, random:NextInteger(0, 4) do
        ana:drag(face, random:NextNumber(-30, 30))
      end
      drag(face, studs)
      near(size + normal:Abs() * math.round(studs), part.Size)
      near(pose * (-normal * size / 2), part.CFrame * (-normal * part.Size / 2))
    end
  end)

  it("stops at the last step before a block would turn inside out or grow too long", function()
    drag(Face.Right, -50)
    near(Vector3.new(1, 2, 6), part.Size)
    near(POSE * CFrame.new(-1.5, 0, 0), part.CFrame)
    ana:set("Increment", 0)
    drag(Face.Top, -50)
    near(0.05, part.Size.Y)
    drag(Face.Back, 900)
    assert.are.same({ 512 }, { part.Size.Z, ana:refusal() })
  end)

  it("grows both ways about the centre when asked", function()
    ana:set("BothWays", true)
    drag(Face.Left, 2)
    assert.are.same({ Vector3.new(8, 2, 6), POSE }, { part.Size, part.CFrame })
  end)

  it("keeps balls and cylinders round", function()
    part.Shape, part.Size = "Cylinder", Vector3.new(6, 2, 2)
    drag(Face.Top, 2)
    near(Vector3.new(6, 4, 4), part.Size)
    part.Shape = "Ball"
    drag(Face.Right, 1)
    near(Vector3.new(5, 5, 5), part.Size)
  end)

  it("grows each of several blocks, and a model in proportion", function()
    local left, right = block(Vector3.new(50, 5, 50), SIZE), block(Vector3.new(56, 5, 50), SIZE)
    support.select(ana, left, right)
    drag(Face.Top, 1)
    assert.are.same({ 3, 3 }, { left.Size.Y, right.Size.Y })
    support.model(left, right)
    ana:click(left)
    drag(Face.Right, 10)
    near(Vector3.new(8, 6, 12), right.Size)
    near(48, left.Position.X - left.Size.X / 2)
    near(68, right.Position.X + right.Size.X / 2)
  end)

  it("shows a readout during a drag, and the size once it ends", function()
    ana:drag(Face.Right, 2)
    assert.are.equal("6 × 2 × 6", support.shown(ana, "Handles").Readout)
    ana:release()
    assert.are.same({ "", Vector3.new(6, 2, 6) }, { support.shown(ana, "Handles").Readout, ana:get("Size") })
  end)

  it("explains a typed size that is refused, and shows the true one again", function()
    ana:set("Size", "900 2 6")
    local shown, problem = ana:get("Size")
    assert.are.same({ SIZE, SIZE, 0xCD }, { part.Size, shown, ana:refusal().code })
    assert.matches("512", problem)
    ana:set("Size", { "1,5", " 2 ", "3" })
    assert.are.equal(Vector3.new(1.5, 2, 3), part.Size)
  end)

  it("grows with a nudge, and shrinks with Shift", function()
    part.CFrame = CFrame.new(50, 5, 50)
    ana:nudge(Vector3.xAxis)
    assert.are.same({ 5, 50.5 }, { part.Size.X, part.Position.X })
    ana:keyDown("LeftShift")
    ana:nudge(Vector3.xAxis)
    assert.are.same({ 4, 50 }, { part.Size.X, part.Position.X })
  end)
end)

describe("Move", function()
  before_each(function()
    start("X")
  end)

  it("snaps alike in both directions, along own or world axes", function()
    local random = Random.new(4)
    ana:set("Increment", "0,5")
    for round = 1, 100 do
      local pose, face = support.random_pose(random), support.FACES[random:NextInteger(1, 6)]
      local studs = round % 5 == 0 and 1.25 or random:NextNumber(0.3, 9)
      local shift = Vector3.FromNormalId(face) * math.round(studs * 2) / 2
      part.CFrame = pose
      ana:set("Axes", round % 2 == 0 and "Own" or "World")
      drag(face, studs)
      near(round % 2 == 0 and pose * CFrame.new(shift) or pose + shift, part.CFrame)
      drag(face, -studs)
      near(pose, part.CFrame)
    end
  end)

  it("puts the centre exactly where the player types, with the very same rotation", function()
    ana:set("Position", "10.1; 20,5; 90")
    assert.are.equal(POSE.Rotation + Vector3.new(10.1, 20.5, 90), part.CFrame)
  end)

  it("is cancelled by Escape, for the rest of that drag", function()
    ana:drag(Face.Top, 5)
    ana:press("Escape")
    assert.are.equal(POSE, ana:sees(part, "CFrame"))
    drag(Face.Top, 7)
    assert.are.same({ POSE, 0, { part } }, { part.CFrame, ana.Commits, ana:selection() })
  end)

  it("commits nothing for a drag that ends where it began", function()
    ana:drag(Face.Top, 5)
    drag(Face.Top, 0.2)
    assert.are.same({ POSE, 0 }, { ana:sees(part, "CFrame"), ana.Commits })
  end)

  it("is refused when someone else moved the block during the drag", function()
    ana:drag(Face.Top, 5)
    part.Position = Vector3.new(70, 30, 70)
    ana:release()
    assert.are.same({ 0xD8, part.Position }, { ana:refusal().code, ana:get("Position") })
  end)

  it("takes a model's pivot along, and comes back with undo", function()
    local model = support.model(part, block(POSE * CFrame.new(10, 0, 0)))
    model.WorldPivot = POSE
    ana:click(part)
    ana:nudge(POSE.UpVector)
    near(POSE * CFrame.new(0, 1, 0), part.CFrame)
    near(part.CFrame, model:GetPivot())
    ana:undo()
    assert.are.same({ POSE, POSE }, { part.CFrame, model:GetPivot() })
    near(POSE * Vector3.new(5, 0, 0), ana:get("Position"), 2e-3)
  end)

  it("moves a thousand blocks in one commit", function()
    local last
    for index = 0, 999 do
      last = block(Vector3.new(200 + index % 40 * 2, 1, 200 + index // 40 * 2), Vector3.one)
    end
    ana:box(Vector3.new(240, 200, 225), Vector3.new(190, 1, 190), Vector3.new(290, 1, 260))
    drag(Face.Top, 3)
    assert.are.same({ 1000, 4, 1 }, { #ana:selection(), last.Position.Y, ana.Commits })
  end)

  it("drops its handles when the block goes, and says so at a typed field", function()
    part:Destroy()
    ana:set("Position", Vector3.zero)
    assert.are.same({ 0, nil, "Select something first" }, { #ana:shown(), ana:get("Position") })
  end)
end)

describe("Rotate", function()
  before_each(function()
    start("C")
  end)

  it("turns about own axes to the nearest increment, past half a turn too", function()
    local random = Random.new(5)
    for _ = 1, 100 do
      local pose, axis = support.random_pose(random), Axis:GetEnumItems()[random:NextInteger(1, 3)]
      local degrees = random:NextNumber(-500, 500)
      local expected = pose * CFrame.fromAxisAngle(Vector3.FromAxis(axis), math.rad(math.round(degrees / 15) * 15))
      part.CFrame = pose
      ana:turn(axis, math.rad(degrees))
      near(expected, ana:sees(part, "CFrame"))
      ana:release()
      near(expected, part.CFrame)
      assert.are.equal(pose.Position, part.Position)
    end
  end)

  it("turns about the world's axes when asked", function()
    ana:set("Axes", "World")
    ana:turn(Axis.Y, math.rad(30))
    local expected = CFrame.Angles(0, math.rad(30), 0) * POSE.Rotation + POSE.Position
    near(expected, ana:sees(part, "CFrame"))
    ana:release()
    near(expected, part.CFrame)
  end)

  it("turns a group about its centre", function()
    local left, right = block(Vector3.new(50, 5, 50)), block(Vector3.new(60, 5, 50))
    support.select(ana, left, right)
    turn(Axis.Y, 90)
    assert.are.same({ Vector3.new(55, 5, 55), Vector3.new(55, 5, 45) }, { left.Position, right.Position })
    ana:set("Orientation", Vector3.zero)
    near(CFrame.new(60, 5, 50), right.CFrame)
  end)

  it("reaches an exact right angle in six nudges", function()
    part.CFrame = CFrame.new(50, 5, 50)
    for _ = 1, 6 do
      ana:nudge(Vector3.yAxis)
    end
    assert.are.equal(CFrame.new(50, 5, 50) * CFrame.Angles(0, math.pi / 2, 0), part.CFrame)
    assert.are.equal(Vector3.new(0, 90, 0), ana:get("Orientation"))
  end)
end)

describe("Move and Rotate together", function()
  it("leave a block where it began after 10,000 steps and their reverses", function()
    start("X")
    local home = POSE + Vector3.new(200, 400, -200) -- so that it never wanders over the spawn
    part.CFrame = home
    local random, steps, running = Random.new(6), {}, "Move"
    local function take(step, sign)
      if step.tool ~= running then ana:tool(step.tool) end
      running = step.tool
      if running == "Move" then return drag(support.FACES[step.axis], sign * step.count) end
      turn(Axis:GetEnumItems()[step.axis], sign * step.count * 15)
    end
    for index = 1, 10000 do
      local count = random:NextInteger(1, 3) * (random:NextInteger(0, 1) * 2 - 1)
      steps[index] =
        { tool = index // 5 % 2 == 0 and "Move" or "Rotate", axis = random:NextInteger(1, 3), count = count }
      take(steps[index], 1)
    end
    for index = #steps, 1, -1 do
      take(steps[index], -1)
    end
    assert.are.equal(20000, ana.Commits)
    near(home, part.CFrame, 1e-4)
    near(part.CFrame.ZVector, part.CFrame.XVector:Cross(part.CFrame.YVector), 1e-6)
  end)
end)

describe("a part that a script puts away", function()
  for _, key in ipairs({ "Z", "X" }) do
    for _, holder in ipairs({ "Folder", "Model" }) do
      for _, whole in ipairs({ true, false }) do
        it(("ends a drag with %s, %s its %s"):format(key, whole and "with" or "out of", holder), function()
          ana, part = sim.join("Ana"), block(POSE, SIZE)
          part.Parent = Instance.new(holder, workspace)
          ana:press(key)
          ana:click(part)
          ana:drag(Face.Top, 2)
          local moved = whole and part.Parent or part
          moved.Parent = game:GetService("ServerStorage")
          task.wait()
          ana:release()
          assert.same({ 0, POSE }, { ana.Commits, part.CFrame })
          assert.is_nil(ana:refusal())
        end)
      end
    end
  end

  it("does not trouble Delete, or cost the block behind it", function()
    ana, part = sim.join("Ana"), block(CFrame.new(30, 5, 0), SIZE)
    local behind = block(CFrame.new(30, 1, 0), SIZE)
    ana:press("E")
    ana:aim(Vector3.new(30, 20, 0), -Vector3.yAxis)
    part.Parent = game:GetService("ServerStorage")
    task.wait(0.1)
    ana:click()
    assert.truthy(behind.Parent)
    assert.is_nil(ana:refusal())
  end)
end)
