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

  local function last_words()
    local chat = ana:chat()
    return chat[1] and chat[#chat].text
  end

  -- A proof may take some ticks.
  local function press(button)
    ana:set(button)
    task.wait(5)
    return last_words()
  end

  local function sample_named(name)
    return game:GetService("ServerStorage").RoomSamples:FindFirstChild(name)
  end

  local function add_roof(size, position)
    local roof = Instance.new("Part")
    roof.Name, roof.Size, roof.Position, roof.Parent = "Roof", size, position, home
    return roof
  end

  local function times_met(name)
    local count = 0
    for _, room in ipairs(rooms.generate({ count = 150, seed = 3 })) do
      count = count + (room.Name == name and 1 or 0)
    end
    return count
  end

  local function save(name)
    ana:box(Vector3.new(100, 200, 100), Vector3.new(70, 0, 70), Vector3.new(130, 0, 130))
    ana:set("Name", name)
    ana:set("Weight", 500)
    return press("Save")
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
    assert.equal(3, #workspace.GeneratedRooms.Hall.Build:GetChildren())
  end)

  it("asks before it replaces a sample", function()
    mark(build_room(true), "Exit")
    save("Hall")
    local first = sample_named("Hall")
    assert.is_nil(save("Hall"))
    assert.matches("Hall will be lost", (ana:get("Question")))
    press("Cancel")
    assert.equal(first, sample_named("Hall"))
    save("Hall")
    assert.matches("Replaced Hall", press("Replace"))
    assert.is_nil(first.Parent)
    assert.is_true(sample_named("Hall"):IsKept())
  end)

  it("refuses a room whose roof overhangs a doorway, and says which part and how far", function()
    mark(build_room(true), "Exit")
    local roof = add_roof(Vector3.new(24, 1, 24), Vector3.new(100, 11.5, 100))
    assert.matches("not saved: no room fits at its Enter: Roof, at 100, 12, 100, sticks out 2 studs", save("Hall"))
    roof.Position = Vector3.new(100, 11.5, 98)
    assert.matches("Roof, at 100, 12, 98, sticks out 2 studs past Exit", save("Hall"))
    assert.is_nil(sample_named("Hall"))
  end)

  it("saves a room only if it comes up, whatever its roof", function()
    mark(build_room(true), "Exit")
    local random, saved = Random.new(5), 0
    local roof = add_roof(Vector3.one, Vector3.zero)
    for trial = 1, 8 do
      roof.Size = Vector3.new(random:NextInteger(38, 48) / 2, 1, random:NextInteger(38, 48) / 2)
      roof.Position = Vector3.new(100, random:NextInteger(10, 18) + 0.5, 100)
      local name = "Hall" .. trial
      if save(name):match("^Saved") then
        saved = saved + 1
        assert.is_true(times_met(name) > 10, name)
        workspace.GeneratedRooms:Destroy()
        workspace.StartRoom:Destroy()
        sample_named(name):Destroy()
      end
    end
    assert.is_true(saved > 0 and saved < 8, saved .. " were saved")
  end)

  it("hangs a lamp from the ceiling of a dark room, and of no other", function()
    mark(build_room(true), "Exit")
    local roof = add_roof(Vector3.new(20, 1, 20), Vector3.new(100, 11.5, 100))
    assert.matches("given a lamp", save("Dark"))
    assert.equal(Vector3.new(100, 10.75, 107.5), sample_named("Dark").Build.Lamp.Position)
    Instance.new("SpotLight", roof)
    assert.not_matches("lamp", save("Lit"))
    assert.is_nil(sample_named("Lit").Build:FindFirstChild("Lamp"))
  end)

  describe("lists the samples", function()
    local function detail_of(name)
      for _, row in ipairs((ana:get("Samples"))) do
        if row.text == name then return row.detail end
      end
    end

    local function choose(name)
      ana:set("Samples", { action = "select", id = name })
    end

    before_each(function()
      mark(build_room(true), "Exit")
      save("Hall")
      ana:set("List")
    end)

    it("and retires one, and uses it again", function()
      assert.same({ "weight 500", "weight 4" }, { detail_of("Hall"), detail_of("SmallRoom") })
      choose("Hall")
      assert.matches("Retired Hall", press("Retire"))
      assert.same({ "retired", 0 }, { detail_of("Hall"), times_met("Hall") })
      assert.matches("in use again, with weight 500", press("Restore"))
      assert.is_true(times_met("Hall") > 10)
    end)

    it("and removes one after asking, and can bring a stock room back", function()
      choose("SmallRoom")
      press("Delete")
      assert.truthy(sample_named("SmallRoom"))
      assert.equal("Removed SmallRoom.", press("Remove"))
      assert.is_nil(detail_of("SmallRoom"))
      assert.equal("Brought back SmallRoom.", press("Restock"))
      assert.equal("weight 4", detail_of("SmallRoom"))
    end)

    it("and keeps enough of them for a chain", function()
      local refusal
      for _, row in ipairs((ana:get("Samples"))) do
        choose(row.id)
        refusal = press("Retire"):match("was not retired: without .*") or refusal
      end
      assert.matches("do not make a chain", refusal)
      assert.equal(149, #rooms.generate({ count = 150, seed = 3 }))
    end)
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

  it("marks a cabinet, which gets drawers in Doors on the side that faces the room", function()
    mark(build_room(true), "Exit")
    ana:press("Q")
    local block = build(Vector3.new(6, 3, 2), 96, 92)
    ana:tool("Room", true)
    mark(block, "Cabinet")
    save("Hall")
    require("@stock/doors").start(1)
    local hall = workspace.Doors.GeneratedRooms.Hall
    assert.near(1, hall.Drawer:GetPivot().LookVector:Dot(hall.Enter.CFrame.LookVector), 1e-4)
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
    assert.matches("Only an admin", press("List"))
    assert.is_nil(game:GetService("ServerStorage"):FindFirstChild("RoomSamples"))
  end)
end)
