local rooms = require("@stock/rooms")

describe("the Room tool", function()
  local ana, home

  local function build(size, x, z)
    ana:set("Size", size)
    ana:aim(Vector3.new(x, 30, z), -Vector3.yAxis)
    ana:click()
    local blocks = home:GetChildren()
    return blocks[#blocks]
  end

  local function mark(block, name)
    ana:click(block)
    ana:set(name)
  end

  local function save(name)
    ana:box(Vector3.new(100, 200, 100), Vector3.new(70, 0, 70), Vector3.new(130, 0, 130))
    ana:set("Name", name)
    ana:set("Weight", 500)
    ana:set("Save")
    local chat = ana:chat()
    return chat[#chat].text
  end

  -- A floor with a wall, entered from the south and left to the east.
  local function build_room(admin)
    ana = sim.join("Ana", { admin = admin })
    home = workspace["Ana.reg"]
    ana:press("Q")
    build(Vector3.new(20, 1, 20), 100, 100)
    build(Vector3.new(20, 10, 1), 100, 90.5)
    local enter, exit = build(Vector3.new(6, 8, 1), 100, 109.5), build(Vector3.new(1, 8, 6), 109.5, 100)
    ana:tool("Room", true)
    mark(enter, "Enter")
    return exit
  end

  it("saves what a player has built as a sample that the next run meets", function()
    mark(build_room(true), "Exit")
    assert.matches("Saved Hall, with weight 500", save(" Hall "))
    local sample = game:GetService("ServerStorage").RoomSamples.Hall
    assert.same({ Rarity = 500, Direction = "Right" }, sample:GetAttributes())
    assert.same({ Vector3.new(100, 5, 110), Vector3.zAxis }, { sample.Enter.Position, sample.Enter.CFrame.LookVector })
    assert.same({ Vector3.new(110, 5, 100), -Vector3.xAxis }, { sample.Exit.Position, sample.Exit.CFrame.LookVector })
    rooms.generate({ count = 5, seed = 1 })
    assert.equal(2, #workspace.GeneratedRooms.Hall.Build:GetChildren())
    assert.matches("Replaced Hall", save("Hall"))
  end)

  it("keeps a marked group together, as a wardrobe", function()
    mark(build_room(true), "Exit")
    ana:press("Q")
    local cupboard = build(Vector3.new(4, 8, 4), 94, 96)
    ana:tool("Room", true)
    mark(cupboard, "Wardrobe")
    assert.matches("Ctrl%+G", (select(2, ana:get("Wardrobe"))))
    ana:press("LeftControl", "G")
    ana:set("Wardrobe")
    assert.matches("Saved Hall", save("Hall"))
    assert.equal(cupboard.CFrame, game:GetService("ServerStorage").RoomSamples.Hall.Build.Wardrobe:GetPivot())
  end)

  it("does not let a player's tags make a creature of the sample", function()
    mark(build_room(true), "Exit")
    home:GetChildren()[1]:AddTag("Creature")
    assert.matches("Saved Hall", save("Hall"))
    assert.same({ home:GetChildren()[1] }, game:GetService("CollectionService"):GetTagged("Creature"))
  end)

  it("explains a missing mark", function()
    build_room(true)
    assert.matches("no selected block is marked as Exit", save("Hall"))
  end)

  it("saves for admins alone", function()
    mark(build_room(false), "Exit")
    assert.matches("only an admin", save("Hall"))
    assert.is_nil(game:GetService("ServerStorage"):FindFirstChild("RoomSamples"))
  end)
end)
