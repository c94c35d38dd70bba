-- What plots forbid, for a tool that may make every kind of edit. Ana's plot reaches from 84 to 116 along X and Z.
local rig = require("./rig")
local does, refused, newest = rig.does, rig.refused, rig.newest
local PlotService = game:GetService("PlotService")
local ana, bo, plot

local function grant(player, x, z, side)
  return PlotService:Claim(player.Player, Vector3.new(x, 0, z), side or 32, side or 32)
end

local function moved(x, z, y)
  return ("it.Position = Vector3.new(%g, %g, %g) "):format(x, y or 1, z)
end

local function new(x, z, y)
  return "it = Instance.new('Part', workspace) it.Size = Vector3.one * 2 " .. moved(x, z, y)
end

local function block(player, x, z, more)
  does(player, nil, new(x, z) .. (more or ""))
  return newest(player)
end

local function kept_out(instance, source)
  refused(0xE, "Ana's plot", bo, instance, source)
end

before_each(function()
  ana, bo = rig.join("Ana"), rig.join("Bo")
  plot = grant(ana, 100, 100)
end)

describe("a stranger", function()
  it("makes nothing in a plot at any height, but may touch its border", function()
    for _, y in ipairs({ -400, 1, 900 }) do
      kept_out(nil, new(100, 100, y))
    end
    kept_out(nil, new(83.1, 100))
    block(bo, 83, 100)
    kept_out(
      nil,
      new(0, 100) .. "local model = Instance.new('Model', workspace) " .. new(100, 100) .. "it.Parent = model"
    )
  end)

  it("moves, turns, stretches, copies and pastes nothing into it", function()
    local own = block(bo, 83, 100)
    kept_out(own, moved(90, 100))
    kept_out(own, "it.CFrame = it.CFrame * CFrame.Angles(0, 0.5, 0)")
    kept_out(own, "it.Size = Vector3.new(3, 2, 2)")
    kept_out(own, "it = it:Clone() it.Parent = workspace " .. moved(90, 100))
    kept_out(own, "tool:SetClipboard({ it }) it = tool:GetClipboard()[1] it.Parent = workspace " .. moved(90, 100))
    kept_out(own, "it.Size = Vector3.new(200, 0.05, 0.05) " .. moved(100, 100, 50))
  end)

  it("may lay a turned beam past its corner", function()
    block(bo, 80, 80, "it.Size = Vector3.new(60, 1, 1) it.CFrame = it.CFrame * CFrame.Angles(0, math.pi / 4, 0)")
  end)

  it("draws no mesh in it, however flat, and floods it with no light", function()
    local own = block(bo, 60, 100)
    kept_out(own, "Instance.new('BlockMesh', it).Offset = Vector3.xAxis * 40")
    kept_out(own, "Instance.new('BlockMesh', it).Scale = Vector3.new(100, 0, 100)")
    kept_out(own, "Instance.new('PointLight', it).Range = 60")
    does(bo, own, "Instance.new('BlockMesh', it).Scale = Vector3.new(20, 1, 1) Instance.new('PointLight', it)")
    kept_out(own, moved(70, 100))
    kept_out(own, "it.Size = Vector3.one * 3")
    local nearer = block(bo, 80, 90)
    Instance.new("ObjectValue", nearer).Value = own.BlockMesh
    kept_out(nearer, "it.ObjectValue.Value.Parent = it")
  end)

  it("changes nothing there, even if it is unprotected, and puts nothing on it or in its group", function()
    local hers = block(ana, 100, 100, "it.Protected = false")
    for _, source in ipairs({ "it:Destroy()", moved(0, 100), "it.Name = 'Mine'", "Instance.new('Sign', it)" }) do
      kept_out(hers, source)
    end
    kept_out(hers, "it.Parent = Instance.new('Model', workspace)")
    does(ana, hers, "it.Parent = Instance.new('Model', workspace) it.Parent.Protected = false")
    kept_out(hers.Parent, "it:Destroy()")
    kept_out(hers.Parent, "local group = it " .. new(0, 100) .. "it.Parent = group")
  end)

  it("cannot undo or redo into a plot that was claimed since", function()
    local deleted, shifted = block(bo, 200, 200), block(bo, 204, 200)
    does(bo, deleted, "it:Destroy()")
    does(bo, shifted, moved(0, 200))
    block(bo, 208, 200)
    bo:undo()
    grant(ana, 200, 200)
    for _, step in ipairs({ "redo", "undo", "undo" }) do
      bo[step](bo)
      assert.matches("Ana's plot", bo:refusal().message)
    end
    assert.same({ workspace.Baseplate }, PlotService:GetOccupants(Vector3.new(200, 0, 200), 32, 32))
  end)

  it("cannot change, destroy or make a plot with a tool", function()
    refused(0xB, "not a part", ana, plot, "it:Destroy()")
    refused(0xB, "not a part", bo, plot, "it.Position = Vector3.zero")
    refused(0x1, "a tool cannot call Claim", bo, plot, "it.Parent:Claim(tool.Player, Vector3.zero, 8, 8)")
  end)

  it("can still remove a part that was pushed from a plot into a block of theirs", function()
    block(bo, 82, 100)
    does(bo, block(ana, 90, 100, "it.Size = Vector3.new(20, 1, 1)"), "it:Destroy()")
  end)
end)

describe("a guest who is no longer trusted", function()
  local left

  before_each(function()
    ana:trust(bo)
    left = block(bo, 100, 100)
    ana:trust(bo, false)
  end)

  it("can only take their blocks away", function()
    kept_out(left, moved(104, 100))
    kept_out(left, "Instance.new('Sign', it)")
    does(bo, left, moved(0, 100))
  end)

  it("leaves blocks that the owner can change, delete and bring back", function()
    does(ana, left, moved(104, 100))
    does(ana, left, "it:Destroy()")
    ana:undo()
    assert.same({ bo.Player.UserId, 104 }, { newest(bo).Owner, newest(bo).Position.X })
  end)
end)

it("lets an admin build in any plot, and nobody else in one that a script has reserved", function()
  block(rig.join("Admin", true), 100, 100)
  Instance.new("Plot", PlotService).Position = Vector3.new(200, 0, 200)
  refused(0xE, "a reserved plot", bo, nil, new(200, 200))
end)

it("follows a plot that a script moves or puts away", function()
  plot.Position = Vector3.new(200, 0, 200)
  block(bo, 100, 100)
  kept_out(nil, new(200, 200))
  plot.Parent = game:GetService("ServerStorage")
  block(bo, 200, 200)
end)

describe("where plots are required", function()
  local old

  before_each(function()
    old = block(ana, 0, 100)
    sim.configure("plots", "required")
  end)

  it("a block must lie wholly in open plots, of which it may span several", function()
    refused(0xE, "only in a plot", ana, nil, new(50, 50))
    block(ana, 115, 100)
    refused(0xE, "sticks out", ana, nil, new(116, 100))
    refused(0xE, "only in a plot", ana, newest(ana), "Instance.new('BlockMesh', it).Offset = Vector3.xAxis * 40")
    grant(bo, 132, 100)
    refused(0xE, "Bo's plot", ana, nil, new(116, 100))
    bo:trust(ana)
    block(ana, 116, 100)
    refused(0xE, "sticks out", ana, nil, new(116, 116))
  end)

  it("an older block outside can be brought in or deleted", function()
    refused(0xE, "only in a plot", ana, old, moved(4, 100))
    does(ana, old, moved(100, 100))
    sim.configure("plots", "allowed")
    old = block(ana, 0, 100)
    sim.configure("plots", "required")
    does(ana, old, "it:Destroy()")
  end)
end)

-- The model knows only upright boxes on half studs, for which the answer is plain arithmetic.
for _, mode in ipairs({ "off", "allowed", "required" }) do
  it("agrees with a simple model on random blocks, plots and trust, while plots are " .. mode, function()
    local random, players, trusts, cells, outcomes = Random.new(7), { ana, bo, rig.join("Cy") }, {}, {}, {}
    sim.configure("plots", mode)
    plot:Destroy()

    local function is_allowed(who, x, z, width, depth)
      for cell_x = (x - width / 2) // 16, math.ceil((x + width / 2) / 16) - 1 do
        for cell_z = (z - depth / 2) // 16, math.ceil((z + depth / 2) / 16) - 1 do
          local cell = cells[cell_x * 100 + cell_z]
          if cell and cell.holder ~= who and not trusts[cell.holder * 10 + who] then return mode == "off" end
          if not cell and mode == "required" then return false end
        end
      end
      return true
    end

    for _ = 1, 400 do
      local who, other = random:NextInteger(1, 3), random:NextInteger(1, 3)
      local cell_x, cell_z = random:NextInteger(4, 8), random:NextInteger(4, 8)
      local key = cell_x * 100 + cell_z
      if cells[key] and random:NextNumber() < 0.3 then
        PlotService:GiveUp(players[who].Player, cells[key].plot)
        cells[key] = nil
      elseif not cells[key] then
        cells[key] = { holder = who, plot = grant(players[who], cell_x * 16 + 8, cell_z * 16 + 8, 16) }
      end
      if who ~= other then
        trusts[other * 10 + who] = random:NextNumber() < 0.6
        players[other]:trust(players[who], trusts[other * 10 + who])
      end
      local x, z, width, depth =
        random:NextInteger(56, 152), random:NextInteger(56, 152), random:NextInteger(1, 20), random:NextInteger(1, 20)
      local source = new(x, z, random:NextInteger(-300, 300))
        .. ("it.Size = Vector3.new(%d, 1, %d)"):format(width, depth)
      local is_built = not rig.try(players[who], nil, source)
      assert.equal(is_allowed(who, x, z, width, depth), is_built, source)
      outcomes[is_built] = (outcomes[is_built] or 0) + 1
    end
    assert.is_true(outcomes[true] > 50 and (mode == "off" or outcomes[false] > 50))
  end)
end
