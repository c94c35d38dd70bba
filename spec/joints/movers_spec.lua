local kit = require("./kit")
local new, loose, attach, near, V = kit.new, kit.loose, kit.attach, kit.near, Vector3.new

local AT, HUGE, GRAVITY = V(40, 200, 0), Vector3.one * math.huge, 196.2
local box

local function mover(class, properties)
  local made = new(class, properties, box)
  if made:IsA("Constraint") then made.Attachment0 = attach(box) end
  return made
end

before_each(function()
  box = loose(AT)
end)

describe("LinearVelocity", function()
  it("keeps a velocity against gravity, in its Attachment's axes if asked", function()
    box.Orientation = V(0, 90, 0)
    local drive = mover("LinearVelocity", { VectorVelocity = V(10, 0, 0), MaxForce = math.huge })
    task.wait(1)
    near(AT + V(10, 0, 0), box.Position, 0.3)
    drive.RelativeTo = "Attachment0"
    task.wait(0.1)
    near(V(0, 0, -10), box.AssemblyLinearVelocity, 0.01)
  end)

  it("leaves the other directions free in Line and Plane mode", function()
    local drive =
      mover("LinearVelocity", { VelocityConstraintMode = "Line", LineVelocity = 5, ForceLimitsEnabled = false })
    task.wait(0.5)
    near(V(5, -GRAVITY / 2, 0), box.AssemblyLinearVelocity, 4)
    drive.VelocityConstraintMode, drive.PlaneVelocity = "Plane", Vector2.new(1, 2)
    task.wait(0.1)
    near(V(1, 2, 0), box.AssemblyLinearVelocity, 0.01)
  end)

  it("shares MaxForce among the axes", function()
    workspace.Gravity = 0
    mover("LinearVelocity", { VectorVelocity = V(300, 400, 0), MaxForce = box.Mass * 10 })
    task.wait(1)
    near(V(6, 8, 0), box.AssemblyLinearVelocity, 0.3)
  end)
end)

describe("AlignPosition", function()
  it("reaches a point without sagging, no faster than MaxVelocity", function()
    mover("AlignPosition", { Mode = "OneAttachment", Position = AT + V(20, 0, 0), MaxVelocity = 10 })
    task.wait(1)
    near(AT + V(10, 0, 0), box.Position, 0.5)
    task.wait(3)
    near(AT + V(20, 0, 0), box.Position, 0.02)
  end)

  it("wakes to follow a player, and pulls nothing back", function()
    local ana = sim.join("Ana")
    local root = ana.Player.Character.HumanoidRootPart
    box.Position = root.Position + V(0, 6, 0)
    mover("AlignPosition", { Attachment1 = attach(root, box.CFrame), MaxForce = 1e6, Responsiveness = 30 })
    task.wait(3)
    ana:walk(V(30, 3, 20))
    task.wait(2)
    near(root.Position + V(0, 6, 0), box.Position, 0.05)
  end)

  it("pulls a loose goal only if ReactionForceEnabled", function()
    workspace.Gravity = 0
    local goal = loose(AT + V(10, 0, 0), { CanCollide = false })
    local pull = mover("AlignPosition", { Attachment1 = attach(goal) })
    task.wait(3)
    near(AT + V(10, 0, 0), box.Position, 0.02)
    box.Position, pull.ReactionForceEnabled = AT, true
    task.wait(3)
    near(AT + V(5, 0, 0), goal.Position, 0.05)
  end)
end)

it("turns to a rotation with AlignOrientation or BodyGyro", function()
  workspace.Gravity = 0
  local goal = CFrame.Angles(1, 2, -0.5)
  local align = mover("AlignOrientation", { Mode = "OneAttachment", CFrame = goal })
  task.wait(3)
  assert.is_true(box.CFrame.Rotation:FuzzyEq(goal, 0.01))
  align:Destroy()
  mover("BodyGyro", { MaxTorque = HUGE })
  task.wait(3)
  assert.is_true(box.CFrame.Rotation:FuzzyEq(CFrame.identity, 0.01))
end)

it("keeps a part upright with a BodyGyro, whichever way it faces", function()
  workspace.Gravity = 0
  box.Orientation = V(40, 170, 0)
  mover("BodyGyro", {})
  task.wait(3)
  near(Vector3.yAxis, box.CFrame.UpVector, 0.01)
  assert.is_near(170, box.Orientation.Y, 2)
end)

it("spins a part with AngularVelocity, BodyAngularVelocity and Torque", function()
  workspace.Gravity = 0
  local spin = mover("AngularVelocity", { AngularVelocity = V(0, 3, 0), MaxTorque = 1e4 })
  task.wait(0.5)
  near(V(0, 3, 0), box.AssemblyAngularVelocity, 0.01)
  spin:Destroy()
  spin = mover("BodyAngularVelocity", { AngularVelocity = V(1, 0, 0) })
  task.wait(0.5)
  near(V(1, 0, 0), box.AssemblyAngularVelocity, 0.01)
  spin:Destroy()
  mover("Torque", { Torque = V(box.Mass * 2 / 3, 0, 0), RelativeTo = "World" })
  task.wait(1)
  near(V(2, 0, 0), box.AssemblyAngularVelocity, 0.05)
end)

it("holds a velocity with BodyVelocity, on the axes that have force", function()
  mover("BodyVelocity", { Velocity = V(20, 0, 0), MaxForce = V(math.huge, 0, math.huge) })
  task.wait(0.5)
  near(V(20, -GRAVITY / 2, 0), box.AssemblyLinearVelocity, 4)
end)

it("flies to a point with BodyPosition, and wakes for the next", function()
  local pull = mover("BodyPosition", { Position = AT + V(0, 10, 0), MaxForce = HUGE })
  task.wait(3)
  near(AT + V(0, 10, 0), box.Position, 0.05)
  pull.Position = AT
  task.wait(3)
  near(AT, box.Position, 0.05)
end)

for _, class in ipairs({ "BodyForce", "BodyThrust", "VectorForce" }) do
  it("cancels gravity with a " .. class, function()
    mover(class, { Force = V(box.Mass, box.Mass * GRAVITY, 0) })
    task.wait(1)
    near(V(1, 0, 0), box.AssemblyLinearVelocity, 0.05)
  end)
end

it("clamps a huge force, and refuses one that is not finite", function()
  local push = mover("BodyForce", { Force = V(0, 1e30, 0) })
  task.wait(0.5)
  assert.is_near(2000, box.AssemblyLinearVelocity.Magnitude, 1)
  assert.has_error(function()
    push.Force = HUGE
  end, "Force must be finite, but holds NaN or infinity")
end)

it("does not drive a part through a wall with endless force", function()
  new("Part", { Position = AT + V(10, 0, 0), Size = V(1, 50, 50) })
  mover("BodyVelocity", { Velocity = V(100, 0, 0), MaxForce = HUGE })
  task.wait(3)
  assert.is_near(AT.X + 8.5, box.Position.X, 0.3)
end)

describe("an Explosion", function()
  it("throws loose parts, and breaks welds within its share of the radius", function()
    workspace.Gravity = 0
    local wall, far = kit.fixed(AT + V(0, 0, 30)), loose(AT + V(10, 0, 0))
    local inner, outer = kit.weld(box, wall), kit.weld(far, wall)
    new("Explosion", { Position = AT - V(2, 0, 0), BlastRadius = 20, DestroyJointRadiusPercent = 0.25 })
    task.wait(0.05)
    assert.same({ false, true }, { inner.Active, outer.Active })
    near(V(59, 0, 0), box.AssemblyLinearVelocity, 1)
    assert.equal(AT + V(10, 0, 0), far.Position)
  end)

  it("spares a character whose root holds a ForceField, as TakeDamage does", function()
    local ana = sim.join("Ana").Player.Character
    Instance.new("ForceField", ana.HumanoidRootPart)
    new("Explosion", { Position = ana:GetPivot().Position })
    task.wait()
    assert.equal(100, ana.Humanoid.Health)
  end)
end)
