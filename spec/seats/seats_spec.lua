local support = require("./support")
local joinAt, placeOf = support.joinAt, support.placeOf

local function seatAt(class, x, z)
  local seat = Instance.new(class)
  seat.Size, seat.Position, seat.Parent = Vector3.new(2, 1, 2), Vector3.new(x, 0.5, z or 30), workspace
  return seat
end

local function humanoidOf(player)
  return player.Player.Character.Humanoid
end

local function build(player, class, x)
  return support.build(player, seatAt(class, x))
end

local function walkInto(player, seat)
  player:walk(Vector3.new(seat.Position.X, placeOf(player).Y, seat.Position.Z))
end

describe("a Seat", function()
  it("seats whoever walks into it, until a jump", function()
    local seat, ana, heard = seatAt("Seat", 30), joinAt("Ana", 20), {}
    local humanoid = humanoidOf(ana)
    humanoid.Seated:Connect(function(active, part)
      table.insert(heard, { active, part })
    end)
    walkInto(ana, seat)
    assert.equal(humanoid, seat.Occupant)
    assert.equal(seat, humanoid.SeatPart)
    assert.is_true(humanoid.Sit)
    assert.equal(Enum.HumanoidStateType.Seated, humanoid:GetState())
    assert.is_false(ana:walk(Vector3.new(20, 2.5, 30)))
    assert.is_true(placeOf(ana):FuzzyEq(Vector3.new(30, 2.15, 30)))

    humanoid.JumpPower = 0
    ana:jump()
    task.wait(2)
    assert.is_nil(seat.Occupant)
    assert.is_nil(humanoid.SeatPart)
    assert.equal(Enum.HumanoidStateType.Running, humanoid:GetState())
    assert.same({ { true, seat }, { false } }, heard)
    assert.is_true(ana:walk(Vector3.new(20, 3.5, 30)))
    walkInto(ana, seat)
    assert.equal(humanoid, seat.Occupant)
  end)

  it("seats nobody by touch while it is Disabled or taken, or while the state is off", function()
    local seat, ana, bo = seatAt("Seat", 30), joinAt("Ana", 20), joinAt("Bo", 40)
    seat.Disabled = true
    walkInto(ana, seat)
    assert.is_nil(seat.Occupant)
    seat:Sit(humanoidOf(ana))
    seat.Disabled = false
    walkInto(bo, seat)
    seat:Sit(humanoidOf(bo))
    assert.equal(humanoidOf(ana), seat.Occupant)
    humanoidOf(bo):SetStateEnabled("Seated", false)
    walkInto(bo, seatAt("Seat", 45))
    assert.is_false(humanoidOf(bo).Sit)
  end)

  it("carries and tilts its occupant, who gets up upright", function()
    local seat, ana = seatAt("Seat", 30), joinAt("Ana", 20)
    local root, lava, burnt = ana.Player.Character.HumanoidRootPart, seatAt("Part", 40), nil
    lava.Touched:Connect(function(other)
      burnt = other
    end)
    seat:Sit(humanoidOf(ana))
    seat.CFrame = CFrame.new(45, 1, 30) * CFrame.Angles(0, 1, 2)
    task.wait(0.1)
    assert.is_true(seat.CFrame:ToObjectSpace(root.CFrame):FuzzyEq(CFrame.new(0, 1.65, 0), 1e-3))
    assert.equal(root, burnt)
    ana:getOut()
    assert.equal(Vector3.yAxis, root.CFrame.UpVector)
    assert.is_true(root.Position.Y > 3.5)
  end)

  local endings = {
    ["Sit = false"] = function(_, humanoid)
      humanoid.Sit = false
    end,
    ["Jump = true"] = function(_, humanoid)
      humanoid.Jump = true
    end,
    ["death"] = function(_, humanoid)
      humanoid.Health = 0
    end,
    ["a teleport"] = function(_, humanoid)
      humanoid.Parent:PivotTo(CFrame.new(0, 50, 0))
    end,
    ["a new character"] = function(_, _, ana)
      ana.Player:LoadCharacter()
    end,
    ["leaving"] = function(_, _, ana)
      ana:leave()
    end,
    ["the seat's removal"] = function(seat)
      seat.Parent = nil
    end,
    ["the seat's destruction"] = function(seat)
      seat:Destroy()
    end,
    ["the loss of the SeatWeld"] = function(seat)
      seat.SeatWeld:Destroy()
    end,
    ["another seat"] = function(_, humanoid)
      seatAt("Seat", 50):Sit(humanoid)
    end,
  }
  local names = {}
  for name in pairs(endings) do
    table.insert(names, name)
  end
  table.sort(names)
  for _, name in ipairs(names) do
    it("is free again after " .. name, function()
      local seat, ana = seatAt("VehicleSeat", 30), joinAt("Ana", 20)
      local humanoid = humanoidOf(ana)
      seat:Sit(humanoid)
      ana:drive(1, -1)
      endings[name](seat, humanoid, ana)
      task.wait(2)
      assert.is_nil(seat.Occupant)
      assert.is_nil(seat:FindFirstChild("SeatWeld"))
      assert.are_not.equal(seat, humanoid.SeatPart)
      assert.same({ 0, 0, 0, 0 }, { seat.Throttle, seat.Steer, seat.ThrottleFloat, seat.SteerFloat })
      if name == "a teleport" then assert.equal(50, placeOf(ana).Y) end
    end)
  end

  it("seats a non-player, which then stays put", function()
    local guard = Instance.new("Model", workspace)
    local root = Instance.new("Part", guard)
    root.Name, root.Size, root.Position = "HumanoidRootPart", Vector3.new(2, 5, 2), Vector3.new(20, 2.5, 0)
    local humanoid, seat = Instance.new("Humanoid", guard), seatAt("Seat", 30)
    humanoid:Move(Vector3.xAxis)
    seat:Sit(humanoid)
    seat.Position = Vector3.new(30, 5.5, 30)
    task.wait(1)
    assert.is_true(root.Position:FuzzyEq(Vector3.new(30, 7.15, 30)))
    humanoid.Jump = true
    task.wait(1)
    assert.is_nil(seat.Occupant)
  end)

  it("is empty as a copy of one in use", function()
    local seat, ana = seatAt("VehicleSeat", 30), joinAt("Ana", 20)
    seat:Sit(humanoidOf(ana))
    ana:drive(1)
    local copy = seat:Clone()
    copy.Position, copy.Parent = Vector3.new(50, 1, 0), workspace
    task.wait(0.1)
    assert.is_nil(copy.Occupant)
    assert.equal(0, copy.ThrottleFloat)
    assert.equal(1, seat.ThrottleFloat)
  end)

  it("is not needed for Sit = true, which a jump ends too", function()
    local ana = joinAt("Ana", 20)
    humanoidOf(ana).Sit = true
    assert.is_false(ana:walk(Vector3.new(25, 2.5, 30)))
    ana:jump()
    assert.is_true(ana:walk(Vector3.new(25, 2.5, 30)))
  end)
end)

describe("a VehicleSeat's controls", function()
  it("follow the driver and scripts, in both forms and within range", function()
    local seat, ana = seatAt("VehicleSeat", 30), joinAt("Ana", 20)
    local function controls()
      return { seat.Throttle, seat.ThrottleFloat, seat.Steer, seat.SteerFloat }
    end
    assert.has_error(function()
      ana:drive(1)
    end)
    walkInto(ana, seat)
    ana:drive(0.75, -0.25)
    assert.same({ 1, 0.75, 0, -0.25 }, controls())
    ana:drive(-50, 0 / 0)
    assert.same({ -1, -1, 0, 0 }, controls())
    seat.Throttle, seat.SteerFloat = 7, -0.5
    assert.same({ 1, 1, -1, -0.5 }, controls())
    assert.has_error(function()
      seat.ThrottleFloat = 0 / 0
    end)
  end)
end)

it("lets a builder undo, and redo, a seat that is in use", function()
  local ana = joinAt("Ana", 20)
  local seat = build(ana, "VehicleSeat", 30)
  walkInto(ana, seat)
  ana:drive(1)
  ana:undo()
  assert.is_nil(ana:refusal())
  task.wait()
  assert.is_false(humanoidOf(ana).Sit)
  ana:redo()
  task.wait()
  seat = workspace["Ana.reg"].VehicleSeat
  assert.is_nil(seat.Occupant)
  assert.equal(0, seat.Throttle)
end)

it("takes a builder along with their own edit, but not through a game's wall", function()
  local ana, wall = joinAt("Ana", 20), seatAt("Part", 30, -10)
  local seat = build(ana, "Seat", 30)
  wall.Size, seat.Size = Vector3.new(20, 20, 1), Vector3.new(2, 1, 4)
  walkInto(ana, seat)
  ana:tool("Move")
  ana:click(seat, "Front")
  for _, isSeated in ipairs({ true, false }) do
    ana:drag("Front", 30)
    ana:release()
    task.wait(0.1)
    assert.equal(isSeated, humanoidOf(ana).Sit)
    assert.near(0, placeOf(ana).Z, 0.01)
  end
end)

it("takes nobody through a game's wall on a player's seat that does not collide", function()
  local ana, bo = joinAt("Ana", 20), joinAt("Bo", 26)
  local seat, wall = build(ana, "Seat", 30), Instance.new("Part")
  wall.Size, wall.Position, wall.Parent = Vector3.new(1, 40, 40), Vector3.new(40, 20, 30), workspace
  walkInto(bo, seat)
  workspace.Gravity = 0
  seat.CanCollide, seat.Anchored, seat.AssemblyLinearVelocity = false, false, Vector3.new(20, 0, 0)
  task.wait(1)
  assert.is_true(seat.Position.X > 45)
  assert.is_nil(seat.Occupant)
  assert.near(38, placeOf(bo).X, 1.5)
end)

describe("a stranger's seat", function()
  it("can be ridden but not driven, and gives way to its owner", function()
    local ana, bo = joinAt("Ana", 20), joinAt("Bo", 40)
    local seat = build(ana, "VehicleSeat", 30)
    walkInto(bo, seat)
    bo:drive(1)
    assert.equal(humanoidOf(bo), seat.Occupant)
    assert.equal(0, seat.Throttle)
    assert.matches("belongs to Ana", table.remove(bo:chat()).text)
    ana:trust(bo)
    bo:drive(1)
    assert.equal(1, seat.Throttle)
    ana:trust(bo, false)
    walkInto(ana, seat)
    assert.equal(humanoidOf(ana), seat.Occupant)
    assert.equal(0, seat.Throttle)
  end)

  it("scoops nobody up, and takes nobody along when it is edited", function()
    local ana, bo = joinAt("Ana", 20), joinAt("Bo", 40)
    local seat = build(ana, "Seat", 30)
    seat.Size, seat.Position = Vector3.new(2, 1, 4), Vector3.new(38.5, 0.5, 30)
    task.wait(0.5)
    assert.is_nil(seat.Occupant)
    assert.is_true(bo:walk(Vector3.new(46, 2.5, 30)))
    walkInto(bo, seat)
    assert.equal(humanoidOf(bo), seat.Occupant)
    ana:tool("Move")
    ana:click(seat, "Front")
    ana:drag("Front", 20)
    ana:release()
    task.wait(0.1)
    assert.near(10, seat.Position.Z, 0.01)
    assert.is_nil(seat.Occupant)
    assert.equal(30, placeOf(bo).Z)
  end)

  it("takes nobody whom it runs into on their way", function()
    local ana, bo = joinAt("Ana", 20), joinAt("Bo", 40)
    local seat = build(ana, "Seat", 30)
    seat.Anchored, workspace.Gravity = false, 0
    for gap = 6, 8, 0.25 do
      seat.Position, seat.AssemblyLinearVelocity = Vector3.new(40 - gap, 0.5, 30), Vector3.new(10, 0, 0)
      bo.Player.Character:PivotTo(CFrame.new(40, 2.5, 30))
      task.wait()
      assert.is_true(bo:walk(Vector3.new(30, 2.5, 30)))
    end
  end)

  it("lets a player cross a floor of seats by jumping", function()
    local ana, bo = joinAt("Ana", 10), joinAt("Bo", 26)
    for x = 30, 50, 2 do
      build(ana, "Seat", x)
    end
    walkInto(bo, { Position = Vector3.new(30, 0, 30) })
    for _ = 1, 3 do
      bo:jump(Vector3.new(60, 0, 30))
      bo:walk(Vector3.new(60, placeOf(bo).Y, 30))
    end
    assert.equal(60, placeOf(bo).X)
  end)
end)
