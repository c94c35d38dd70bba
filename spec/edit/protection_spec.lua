-- Nobody is locked out of their own blocks, by a group around them or by a part pushed into them.
local ana, ben, cy

local function build(player, x, size)
  player:tool("Build")
  player:set("Size", size or Vector3.new(4, 2, 4))
  player:aim(Vector3.new(x, 0.01, 40), -Vector3.yAxis)
  player:click()
  player:tool("Build", false)
  local built = workspace[player.Player.Name .. ".reg"]:GetChildren()
  return built[#built]
end

-- Points at the part from just outside its box, so it must not be inside another.
local function select(player, first, ...)
  player:tool("Move")
  player:click(first)
  player:keyDown("LeftShift")
  for _, part in ipairs({ ... }) do
    player:click(part)
  end
  player:keyUp("LeftShift")
end

local function move(player, part, position)
  select(player, part)
  player:set("Position", position)
  assert.is_nil(player:refusal())
end

-- Has the player's rig tool run the source, and returns the W of its refusal, or nil.
local function try(player, target, source)
  player:tool("Anything")
  local module = Instance.new("ModuleScript")
  Instance.new("ObjectValue", module).Value = target
  module.Source = "local target = tool.Player.ModuleScript.ObjectValue.Value\n" .. source .. " tool:Commit() return 1"
  module.Parent = player.Player
  task.wait()
  module:Destroy()
  local refusal = player:refusal()
  return refusal and refusal.code % 16
end

local function may_change(player, part)
  return try(player, part, "target:SetAttribute('Tried', not target:GetAttribute('Tried'))") == nil
end

local function add(class, owner, parent)
  assert.is_nil(try(owner, parent, ("Instance.new(%q, target)"):format(class)))
  return parent:FindFirstChildOfClass(class)
end

before_each(function()
  ana, ben, cy = sim.join("Ana"), sim.join("Ben"), sim.join("Cy")
end)

describe("a friend's group of your blocks alone", function()
  local first, second, group
  before_each(function()
    first, second = build(ana, 40), build(ana, 50)
    ana:trust(ben)
    select(ben, first, second)
    ben:press("LeftControl", "G")
    ana:trust(ben, false)
    group = first.Parent
    select(ana, first)
  end)

  it("is yours to move, turn, scale and unprotect, and to undo that", function()
    assert.same({ group }, ana:selection())
    ana:nudge(Vector3.yAxis)
    assert.equal(2, second.Position.Y)
    ana:undo()
    assert.equal(1, second.Position.Y)
    for _, name in ipairs({ "Rotate", "Scale" }) do
      ana:tool(name)
      ana:nudge(Vector3.yAxis)
    end
    ana:set("Unprotect")
    assert.same({ 7, false }, { ana.Commits, first.Protected })
    assert.is_nil(ana:refusal())
  end)

  it("is yours to ungroup, delete and bring back", function()
    ana:press("Delete")
    assert.is_nil(first.Parent)
    ana:undo()
    assert.equal(group, first.Parent)
    select(ana, first)
    ana:press("LeftControl", "U")
    assert.same({ { first, second }, {} }, { workspace["Ana.reg"]:GetChildren(), workspace["Ben.reg"]:GetChildren() })
    ana:undo()
    assert.equal(group, first.Parent)
  end)

  it("is closed to strangers, and the friend cannot take your blocks with it", function()
    for _, player in ipairs({ ben, cy }) do
      select(player, first)
      player:press("Delete")
      assert.equal(0x8E, player:refusal().code)
      player:nudge(Vector3.yAxis)
      assert.equal(0xDE, player:refusal().code)
    end
  end)

  it("does not give you the friend's light in it", function()
    local light = add("PointLight", ben, group)
    assert.equal(0xE, try(ana, group, "target:Destroy()"))
    select(ana, first, second)
    ana:press("Delete")
    assert.same({ light }, group:GetChildren())
  end)
end)

describe("a group of your blocks and a friend's", function()
  local yours, theirs, group
  before_each(function()
    yours, theirs = build(ana, 40), build(ben, 50)
    ana:trust(ben)
    select(ben, yours, theirs)
    ben:press("LeftControl", "G")
    group = yours.Parent
  end)

  it("gives you your own block for a click or a box, and the friend all of it", function()
    select(ana, yours)
    ana:nudge(Vector3.yAxis)
    assert.same({ 2, 1 }, { yours.Position.Y, theirs.Position.Y })
    ana:box(Vector3.new(40, 50, 40), Vector3.new(36, 1, 36), Vector3.new(44, 1, 44))
    assert.same({ { yours }, { group } }, { ana:selection(), ben:selection() })
    ana:press("Delete")
    assert.same({ theirs }, group:GetChildren())
  end)

  it("lets you take your block out, whichever block you click", function()
    for _, clicked in ipairs({ yours, theirs }) do
      select(ana, clicked)
      ana:press("LeftControl", "U")
      assert.same({ workspace["Ana.reg"], group }, { yours.Parent, theirs.Parent })
      ana:undo()
      assert.equal(group, yours.Parent)
    end
  end)

  it("can be taken apart by its maker after the trust has ended, who gains no other right", function()
    ben:trust(ana)
    local light = add("PointLight", ana, group)
    ana:trust(ben, false)
    assert.equal(0xE, try(ben, yours, "target.Parent = workspace target.Name = 'Taken'"))
    assert.equal(0xE, try(ben, yours, "target.Parent = workspace Instance.new('Sign', target)"))
    assert.equal(0xE, try(ben, yours, "target.Parent = Instance.new('Model', workspace)"))
    select(ben, yours)
    ben:press("LeftControl", "U")
    assert.same(
      { { yours, light }, { theirs } },
      { workspace["Ana.reg"]:GetChildren(), workspace["Ben.reg"]:GetChildren() }
    )
    ben:undo()
    assert.same({ group, group }, { yours.Parent, light.Parent })
  end)
end)

describe("what a friend has put inside your block", function()
  it("does not stop you deleting it: a sign goes with it, and a block goes home", function()
    local yours, theirs = build(ana, 40), build(ben, 50)
    ana:trust(ben)
    local sign = add("Sign", ben, yours)
    assert.is_nil(try(ben, yours, "workspace['Ben.reg'].Part.Parent = target"))
    ana:tool("Delete")
    ana:click(yours)
    assert.same({ {}, { theirs } }, { workspace["Ana.reg"]:GetChildren(), workspace["Ben.reg"]:GetChildren() })
    ana:undo()
    assert.same({ yours, yours }, { theirs.Parent, sign.Parent })
  end)
end)

describe("a stranger's part", function()
  local yours, theirs
  before_each(function()
    yours, theirs = build(ana, 40), build(ben, 60, Vector3.new(2, 6, 12))
  end)

  local INSIDE = Vector3.new(42, 3, 40)

  for name, push in pairs({
    moved = function()
      move(ben, theirs, INSIDE)
    end,
    placed = function()
      theirs = build(ben, 43)
    end,
    scaled = function()
      select(ben, theirs)
      ben:tool("Scale")
      ben:set("Size", Vector3.new(60, 6, 12))
    end,
    turned = function()
      move(ben, theirs, Vector3.new(46, 3, 40))
      ben:tool("Rotate")
      ben:set("Orientation", Vector3.new(0, 90, 0))
    end,
    ["brought back by undo"] = function()
      move(ben, theirs, Vector3.new(80, 3, 40))
      ben:press("Delete")
      move(ana, yours, Vector3.new(80, 1, 40))
      ben:undo()
    end,
  }) do
    it("that was " .. name .. " into your block is open to you alone, and gains no right", function()
      assert.is_false(may_change(ana, theirs))
      push()
      assert.same({ true, false, false }, { may_change(ana, theirs), may_change(cy, theirs), may_change(ben, yours) })
      ana:tool("Delete")
      ana:click(theirs)
      assert.is_nil(theirs.Parent)
    end)
  end

  it("is closed to you if it only touches, or has left", function()
    move(ben, theirs, INSIDE)
    for _, x in ipairs({ 42.99, 43, 50 }) do
      move(ben, theirs, Vector3.new(x, 3, 40))
      assert.is_false(may_change(ana, theirs))
    end
  end)

  it("is closed to you if you push your older block into it, however its owner then adjusts it", function()
    move(ana, yours, Vector3.new(62, 1, 40))
    move(ben, theirs, Vector3.new(61, 3, 40))
    assert.same({ false, true }, { may_change(ana, theirs), may_change(ben, yours) })
    move(ben, theirs, Vector3.new(90, 3, 40))
    ben:undo()
    assert.is_false(may_change(ana, theirs))
  end)

  it("is closed to you if it touched your block, and you then push yours in", function()
    move(ben, theirs, Vector3.new(42.99, 3, 40))
    move(ana, yours, Vector3.new(42, 1, 40))
    assert.same({ false, true }, { may_change(ana, theirs), may_change(ben, yours) })
  end)

  for property, trap in pairs({ Transparency = 0.9, CanCollide = false }) do
    it(("is closed to you if your block's %s was %s"):format(property, trap), function()
      local usual = yours[property]
      yours[property] = trap
      move(ben, theirs, INSIDE)
      yours[property] = usual
      assert.is_false(may_change(ana, theirs))
    end)
  end

  for name, trap in pairs({
    ["a speck"] = { Vector3.one / 5, "Block" },
    ["a wire"] = { Vector3.new(0.1, 0.1, 30), "Block" },
    ["a ball that is small though its box is not"] = { Vector3.new(0.2, 4, 4), "Ball" },
  }) do
    it("is closed to you if your block was " .. name, function()
      yours.Size, yours.Shape = trap[1], trap[2]
      move(ben, theirs, Vector3.new(40, 3, 40))
      assert.is_false(may_change(ana, theirs))
    end)
  end

  it("is open to you if your block is a thin tile on the ground", function()
    yours.Size, yours.Position = Vector3.new(4, 0.05, 4), Vector3.new(40, 0.025, 40)
    move(ben, theirs, INSIDE)
    assert.is_true(may_change(ana, theirs))
  end)

  it("is closed to you if your block was buried there, and open if it stood out of the ground", function()
    yours.Size = Vector3.new(30, 2, 30)
    for top, is_open in pairs({ [-0.1] = false, [0.03] = false, [1] = true }) do
      move(ben, theirs, Vector3.new(80, 3, 40))
      yours.Position = Vector3.new(40, top - 1, 40)
      move(ben, theirs, Vector3.new(40, 2, 40))
      assert.equal(is_open, may_change(ana, theirs))
    end
  end)

  it("is closed to you if it was you who moved it in, while you were trusted", function()
    ben:trust(ana)
    move(ana, theirs, INSIDE)
    ben:trust(ana, false)
    assert.same({ false, false }, { may_change(ana, theirs), may_change(ben, yours) })
  end)

  it("gains no right over your window by way of a third player's block", function()
    local third = build(cy, 80)
    move(ana, yours, Vector3.new(77, 1, 40))
    yours.Transparency = 1
    assert.is_nil(try(cy, build(cy, 100), "target.Position = Vector3.new(60, 1, 46)"))
    assert.is_nil(try(ben, theirs, "target.Size = Vector3.new(32, 6, 12)"))
    yours.Transparency = 0
    assert.same({ true, false }, { may_change(cy, yours), may_change(ben, yours) })
    assert.is_false(may_change(ana, third))
  end)

  it("is selected alone though it is in a group, and passes nothing on to its copy", function()
    select(ben, theirs, build(ben, 80))
    ben:press("LeftControl", "G")
    ben:set("Position", ben:get("Position") - Vector3.new(18, 0, 0))
    select(ana, theirs)
    assert.same({ theirs }, ana:selection())
    assert.is_nil(
      try(ben, theirs, "local copy = target:Clone() copy.Position, copy.Parent = Vector3.one * 90, workspace")
    )
    move(ana, build(ana, 100), Vector3.one * 90)
    assert.is_false(may_change(ana, workspace["Ben.reg"].Part))
  end)

  it("can still be undone and redone by its owner", function()
    local placed = build(ben, 43)
    move(ben, placed, Vector3.new(70, 1, 40))
    ben:undo()
    ben:undo()
    assert.is_nil(placed.Parent)
    ben:redo()
    assert.same({ true }, { may_change(ana, placed), ben:refusal() })
  end)

  it("is open to the earlier of any two, however they move", function()
    local random, players, parts, is_later = Random.new(3), { ana, ben }, { yours, theirs }, nil
    for _ = 1, 150 do
      local mover, place = random:NextInteger(1, 2), Vector3.new(random:NextInteger(40, 46), 2, 40)
      assert.is_nil(try(players[mover], parts[mover], ("target.Position = Vector3.new(%s)"):format(tostring(place))))
      is_later = math.abs(yours.Position.X - theirs.Position.X) < 3 and (is_later or mover) or nil
      assert.same({ is_later == 2, is_later == 1 }, { may_change(ana, theirs), may_change(ben, yours) })
    end
  end)
end)
