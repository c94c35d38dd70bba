local DOWN = Vector3.new(0, -1, 0)

local function block(position, size, parent)
  local part = Instance.new("Part")
  part.CFrame = typeof(position) == "CFrame" and position or CFrame.new(position)
  part.Size, part.Parent = size or Vector3.new(4, 2, 2), parent or workspace
  return part
end

local function model_of(name)
  local model = Instance.new("Model")
  model.Name, model.Parent = name, workspace
  return model
end

local function box_of(item)
  local frame, size = workspace:BulkGetBoundingBox((workspace:BulkGetParts({ item })))
  return frame.Position - size / 2, frame.Position + size / 2
end

describe("Library", function()
  local ana, bench

  local function save(part, name)
    ana:click(part)
    ana:set("Name", name)
    ana:set("Save")
  end

  local function shown()
    local names = {}
    for index, row in ipairs(ana:get("Builds")) do
      names[index] = row.text
    end
    return names
  end

  local function pick(name)
    ana:set("Builds", { action = "select", id = name })
  end

  local function place(origin, direction)
    ana:aim(origin, direction or DOWN)
    ana:click()
    local built = workspace["Ana.reg"]:GetChildren()
    return built[#built]
  end

  before_each(function()
    bench = model_of("Bench")
    block(Vector3.new(40.5, 1, 40), Vector3.new(7, 2, 2), bench).Name = "Seat"
    block(Vector3.new(37.5, 3, 40), Vector3.new(1, 2, 2), bench).Name = "Arm"
    ana = sim.join("Ana")
    ana:tool("Library")
  end)

  it("saves the selection, and shows it with a picture", function()
    assert.matches("Your library is empty", ana:get("Status"))
    save(bench.Seat, "  Park bench ")
    assert.are.equal('Saved "Park bench".', (ana:get("Status")))
    local row = ana:get("Builds")[1]
    assert.are.same({ "Park bench", "2 parts", 2 }, { row.text, row.detail, #row.picture:GetChildren() })
    assert.are.equal(0, ana.Commits)
  end)

  it("says when a build leaves something out", function()
    ana:chat()
    save(bench.Seat, "Whole")
    assert.are.same({}, ana:chat())
    Instance.new("ModuleScript", bench.Seat)
    save(bench.Seat, "Scripted")
    assert.matches("The copy leaves out", ana:chat()[1].text)
    assert.are.same({ "Scripted", "Whole" }, shown())
  end)

  it("names a build that is given no name", function()
    save(bench.Seat, "")
    save(bench.Seat, " ")
    save(block(Vector3.new(60, 1, 60)), "")
    assert.are.same({ "Build", "Bench 2", "Bench" }, shown())
  end)

  it("places a build where its ghost is, as one commit that can be undone", function()
    save(bench.Seat, "Park bench")
    bench:Destroy()
    pick("Park bench")
    ana:aim(Vector3.new(-30.2, 50, 20.3), DOWN)
    local ghost_low, ghost_high = box_of(ana:shown()[1])
    local copy = place(Vector3.new(-30.2, 50, 20.3))
    assert.are.same({ ghost_low, ghost_high }, { box_of(copy) })
    assert.are.same({ Vector3.new(-34, 0, 19), Vector3.new(-27, 4, 21) }, { box_of(copy) })
    assert.are.same({ "Park bench", 1, 0 }, { copy.Name, ana.Commits, #ana:selection() })
    ana:undo()
    assert.are.same({}, workspace["Ana.reg"]:GetChildren())
  end)

  it("turns it by key and by button, and keeps it on the grid", function()
    save(bench.Seat, "Bench")
    pick("Bench")
    ana:press("R")
    assert.are.same({ Vector3.new(-31, 0, 17), Vector3.new(-29, 4, 24) }, { box_of(place(Vector3.new(-30, 50, 20))) })
    ana:set("Turn")
    local copy = place(Vector3.new(-30, 50, 60))
    assert.are.equal(Vector3.new(3, 2, 0), copy.Arm.Position - copy.Seat.Position)
  end)

  it("hides the ghost after placing, until the pointer moves or the build turns", function()
    save(bench.Seat, "Bench")
    pick("Bench")
    place(Vector3.new(-30, 50, 20))
    assert.are.equal(0, #ana:shown())
    ana:set("Turn")
    assert.are.equal("Ghost", ana:shown()[1].Name)
    ana:click()
    ana:aim(Vector3.new(-30, 50, 60), DOWN)
    assert.are.equal("Ghost", ana:shown()[1].Name)
  end)

  it("stops placing at Escape, and clicks select again", function()
    save(bench.Seat, "Bench")
    pick("Bench")
    ana:press("Escape")
    ana:click(bench.Seat)
    assert.are.same({ 0, 1 }, { ana.Commits, #ana:selection() })
  end)

  it("lays a build against any surface, and never into it", function()
    save(bench.Seat, "Bench")
    pick("Bench")
    local random = Random.new(16)
    for _ = 1, 40 do
      local pose = CFrame.fromAxisAngle(random:NextUnitVector(), random:NextNumber(0, 3)) + Vector3.new(200, 100, 0)
      local slab = block(pose, Vector3.new(80, 4, 80))
      if random:NextNumber() < 0.5 then ana:press("R") end
      local copy = place(pose * Vector3.new(random:NextNumber(-9, 9), 30, 1), -pose.UpVector)
      local frame, size = workspace:BulkGetBoundingBox(copy:GetChildren(), pose)
      assert.is_near(2, pose:PointToObjectSpace(frame.Position).Y - size.Y / 2, 1e-3)
      ana:undo()
      slab:Destroy()
    end
  end)

  it("keeps a build above the floor at the foot of a wall", function()
    save(bench.Seat, "Bench")
    pick("Bench")
    block(Vector3.new(-50, 10, 0), Vector3.new(2, 20, 40))
    local low = box_of(place(Vector3.new(-30, 0.3, 0), -Vector3.xAxis))
    assert.are.same({ -49, 0 }, { low.X, low.Y })
  end)

  it("asks before a name is used again, however it is spelled", function()
    local other = block(Vector3.new(60, 1, 60))
    save(bench.Seat, "Café")
    save(other, "cafe")
    assert.are.equal('You already have "Café".', (ana:get("Status")))
    ana:set("Cancel")
    assert.are.equal("2 parts", ana:get("Builds")[1].detail)
    ana:set("Save")
    ana:set("Keep both")
    assert.are.same({ "cafe 2", "Café" }, shown())
    save(other, "CAFÉ")
    ana:set("Replace it")
    assert.are.same({ "Café", "cafe 2" }, shown())
    assert.are.equal("1 part", ana:get("Builds")[1].detail)
  end)

  it("renames, but not onto another build", function()
    save(bench.Seat, "One")
    save(bench.Seat, "Two")
    ana:set("Builds", { action = "rename", id = "One", text = "two" })
    assert.matches('You already have "Two"', ana:get("Status"))
    pick("One")
    ana:set("Builds", { action = "rename", id = "One", text = "ONE" })
    assert.are.same({ "Two", "ONE" }, shown())
    assert.are.equal("ONE", place(Vector3.new(-30, 50, 20)).Name)
  end)

  it("takes any name of up to 100 characters, and explains a longer one", function()
    local longest = ("🏠"):rep(100)
    save(bench.Seat, ("x"):rep(1000))
    assert.are.equal("A name has at most 100 characters.", (ana:get("Status")))
    save(bench.Seat, longest)
    save(bench.Seat, longest)
    ana:set("Keep both")
    bench.Name = "Two\n\tlines"
    save(bench.Seat, "")
    assert.are.same({ "Two lines", ("🏠"):rep(98) .. " 2", longest }, shown())
    ana:set("Builds", { action = "rename", id = longest, text = ("x"):rep(1000) })
    assert.matches("Not renamed. A name has 1 to 100", ana:get("Status"))
    pick(longest)
    assert.are.equal(longest, place(Vector3.new(-30, 50, 20)).Name)
  end)

  it("deletes only after a yes", function()
    save(bench.Seat, "One")
    save(bench.Seat, "Two")
    pick("One")
    ana:set("Delete")
    ana:click(workspace.Baseplate)
    ana:press("Escape")
    assert.are.same({ "Two", "One" }, shown())
    ana:set("Delete")
    ana:set("Delete it")
    assert.are.same({ { "Two" }, 0, {} }, { shown(), ana.Commits, ana:shown() })
  end)

  it("searches by words, and shows many builds a page at a time", function()
    for number = 1, 30 do
      save(bench.Seat, (number % 10 == 0 and "Château " or "Hut ") .. number)
    end
    assert.are.same({ 24, "Château 30" }, { #shown(), shown()[1] })
    ana:set("Older")
    assert.are.same({ 6, "2 parts" }, { #shown(), ana:get("Builds")[6].detail })
    ana:set("Search", " 0  CHATEAU")
    assert.are.same({ "Château 30", "Château 20", "Château 10" }, shown())
    ana:set("Search", "%")
    assert.are.same({}, shown())
  end)

  it("keeps the selection and the name when the library is full", function()
    for number = 1, 501 do
      save(bench.Seat, "Bench " .. number)
    end
    assert.matches("Not saved. You can keep at most 500", ana:get("Status"))
    assert.are.same({ "Bench 501", { bench }, "Bench 500" }, { (ana:get("Name")), ana:selection(), shown()[1] })
  end)

  it("is hidden from other packs", function()
    save(bench.Seat, "Bench")
    ana:tool("Shelf")
    ana:set("Call", '["ListSaved"]')
    assert.are.same({ "[[]]" }, ana:output())
  end)

  it("refuses a build with a part that is too long to place", function()
    block(Vector3.new(0, 90, 0), Vector3.new(600, 1, 1), bench).Name = "Beam"
    save(bench.Seat, "Bench")
    assert.matches("Beam is over 512 studs long", ana:get("Status"))
  end)

  it("saves what one commit can place, with a mesh in every part, and refuses more", function()
    local town = model_of("Town")
    for index = 1, 400 do
      local part = block(CFrame.Angles(1, 2, index) + Vector3.new(100 + index, 9, 100), Vector3.one * 3, town)
      part.Color, part.Material, part.Transparency, part.Shape = Color3.new(1, 0, 0), "Wood", 0.1, "Wedge"
      local mesh = Instance.new("SpecialMesh")
      mesh.Scale, mesh.Offset, mesh.MeshType, mesh.Parent = Vector3.one * 2, Vector3.one, "Sphere", part
    end
    local flag = block(Vector3.new(60, 1, 60), Vector3.one, town)
    save(flag, "Town")
    assert.are.equal('Saved "Town".', (ana:get("Status")))
    for _ = 1, 9199 do
      Instance.new("BoolValue").Parent = town
    end
    save(flag, "City")
    assert.matches("That is 10001 .* can hold 10000", ana:get("Status"))
  end)
end)
