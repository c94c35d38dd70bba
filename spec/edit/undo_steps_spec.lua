local rig = require("./rig")

-- Source for the rig's tool: `row(count)` commits that many new blocks.
local ROW = [[
local function row(count)
  for _ = 1, count do
    local part = Instance.new("Part")
    part.Position, part.Parent = Vector3.new(40, 1, 0), workspace
  end
  tool:Commit()
end
]]

describe("a step of undo", function()
  local ana

  local function count()
    local home = workspace:FindFirstChild("Ana.reg")
    return home and #home:GetChildren() or 0
  end

  -- The rig commits once more at the end, so the last edit is left to it.
  local function run(source)
    rig.does(ana, nil, ROW .. source .. "\nInstance.new('Part', workspace).Position = Vector3.new(40, 1, 0)")
  end

  local function after(...)
    local counts = {}
    for _, action in ipairs({ ... }) do
      ana[action](ana)
      table.insert(counts, count())
    end
    return counts
  end

  before_each(function()
    ana = rig.join("Ana")
  end)

  it("holds the commits between Begin and End", function()
    run("row(1) tool:BeginUndoStep() row(2) row(3) row(4) tool:EndUndoStep() row(5)")
    assert.same({ 15, 10, 1, 0, 1, 10, 15, 16 }, after("undo", "undo", "undo", "undo", "redo", "redo", "redo", "redo"))
    assert.is_nil(ana:refusal())
  end)

  it("needs no reference to new blocks until their commit", function()
    run([[for _ = 1, 9 do Instance.new("Part").Parent = workspace end
      for _ = 1, 30 do local _ = string.rep("garbage", 100000) end
      tool:GetClipboard() -- This frees the instances that nothing holds.
    ]])
    assert.equal(10, count())
  end)

  it("ends where the next one begins", function()
    run("tool:BeginUndoStep() row(1) row(1) tool:BeginUndoStep() row(3)")
    assert.same({ 2, 0 }, after("undo", "undo"))
  end)

  it("takes back commits that rest on each other, and brings back the same instances", function()
    run([[tool:BeginUndoStep() row(2)
      local first, second = table.unpack(workspace["Ana.reg"]:GetChildren())
      tool:Commit(first, { Name = "Once" }) tool:Commit(first, { Name = "Twice" })
      second:Destroy()]])
    local first = workspace["Ana.reg"].Twice
    assert.same({ 0, 2, 0, 2 }, after("undo", "redo", "undo", "redo"))
    assert.equal(first, workspace["Ana.reg"].Twice)
  end)

  it("is split by another tool's commit", function()
    run("tool:BeginUndoStep() row(1)")
    local block = rig.newest(ana)
    ana:press("L")
    rig.does(ana, block, "it.Position = Vector3.new(50, 1, 0)")
    ana:press("K")
    run("tool:BeginUndoStep() row(1)")
    assert.same({ 2, 2, 0 }, after("undo", "undo", "undo"))
  end)

  it("leaves a commit that someone else has changed, and takes back the others", function()
    run("tool:BeginUndoStep() row(2) row(3)")
    local bo = rig.join("Bo")
    ana:trust(bo)
    rig.does(bo, workspace["Ana.reg"]:GetChildren()[3], "it.Name = 'Kept'")
    assert.same({ 3 }, after("undo"))
    assert.matches("Someone else", ana:refusal().message)
    assert.same({ 6 }, after("redo"))
  end)

  it("stops at a quota, and goes on from there", function()
    run("tool:BeginUndoStep() row(2) row(3)")
    ana:undo()
    sim.configure("parts_per_player", 4)
    assert.same({ 2 }, after("redo"))
    assert.matches("at most 4 parts", ana:refusal().message)
    sim.configure("parts_per_player", 100)
    assert.same({ 6, 0 }, after("redo", "undo"))
  end)

  it("holds at most the edits of ten full commits", function()
    sim.configure("edits_per_commit", 3)
    run("tool:BeginUndoStep() for _ = 1, 11 do row(3) end")
    assert.same({ 30, 0 }, after("undo", "undo"))
  end)

  it("holds at most a burst of commits, and waits whole for the rate", function()
    run("tool:BeginUndoStep() for _ = 1, 99 do row(1) end")
    assert.same({ 100 }, after("undo"))
    assert.matches("Too fast: that step is 100 commits", ana:refusal().message)
    task.wait(2)
    run("for _ = 1, 29 do row(1) end")
    task.wait(2)
    assert.same({ 120 }, after("undo"))
    task.wait(2)
    assert.same({ 0 }, after("undo"))
  end)

  it("is kept for a player who leaves and returns", function()
    run("tool:BeginUndoStep() row(2) row(3)")
    ana:leave()
    ana = sim.join("Ana")
    assert.same({ 0, 6 }, after("undo", "redo"))
  end)

  it("counts once among the 500 that are kept", function()
    sim.configure("commits_per_second", 1e6)
    run("tool:BeginUndoStep() row(1)")
    for _ = 1, 5 do
      run("for _ = 1, 99 do tool:BeginUndoStep() row(1) end")
      task.wait()
    end
    run("for _ = 1, 5 do tool:BeginUndoStep() row(1) end")
    for _ = 1, 501 do
      ana:undo()
    end
    assert.equal(2, count())
  end)
end)
