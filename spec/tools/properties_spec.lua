local support = require("./support")

local ana, ben

local function settle()
  task.wait(0.3)
end

local function block(x, size)
  return support.block(Vector3.new(x, 20, 40), size)
end

local function choose(player, ...)
  player:tool("Move")
  support.select(player, ...)
  player:tool("Move", false)
  settle()
end

local function set(field, value)
  ana:set(field, value)
  settle()
end

local function error_at(field)
  return (select(2, ana:get(field)))
end

local function has_field(field)
  return (pcall(ana.get, ana, field))
end

-- The Explorer reaches what no click does.
local function choose_named(player, name)
  player:tool("Explorer")
  player:set("Search", name)
  player:set("Tree", { action = "select", id = player:get("Tree")[1].id })
  settle()
end

describe("Properties", function()
  before_each(function()
    ana, ben = sim.join("Ana"), sim.join("Ben")
    ana:tool("Properties")
  end)

  it("shows what the selection has in common, and leaves the rest empty", function()
    local a, b = block(0, Vector3.new(4, 2, 6)), block(10, Vector3.new(4, 3, 6))
    a.Transparency, b.Transparency, b.CanCollide, b.Material = 0.3, 0.3, false, "Wood"
    choose(ana, a, b)
    assert.equal("2 selected: Part", ana:get("Selected"))
    assert.equal(0.3, ana:get("Transparency"))
    assert.same({ X = 4, Z = 6 }, ana:get("Size"))
    assert.is_nil(ana:get("CanCollide"))
    assert.is_nil(ana:get("Material"))
  end)

  it("leaves the box of an infinite range empty, and edits it", function()
    local detector = Instance.new("ClickDetector", block(0))
    detector:SetAttribute("Team", BrickColor.Red())
    choose_named(ana, "ClickDetector")
    set("MaxActivationDistance", 5000)
    assert.equal(5000, detector.MaxActivationDistance)
    detector.MaxActivationDistance = math.huge
    settle()
    assert.is_nil(ana:get("MaxActivationDistance"))
    set("MaxActivationDistance", 10)
    assert.equal(10, detector.MaxActivationDistance)
  end)

  it("removes a BrickColor, which undo brings back", function()
    local part = block(0)
    part:SetAttribute("Team", BrickColor.Red())
    choose(ana, part)
    assert.equal("Bright red", ana:get("@Team"))
    set("Unwanted", "Team")
    set("Remove it")
    assert.is_nil(part:GetAttribute("Team"))
    ana:undo()
    assert.equal(BrickColor.Red(), part:GetAttribute("Team"))
  end)

  it("changes only the typed component of each, as one step", function()
    local a, b = block(0, Vector3.new(4, 2, 6)), block(10, Vector3.new(1, 3, 5))
    choose(ana, a, b)
    set("Size", { Y = "7" })
    assert.same({ Vector3.new(4, 7, 6), Vector3.new(1, 7, 5) }, { a.Size, b.Size })
    assert.equal(1, ana.Commits)
    ana:undo()
    settle()
    assert.same({ Vector3.new(4, 2, 6), Vector3.new(1, 3, 5) }, { a.Size, b.Size })
    assert.same({}, ana:get("Size"))
  end)

  it("keeps angles as they were typed, one box after another", function()
    local random, part = Random.new(16), block(0)
    choose(ana, part)
    for round = 1, 12 do
      local angles = { X = 180, Y = 0, Z = 0 }
      for _, axis in ipairs({ "X", "Y", "Z" }) do
        if round > 1 then angles[axis] = random:NextInteger(-8, 8) * 45 end
        set("Orientation", { [axis] = tostring(angles[axis]) })
      end
      assert.equal(Vector3.new(angles.X, angles.Y, angles.Z), ana:get("Orientation"))
      support.near(
        CFrame.fromOrientation(math.rad(angles.X), math.rad(angles.Y), math.rad(angles.Z)),
        part.CFrame.Rotation
      )
    end
  end)

  it("explains a refusal at the field, and puts the value back", function()
    local part = block(0)
    choose(ana, part)
    set("Size", { X = "600" })
    task.wait(3)
    assert.equal(Vector3.new(4, 2, 6), ana:get("Size"))
    assert.matches("outside 0.05 to 512", error_at("Size"))
    set("Name", "   ")
    assert.same({ "Part", "Type a name" }, { ana:get("Name") })
    set("Name", ("x"):rep(101))
    assert.matches("longer than 100", error_at("Name"))
    assert.equal(0, ana.Commits)
  end)

  it("shows another player's block with its owner's name, and opens it once the owner trusts you", function()
    local part = support.build_at(ben, 30, 30)
    choose(ana, part)
    assert.equal("Ben", ana:get("Owner"))
    assert.matches("belongs to Ben", ana:get("Selected"))
    set("Name", "Mine")
    assert.equal("Part", part.Name)
    ben:trust(ana)
    ben:leave()
    task.wait(1.5)
    set("Name", " Ours ")
    assert.same({ "Ours", "Ben" }, { part.Name, (ana:get("Owner")) })
    set("Protected", false)
    assert.matches("Only Ben", error_at("Protected"))
  end)

  it("follows what others change, and what they delete", function()
    local part = block(0)
    choose(ana, part)
    part.Color = Color3.new(1, 0, 0)
    part:SetAttribute("Heat", 5)
    settle()
    assert.same({ Color3.new(1, 0, 0), 5 }, { ana:get("Color"), (ana:get("@Heat")) })
    part.Parent = game:GetService("ServerStorage")
    settle()
    assert.is_false(has_field("Color"))
    assert.same({}, ana:output())
  end)

  it("adds, changes and removes attributes and tags", function()
    local a, b = block(0), block(10)
    a:AddTag("Lava")
    choose(ana, a, b)
    assert.is_nil(ana:get("#Lava"))
    set("#Lava", true)
    assert.is_true(b:HasTag("Lava"))
    set("#Lava", false)
    assert.same({ {}, {} }, { a:GetTags(), b:GetTags() })
    set("New name", "two words")
    set("Add it")
    assert.is_true(b:HasTag("two words"))
    set("New name", "two words")
    set("New kind", "Number")
    set("Add it")
    assert.matches("^the attribute name", error_at("New name"))
    set("New name", "Höhe")
    set("Add it")
    set("@Höhe", "1,5")
    assert.same({ 1.5, 1.5 }, { a:GetAttribute("Höhe"), b:GetAttribute("Höhe") })
    a:SetAttribute("Age", 3)
    settle()
    set("Unwanted", "Höhe")
    assert.equal(1.5, b:GetAttribute("Höhe"))
    set("Remove it")
    assert.same({ { Age = 3 }, {} }, { a:GetAttributes(), b:GetAttributes() })
  end)

  it("shows the size that a round shape fills, and takes one side as its diameter", function()
    local ball, log = block(0), block(20)
    ball.Shape, log.Shape = "Ball", "Cylinder"
    choose(ana, ball)
    assert.equal(Vector3.new(2, 2, 2), ana:get("Size"))
    choose(ana, ball, log)
    set("Size", { Y = "7" })
    assert.same({ Vector3.new(7, 7, 7), Vector3.new(4, 7, 7) }, { ball.Size, log.Size })
  end)

  it("turns Archivable off, after which Cut explains and takes nothing", function()
    local part = block(0)
    choose(ana, part)
    set("Archivable", false)
    ana:press("LeftControl", "X")
    assert.equal(workspace, part.Parent)
    assert.matches("Archivable is off", ana:chat()[1].text)
  end)

  it("cannot hide a player's block from clicks", function()
    local part = support.build_at(ana, 30, 30)
    choose(ana, part)
    set("CanCollide", false)
    set("CanQuery", false)
    assert.is_false(part.CanCollide or part.CanQuery)
    choose(ben, part)
    assert.same({ part }, ben:selection())
  end)

  it("does not let a name turn the operator's part into the baseplate", function()
    local root = sim.join("Root", { admin = true })
    root:tool("Properties")
    choose_named(root, "SpawnLocation")
    root:set("Locked", false)
    settle()
    root:set("Name", "Baseplate")
    assert.matches("would make it the baseplate", root:refusal().message)
    assert.truthy(workspace:FindFirstChild("SpawnLocation"))
  end)

  it("shows attributes that no field can hold, and says how many do not fit", function()
    local part = block(0)
    local odd = { Nan = 0 / 0, Long = ("é"):rep(5000), Bytes = "\xff", Flat = Vector2.one, Far = Vector3.one / 0 }
    odd.Pose, odd.Face, odd[("n"):rep(100)] = CFrame.new(1, 2, 3), Enum.NormalId.Top, true
    for name, value in pairs(odd) do
      part:SetAttribute(name, value)
    end
    for index = 1, 100 do
      part:SetAttribute("z" .. index, index)
    end
    choose(ana, part)
    assert.equal(1000, utf8.len((ana:get("@Long"))))
    set("@Long", "short")
    assert.equal(odd.Long, part:GetAttribute("Long"))
    set("@Pose", { Y = "9" })
    set("@Face", "Left")
    assert.same({ CFrame.new(1, 9, 3), Enum.NormalId.Left }, { part:GetAttribute("Pose"), part:GetAttribute("Face") })
    assert.matches("that do not fit", ana:get("Selected"))
    set("Search", "Z99")
    assert.equal(99, ana:get("@z99"))
    assert.is_false(has_field("Size"))
  end)

  it("has a working field for each property of every class that players can build", function()
    local Reflection, part = game:GetService("ReflectionService"), block(0)
    local samples = { number = 1, string = "new", Vector3 = Vector3.new(20, 3, 50), Color3 = Color3.new(0, 1, 0) }
    local particular = { ["Sound.TimePosition"] = 0.6, ["Fire.Size"] = 3, ["Attachment.Position"] = Vector3.one }
    local skipped = { Locked = true, Rotation = true, Orientation = true }
    for _, class in ipairs(Reflection:GetClasses()) do
      local item = class.Buildable and Instance.new(class.Name, part)
      if item then
        item.Name = "Specimen"
        if item:IsA("BasePart") then item.Position = part.Position end
        choose_named(ana, "Specimen")
      end
      for _, property in ipairs(item and Reflection:GetPropertiesOfClass(class.Name) or {}) do
        local name, enum, value = property.Name, property.Type.EnumType, samples[property.Type.ScriptType]
        value = particular[class.Name .. "." .. name] or value
        if enum then value = Enum[enum]:GetEnumItems()[2] end
        if type(item[name]) == "boolean" then value = not item[name] end
        if value ~= nil and property.Permits.Write and not skipped[name] then
          set(name, value)
          -- The Sound is playing by now, so its TimePosition has moved on.
          local matches = item[name] == value or name == "TimePosition" and math.abs(item[name] - value) < 0.2
          assert(matches, ("%s.%s: %s"):format(class.Name, name, error_at(name)))
          if name == "Anchored" then item.Anchored = true end
        end
      end
      if item then item:Destroy() end
    end
    assert.same({}, ana:output())
  end)

  it("lets an admin, and nobody else, unlock the parts of a model", function()
    local root, a, b = sim.join("Root", { admin = true }), block(0), block(10)
    a.Locked, b.Locked, support.model(a, b).Name = true, true, "Castle"
    choose_named(ana, "Castle")
    assert.is_false(has_field("Unlock all"))
    root:tool("Properties")
    choose_named(root, "Castle")
    root:set("Unlock all")
    assert.same({ false, false, 1 }, { a.Locked, b.Locked, root.Commits })
  end)

  it("reads and changes 10,000 parts within the tool's budget", function()
    local parts = {}
    for index = 0, 9999 do
      parts[index + 1] = support.block(Vector3.new(100 + index % 100, 5, 100 + index // 100), Vector3.one)
    end
    ana:tool("Move")
    ana:box(Vector3.new(150, 200, 150), Vector3.new(90, 5, 90), Vector3.new(210, 5, 210))
    task.wait(2)
    assert.equal("10000 selected: Part", ana:get("Selected"))
    set("Transparency", "0.5")
    assert.same({ 0.5, 0.5, 1 }, { parts[1].Transparency, parts[10000].Transparency, ana.Commits })
    assert.is_nil(ana:refusal())
  end)
end)
