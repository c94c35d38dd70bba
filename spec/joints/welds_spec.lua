local kit = require("./kit")
local new, loose, fixed, weld, near, V = kit.new, kit.loose, kit.fixed, kit.weld, kit.near, Vector3.new

describe("a Weld", function()
  it("puts Part1 where C0 and C1 meet, with what is welded to it", function()
    local post, arm, hand = fixed(V(40, 10, 0)), loose(V(0, 50, 0)), loose(V(0, 52, 0))
    weld(arm, hand)
    local joint = new("Weld", { Part0 = post, Part1 = arm, C0 = CFrame.new(3, 0, 0), C1 = CFrame.new(0, -1, 0) })
    near(V(43, 11, 0), arm.Position)
    joint.C0 = CFrame.Angles(0, 0, math.pi / 2)
    near(V(39, 10, 0), arm.Position)
    near(V(37, 10, 0), hand.Position)
    task.wait(1)
    near(V(37, 10, 0), hand.Position)
  end)

  it("moves Part0 if Part1 is anchored, and nothing if both are", function()
    local a, b = fixed(V(40, 10, 0)), fixed(V(50, 10, 0))
    local joint = new("Weld", { Part0 = a, Part1 = b, C0 = CFrame.new(2, 0, 0) })
    task.wait()
    assert.same({ V(40, 10, 0), V(50, 10, 0), false }, { a.Position, b.Position, joint.Active })
    a.Anchored = false
    near(V(48, 10, 0), a.Position)
    assert.is_true(joint.Active)
  end)

  it("leaves a part that is let loose where it is, if that is nearly in place", function()
    local post, close, far = fixed(V(40, 10, 0)), fixed(V(43.01, 10, 0)), fixed(V(37.5, 10, 0))
    new("Weld", { Part0 = post, Part1 = close, C0 = CFrame.new(3, 0, 0) })
    new("Weld", { Part0 = post, Part1 = far, C0 = CFrame.new(-3, 0, 0) })
    task.wait()
    close.Anchored, far.Anchored = false, false
    near(V(43.01, 10, 0), close.Position)
    near(V(37, 10, 0), far.Position)
  end)

  it("waits until its model enters the workspace", function()
    local model = new("Model", {}, game:GetService("ServerStorage"))
    local a, b = fixed(V(40, 10, 0)), loose(V(50, 10, 0))
    a.Parent, b.Parent = model, model
    new("Weld", { Part0 = a, Part1 = b, C0 = CFrame.new(2, 0, 0) }, a)
    near(V(50, 10, 0), b.Position)
    model.Parent = workspace
    near(V(42, 10, 0), b.Position)
  end)

  it("keeps a hat on a walking player's head", function()
    local ana = sim.join("Ana")
    local head, hat = ana.Player.Character.Head, loose(V(0, 50, 0), { CanCollide = false })
    new("Weld", { Part0 = head, Part1 = hat, C0 = CFrame.new(0, 1, 0) }, hat)
    ana:walk(V(30, 3, 20))
    task.wait(0.5)
    assert.is_true(head.Position.X > 25)
    near(head.Position + Vector3.yAxis, hat.Position)
  end)
end)

describe("a Motor6D", function()
  it("adds its Transform", function()
    local arm = loose(V(0, 50, 0))
    local motor = new("Motor6D", { Part0 = fixed(V(40, 10, 0)), Part1 = arm, C1 = CFrame.new(-2, 0, 0) })
    motor.Transform = CFrame.Angles(0, math.pi / 2, 0)
    near(V(40, 10, -2), arm.Position)
  end)

  it("turns about Z to its DesiredAngle, by MaxVelocity a tick", function()
    local arm = loose(V(0, 50, 0))
    local motor = new("Motor6D", { Part0 = fixed(V(40, 10, 0)), Part1 = arm, C1 = CFrame.new(-2, 0, 0) })
    motor.MaxVelocity = 0.02
    motor:SetDesiredAngle(math.pi / 2)
    task.wait(0.5)
    assert.is_near(0.6, motor.CurrentAngle, 0.05)
    task.wait(2)
    assert.equal(math.pi / 2, motor.CurrentAngle)
    near(V(40, 12, 0), arm.Position)
  end)

  it("turns its smaller side the same way, if that is Part0", function()
    workspace.Gravity = 0
    local body, arm = loose(V(40, 10, 0)), loose(V(0, 50, 0))
    weld(body, loose(V(40, 10, 5)))
    local motor = new("Motor6D", { Part0 = arm, Part1 = body, C0 = CFrame.new(-2, 0, 0), MaxVelocity = 0.1 })
    motor.DesiredAngle = math.pi / 2
    task.wait(1)
    near(V(40, 10, 0), body.Position)
    near(V(40, 12, 0), arm.Position)
  end)

  it("does not slow the body that it is on", function()
    workspace.Gravity = 0
    local body = loose(V(40, 10, 0))
    local motor = new("Motor6D", { Part0 = body, Part1 = loose(V(40, 10, 0)), MaxVelocity = 0.01 })
    body.Velocity, motor.DesiredAngle = V(20, 0, 0), 100
    task.wait(1)
    near(V(60, 10, 0), body.Position, 1)
  end)
end)

describe("moving a welded part", function()
  it("takes the assembly along for CFrame, and not for Position", function()
    local a, b = loose(V(40, 10, 0)), loose(V(43, 10, 0))
    weld(a, b)
    b.CFrame = CFrame.new(60, 20, 0) * CFrame.Angles(0, math.pi / 2, 0)
    near(V(60, 20, 3), a.Position)
    b.Position = V(60, 30, 0)
    near(V(60, 20, 3), a.Position)
    task.wait()
    assert.is_near(10, b.Position.Y - a.Position.Y, 1e-3)
  end)

  it("moves each part of a model once, and what is welded on outside it", function()
    local model, a, b, outside = new("Model", {}), loose(V(40, 10, 0)), loose(V(43, 10, 0)), loose(V(46, 10, 0))
    a.Parent, b.Parent = model, model
    weld(a, b)
    weld(b, outside)
    model:TranslateBy(V(0, 5, 0))
    near(V(43, 15, 0), b.Position)
    near(V(46, 15, 0), outside.Position)
  end)

  it("lets an anchored part carry only loose ones, and never deforms them", function()
    local hub, blade, wall = fixed(V(400, 10, 0)), loose(V(403, 11, 0)), fixed(V(410, 10, 0))
    weld(hub, blade)
    weld(hub, wall)
    for _ = 1, 5000 do
      hub.CFrame = hub.CFrame * CFrame.Angles(0.01, 0.02, 0.03)
    end
    near(V(3, 1, 0), hub.CFrame:PointToObjectSpace(blade.Position), 1e-4)
    assert.equal(V(410, 10, 0), wall.Position)
  end)
end)

describe("a part", function()
  local a, b, c, first, hinge

  before_each(function()
    a, b, c = loose(V(40, 1, 0)), loose(V(43, 2, 0), { Size = Vector3.one * 4 }), loose(V(46, 1, 0))
    first, hinge = weld(a, b), kit.join("HingeConstraint", a, fixed(V(38, 1, 0)), a.CFrame)
    weld(b, c)
  end)

  it("lists its joints and its assembly", function()
    assert.same({ first, hinge }, a:GetJoints())
    assert.same({ hinge }, hinge.Attachment0:GetConstraints())
    assert.same({ a, b }, a:GetConnectedParts())
    assert.same({ a, b, c }, a:GetConnectedParts(true))
    assert.same({ b, false }, { a.AssemblyRootPart, a:IsGrounded() })
    c.Anchored = true
    assert.same({ c, true }, { a.AssemblyRootPart, a:IsGrounded() })
    first.Enabled = false
    assert.same({ a }, a:GetConnectedParts(true))
  end)

  it("loses its welds, but not its constraints, to BreakJoints", function()
    a:BreakJoints()
    assert.same({ hinge }, a:GetJoints())
    assert.same({ b, c }, b:GetConnectedParts(true))
  end)

  it("is welded again when it comes back", function()
    c.Parent = nil
    assert.same({ a, b }, a:GetConnectedParts(true))
    c.Parent = workspace
    assert.same({ a, b, c }, a:GetConnectedParts(true))
  end)
end)

it("sets an Attachment's axes, and keeps them square", function()
  local attachment = kit.attach(loose(V(40, 10, 0), { Orientation = V(0, 90, 0) }))
  attachment.Axis = V(0, 2, 0)
  near(Vector3.yAxis, attachment.Axis)
  near(-Vector3.xAxis, attachment.SecondaryAxis)
  attachment.WorldSecondaryAxis = V(1, 0, 0)
  near(Vector3.zAxis, attachment.SecondaryAxis)
  near(Vector3.yAxis, attachment.WorldAxis)
  assert.has_error(function()
    attachment.Axis = Vector3.zero
  end, "Axis must be finite, and not zero")
end)
