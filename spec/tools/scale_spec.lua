local support = require("./support")
local near, block, look = support.near, support.block, support.look
local V = Vector3.new

local ana, part

local function drag(face, studs)
  ana:drag(face, studs)
  ana:release()
end

before_each(function()
  part, ana = block(V(100, 2, 100), V(2, 4, 2)), sim.join("Ana")
  ana:press("Z")
  ana:click(part)
end)

describe("Extending a face", function()
  local BELOW = V(100, 3, 130)

  it("meets a face, in private until the click, and keeps the selection", function()
    block(V(100, 11.37, 100), V(30, 2, 30))
    ana:set("Extend")
    ana:click(part, "Top")
    look(ana, BELOW, V(104, 10.37, 105))
    near(V(2, 10.37, 2), ana:sees(part, "Size"))
    assert.are.equal(0, ana.Commits)
    ana:click()
    near(V(2, 10.37, 2), part.Size)
    near(10.37 / 2, part.Position.Y)
    assert.are.same({ { part }, 1, 0 }, { ana:selection(), ana.Commits, #support.markers(ana) })
  end)

  it("touches any slanted face with one corner, or closes the gap, and keeps the opposite face still", function()
    local random = Random.new(12)
    for round = 1, 60 do
      local pose, size = support.random_pose(random), support.random_size(random)
      local face = support.FACES[random:NextInteger(1, 6)]
      local axis = Vector3.FromNormalId(face)
      local normal = (random:NextUnitVector() * 0.6 - pose:VectorToWorldSpace(axis)).Unit
      local roof = block(CFrame.lookAlong(pose * (axis * 25), normal), V(40, 40, 2))
      part.CFrame, part.Size = pose, size
      ana:set("CloseGap", round % 2 == 0)
      ana:set("Extend")
      ana:click(part, face)
      ana:aim(roof.CFrame * V(7, 6, -3), -normal)
      ana:click()
      local centre = part.CFrame * (axis * part.Size / 2)
      local spread = part.CFrame:VectorToObjectSpace(normal):Abs():Dot(part.Size * (Vector3.one - axis:Abs())) / 2
      near(round % 2 == 0 and -spread or spread, (centre - roof.CFrame * V(0, 0, -1)):Dot(normal))
      near(pose * (-axis * size / 2), part.CFrame * (-axis * part.Size / 2))
      roof:Destroy()
    end
  end)

  it("takes each of several posts as far as it needs, starting from the face under R", function()
    local other = block(V(110, 1, 100), V(2, 2, 2))
    block(CFrame.new(105, 15, 100) * CFrame.Angles(0, 0, math.pi / 4) * CFrame.new(0, 0.5, 0), V(30, 1, 30))
    support.select(ana, part, other)
    ana:press("R")
    look(ana, V(120, 3, 108), V(107, 17, 108))
    ana:click()
    near(9, part.Size.Y)
    near(19, other.Size.Y)
  end)

  it("stops a dragged face level with the dot under the pointer, or with R at the face", function()
    block(V(110, 3.65, 100), V(8, 7.3, 8))
    ana:drag("Top", 1)
    look(ana, BELOW, V(106.1, 7.2, 104))
    near(5, ana:sees(part, "Size").Y)
    ana:set("Snap", true)
    look(ana, BELOW, V(106.1, 7.2, 104))
    near(7.3, ana:sees(part, "Size").Y)
    look(ana, BELOW, V(108, 5.6, 104))
    near(5, ana:sees(part, "Size").Y)
    look(ana, V(110, 30, 130), V(112, 7.3, 102))
    ana:keyDown("R")
    ana:release()
    near(7.3, part.Size.Y)
  end)

  it("keeps what someone else does to the block meanwhile", function()
    block(V(100, 11, 100), V(30, 2, 30))
    ana:set("Extend")
    ana:click(part, "Top")
    look(ana, BELOW, V(104, 10, 105))
    part.Size = V(6, 4, 2)
    task.wait()
    ana:click()
    near(V(6, 10, 2), part.Size)
  end)

  it("takes a face that is out of sight by its handle", function()
    part.Position = V(100, 12.3, 100)
    ana:set("Extend")
    drag("Bottom", 1)
    assert.are.equal(0, ana.Commits)
    ana:aim(V(120, 9, 100), support.DOWN)
    ana:click()
    near(V(2, 14.3, 2), part.Size)
    ana:nudge(Vector3.yAxis)
    assert.are.equal(2, ana.Commits)
  end)

  it("stops at a second press of its button, or when the selection changes", function()
    for _, interrupt in ipairs({ "Extend", "Duplicate", "Delete" }) do
      local roof = block(V(100, 30, 100), V(30, 2, 30))
      ana:click(part, "Front")
      ana:set("Extend")
      drag("Top", 0)
      look(ana, BELOW, V(104, 29, 105))
      near(29, ana:sees(part, "Size").Y)
      ana:set(interrupt)
      look(ana, BELOW, V(105, 29, 105))
      ana:click()
      assert.are.same({ V(2, 4, 2), { roof }, {} }, { part.Size, ana:selection(), ana:output() })
      roof:Destroy()
    end
  end)

  it("explains a target behind the opposite face, and gives up at Escape", function()
    part.Position = V(100, 12, 100)
    ana:set("Extend")
    ana:click(part, "Top")
    ana:aim(V(120, 9, 100), support.DOWN)
    ana:click()
    assert.matches("behind the opposite face", (select(2, ana:get("Extend"))))
    ana:set("Extend")
    ana:press("Escape")
    assert.are.same({ { part }, 0, "" }, { ana:selection(), ana.Commits, (ana:get("Advice")) })
    ana:click()
    assert.are.same({}, ana:selection())
  end)
end)

describe("Scale's Size", function()
  it("changes only the typed side of each block, and shows only what they share", function()
    local other = block(V(110, 2, 100), V(3.14159, 6, 2))
    support.select(ana, part, other)
    assert.are.same({ Z = 2 }, ana:get("Size"))
    ana:set("Size", { Y = "5" })
    assert.are.same({ V(2, 5, 2), V(3.14159, 5, 2), { Y = 5, Z = 2 } }, { part.Size, other.Size, (ana:get("Size")) })
  end)

  it("is the size that a ball or a cylinder is seen to have", function()
    part.Shape = "Ball"
    task.wait()
    assert.are.same({ V(2, 2, 2), V(2, 2, 2) }, { ana:get("Size"), support.shown(ana, "Handles").Adornee.Size })
    ana:set("Size", { Z = "5" })
    assert.are.equal(V(5, 5, 5), part.Size)
    part.Shape = "Cylinder"
    ana:set("Size", { Y = "7" })
    ana:set("Size", { X = "1" })
    assert.are.equal(V(1, 7, 7), part.Size)
  end)

  it("follows the shape in Build, and comes back with a shape that can fill it", function()
    ana:press("Q")
    ana:set("Shape", "Ball")
    assert.are.equal(V(2, 2, 2), ana:get("Size"))
    ana:set("Shape", "Block")
    assert.are.equal(V(4, 2, 4), ana:get("Size"))
    ana:set("Shape", "Ball")
    ana:set("Size", { X = "6" })
    ana:aim(V(120, 20, 120), support.DOWN)
    ana:click()
    assert.are.same({ V(6, 6, 6), 3 }, { support.built(ana)[1].Size, support.built(ana)[1].Position.Y })
  end)
end)

describe("Imported parts", function()
  it("keep a side that is outside the limits while another is scaled", function()
    part.Size = V(2000, 0.04, 2)
    drag("Back", 2)
    assert.are.equal(V(2000, 0.04, 4), part.Size)
    ana:set("Size", { Z = "9" })
    assert.are.same({ V(2000, 0.04, 9), 2 }, { part.Size, ana.Commits })
  end)

  it("stay round if their mesh is, and stretch if it can", function()
    for _, case in ipairs({
      { "Block", "CylinderMesh", nil, V(5, 4, 5), V(7, 4, 7) },
      { "Block", "SpecialMesh", "Head", V(5, 4, 5), V(7, 4, 7) },
      { "Block", "SpecialMesh", "Cylinder", V(4, 5, 5), V(4, 7, 7) },
      { "Ball", "SpecialMesh", "Sphere", V(4, 4, 5), V(4, 4, 7) },
      { "Cylinder", "BlockMesh", nil, V(4, 4, 5), V(4, 4, 7) },
      { "Ball", "SpecialMesh", "FileMesh", V(5, 5, 5), V(7, 7, 7) },
    }) do
      local mesh = Instance.new(case[2], part)
      if case[3] then mesh.MeshType = case[3] end
      part.Shape, part.Size = case[1], V(4, 4, 4)
      task.wait()
      drag("Back", 1)
      assert.are.equal(case[4], part.Size)
      ana:set("Size", { Z = "7" })
      assert.are.equal(case[5], part.Size)
      mesh:Destroy()
    end
  end)

  it("are mirrored as the shape that is drawn", function()
    local mesh = Instance.new("SpecialMesh", part)
    mesh.MeshType, mesh.Scale, mesh.Offset, part.Size = "CornerWedge", V(1, 2, 3), V(1, 0, 2), V(2, 4, 6)
    local function peak()
      return part.CFrame * (mesh.Offset + part.Size * mesh.Scale * V(0.5, 0.5, -0.5))
    end
    local before = peak()
    ana:set("Mirror")
    near(V(200 - before.X, before.Y, before.Z), peak())
  end)

  for _, class in ipairs({ "TrussPart", "Seat", "VehicleSeat" }) do
    it("can be a " .. class .. ", which is scaled, mirrored and copied with its mesh", function()
      local item = Instance.new(class, workspace)
      item.Size, item.CFrame = V(2, 4, 2), CFrame.lookAlong(V(120, 2, 100), Vector3.xAxis)
      Instance.new("BlockMesh", item).Scale = V(1, 0.5, 1)
      ana:click(item)
      drag("Top", 2)
      for _, command in ipairs({ "Mirror", "Duplicate", "Copy", "Paste" }) do
        ana:set(command)
      end
      local copy = ana:selection()[1]
      assert.are.same({ 4, class, V(2, 6, 2) }, { ana.Commits, copy.ClassName, copy.Size })
      assert.are.equal(V(1, 0.5, 1), copy:FindFirstChildWhichIsA("BlockMesh").Scale)
      near(-Vector3.xAxis, copy.CFrame.LookVector)
    end)
  end

  it("keep a mesh's place when their group grows, and when it is mirrored", function()
    local truss, mesh, light =
      Instance.new("TrussPart"), Instance.new("BlockMesh", part), Instance.new("SpotLight", part)
    truss.Size, truss.Position, mesh.Offset, light.Face = V(2, 4, 2), V(104, 2, 100), V(1, 2, 3), "Left"
    support.model(part, truss)
    ana:click(part)
    drag("Top", 4)
    assert.are.same({ V(2, 4, 6), Vector3.one, V(4, 8, 4) }, { mesh.Offset, mesh.Scale, truss.Size })
    ana:set("Mirror")
    assert.are.same({ V(-2, 4, 6), "Right" }, { mesh.Offset, light.Face.Name })
  end)
end)
