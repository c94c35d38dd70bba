local ana, block

local function built()
  return workspace["Ana.reg"]:GetChildren()
end

local function position_of(player)
  return player.Player.Character:GetPivot().Position
end

local function paste()
  ana:aim(Vector3.new(60, 10, 0), -Vector3.yAxis)
  ana:press("LeftControl", "V")
end

before_each(function()
  ana = sim.join("Ana")
  ana:press("Q")
  ana:aim(Vector3.new(20, 10, 0), -Vector3.yAxis)
  ana:click()
  block = built()[1]
  ana:press("X")
  ana:click(block)
end)

for how, come_back in pairs({
  ["after leaving"] = function()
    ana:leave()
    task.wait(3600)
    sim.join("Ana")
  end,
  ["over an open connection"] = function()
    sim.join("Ana")
  end,
  ["twice within a tick"] = function()
    task.spawn(sim.join, "Ana")
    sim.join("Ana")
  end,
}) do
  describe("a player who comes back " .. how, function()
    it("can undo, redo and paste what was cut", function()
      Instance.new("Sign", block).Text = "Kept"
      ana:nudge(Vector3.yAxis)
      ana:press("LeftControl", "X")
      come_back()
      assert.same({ "Clipboard", "Transform" }, ana:windows())
      ana:undo()
      ana:undo()
      come_back()
      ana:redo()
      assert.equal(2, block.Position.Y)
      paste()
      assert.same({ 60, "Kept" }, { built()[2].Position.X, built()[2].Sign.Text })
    end)

    it("has the same tools, selection and place", function()
      ana:tool("Edit", false)
      ana:fly(Vector3.new(30, 40, 50))
      local pose = ana.Player.Character:GetPivot()
      come_back()
      assert.same({ { "Move" }, { "Transform" }, { block } }, { ana:running(), ana:windows(), ana:selection() })
      assert(pose:FuzzyEq(ana.Player.Character:GetPivot(), 1e-4))
    end)
  end)
end

describe("what is kept for a player", function()
  it("goes to nobody else, and is dropped after a day", function()
    ana:press("LeftControl", "X")
    ana:leave()
    local ben = sim.join("Ben")
    ben:undo()
    task.wait(24 * 3600 + 1)
    sim.join("Ana"):undo()
    paste()
    assert.same({ {}, {}, {} }, { built(), ana:running(), ben:running() })
  end)

  it("includes the clipboard while Edit is off", function()
    ana:press("LeftControl", "X")
    ana:tool("Edit", false)
    ana:tool("Edit")
    paste()
    assert.equal(1, #built())
  end)

  it("does not put the player inside what was built there since", function()
    ana:walk(Vector3.new(0, 3.5, 40))
    ana:leave()
    block.Size, block.Position = Vector3.new(4, 4, 4), Vector3.new(0, 2, 40)
    assert.equal(Vector3.new(0, 6.5, 40), position_of(sim.join("Ana")))
  end)

  it("gives way to a game that has taken the tools, or that loads the character", function()
    ana:walk(Vector3.new(0, 3.5, 40))
    ana.Player.ToolsEnabled = false
    ana:leave()
    assert.equal(Vector3.new(0, 3.5, 0), position_of(sim.join("Ana")))
    assert.same({ "1 selected" }, ana:windows())
    ana:walk(Vector3.new(0, 3.5, 40))
    game:GetService("Players").PlayerAdded:Connect(function(player)
      player:LoadCharacter()
    end)
    assert.equal(Vector3.new(0, 3.5, 0), position_of(sim.join("Ana")))
  end)
end)

describe("the clipboard", function()
  it("keeps what it has, and nothing is cut, when the selection is too large for it", function()
    ana:press("LeftControl", "C")
    for index = 1, 50 do
      Instance.new("StringValue", block).Value = tostring(index % 10):rep(200000)
    end
    ana:press("LeftControl", "X")
    assert.matches("at most 8 MB", ana:chat()[1].text)
    paste()
    assert.same({ block, {} }, { built()[1], built()[2]:GetChildren() })
  end)
end)

describe("an undo or a redo with nothing to do", function()
  it("says so, once for a held key, and is no refusal", function()
    ana:redo()
    for _ = 1, 100 do
      ana:undo()
    end
    assert.same({ { text = "There is nothing to redo." }, { text = "There is nothing to undo." } }, ana:chat())
    assert.is_nil(ana:refusal())
  end)
end)
