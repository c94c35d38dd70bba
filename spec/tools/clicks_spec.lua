local support = require("./support")
local block, look = support.block, support.look
local V = Vector3.new

local ana, part
before_each(function()
  ana, part = sim.join("Ana"), block(V(10, 1, 20))
  task.wait()
end)

describe("A click with no tool in hand", function()
  it("selects, unless Edit or all tools are off", function()
    ana:click(part)
    assert.are.same({ part }, ana:selection())
    ana:press("Escape")
    ana:tool("Edit", false)
    ana:click(part)
    ana:tool("Edit")
    ana.Player.ToolsEnabled = false
    ana:click(part)
    assert.are.same({}, ana:selection())
  end)

  it("goes to a ClickDetector instead", function()
    local clicks = 0
    Instance.new("ClickDetector", part).MouseClick:Connect(function()
      clicks = clicks + 1
    end)
    ana:click(part)
    assert.are.same({ 1, {} }, { clicks, ana:selection() })
  end)

  it("does not select once Build is in hand", function()
    ana:press("Q")
    ana:click(part)
    assert.are.same({ 1, {} }, { ana.Commits, ana:selection() })
  end)
end)

describe("A double click with Delete", function()
  local CAMERA = V(10, 60, 20)

  it("takes one block, and a later click the next", function()
    local upper = block(V(10, 3, 20))
    ana:press("E")
    look(ana, CAMERA, V(10, 4, 20))
    ana:click()
    look(ana, CAMERA, V(10.3, 4, 20))
    ana:click()
    assert.are.same({ false, true }, { upper.Parent ~= nil, part.Parent ~= nil })
    task.wait(0.5)
    ana:click()
    assert.is_nil(part.Parent)
  end)

  it("does not slow quick clicks on blocks that were in sight, however small", function()
    ana:press("E")
    for index = 1, 5 do
      local small = block(V(20 + index * 0.3, 0.15, 20), Vector3.one * 0.3)
      look(ana, CAMERA, small.Position + V(0, 0.15, 0))
      ana:click()
      assert.is_nil(small.Parent)
    end
  end)
end)

describe("Paste", function()
  local function said()
    local chat = ana:chat()
    return chat[#chat].text
  end

  it("says why nothing came", function()
    ana:click(part)
    ana:press("LeftControl", "V")
    assert.matches("nothing to paste", said())
    ana:press("LeftControl", "C")
    ana:aim(V(0, 9, 0), Vector3.yAxis)
    ana:press("LeftControl", "V")
    assert.matches("Point at the ground", said())
  end)

  it("goes past the spawn from its button, for a player who stands there", function()
    ana:click(part)
    ana:set("Copy")
    for degrees = 0, 345, 15 do
      local facing = CFrame.Angles(0, math.rad(degrees), 0).LookVector
      ana:aim(ana.Player.Character:GetPivot().Position - facing * 20 + V(0, 10, 0), facing)
      ana:set("Paste")
      assert.is_nil(ana:refusal())
      assert.are.equal(1, ana:selection()[1].Position.Y)
      ana:undo()
    end
  end)

  it("goes in front of the player from its button, and stops short of a wall", function()
    ana:click(part)
    ana:set("Copy")
    ana.Player.Character:PivotTo(CFrame.new(100, 2.5, 100))
    ana:aim(V(80, 12, 100), V(1, -0.5, -2))
    ana:set("Paste")
    assert.are.equal(V(106, 1, 100), ana:selection()[1].Position)
    ana:undo()
    block(V(108, 5, 100), V(2, 10, 20))
    ana:set("Paste")
    assert.are.equal(V(105, 1, 100), ana:selection()[1].Position)
  end)
end)
