local support = require("./support")

local function part(model, class, size, cframe)
  local made = Instance.new(class)
  made.Anchored, made.Size, made.CFrame, made.Parent = false, size, cframe, model
  return made
end

local function weld(a, b)
  local joint = Instance.new("WeldConstraint")
  joint.Part0, joint.Part1, joint.Parent = a, b, a
end

---Its axle is the X axis of `frame`.
local function hinge(a, b, frame)
  local joint = Instance.new("HingeConstraint")
  joint.Attachment0, joint.Attachment1 = Instance.new("Attachment", a), Instance.new("Attachment", b)
  joint.Attachment0.CFrame, joint.Attachment1.CFrame = a.CFrame:ToObjectSpace(frame), b.CFrame:ToObjectSpace(frame)
  joint.Parent = a
  return joint
end

---A plate, a seat and four wheels, facing -Z. The hinges point both ways, and have their ends in both orders.
local function newCar(options)
  options = options or {}
  local scale, model = options.scale or 1, Instance.new("Model")
  local centre = CFrame.new(100, 1.5 * scale, 100)
  local plate = part(model, "Part", Vector3.new(6, 1, options.length or 10) * scale, centre)
  local seat = part(model, "VehicleSeat", Vector3.new(2, 1, 2), centre * CFrame.new(0, (scale + 1) / 2, 0))
  plate.Name = "Plate"
  weld(plate, seat)
  for index, corner in ipairs({ { -1, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 } }) do
    local at = centre * CFrame.new(corner[1] * 3.5 * scale, 0, corner[2] * (plate.Size.Z / 2 - scale))
    local wheel = part(model, "Part", Vector3.new(1, 3, 3) * scale, at)
    wheel.Name, wheel.Shape, wheel.Material = "Wheel", "Cylinder", options.material or "Plastic"
    local axle = at * CFrame.Angles(0, index % 2 * math.pi, 0)
    hinge(index > 2 and wheel or plate, index > 2 and plate or wheel, axle)
  end
  return model, seat
end

local function driven(options)
  local model, seat = newCar(options)
  model.Parent = workspace
  local ana = sim.join("Ana")
  seat:Sit(ana.Player.Character.Humanoid)
  task.wait(2)
  return ana, seat, model
end

local function speedOf(seat)
  return seat.AssemblyLinearVelocity:Dot(seat.CFrame.LookVector)
end

local function turnIn(seat, seconds)
  local before = seat.CFrame.LookVector
  task.wait(seconds)
  return before:Angle(seat.CFrame.LookVector, Vector3.yAxis)
end

local kinds = {
  { name = "a plain car" },
  { name = "a small one", scale = 0.5 },
  { name = "a huge one", scale = 4 },
  { name = "a long one", length = 24 },
  { name = "one with rubber wheels", material = "Rubber" },
}
for _, kind in ipairs(kinds) do
  describe(kind.name, function()
    it("goes straight at MaxSpeed, brakes and reverses", function()
      local ana, seat = driven(kind)
      ana:drive(1)
      task.wait(2)
      assert.near(25, speedOf(seat), 1.5)
      assert.near(100, seat.Position.X, 0.5)
      assert.is_true((support.placeOf(ana) - seat.CFrame * Vector3.new(0, 1.65, 0)).Magnitude < 0.01)
      ana:drive(0)
      task.wait(1)
      assert.near(0, speedOf(seat), 0.2)
      ana:drive(-0.5)
      task.wait(1)
      assert.near(-12.5, speedOf(seat), 1)
    end)

    it("turns right, left, backward and on the spot, and stays upright", function()
      local ana, seat = driven(kind)
      for _, case in ipairs({ { 1, 1, -1.5 }, { 1, -1, 1.5 }, { -1, 1, 1.5 }, { 0, 1, -1.5 } }) do
        ana:drive(case[1], case[2])
        task.wait(1.5)
        assert.near(case[3], turnIn(seat, 1), 0.2)
        assert.near(25 * case[1], speedOf(seat), 3)
        assert.is_true(seat.CFrame.UpVector.Y > 0.98)
      end
    end)
  end)
end

it("stops when its driver jumps out, and then stands quite still", function()
  local ana, seat = driven()
  ana:drive(1, 0.3)
  task.wait(1)
  ana:getOut()
  task.wait(4)
  local parked = seat.CFrame
  task.wait(2)
  assert.equal(parked, seat.CFrame)
  assert.equal(Vector3.zero, seat.AssemblyLinearVelocity)
end)

it("climbs a ramp of 25 degrees, and stays parked on one of 10", function()
  for _, degrees in ipairs({ 25, 10 }) do
    local ramp = Instance.new("Part")
    ramp.Size = Vector3.new(40, 1, 120)
    ramp.CFrame = CFrame.new(100, 0, 80) * CFrame.Angles(math.rad(degrees), 0, 0) * CFrame.new(0, -0.5, -60)
    ramp.Parent = workspace
    local model, seat = newCar()
    model.Parent, seat.Throttle = workspace, 1
    task.wait(4)
    assert.is_true(seat.Position.Z < 30)
    seat.Throttle = 0
    task.wait(2)
    local height = seat.Position.Y
    task.wait(2)
    if degrees == 10 then assert.near(height, seat.Position.Y, 0.05) end
    model:Destroy()
    ramp:Destroy()
  end
end)

it("goes by MaxSpeed and TurnSpeed, and keeps its wheels down in a fast turn", function()
  local ana, seat = driven()
  workspace.Baseplate.Size = Vector3.new(2048, workspace.Baseplate.Size.Y, 2048)
  seat.MaxSpeed, seat.TurnSpeed = 100, 0.25
  ana:drive(1, 1)
  task.wait(3)
  assert.near(100, speedOf(seat), 5)
  assert.near(-0.375, turnIn(seat, 1), 0.1)
  seat.TurnSpeed = 1e9
  task.wait(2)
  assert.is_true(seat.CFrame.UpVector.Y > 0.98)
end)

it("rolls freely with a Torque of 0, and once its seat is gone", function()
  for _, free in ipairs({
    function(seat)
      seat.Torque = 0
    end,
    game.Destroy,
  }) do
    local model, seat = newCar()
    model.Parent, seat.Throttle = workspace, 0.4
    task.wait(1)
    free(seat)
    task.wait(0.2)
    model.Plate:ApplyImpulse(Vector3.zAxis * 2000)
    task.wait(1)
    assert.is_true(model.Plate.AssemblyLinearVelocity.Z > 5)
    model:Destroy()
  end
end)

it("leaves a door alone, and a script's car whose wheels have motors", function()
  local ana, seat, model = driven()
  local door = part(model, "Part", Vector3.new(4, 1.2, 0.2), model.Plate.CFrame * CFrame.new(0, 0, 6))
  local lid = hinge(model.Plate, door, door.CFrame * CFrame.new(0, 0.6, 0))
  ana:drive(0.2)
  task.wait(1)
  assert.near(0, lid.CurrentAngle, 30)
  ana:drive(0)
  for _, joint in ipairs(model.Plate:GetChildren()) do
    if joint:IsA("HingeConstraint") and joint ~= lid then
      joint.ActuatorType, joint.MotorMaxTorque = "Motor", 1e6
    end
  end
  ana:drive(1)
  task.wait(1)
  assert.near(0, speedOf(seat), 0.2)
end)

it("is not held back by a second, empty VehicleSeat", function()
  local model, first = newCar()
  local second = part(model, "VehicleSeat", first.Size, first.CFrame * CFrame.new(0, 0, 3))
  weld(first, second)
  model.Parent = workspace
  task.wait(2)
  second.Throttle = 1
  task.wait(2)
  assert.near(25, speedOf(second), 1.5)
end)

it("is not held back by a seat with no Torque that is worked too", function()
  local model, first = newCar()
  local second = part(model, "VehicleSeat", first.Size, first.CFrame * CFrame.new(0, 0, 3))
  weld(first, second)
  model.Parent = workspace
  for _, pair in ipairs({ { first, second }, { second, first } }) do
    pair[1].Torque, pair[2].Torque, first.Throttle, second.Throttle = 0, 10, 1, 1
    task.wait(2)
    assert.near(25, speedOf(second), 1.5)
  end
end)

it("follows its front wheels if its TurnSpeed is 0", function()
  local model, seat = newCar()
  for _, joint in ipairs(model.Plate:GetChildren()) do
    local axle = joint:IsA("HingeConstraint") and joint.Attachment0
    if axle then axle.CFrame = axle.CFrame * CFrame.Angles(0, -0.3, 0) end
  end
  seat.TurnSpeed, seat.Throttle, model.Parent = 0, 1, workspace
  task.wait(2)
  assert.near(-0.9, turnIn(seat, 1), 0.3)
end)

describe("a player's car", function()
  it("cannot be driven off by a stranger", function()
    local ana, bo = support.joinAt("Ana", 10), support.joinAt("Bo", 20)
    local seat = support.build(ana, (newCar())).VehicleSeat
    seat:Sit(bo.Player.Character.Humanoid)
    bo:drive(1)
    task.wait(1)
    assert.near(100, seat.Position.Z, 0.1)
    ana:trust(bo)
    bo:drive(1)
    task.wait(1)
    assert.is_true(seat.Position.Z < 90)
  end)

  it("is climbed into by its owner, who walks against its side", function()
    local ana = support.joinAt("Ana", 85, 100)
    local seat = support.build(ana, (newCar())).VehicleSeat
    task.wait(1)
    assert.is_false(ana:walk(Vector3.new(100, 2.5, 100)))
    assert.equal(ana.Player.Character.Humanoid, seat.Occupant)
    assert.near(100, seat.Position.X, 0.5)
  end)

  it("says so if its seat faces sideways", function()
    local ana, model, original = support.joinAt("Ana", 10), newCar()
    original.CFrame = original.CFrame * CFrame.Angles(0, math.pi / 2, 0)
    support.build(ana, model).VehicleSeat:Sit(ana.Player.Character.Humanoid)
    ana:drive(1)
    task.wait(0.5)
    assert.matches("no wheels to turn", table.remove(ana:chat()).text)
  end)
end)
