local ana, bo

local function join(name, key)
  local player = sim.join(name)
  player:press(key or "K")
  return player
end

-- Has the player's tool run the source, and returns the W of its refusal, or nil.
local function try(player, source)
  local module = Instance.new("ModuleScript")
  module.Source = "local home = workspace[tool.Player.Name .. '.reg']\n" .. source .. "\nreturn true"
  module.Parent = player.Player
  task.wait()
  module:Destroy()
  local refusal = player:refusal()
  return refusal and refusal.code % 16, refusal and refusal.message
end

local function does(player, source)
  local code, message = try(player, source)
  assert(not code, message)
end

local function build(player, name, x)
  does(
    player,
    ([[
    local part = Instance.new("Part")
    part.Name, part.Position, part.Parent = %q, Vector3.new(%d, 5, 50), workspace
    tool:Commit()]]):format(name, x or 50)
  )
  return workspace:FindFirstChild(name, true)
end

local function open_part(name)
  local part = Instance.new("Part", workspace)
  part.Name, part.Position = name, Vector3.new(60, 5, 60)
  return part
end

local function picture()
  local lines = {}
  for _, item in ipairs(workspace["Ana.reg"]:GetDescendants()) do
    local pose = item:IsA("BasePart") and tostring(item.CFrame) .. tostring(item.Size) or ""
    lines[#lines + 1] = item:GetFullName() .. pose .. tostring(item:GetAttribute("Mark")) .. item.Owner
  end
  table.sort(lines)
  return table.concat(lines, "\n")
end

before_each(function()
  ana, bo = join("Ana"), join("Bo")
end)

describe("a draft", function()
  it("overlays reads of fields, but not child lists or queries", function()
    local part = open_part("Open")
    does(
      ana,
      [[
      local part = workspace.Open
      part.Position = Vector3.new(0, 90, 0)
      part:SetAttribute("Mark", 1)
      part:AddTag("Red")
      assert(part.CFrame == CFrame.new(0, 90, 0) and part:GetAttributes().Mark == 1 and part:GetTags()[1] == "Red")
      assert(part:Clone().Position.Y == 90)
      part:Destroy()
      assert(part.Parent == nil and workspace:FindFirstChild("Open") == part)
      assert(workspace:Raycast(Vector3.new(60, 20, 60), Vector3.new(0, -30, 0)).Instance == part)]]
    )
    assert.same({ workspace, 5, {}, {} }, { part.Parent, part.Position.Y, part:GetAttributes(), part:GetTags() })
  end)

  it("shows nothing of what a service has put out of sight", function()
    local part, hidden = open_part("Open"), open_part("Hidden")
    does(
      ana,
      [[
      local held, away = workspace.Open, workspace.Hidden
      task.delay(1, function()
        assert(#held:Clone():GetChildren() == 0 and away.Parent == nil and not pcall(function() return away.Size end))
        tool:Commit(workspace.Baseplate, { Name = "x" })
      end)]]
    )
    part.Parent, hidden.Parent = nil, game.ServerStorage
    Instance.new("StringValue", game.ServerStorage).Parent = part
    task.wait(2)
    assert.equal(0x30B, ana:refusal().code)
  end)

  it("is dropped by an error", function()
    local part = open_part("Open")
    assert.equal(1, (try(ana, "workspace.Open.Name = 'Lost' error('oops')")))
    assert.equal(0xA, (try(ana, "tool:Commit()")))
    assert.equal("Open", part.Name)
  end)
end)

describe("the ladder", function()
  it("files a new part under its player, who owns it", function()
    local part = build(ana, "Hers")
    assert.same({ workspace["Ana.reg"], ana.Player.UserId, true }, { part.Parent, part.Owner, part.Protected })
    ana:press("K")
    assert.equal(workspace["Ana.reg"], part.Parent)
  end)

  for _, case in ipairs({
    { 0xA, "a target without properties", "tool:Commit(workspace.Open)" },
    { 0xB, "a target that is no instance", "tool:Commit(42, { Name = 'x' })" },
    { 0xB, "the baseplate, before its properties", "tool:Commit(workspace.Baseplate, 5)" },
    { 0xC, "properties that are no table", "tool:Commit(workspace.Open, 5)" },
    { 0xC, "properties in a list", "tool:Commit(workspace.Open, { Vector3.one })" },
    { 0xC, "a function as a value", "tool:Commit(workspace.Open, { Size = print })" },
    { 0xB, "the workspace", "tool:Commit(workspace, { Name = 'Mine' })" },
    { 0xB, "a player's folder", "home:Destroy() tool:Commit()" },
    { 0xB, "a character", "tool:Commit(workspace.Bo.HumanoidRootPart, { Name = 'x' })" },
    { 0xB, "a Player", "tool:Commit(tool.Player, { Name = 'x' })" },
    { 0xB, "a parent outside the workspace", "Instance.new('Folder', game.ReplicatedStorage) tool:Commit()" },
    { 0xB, "a sign on the baseplate", "Instance.new('Sign', workspace.Baseplate) tool:Commit()" },
    { 0xC, "an unknown property", "tool:Commit(workspace.Open, { Sise = Vector3.one })" },
    { 0xC, "a Parent that is no instance", "tool:Commit(workspace.Open, { Parent = 5 })" },
    { 0xD, "a new part with NaN", "Instance.new('Part', workspace).Position = Vector3.one * (0 / 0) tool:Commit()" },
    { 0xD, "a sliver", "tool:Commit(workspace.Open, { Size = Vector3.new(1, 0.01, 1) })" },
    { 0xD, "a place out of reach", "tool:Commit(workspace.Open, { Position = Vector3.new(1500, 0, 0) })" },
    { 0xD, "burying the spawn", "tool:Commit(workspace.Open, { Position = Vector3.new(0, 3, 0) })" },
    { 0xD, "a cycle", "workspace.Open.Parent = workspace.Open tool:Commit()" },
    { 0xE, "a property outside `may`", "tool:Commit(workspace.Open, { Transparency = 1 })" },
    { 0xE, "locking", "tool:Commit(workspace.Open, { Locked = true })" },
    { 0xE, "taking ownership", "tool:Commit(workspace.Open, { Owner = 1 })" },
    { 0xE, "a spawn", "Instance.new('SpawnLocation', workspace).Position = Vector3.one * 70 tool:Commit()" },
    {
      0xF,
      "10,001 instances",
      [[local folder = Instance.new("Folder")
      for i = 1, 10000 do
        if i % 500 == 0 then task.wait() end
        Instance.new("Folder", folder)
      end
      tool:Commit(folder)]],
    },
    { 1, "a script", "Instance.new('Script')" },
    { 1, "ServerStorage", "game:GetService('ServerStorage')" },
    { 1, "Source", "local _ = script.Source" },
  }) do
    it(("refuses %s with %X"):format(case[2], case[1]), function()
      open_part("Open")
      local code, message = try(ana, case[3])
      task.wait(1)
      assert.equal(case[1], code or ana:refusal().code % 16, message)
      assert.equal(0, ana.Commits)
    end)
  end

  it("answers CanEdit for a pointer that is on nothing", function()
    does(ana, "assert(select(2, tool:CanEdit(nil)) == 0x30A and select(2, tool:CanEdit(5)) == 0x30B)")
  end)

  it("places a new part whose Parent was taken back", function()
    does(
      ana,
      "local p = Instance.new('Part', workspace) p.Parent = nil tool:Commit(p, { Position = Vector3.one * 40 })"
    )
    assert.truthy(workspace["Ana.reg"]:FindFirstChild("Part"))
  end)

  it("counts what a service has put out of sight as gone", function()
    local part = open_part("Open")
    does(ana, "workspace.Open.Name = 'Late'")
    part.Parent = game:GetService("ServerStorage")
    assert.equal(9, (try(ana, "tool:Commit()")))
  end)

  it("does not file a part under a folder that is inside it", function()
    local part, home = build(ana, "Hers"), workspace["Ana.reg"]
    part.Parent = Instance.new("Model", workspace)
    home.Parent = part
    Instance.new("Folder", workspace).Name = "Ana.reg"
    assert.equal(0xD, (try(ana, "tool:Commit(workspace.Model.Hers, { Parent = workspace })")))
  end)

  it("files nothing deeper than the tree may go", function()
    local nest = "local top = Instance.new('Folder') local f = top for _ = 1, %d do f = Instance.new('Folder', f) end "
    assert.equal(0xD, (try(ana, nest:format(198) .. "tool:Commit(top)")))
    does(ana, nest:format(197) .. "tool:Commit(top)")
  end)

  it("lets a right to Position move a part, and not turn it", function()
    local cy = join("Cy", "L")
    open_part("Open")
    does(cy, "workspace.Open:PivotTo(CFrame.new(70, 5, 70)) tool:Commit()")
    assert.equal(0xE, (try(cy, "tool:Commit(workspace.Open, { Orientation = Vector3.new(0, 45, 0) })")))
    assert.equal(0xE, (try(cy, "workspace.Open:Destroy() tool:Commit()")))
    assert.equal(0xE, (try(cy, "workspace.Open:AddTag('x') tool:Commit()")))
  end)

  it("protects a block from every kind of edit, until its owner opens it", function()
    local part = build(ana, "Hers")
    local shell = Instance.new("Model", workspace)
    shell.Name, part.Parent = "Shell", shell
    for _, source in ipairs({
      "part.Name = 'His'",
      "part:SetAttribute('Mark', 1)",
      "part.Parent = workspace",
      "Instance.new('Sign', part)",
      "workspace.Shell:Destroy()",
      "workspace.Shell:PivotTo(CFrame.new(90, 9, 9))",
    }) do
      assert.equal(0xE, (try(bo, "local part = workspace.Shell.Hers " .. source .. " tool:Commit()")), source)
    end
    does(ana, "tool:Commit(workspace.Shell.Hers, { Protected = false })")
    assert.equal(0xE, (try(bo, "tool:Commit(workspace.Shell.Hers, { Protected = true })")))
    does(bo, "tool:Commit(workspace.Shell.Hers, { Name = 'Shared' })")
  end)

  it("refuses a draft that someone else has overtaken, but only for the same values", function()
    local part = open_part("Open")
    does(ana, "workspace.Open.Size = Vector3.one")
    part:SetAttribute("Mark", 1)
    does(ana, "tool:Commit() workspace.Open.Size = Vector3.one * 2")
    part.Size = Vector3.one * 3
    assert.equal(8, (try(ana, "tool:Commit()")))
  end)

  it("limits the text that one player stores, and gives it back", function()
    local fill = [[
      local folder, text = Instance.new("Folder"), ("x"):rep(4000)
      for i = 1, 1000 do folder:SetAttribute("a" .. i, text) end
      tool:Commit(folder)]]
    for _ = 1, 8 do
      does(ana, fill)
    end
    assert.equal(0xF, (try(ana, fill)))
    does(bo, fill)
    ana:undo()
    does(ana, fill)
  end)

  it("turns a tree inside out in one commit", function()
    local outer, inner = build(ana, "Outer"), build(ana, "Inner")
    inner.Parent = outer
    does(ana, "local outer = home.Outer outer.Parent = outer.Inner outer.Inner.Parent = workspace tool:Commit()")
    assert.equal("Workspace.Ana.reg.Inner.Outer", outer:GetFullName())
  end)
end)

describe("undo", function()
  it("brings back the very instance that was deleted, with its children", function()
    local part = build(ana, "Hers")
    does(ana, "Instance.new('Sign', home.Hers).Text = 'hello' tool:Commit() home.Hers:Destroy() tool:Commit()")
    assert.is_nil(part.Parent)
    ana:undo()
    assert.same({ workspace["Ana.reg"], "hello" }, { part.Parent, part.Sign.Text })
  end)

  it("puts a block back into the protected group that it was taken from", function()
    local part = build(ana, "Open")
    does(ana, "home.Open.Protected = false home.Open.Parent = Instance.new('Model', workspace) tool:Commit()")
    local group = part.Parent
    for _, taking in ipairs({ ":Destroy()", ".Parent = workspace" }) do
      does(bo, "workspace['Ana.reg'].Model.Open" .. taking .. " tool:Commit()")
      bo:undo()
      assert.equal(group, part.Parent)
    end
  end)

  it("does not take back what someone else has changed or added to, and moves on", function()
    local first, second, third = build(ana, "First"), build(ana, "Second"), build(ana, "Third")
    second.Protected, third.Protected = false, false
    does(bo, "local ana = workspace['Ana.reg'] ana.Third.Name = 'His' Instance.new('Sign', ana.Second) tool:Commit()")
    for _ = 1, 2 do
      ana:undo()
      assert.equal(0x308, ana:refusal().code)
    end
    ana:undo()
    assert.truthy(third.Parent and second.Parent and not first.Parent)
  end)

  it("does not take back a part that someone else has made part of a model", function()
    local part = build(ana, "Hers")
    part.Protected = false
    does(bo, "workspace['Ana.reg'].Hers.Parent = Instance.new('Model', workspace) tool:Commit()")
    ana:undo()
    assert.same({ 0x308, workspace["Bo.reg"].Model }, { ana:refusal().code, part.Parent })
  end)

  it("retraces any history exactly, both ways", function()
    local random = Random.new(9)
    local moves = {
      "Instance.new('Part', workspace).CFrame = CFrame.new(40 + n, 9, 40) * CFrame.Angles(n, 1, 2)",
      "pick:Destroy()",
      "pick:SetAttribute('Mark', n)",
      "pick:PivotTo(pick:GetPivot() * CFrame.Angles(0, n, 0) + Vector3.yAxis)",
      "local copy = pick:Clone() copy.Name, copy.Parent = 'C' .. n, pick.Parent",
      "local m = Instance.new('Model', pick.Parent) m.Name, pick.Parent = 'M' .. n, m",
      "for _, child in ipairs(pick:GetChildren()) do child.Parent = pick.Parent end pick:Destroy()",
    }
    local pictures = { picture() }
    for n = 1, 80 do
      local count = #workspace["Ana.reg"]:GetDescendants()
      local move = (count == 0 or n % 3 == 0) and moves[1] or moves[random:NextInteger(2, #moves)]
      local pick = random:NextInteger(1, math.max(count, 1))
      does(
        ana,
        ([[local n, pick = %d, home:GetDescendants()[%d]
          %s
          if pick and pick.Parent then pick:SetAttribute("Mark", n) end
          tool:Commit()]]):format(n, pick, move)
      )
      pictures[n + 1] = picture()
    end
    for n = 80, 1, -1 do
      ana:undo()
      assert.equal(pictures[n], picture())
    end
    for n = 1, 80 do
      ana:redo()
      assert.equal(pictures[n + 1], picture())
    end
    assert.is_nil(ana:refusal())
  end)
end)

describe("a long history", function()
  it("keeps the newest 500 commits, to undo and to redo", function()
    local part = Instance.new("Part")
    ana = sim.join("Ana")
    part.Position, part.Parent = Vector3.new(20, 1, 0), workspace
    ana:press("X")
    ana:click(part)
    for _ = 1, 700 do
      ana:nudge(Vector3.yAxis)
    end
    for _ = 1, 700 do
      ana:undo()
    end
    assert.equal(201, part.Position.Y)
    for _ = 1, 700 do
      ana:redo()
    end
    assert.equal(701, part.Position.Y)
  end)
end)
