-- Joints that players have committed.
local rig = require("./rig")

local does, V = rig.does, Vector3.new

local ana, a, b

local function block(x)
  does(ana, nil, ("local p = Instance.new('Part', workspace) p.Position = Vector3.new(%d, 0.6, 0)"):format(x))
  return rig.newest(ana)
end

before_each(function()
  ana = rig.join("Ana")
  a, b = block(50), block(55)
  b.Name = "B"
end)

local WELD = "local w = Instance.new('WeldConstraint') w.Part0, w.Part1, w.Parent = it, it.Parent.B, it"

it("keeps a player's weld and protected parts through an Explosion", function()
  does(ana, a, WELD .. " it.Anchored, it.Parent.B.Anchored = false, false")
  task.wait(1)
  local function blast()
    local explosion = Instance.new("Explosion", workspace)
    explosion.Position, explosion.BlastRadius = V(52, -2, 0), 10
    task.wait(0.1)
  end
  blast()
  assert.is_near(0.6, a.Position.Y, 0.05)
  a.Protected, b.Protected = false, false
  blast()
  assert.is_true(a.Position.Y > 2)
  assert.same({ a, b }, a:GetConnectedParts())
end)

it("holds again when the deleting of a welded part is undone", function()
  does(ana, a, WELD .. " it.Anchored = false")
  local home = a.Parent
  does(ana, b, "it:Destroy()")
  assert.is_false(a:IsGrounded())
  ana:undo()
  assert.same({ a, home.B }, a:GetConnectedParts())
end)

it("limits a player's constraints, but not their welds", function()
  does(ana, a, "for _ = 1, 1000 do Instance.new('BodyForce', it) end")
  local ok, refusal = pcall(does, ana, a, "Instance.new('HingeConstraint', it)")
  assert.is_false(ok)
  assert.matches("at most 1000 hinges", refusal)
  does(ana, a, WELD)
end)

it("runs a player's motor and mover again after a restart", function()
  does(
    ana,
    a,
    [[
    local wheel, hinge = it.Parent.B, Instance.new("HingeConstraint", it)
    wheel.Anchored, wheel.Position, it.Position = false, Vector3.new(55, 9, 0), Vector3.new(50, 9, 0)
    hinge.Attachment0, hinge.Attachment1 = Instance.new("Attachment", it), Instance.new("Attachment", wheel)
    hinge.Attachment0.Position = Vector3.new(5, 0, 0)
    hinge.ActuatorType, hinge.AngularVelocity, hinge.MotorMaxTorque = "Motor", 2, math.huge
    local hover = Instance.new("BodyVelocity", wheel)
    hover.Velocity, hover.MaxForce = Vector3.zero, Vector3.one * math.huge]]
  )
  task.wait(1)
  sim.restart()
  task.wait(1)
  local wheel = workspace["Ana.reg"].B
  assert.is_near(2, wheel.AssemblyAngularVelocity.X, 0.01)
  assert.equal(math.huge, wheel.BodyVelocity.MaxForce.Y)
end)

it("leaves a Motor that has turned its Part0 as it is when the other part is released", function()
  local motor, tail = Instance.new("Motor6D"), Instance.new("WeldConstraint")
  b.Anchored, motor.C0, motor.MaxVelocity, motor.DesiredAngle = false, CFrame.new(-5, 0, 0), 1, 1
  motor.Part0, motor.Part1, motor.Parent = b, a, a
  tail.Part0, tail.Part1, tail.Parent = a, block(45), a
  task.wait(1)
  does(ana, a, "it.Anchored = false")
  assert.equal(CFrame.identity, motor.C1)
end)
