-- What real files hold: name tags, scripts, spawns, Locked parts, and sizes outside the limits.
local rig = require("./rig")
local does, refused = rig.does, rig.refused
local admin, bo

local MOVE = "it:PivotTo(it:GetPivot() + Vector3.yAxis)"
local COPY = "local copy = it:Clone() copy:PivotTo(it:GetPivot() + Vector3.yAxis * 50) copy.Parent = workspace"
local PASTE = "tool:SetClipboard({ it }) local copy = tool:GetClipboard()[1] "
  .. "copy:PivotTo(it:GetPivot() + Vector3.yAxis * 50) copy.Parent = workspace"

local function add(class, parent, properties)
  local instance = Instance.new(class)
  for name, value in pairs(properties or {}) do
    instance[name] = value
  end
  instance.Parent = parent
  return instance
end

local function shop()
  local model = add("Model", workspace)
  add("Part", model, { Name = "Wall", Position = Vector3.new(60, 2, 60) })
  return model
end

local function classes_in(root)
  local names = {}
  for _, item in ipairs(root:GetDescendants()) do
    names[#names + 1] = item.ClassName
  end
  return table.concat(names, " ")
end

before_each(function()
  admin, bo = rig.join("Admin", true), rig.join("Bo")
end)

describe("a model with a name tag, a statue and a script", function()
  local model

  before_each(function()
    model = shop()
    add("Humanoid", model)
    add("Part", model, { Name = "HumanoidRootPart", Position = Vector3.new(60, 9, 60) })
    add("Script", model.Wall, { Enabled = false, Source = "print(1)" })
    add("BindableEvent", model)
  end)

  it("moves, and so do its parts", function()
    does(bo, model, MOVE)
    does(bo, model.Wall, MOVE)
    assert.equal(4, model.Wall.Position.Y)
  end)

  it("is deleted, and comes back whole", function()
    local before = classes_in(model)
    does(bo, model, "it:Destroy()")
    assert.is_nil(model.Parent)
    bo:undo()
    assert.same({ before, "print(1)" }, { classes_in(model), model.Wall.Script.Source })
  end)

  it("is copied without what a tool cannot create", function()
    for _, source in ipairs({ COPY, PASTE }) do
      does(bo, model, source)
      assert.equal("Part Part", classes_in(rig.newest(bo)))
    end
  end)

  it("is untouchable once it is a creature's body, and so is a group around it", function()
    model:AddTag("Creature")
    model.Parent = shop()
    refused(0xB, "is a character", admin, model.Wall, MOVE)
    refused(0xB, "is a character", admin, model.Parent, "it:Destroy()")
  end)
end)

it("copies a template from outside the workspace whole", function()
  local template = add("Model", game:GetService("ReplicatedStorage"))
  add("SelectionBox", add("Part", template))
  does(bo, template, "assert(it:Clone().Part.SelectionBox) Instance.new('Part', workspace).Position = Vector3.one * 50")
end)

it("leaves a player's character untouchable", function()
  refused(0xB, "is a character", admin, bo.Player.Character, MOVE)
end)

it("lets a light in a folder of a part be changed, and a folder of parts be deleted", function()
  local model = shop()
  does(bo, add("PointLight", add("Folder", model.Wall)), "it.Name = 'Lamp'")
  model.Parent = add("Folder", workspace)
  does(bo, model.Parent, "it:Destroy()")
end)

describe("a side outside the limits", function()
  local part

  before_each(function()
    part = shop().Wall
    part.Size = Vector3.new(2000, 0.04, 2)
  end)

  it("may stay, in any order, or improve", function()
    does(bo, part, MOVE .. " it.Size = Vector3.new(2000, 0.04, 3)")
    does(bo, part, "it.Size = Vector3.new(3, 0.045, 1500) it.Position = Vector3.new(60, 20, 60)")
    bo:undo()
    assert.equal(2000, part.Size.X)
  end)

  it("may not get worse, or be joined by another", function()
    for _, size in ipairs({ "2001, 0.04, 2", "2000, 0.03, 2", "2000, 0.04, 513", "2000, 0.04, 0.04" }) do
      refused(0xD, "is outside 0.05 to 512", admin, part, "it.Size = Vector3.new(" .. size .. ")")
    end
  end)

  it("is copied exactly by an admin", function()
    does(admin, part, COPY)
    assert.equal(part.Size, rig.newest(admin).Size)
  end)

  it("gives nobody else a long wall, and is thickened in their copies", function()
    refused(0xD, "A side of 2000", bo, part, COPY)
    refused(0xD, "A side of 2048", bo, workspace.Baseplate, COPY)
    part.Size = Vector3.new(2, 0.025, 2)
    add("BlockMesh", part, { Scale = Vector3.one * 4 })
    does(bo, part, COPY)
    assert.same(
      { Vector3.new(2, 0.05, 2), Vector3.new(4, 2, 4) },
      { rig.newest(bo).Size, rig.newest(bo).BlockMesh.Scale }
    )
  end)
end)

it("copies a model without its values that no tool may store", function()
  local model = shop()
  add("StringValue", model, { Value = ("x"):rep(5000) })
  model:SetAttribute("Broken", 0 / 0)
  model:SetAttribute("Kept", 1)
  does(bo, model, COPY)
  assert.same({ "", { Kept = 1 } }, { rig.newest(bo).StringValue.Value, rig.newest(bo):GetAttributes() })
end)

it("lets a part that is out of reach come nearer, and an admin move a map that is wider", function()
  local part = add("Part", workspace, { Position = Vector3.new(9000, 5, 0) })
  refused(0xD, "from the centre", bo, part, "it.Position = Vector3.new(9001, 5, 0)")
  does(admin, part, "it.Position = Vector3.new(9001, 5, 0)")
  does(bo, part, "it.Position = Vector3.new(3000, 5, 0)")
  refused(0xD, "away from you", bo, part, "it.Position = Vector3.new(3001, 5, 0)")
  refused(0xD, "from the centre", admin, part, "it.Position = Vector3.new(9001, 5, 0)")
end)

describe("a mesh", function()
  it("is drawn no longer than a part may be, and near its part", function()
    local part = shop().Wall
    refused(0xD, "drawn 800 studs long", bo, part, "Instance.new('BlockMesh', it).Scale = Vector3.new(-200, 1, 1)")
    refused(0xD, "256 studs from", bo, part, "Instance.new('BlockMesh', it).Offset = Vector3.yAxis * 300")
    refused(0xD, "bury the spawn", bo, part, "Instance.new('BlockMesh', it).Offset = Vector3.new(-60, 1, -60)")
    does(bo, part, "Instance.new('BlockMesh', it).Scale = Vector3.new(100, 1, 1)")
    refused(0xD, "drawn 600 studs long", bo, part, "it.Size = Vector3.new(6, 1, 1)")
    local long = add("Part", workspace, { Size = Vector3.new(50, 1, 1), Position = Vector3.one * 70 })
    Instance.new("ObjectValue", long).Value = part.BlockMesh
    refused(0xD, "drawn 5000 studs long", bo, long, "it.ObjectValue.Value.Parent = it")
  end)

  it("that is outside those limits already moves with its part", function()
    local part = shop().Wall
    add("BlockMesh", part, { Scale = Vector3.new(400, 1, 1), Offset = Vector3.yAxis * 900 })
    does(bo, part, MOVE)
    does(admin, part, COPY)
    refused(0xD, "A mesh would be drawn", bo, part, COPY)
  end)
end)

describe("a Locked part", function()
  local model

  before_each(function()
    model = shop()
    model.Wall.Locked = true
  end)

  it("is unlocked by an admin, who can undo and redo that", function()
    refused(0xB, "unlock it in Properties", admin, model, MOVE)
    refused(0xB, "Wall is Locked", bo, model.Wall, "it.Locked = false")
    does(admin, model.Wall, "it.Locked = false")
    admin:undo()
    assert.is_true(model.Wall.Locked)
    admin:redo()
    does(admin, model, MOVE)
    refused(0xE, "Only an admin", bo, model.Wall, "it.Locked = true")
    refused(0xB, "baseplate", admin, workspace.Baseplate, "it.Locked = false")
  end)

  it("is copied unlocked", function()
    does(bo, model, PASTE)
    assert.is_false(rig.newest(bo).Wall.Locked)
  end)
end)

describe("a spawn", function()
  local NEW = "local spawn = Instance.new('SpawnLocation', workspace) spawn.Position = Vector3.new(80, 1, 80) "

  it("is made, moved and deleted by an admin, and by no friend", function()
    refused(0xE, "Only an admin can place a spawn", bo, nil, NEW)
    does(admin, nil, NEW .. "spawn.Protected = false")
    local spawn = rig.newest(admin)
    admin:trust(bo)
    refused(0xE, "Only an admin can change a spawn", bo, spawn, MOVE)
    does(admin, spawn, MOVE)
    does(admin, spawn, "it:Destroy()")
    admin:undo()
    assert.equal(2, spawn.Position.Y)
  end)

  it("moves with its map, whose roof is low over it, and is left out of another player's copy", function()
    local model = shop()
    add("SpawnLocation", model, { Position = Vector3.new(60, 0, 60) })
    add("Part", model, { Position = Vector3.new(60, 0, 65) })
    does(admin, model, "it:PivotTo(it:GetPivot() + Vector3.new(0, 2, -5))")
    refused(0xD, "bury the spawn", admin, model.Wall, "it.Size = Vector3.one * 5")
    refused(0xE, "Only an admin can change a spawn", bo, model, "it:Destroy()")
    does(bo, model, COPY)
    assert.equal("Part Part", classes_in(rig.newest(bo)))
    does(admin, model, "it:Destroy()")
  end)
end)
