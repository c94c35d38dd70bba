-- Nobody is trapped by another player's blocks, and a game's own walls still hold.
local ana, ben

local function position_of(player)
  return player.Player.Character:GetPivot().Position
end

local function put(player, x, y, z)
  player.Player.Character:PivotTo(CFrame.new(x, y, z))
  task.wait()
end

-- A part of the game's, which is no player's.
local function fixed(position, size)
  local part = Instance.new("Part")
  part.Size, part.Position, part.Parent = size, position, workspace
  return part
end

local function build(x, z)
  ben:tool("Build")
  ben:aim(Vector3.new(x, 0.01, z), -Vector3.yAxis)
  ben:click()
  local built = workspace["Ben.reg"]:GetChildren()
  return built[#built]
end

-- A block of Ben's, put in place without the checks of the tools.
local function bens(position, size)
  local part = build(-900, 0)
  part.Size, part.Position = size, position
  return part
end

-- Four walls and a roof on the ground. Returns them, the roof last.
local function cage(make, centre, width, height)
  local parts = {}
  for index, side in ipairs({ Vector3.xAxis, -Vector3.xAxis, Vector3.zAxis, -Vector3.zAxis }) do
    local size = Vector3.new(width + 2, height, width + 2) - side:Abs() * (width + 1)
    parts[index] = make(centre + side * (width + 1) / 2 + Vector3.yAxis * height / 2, size)
  end
  parts[5] = make(centre + Vector3.yAxis * (height + 0.5), Vector3.new(width + 2, 1, width + 2))
  return parts
end

local function is_clear(player)
  local probe = Instance.new("Part")
  probe.Size, probe.Position = Vector3.new(0.9, 4.8, 0.9), position_of(player)
  for _, part in ipairs(workspace:GetPartsInPart(probe)) do
    if part.CanCollide then return false end
  end
  return position_of(player).Y > 2.49
end

local function can_fly_away(player)
  return is_clear(player) and player:fly(position_of(player) + Vector3.yAxis * 600)
end

before_each(function()
  ana, ben = sim.join("Ana"), sim.join("Ben")
  put(ben, -100, 2.5, 100)
  put(ana, 100, 2.5, 0)
end)

describe("a block that lands on a character", function()
  it("lifts it on top, whether it is placed, brought back, moved or scaled", function()
    local block = build(100, 0)
    assert.equal(Vector3.new(100, 4.5, 0), position_of(ana))
    ben:undo()
    put(ana, 100, 2.5, 0)
    ben:redo()
    assert.equal(4.5, position_of(ana).Y)
    ben:tool("Move")
    ben:aim(Vector3.new(101.5, 3, 1.5), -Vector3.yAxis)
    ben:click()
    ben:nudge(Vector3.yAxis)
    assert.equal(5.5, position_of(ana).Y)
    ben:tool("Scale")
    ben:set("Size", Vector3.new(4, 6, 4))
    assert.same({ 5, 7.5 }, { block.Position.Y + 3, position_of(ana).Y })
  end)

  it("puts it aside if the block is tall, or there is a ceiling", function()
    bens(Vector3.new(100.25, 50, 0), Vector3.new(1, 100, 40))
    task.wait()
    assert.equal(Vector3.new(98.75, 2.5, 0), position_of(ana))
    put(ana, 200, 2.5, 0)
    cage(bens, Vector3.new(200, 0, 0), 20, 6)
    build(200, 0)
    assert.same({ 2.5, 3 }, { position_of(ana).Y, (position_of(ana) - Vector3.new(200, 2.5, 0)).Magnitude })
  end)

  it("leaves it free and above ground, whatever the shapes", function()
    local random, shapes, parts = Random.new(5), Enum.PartType:GetEnumItems(), {}
    for index = 1, 4 do
      parts[index] = build(-900, 0)
    end
    for _ = 1, 300 do
      for _, part in ipairs(parts) do
        local size = Vector3.new(random:NextNumber(), random:NextNumber(), random:NextNumber())
        part.Shape, part.Size =
          shapes[random:NextInteger(1, #shapes)], size * 8 ^ random:NextInteger(1, 3) + Vector3.one / 8
        local turn = CFrame.fromAxisAngle(random:NextUnitVector(), random:NextNumber(0, 3))
        part.CFrame = turn + Vector3.new(600, 3, 0) + random:NextUnitVector() * random:NextNumber(0, 6)
      end
      put(ana, 600, 2.5, 0)
      assert(is_clear(ana), tostring(position_of(ana)))
    end
  end)

  it("does not move it if the block only touches it, or is a game's", function()
    build(103, 0)
    fixed(Vector3.new(100, 2, 0), Vector3.one * 4)
    task.wait()
    assert.equal(Vector3.new(100, 2.5, 0), position_of(ana))
  end)
end)

describe("a newcomer", function()
  for _, width in ipairs({ 14, 60, 500, 2000 }) do
    it(("appears outside a cage %d studs wide round the spawn"):format(width), function()
      cage(bens, Vector3.zero, width, 12)
      local cy = sim.join("Cy")
      assert.equal(3.5, position_of(cy).Y)
      assert.is_true(can_fly_away(cy))
    end)
  end

  it("appears outside nested cages with gaps too narrow to use, or a block that buries the spawn", function()
    for width = 14, 54, 20 do
      local walls = cage(bens, Vector3.zero, width, width)
      walls[1].Position, walls[5].Position = walls[1].Position + Vector3.xAxis, walls[5].Position + Vector3.yAxis
    end
    assert.is_true(can_fly_away(sim.join("Cy")))
    bens(Vector3.zero, Vector3.one * 300).Shape = "Ball"
    assert.is_true(can_fly_away(sim.join("Di")))
  end)

  it("appears on the spawn in a hall with a door, and in a game's closed room", function()
    local wall = cage(bens, Vector3.zero, 20, 12)[1]
    wall.Size, wall.Position = wall.Size - Vector3.zAxis * 5, wall.Position + Vector3.zAxis * 2.5
    assert(position_of(sim.join("Cy")).Magnitude < 6)
    workspace["Ben.reg"]:ClearAllChildren()
    cage(fixed, Vector3.zero, 20, 12)
    cage(bens, Vector3.zero, 30, 20)
    assert(position_of(sim.join("Di")).Magnitude < 6)
  end)
end)

describe("Get out", function()
  for _, width in ipairs({ 2, 40, 900 }) do
    it(("leads out of a cage %d studs wide"):format(width), function()
      put(ana, 500, 2.5, 0)
      cage(bens, Vector3.new(500, 0, 0), width, 5)
      ana.Player.ToolsEnabled = false
      ana:getOut()
      assert.is_true(can_fly_away(ana))
    end)
  end

  it("leads onto the roof of a cage in the air", function()
    put(ana, 100, 102.5, 0)
    cage(bens, Vector3.new(100, 100, 0), 10, 8)
    ana:getOut()
    assert.equal(Vector3.new(100, 111.5, 0), position_of(ana))
  end)

  it("leads through the wall of a pit, and of a cage inside a game's room", function()
    cage(fixed, Vector3.new(100, 0, 0), 40, 30)
    cage(bens, Vector3.new(100, 0, 0), 6, 30)[5]:Destroy()
    ana:getOut()
    assert((position_of(ana) - Vector3.new(100, 2.5, -4.55)).Magnitude < 0.01)
  end)

  it("leads down through a block that plugs the only hatch of a game's room, but not through its floor", function()
    cage(fixed, Vector3.new(100, 20, 0), 6, 8)
    bens(Vector3.new(100, 19.5, 0), Vector3.new(6, 1, 6))
    put(ana, 100, 22.5, 0)
    local floor = fixed(Vector3.new(100, 18.9, 0), Vector3.new(6, 0.2, 6))
    ana:getOut()
    assert.equal(22.5, position_of(ana).Y)
    floor:Destroy()
    ana:getOut()
    assert.equal(16.5, position_of(ana).Y)
  end)

  it("leads along a game's slanting corridor, through a block that fills it", function()
    local frame = CFrame.new(100, 4, 0) * CFrame.Angles(0, math.rad(40), 0)
    for _, offset in ipairs({ Vector3.new(2.5, 0, 0), Vector3.new(-2.5, 0, 0) }) do
      fixed(Vector3.zero, Vector3.new(1, 8, 80)).CFrame = frame * CFrame.new(offset)
    end
    fixed(Vector3.zero, Vector3.new(6, 8, 1)).CFrame = frame * CFrame.new(0, 0, 4)
    fixed(Vector3.zero, Vector3.new(6, 1, 80)).CFrame = frame * CFrame.new(0, 4.5, 0)
    bens(Vector3.zero, Vector3.new(4, 8, 20)).CFrame = frame * CFrame.new(0, 0, -12)
    ana.Player.Character:PivotTo(frame * CFrame.new(0, -1.5, 0))
    task.wait()
    ana:getOut()
    assert(frame:PointToObjectSpace(position_of(ana)).Z < -22)
    assert.is_true(is_clear(ana))
  end)

  it("does not lead through a game's walls, even with the help of blocks", function()
    cage(fixed, Vector3.new(100, 0, 0), 6, 8)
    ana:getOut()
    assert.matches("No player's blocks", ana:chat()[1].text)
    cage(bens, Vector3.new(100, 0, 0), 8, 9)
    ana:getOut()
    assert.is_true(ana:fly(Vector3.new(100, 6, 0))) -- the top of the head is in the ceiling
    ana:getOut()
    bens(Vector3.new(100, 0, 0), Vector3.one * 40)
    ana:getOut()
    assert.equal(Vector3.new(100, 6, 0), position_of(ana))
  end)

  it("does nothing while a game holds the character still", function()
    ana.Player.Character.Humanoid.WalkSpeed = 0
    build(100, 0)
    ana:getOut()
    assert.same({ 2.5, "The game is holding you still for now." }, { position_of(ana).Y, ana:chat()[1].text })
  end)
end)
