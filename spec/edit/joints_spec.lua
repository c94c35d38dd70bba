-- Who may join what, for a tool that may make every kind of edit.
local rig = require("./rig")
local does, refused, newest = rig.does, rig.refused, rig.newest
local ana, bo, anas, bos, spare

local function block(player, name, x)
  does(
    player,
    nil,
    ("it = Instance.new('Part', workspace) it.Name, it.Position = %q, Vector3.new(%d, 0.6, 40)"):format(name, x)
  )
  return newest(player)
end

local ANAS, SPARE = "workspace['Ana.reg'].Anas", "workspace['Bo.reg'].Spare"
local NEEDS = "needs the right to all that it holds"

local function weld(other, class)
  return ("local weld = Instance.new(%q) weld.Part0, weld.Part1, weld.Parent = it, %s, it "):format(
    class or "WeldConstraint",
    other
  )
end

local function hinge(far_end)
  return "local hinge = Instance.new('HingeConstraint', it) hinge.Attachment0 = Instance.new('Attachment', it) "
    .. ("hinge.Attachment1 = %s "):format(far_end)
end

before_each(function()
  ana, bo = rig.join("Ana"), rig.join("Bo")
  anas, bos, spare = block(ana, "Anas", 20), block(bo, "Bos", 24), block(bo, "Spare", 28)
end)

describe("a stranger", function()
  it("joins nothing to a protected part, by any kind of joint", function()
    for _, class in ipairs({ "WeldConstraint", "Weld", "Motor6D", "NoCollisionConstraint" }) do
      refused(0xE, "Anas belongs to Ana", bo, bos, weld(ANAS, class))
    end
    does(ana, anas, "Instance.new('Attachment', it)")
    refused(0xE, NEEDS, bo, bos, hinge(ANAS .. ".Attachment"))
    refused(0xE, NEEDS, bo, bos, ("Instance.new('VectorForce', it).Attachment0 = %s.Attachment"):format(ANAS))
    refused(0xE, "protected", bo, anas, "Instance.new('BodyVelocity', it)")
    refused(0xE, "protected", bo, anas, "it.Anchored = false")
    refused(0xE, "baseplate", bo, bos, weld("workspace.Baseplate"))
    assert.same({}, anas:GetJoints())
  end)

  it("does not retarget a joint or move its Attachment there", function()
    does(bo, bos, weld(SPARE) .. hinge(("Instance.new('Attachment', %s)"):format(SPARE)))
    refused(0xE, NEEDS, bo, bos.WeldConstraint, "it.Part1 = " .. ANAS)
    refused(0xE, "protected", bo, spare.Attachment, "it.Parent = " .. ANAS)
  end)

  it("does not lay a joint in wait for a deleted part", function()
    local source = "local other = %s tool.Player:GetAttributeChangedSignal('Go'):Wait() " .. weld("other")
    does(bo, bos, ("task.spawn(function() %s tool:Commit() end) it.Name = 'Waiting'"):format(source:format(ANAS)))
    does(ana, anas, "it:Destroy()")
    bo.Player:SetAttribute("Go", true)
    task.wait()
    assert.matches("not in the world", bo:refusal().message)
  end)

  it("gains no right to a part by sending it out of a group in the same commit", function()
    does(ana, anas, "it.Protected = false")
    does(bo, anas, "it.Parent = Instance.new('Model', workspace)")
    does(ana, anas, "it.Protected = true")
    refused(0xE, NEEDS, bo, bos, "local other = it.Parent.Model.Anas other.Parent = workspace " .. weld("other"))
  end)
end)

describe("once a part is protected again", function()
  before_each(function()
    does(ana, anas, "it.Protected = false")
    does(bo, bos, weld(ANAS))
    does(ana, anas, "it.Protected = true")
  end)

  it("its owner can take the joint off, and the other cannot undo that", function()
    does(bo, bos.WeldConstraint, "it:Destroy()")
    bo:undo()
    assert.matches(NEEDS, bo:refusal().message)
    assert.same({}, anas:GetJoints())
  end)

  it("its owner can remove a joint that lies in the other's part", function()
    does(ana, bos.WeldConstraint, "it:Destroy()")
    assert.same({}, anas:GetJoints())
  end)

  it("the joint's owner can turn it off, but not on, and cannot move it", function()
    refused(0xE, NEEDS, bo, bos.WeldConstraint, "it.Parent = " .. SPARE)
    does(bo, bos.WeldConstraint, "it.Enabled = false")
    refused(0xE, NEEDS, bo, bos.WeldConstraint, "it.Enabled = true")
  end)

  it("its owner can still delete it and undo that", function()
    does(ana, anas, "it:Destroy()")
    ana:undo()
    assert.is_nil(ana:refusal())
    assert.equal(1, #workspace["Ana.reg"].Anas:GetJoints())
  end)
end)

it("refuses NaN and huge values", function()
  refused(0xD, "NaN", bo, bos, "Instance.new('BodyVelocity', it).Velocity = Vector3.new(0 / 0, 0, 0)")
  refused(0xD, "beyond 1000000", bo, bos, "Instance.new('BodyPosition', it).Position = Vector3.new(1e30, 0, 0)")
  refused(0xD, "beyond 1000000", bo, bos, weld(SPARE, "Weld") .. "weld.C0 = CFrame.new(0, 1e9, 0)")
  refused(0xD, "beyond 1000000", bo, bos, "it.Velocity = Vector3.new(0, 1e9, 0)")
end)

it("lets no Weld carry a part to where the ladder has not seen it", function()
  does(bo, spare, "it.Anchored = false")
  does(bo, bos, weld(SPARE, "Weld") .. "weld.C0 = CFrame.new(500, 0, 0)")
  task.wait(0.5)
  assert.is_true(spare.Position:FuzzyEq(Vector3.new(28, 0.6, 40), 1e-3))
  does(bo, spare, "it.Position = Vector3.new(28, 9, 40)")
  task.wait(0.5)
  assert.same({ 0.6, 9 }, { math.round(bos.Position.Y * 10) / 10, math.round(spare.Position.Y) })
  bo:undo()
  task.wait(0.5)
  assert.is_true(spare.Position:FuzzyEq(Vector3.new(28, 0.6, 40), 1e-3))
end)
