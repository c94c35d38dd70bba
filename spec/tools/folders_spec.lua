local support = require("./support")

local ana, house, wall, roof, door

local function folder(name, parent)
  local made = Instance.new("Folder")
  made.Name, made.Parent = name, parent
  return made
end

local function select_row(player, name)
  player:set("Search", name)
  task.wait(0.5)
  player:set("Tree", { action = "select", id = player:get("Tree")[1].id })
end

describe("A folder that is selected in the Explorer", function()
  before_each(function()
    ana, house = sim.join("Ana", { admin = true }), folder("House", workspace)
    wall, roof = support.block(Vector3.new(40, 1, 40)), support.block(Vector3.new(40, 3, 40))
    door = support.model(support.block(Vector3.new(44, 1, 40)))
    wall.Parent, roof.Parent, door.Parent = house, folder("Upstairs", house), house
    ana:tool("Explorer")
    select_row(ana, "house")
  end)

  it("moves by its handles, also once the Explorer is closed", function()
    ana:tool("Explorer", false)
    ana:tool("Move")
    ana:drag("Top", 5)
    ana:release()
    assert.same({ 6, 8, 6 }, { wall.Position.Y, roof.Position.Y, door.Part.Position.Y })
    assert.same({ house }, ana:selection())
  end)

  it("is dragged by any of its blocks", function()
    ana:tool("Move")
    ana:aim(Vector3.new(40, 20, 40), support.DOWN)
    ana:grab(true)
    ana:aim(Vector3.new(60, 20, 40), support.DOWN)
    ana:release()
    assert.same({ 60, 60, 64 }, { wall.Position.X, roof.Position.X, door.Part.Position.X })
    assert.same({ house }, ana:selection())
  end)

  it("grows in proportion", function()
    door:Destroy()
    ana:tool("Scale")
    ana:drag("Top", 4)
    ana:release()
    assert.same({ Vector3.new(8, 4, 12), 6 }, { wall.Size, roof.Position.Y })
  end)

  it("is copied, cut and pasted whole", function()
    ana:press("LeftControl", "D")
    local copy = support.built(ana)[1]
    assert.same({ "Folder", 7, { copy } }, { copy.ClassName, copy.Upstairs.Part.Position.Y, ana:selection() })
    ana:press("LeftControl", "X")
    assert.is_nil(copy.Parent)
    ana:aim(Vector3.new(80, 20, 40), support.DOWN)
    ana:press("LeftControl", "V")
    assert.equal(3, support.built(ana)[1].Upstairs.Part.Position.Y)
  end)

  it("is deleted in one step, and is ungrouped", function()
    ana:press("Delete")
    assert.same({ 1, nil }, { ana.Commits, house.Parent })
    ana:undo()
    select_row(ana, "house")
    ana:press("LeftControl", "U")
    assert.same({ nil, 3 }, { workspace:FindFirstChild("House"), #ana:selection() })
  end)

  it("has its Locked parts unlocked in Properties", function()
    roof.Locked = true
    ana:tool("Properties")
    task.wait(0.5)
    ana:set("Unlock all")
    assert.is_false(roof.Locked)
  end)

  it("cannot be moved by a player who may not change what it holds", function()
    local ben = sim.join("Ben")
    support.build_at(ana, 20, 20).Parent = house
    ben:tool("Explorer")
    select_row(ben, "house")
    ben:nudge(Vector3.yAxis)
    assert.truthy(ben:refusal())
    assert.equal(1, wall.Position.Y)
  end)

  it("is refused at once if it holds more parts than a commit can change, and stops no tool", function()
    for _ = 1, 50000 do
      Instance.new("Part", house).Position = Vector3.new(200, 20, 200)
    end
    ana:tool("Explorer", false)
    local excess = "That is over 10000 parts. Select fewer at a time."
    for _, name in ipairs({ "Move", "Scale", "Rotate" }) do
      task.wait(1)
      ana:tool(name)
      assert.equal(excess, (ana:get("Advice")))
    end
    for _, command in ipairs({ "Mirror", "Duplicate", "Protect", "Delete", "Ungroup" }) do
      task.wait(1)
      ana:set(command)
      assert.equal(excess, table.remove(ana:chat()).text)
    end
    ana:tool("Library")
    task.wait(1)
    ana:set("Save")
    assert.same({ 0, {} }, { ana.Commits, ana:output() })
  end)

  it("is left out if it is a player's own folder", function()
    support.build_at(ana, 20, 20)
    select_row(ana, "Ana.reg")
    assert.same({}, ana:selection())
  end)
end)
