local kit = require("./kit")
local new, loose, fixed, join, near, V = kit.new, kit.loose, kit.fixed, kit.join, kit.near, Vector3.new

local GRAVITY = 196.2
local AT = V(40, 30, 0)
local post

before_each(function()
  post = fixed(AT)
end)

describe("a hinge", function()
  local arm, hinge

  before_each(function()
    arm = loose(AT + V(0, 0, 4))
    hinge = join("HingeConstraint", post, arm, post.CFrame)
  end)

  it("lets an arm swing about X alone", function()
    arm.AssemblyLinearVelocity = V(30, 0, 0)
    local lowest = math.huge
    for _ = 1, 60 do
      task.wait()
      assert.is_near(AT.X, arm.Position.X, 0.05)
      assert.is_near(4, (arm.Position - AT).Magnitude, 0.03)
      lowest = math.min(lowest, arm.Position.Y)
    end
    assert.is_near(AT.Y - 4, lowest, 0.05)
  end)

  it("stops at its limits, and then sleeps", function()
    hinge.LimitsEnabled, hinge.UpperAngle = true, 30
    task.wait(2)
    assert.is_near(30, hinge.CurrentAngle, 0.2)
    assert.equal(Vector3.zero, arm.AssemblyAngularVelocity)
    hinge.UpperAngle = 60
    task.wait(1)
    assert.is_near(60, hinge.CurrentAngle, 0.2)
  end)

  it("turns as a servo, no faster than AngularSpeed", function()
    hinge.ActuatorType, hinge.ServoMaxTorque, hinge.AngularSpeed, hinge.TargetAngle = "Servo", math.huge, 1, -90
    task.wait(0.5)
    assert.is_near(-math.deg(0.5), hinge.CurrentAngle, 2)
    task.wait(3)
    near(AT + V(0, 4, 0), arm.Position, 0.02)
    hinge.TargetAngle = 0
    task.wait(3)
    near(AT + V(0, 0, 4), arm.Position, 0.02)
  end)

  it("lifts with a motor only what its torque can, and keeps a slow one awake", function()
    local needed = arm.Mass * GRAVITY * 4
    hinge.ActuatorType, hinge.AngularVelocity, hinge.MotorMaxTorque = "Motor", -0.02, needed * 1.05
    task.wait(10)
    assert.is_near(-math.deg(0.2), hinge.CurrentAngle, 0.2)
    hinge.MotorMaxTorque = needed / 2
    task.wait(0.3)
    assert.is_true(hinge.CurrentAngle > 10)
  end)

  for name, cut in pairs({
    ["is turned off"] = function()
      hinge.Enabled = false
    end,
    ["is destroyed"] = function()
      hinge:Destroy()
    end,
    ["loses an Attachment"] = function()
      hinge.Attachment1:Destroy()
    end,
    ["loses its other part"] = function()
      hinge.Parent = arm
      post:Destroy()
    end,
    ["leaves the workspace"] = function()
      hinge.Parent = game:GetService("ServerStorage")
    end,
  }) do
    it("drops a sleeping part when it " .. name, function()
      hinge.LimitsEnabled = true
      task.wait(2)
      cut()
      task.wait(2)
      assert.is_true(arm.Position.Y < 2)
    end)
  end

  it("follows an anchored part that a script moves", function()
    hinge.LimitsEnabled, hinge.LowerAngle, hinge.UpperAngle = true, 0, 0
    task.wait(2)
    post.Position = AT + V(5, 0, 0)
    task.wait(1)
    near(AT + V(5, 0, 4), arm.Position, 0.02)
  end)
end)

it("swings a door that was built flush with its frame", function()
  local door = loose(V(60, 4, 0), { Size = V(5, 8, 0.4) })
  local jambs = {}
  for i, side in ipairs({ -3, 3 }) do
    jambs[i] = new("Part", { Position = V(60 + side, 4, 0), Size = V(1, 8, 1) })
  end
  new("Part", { Position = V(60, 8.5, 0), Size = V(7, 1, 1) })
  local hinge = join("HingeConstraint", jambs[1], door, CFrame.new(57.7, 4, 0) * CFrame.Angles(0, 0, math.pi / 2))
  task.wait(1)
  door:ApplyImpulse(V(0, 0, -4 * door.Mass))
  task.wait(0.5)
  assert.is_true(hinge.CurrentAngle > 30)
end)

it("turns an older Rotate about Z", function()
  local arm = loose(AT + V(4, 0, 0))
  local joint = new("Rotate", { Part0 = post, Part1 = arm, C1 = CFrame.new(-4, 0, 0) })
  task.wait(0.3)
  assert.is_true(arm.Position.Y < AT.Y - 3)
  near(AT, arm.CFrame * V(-4, 0, 0), 0.02)
  near(Vector3.zAxis, arm.CFrame.ZVector)
  assert.same({ { joint }, { arm } }, { arm:GetJoints(), arm:GetConnectedParts(true) })
end)

it("keeps a ball socket within its cone", function()
  local arm = loose(AT + V(4, 0, 0))
  join("BallSocketConstraint", post, arm, post.CFrame, { LimitsEnabled = true, UpperAngle = 30 })
  task.wait(2)
  near(AT + V(4 * math.cos(math.pi / 6), -2, 0), arm.Position, 0.05)
end)

it("holds a heavy weight on a chain of light links", function()
  local last = post
  for i = 1, 10 do
    local link = loose(AT - V(0, 2 * i, 0), { Size = i < 10 and V(0.5, 2, 0.5) or V(4, 2, 4) })
    join("BallSocketConstraint", last, link, link.CFrame + V(0, 1, 0))
    last = link
  end
  task.wait(3)
  near(AT - V(0, 20, 0), last.Position, 0.02)
  last.AssemblyLinearVelocity = V(40, 0, 0)
  for _ = 1, 300 do
    task.wait()
    assert.is_near(20, (last.Position - AT).Magnitude, 0.5)
  end
end)

it("lets a rope go slack, but not a rod", function()
  local hung, propped = loose(AT - V(0, 3, 0)), loose(AT + V(0, 3, 0))
  local rope = join("RopeConstraint", post, hung, nil, { Length = 10 })
  join("RodConstraint", post, propped, nil, { Length = 3 })
  task.wait(0.1)
  assert.is_near(4, rope.CurrentDistance, 0.4)
  task.wait(2)
  near(AT - V(0, 10, 0), hung.Position, 0.01)
  assert.is_near(3, (propped.Position - AT).Magnitude, 0.01)
end)

it("stretches a spring by the weight over the stiffness, however stiff", function()
  for i, stiffness in ipairs({ 400, 1e9 }) do
    local top = fixed(AT + V(5 * i, 0, 0))
    local weight = loose(top.Position - V(0, 5, 0))
    local spring = join("SpringConstraint", top, weight, nil, { FreeLength = 5, Stiffness = stiffness, Damping = 60 })
    task.wait(4)
    assert.is_near(5 + weight.Mass * GRAVITY / stiffness, spring.CurrentLength, 0.03)
  end
end)

it("slides a slider to its limit, and back as a servo", function()
  local car = loose(AT + V(3, 0, 0))
  local slider = join("PrismaticConstraint", post, car, car.CFrame, { LimitsEnabled = true, UpperLimit = 8 })
  slider.ActuatorType, slider.Velocity, slider.MotorMaxForce = "Motor", 4, 1e5
  task.wait(1)
  assert.is_near(4, slider.CurrentPosition, 0.1)
  task.wait(2)
  near(AT + V(11, 0, 0), car.Position, 0.02)
  slider.ActuatorType, slider.Speed, slider.ServoMaxForce, slider.TargetPosition = "Servo", 10, 1e5, 2
  task.wait(2)
  assert.is_true(car.CFrame:FuzzyEq(CFrame.new(AT + V(5, 0, 0)), 0.01))
end)

it("turns a CylindricalConstraint about its inclined axis while it slides", function()
  local wheel = loose(AT + V(4, 0, 0))
  local axle = join("CylindricalConstraint", post, wheel, wheel.CFrame, { InclinationAngle = 90 })
  axle.Attachment0.Orientation = V(0, 0, -90)
  axle.LimitsEnabled, axle.AngularActuatorType, axle.AngularVelocity, axle.MotorMaxTorque = true, "Motor", 3, 1e5
  task.wait(1)
  near(AT + V(4, -5, 0), wheel.Position, 0.02)
  near(V(3, 0, 0), wheel.AssemblyAngularVelocity, 0.05)
end)

it("lets a part through one that a NoCollisionConstraint names", function()
  local box = loose(AT + V(0, 2, 0))
  task.wait(2)
  assert.is_near(AT.Y + 2, box.Position.Y, 0.05)
  new("NoCollisionConstraint", { Part0 = post, Part1 = box })
  task.wait(2)
  assert.is_near(1, box.Position.Y, 0.05)
end)

it("puts a wheel that idles in the air to sleep, but not one that spins fast or is driven", function()
  local function wheel(z, spin, properties)
    local made = loose(AT + V(0, 0, z))
    join("HingeConstraint", post, made, made.CFrame, properties)
    made.AssemblyAngularVelocity = V(spin, 0, 0)
    return made
  end
  local idle, fast = wheel(5, 0.5), wheel(10, 3)
  local driven = wheel(15, 0, { ActuatorType = "Motor", AngularVelocity = 0.5, MotorMaxTorque = 1e6 })
  task.wait(6)
  assert.equal(Vector3.zero, idle.AssemblyAngularVelocity)
  assert.is_true(fast.AssemblyAngularVelocity.X > 2)
  assert.is_near(0.5, driven.AssemblyAngularVelocity.X, 0.01)
end)

it("stays finite under joints that contradict each other, and refuses NaN", function()
  local box = loose(AT - V(0, 5, 0))
  local rod = join("RodConstraint", post, box, nil, { Length = 4 })
  join("RodConstraint", post, box, nil, { Length = 8 })
  task.wait(5)
  assert.is_near(6, rod.CurrentDistance, 2.1)
  assert.has_error(function()
    rod.Length = 0 / 0
  end, "Length must be finite, but holds NaN or infinity")
end)
