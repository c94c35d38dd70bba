-- Edits, undo and plots for parts that physics moves.
local rig = require("./rig")
local does, refused, newest = rig.does, rig.refused, rig.newest
local ana, bo

local function near(expected, actual, studs)
  assert((expected - actual).Magnitude < (studs or 0.1), ("expected %s, got %s"):format(expected, actual))
end

local function new(name, x, y, z)
  return ("it = Instance.new('Part', workspace) it.Name, it.Anchored, it.Size = %q, false, Vector3.one * 2 "):format(
    name
  ) .. ("it.Position = Vector3.new(%g, %g, %g) "):format(x, y, z)
end

local function block(player, x, y, z)
  does(player, nil, new("Block", x, y, z))
  return newest(player)
end

local function weld(other)
  return ("local weld = Instance.new('WeldConstraint') weld.Part0, weld.Part1, weld.Parent = it, %s, it "):format(other)
end

local function home()
  return workspace["Ana.reg"]
end

-- Two welded blocks, side by side, which fall 19 studs.
local function fallen_pair()
  does(ana, nil, new("Left", 40, 20, 40) .. "local left = it " .. new("Right", 42, 20, 40) .. weld("left"))
  task.wait(2)
  return home().Left, home().Right
end

local function slide(part, velocity)
  for _ = 1, 60 do
    part.AssemblyLinearVelocity = velocity
    task.wait()
  end
  part.AssemblyLinearVelocity = Vector3.zero
  task.wait(2)
end

local function offset(from, to)
  return (from.BuiltCFrame or from.CFrame):ToObjectSpace(to.BuiltCFrame or to.CFrame).Position
end

before_each(function()
  ana, bo = rig.join("Ana"), rig.join("Bo")
end)

describe("the built pose", function()
  it("is nil until physics moves the part, and again once it is put somewhere", function()
    local part = block(ana, 40, 20, 40)
    task.wait(2)
    assert.equal(CFrame.new(40, 20, 40), part.BuiltCFrame)
    assert.is_nil(part:Clone().BuiltCFrame)
    does(ana, part, "it.Anchored = true")
    assert.equal(CFrame.new(40, 20, 40), part.BuiltCFrame)
    does(ana, part, "it.Position = Vector3.new(50, 5, 40)")
    assert.is_nil(part.BuiltCFrame)
  end)

  it("follows a script", function()
    local part = block(ana, 40, 200, 40)
    task.wait(0.2)
    part.Position = Vector3.new(60, 20, 40)
    task.wait(2)
    assert.equal(Vector3.new(60, 20, 40), part.BuiltCFrame.Position)
  end)

  it("of a new part is where it would have been on the contraption as built", function()
    local left, right = fallen_pair()
    does(ana, nil, new("Top", 42, 3, 40) .. weld("workspace['Ana.reg'].Right"))
    near(Vector3.new(40, 20, 40), left.BuiltCFrame.Position)
    near(Vector3.new(0, 2, 0), offset(right, home().Top))
  end)

  it("is renewed for all of a contraption when one part is moved, or another is joined", function()
    local left, right = fallen_pair()
    does(ana, right, "it.Position = it.Position + Vector3.new(1, 0, 0)")
    near(left.Position, (left.BuiltCFrame or left.CFrame).Position)
    slide(left, Vector3.new(20, 0, 0))
    near(Vector3.new(3, 0, 0), left.CFrame:ToObjectSpace(right.CFrame).Position)
    local third = block(ana, 40, 1, 60)
    does(ana, third, weld("workspace['Ana.reg'].Left"))
    near(left.CFrame:ToObjectSpace(third.CFrame).Position, offset(left, third))
  end)
end)

describe("undo", function()
  it("takes back and redoes a move of a block that has fallen since", function()
    local part = block(ana, 40, 1, 40)
    does(ana, part, "it.Position = Vector3.new(60, 30, 40)")
    task.wait(0.2)
    ana:undo()
    task.wait(2)
    near(Vector3.new(40, 1, 40), part.Position)
    ana:redo()
    task.wait(2)
    near(Vector3.new(60, 1, 40), part.Position, 2)
    assert.is_nil(ana:refusal())
  end)

  it("does not tear a contraption that has driven away", function()
    local left, right = fallen_pair()
    does(ana, right, "it.Position = it.Position + Vector3.new(1, 0, 0)")
    slide(left, Vector3.new(30, 0, 0))
    ana:undo()
    near(Vector3.new(2, 0, 0), right.Position - left.Position)
    ana:redo()
    near(Vector3.new(3, 0, 0), left.CFrame:ToObjectSpace(right.CFrame).Position)
  end)

  it("puts a deleted part back on its contraption", function()
    local left, right = fallen_pair()
    does(ana, right, "it:Destroy()")
    slide(left, Vector3.new(30, 0, 0))
    ana:undo()
    task.wait(2)
    near(Vector3.new(2, 0, 0), left.CFrame:ToObjectSpace(home().Right.CFrame).Position)
    assert.equal(2, #left:GetConnectedParts(true))
  end)

  it("is still refused over another player's move", function()
    local part = block(ana, 40, 1, 40)
    does(ana, part, "it.Protected = false")
    does(ana, part, "it.Position = Vector3.new(50, 1, 40)")
    does(bo, part, "it.Position = Vector3.new(60, 200, 40)")
    task.wait(0.2)
    ana:undo()
    assert.equal(0x8, ana:refusal().code % 16)
  end)
end)

it("keeps a chain's built poses fitting through any edits, pushes, undos and redos", function()
  local random = Random.new(7)
  local function add_link(to)
    local source = "local last = it " .. new("Link", 0, 0, 0) .. "it.CFrame = last.CFrame * CFrame.new(0, 2.5, 0) "
    if random:NextNumber() < 0.5 then return does(ana, to, source .. weld("last")) end
    source = source .. "local joint = Instance.new('BallSocketConstraint', it) "
    source = source
      .. "joint.Attachment0, joint.Attachment1 = Instance.new('Attachment', last), Instance.new('Attachment', it) "
    does(ana, to, source .. "joint.Attachment0.Position = Vector3.new(0, 2.5, 0)")
  end
  local first = block(ana, 300, 3, 300)
  for _ = 1, 120 do
    local links, choice = home():GetChildren(), random:NextInteger(1, 6)
    if choice <= 2 then add_link(links[#links]) end
    if choice == 3 then
      does(ana, first, "for _, link in ipairs(it.Parent:GetChildren()) do link.Position += Vector3.yAxis end")
    end
    if choice == 4 and #links > 2 then ana:undo() end
    if choice == 5 then ana:redo() end
    if choice == 6 then first.AssemblyLinearVelocity = random:NextUnitVector() * 30 end
    task.wait(random:NextNumber(0, 0.3))
    assert.is_nil(ana:refusal())
    for _, joint in ipairs(home():GetDescendants()) do
      local is_socket = joint:IsA("BallSocketConstraint")
      if is_socket or joint:IsA("WeldConstraint") then
        local holder = is_socket and joint.Attachment0.Parent or joint.Part1
        near(Vector3.new(0, 2.5, 0), offset(holder, joint.Parent), 0.5)
      end
    end
  end
end)

describe("a drag", function()
  local function drag(player, part, ending)
    local source = "task.spawn(function() it.Position = Vector3.new(70, 1, 40) task.wait(1) %s end) do return true end"
    does(player, part, source:format(ending))
    local height = part.Position.Y
    task.wait(0.5)
    return height - part.Position.Y
  end

  it("holds a falling block, and its commit is no conflict", function()
    local part = block(ana, 40, 900, 40)
    task.wait(0.2)
    assert.is_true(drag(ana, part, "tool:Commit()") < 1)
    task.wait(2)
    near(Vector3.new(70, 1, 40), part.Position)
  end)

  it("lets go when it is discarded, the tool stops or the player leaves", function()
    local endings = {
      function()
        task.wait(1)
      end,
      function()
        ana:press("K")
        ana:press("K")
      end,
      function()
        ana:leave()
      end,
    }
    for index, ending in ipairs(endings) do
      local part = block(ana, 40 + index * 5, 100, 40)
      assert.is_true(drag(ana, part, index == 1 and "tool:Discard()" or "") < 1)
      ending()
      task.wait(3)
      assert.is_true(part.Position.Y < 2)
    end
  end)

  it("holds nothing of a stranger's", function()
    assert.is_true(drag(bo, block(ana, 40, 900, 40), "tool:Discard()") > 10)
  end)
end)

describe("what falls off the world", function()
  it("goes back to where it was built, anchored, and its owner is told", function()
    local left, right = fallen_pair()
    workspace.Baseplate.CanCollide = false
    workspace.FallenPartsDestroyHeight = -20
    ana.Player.Character.HumanoidRootPart.CFrame = CFrame.new(0, 5, 0)
    task.wait(5)
    assert.same({ Vector3.new(40, 20, 40), Vector3.new(42, 20, 40) }, { left.Position, right.Position })
    assert.is_true(left.Anchored or right.Anchored)
    assert.matches("fell off the world", table.remove(ana:chat()).text)
  end)

  it("is destroyed if a script made it", function()
    local part = Instance.new("Part")
    part.Anchored, part.Position, part.Parent = false, Vector3.new(2000, 0, 0), workspace
    task.wait(5)
    assert.is_nil(part.Parent)
  end)
end)

describe("a stranger's body in a plot", function()
  local part

  before_each(function()
    game:GetService("PlotService"):Claim(ana.Player, Vector3.new(100, 0, 100), 32, 32)
    part = block(bo, 70, 1, 100)
  end)

  it("cannot be anchored there, and is sent back when it stops", function()
    for _ = 1, 70 do
      part.AssemblyLinearVelocity = Vector3.new(20, 0, 0)
      task.wait()
    end
    refused(0xE, "Ana's plot", bo, part, "it.Anchored = true")
    task.wait(5)
    assert.same({ Vector3.new(70, 1, 100), true }, { part.Position, part.Anchored })
  end)

  it("is sent back too if it never stops", function()
    does(
      bo,
      part,
      "local pull = Instance.new('BodyPosition', it) pull.Position = Vector3.new(100, 9, 100) "
        .. "pull.MaxForce = Vector3.one * 1e6 Instance.new('BodyAngularVelocity', it)"
    )
    task.wait(5)
    assert.is_true(part.Position.X > 90)
    task.wait(20)
    assert.equal(Vector3.new(70, 1, 100), part.Position)
  end)

  it("can be neither deleted by the plot's owner nor regrouped as it passes", function()
    for _ = 1, 70 do
      part.AssemblyLinearVelocity = Vector3.new(20, 0, 0)
      task.wait()
    end
    refused(0xE, "is protected", ana, part, "it:Destroy()")
    refused(0xE, "Ana's plot", bo, part, "it.Parent = Instance.new('Model', workspace)")
    does(bo, part, "it:Destroy()")
  end)

  it("can pass through", function()
    slide(part, Vector3.new(80, 0, 0))
    assert.is_true(part.Position.X > 120)
  end)
end)

it("anchors no fallen block on the spawn", function()
  local part = block(ana, 0, 30, 0)
  task.wait(2)
  refused(0xD, "bury the spawn", ana, part, "it.Anchored = true")
end)
