local support = require("./support")
local near, block, built, DOWN = support.near, support.block, support.built, support.DOWN

-- How far the lowest corner of the part's box stands above a plane.
local function clearance(part, point, normal)
  local reach = part.CFrame:VectorToObjectSpace(normal):Abs():Dot(part.Size / 2)
  return (part.Position - point):Dot(normal) - reach
end

describe("Build", function()
  local ana
  before_each(function()
    ana = sim.join("Ana")
    ana:press("Q")
  end)

  it("builds what its window says, where the ghost was", function()
    ana:set("Shape", "wedge")
    ana:set("Size", "3, 1, 5")
    ana:set("Color", Color3.fromRGB(10, 20, 30))
    ana:set("Material", Enum.Material.Brick)
    ana:set("Protected", false)
    ana:aim(Vector3.new(100.3, 20, 50.2), DOWN)
    local ghost_pose = support.shown(ana, "Part").CFrame
    ana:click()
    local part = built(ana)[1]
    assert.are.equal(ghost_pose, part.CFrame)
    assert.are.equal(CFrame.new(100.5, 0.5, 50.5), part.CFrame)
    assert.are.same(
      { "Wedge", "Brick", "0a141e", false, 0, ana.Player.UserId },
      { part.Shape.Name, part.Material.Name, part.Color:ToHex(), part.Protected, part.Transparency, part.Owner }
    )
    assert.are.equal(Enum.PartType.Wedge, ana:get("Preview").Shape)
  end)

  it("lies flush and on the face's grid, on any face of any pose", function()
    local random = Random.new(1)
    for _ = 1, 120 do
      local base = block(support.random_pose(random), support.random_size(random))
      local size, grid = support.random_size(random), ({ 0.25, 1, 1.5 })[random:NextInteger(1, 3)]
      local normal = Vector3.FromNormalId(support.FACES[random:NextInteger(1, 6)])
      local along = (Vector3.one - normal:Abs()) * random:NextUnitVector() * base.Size * 0.45
      ana:set("Size", size)
      ana:set("Grid", grid)
      ana:aim(base.CFrame * (along + normal * 20), base.CFrame:VectorToWorldSpace(-normal))
      ana:click()
      local relative = base.CFrame:ToObjectSpace(built(ana)[1].CFrame)
      near(CFrame.identity, relative.Rotation, 1e-5)
      near((base.Size + size):Dot(normal:Abs()) / 2, relative.Position:Dot(normal))
      local cells = (relative.Position - size / 2 + base.Size / 2) * (Vector3.one - normal:Abs()) / grid
      near((cells + Vector3.one / 2):Floor(), cells)
      local slip = (relative.Position * (Vector3.one - normal:Abs()) - along):Abs()
      assert(math.max(slip.X, slip.Y, slip.Z) < grid / 2 + 1e-3, "it is not in the nearest cell")
      built(ana)[1]:Destroy()
      base:Destroy()
    end
  end)

  for _, shape in ipairs({ "Wedge", "CornerWedge", "Ball", "Cylinder" }) do
    it("lies flush wherever it meets a " .. shape, function()
      local random = Random.new(2)
      for _ = 1, 50 do
        local base = block(support.random_pose(random), support.random_size(random), shape)
        local inside = base.CFrame * (base.Size * Vector3.new(0.02, -0.08, -0.02))
        local origin = inside + random:NextUnitVector() * 30
        local hit = workspace:Raycast(origin, inside - origin)
        ana:aim(origin, inside - origin)
        ana:click()
        local part = built(ana)[1]
        near(0, clearance(part, hit.Position, hit.Normal))
        local own = part.CFrame:VectorToObjectSpace(hit.Normal):Abs()
        near(1, math.max(own.X, own.Y, own.Z), 1e-5)
        part:Destroy()
        base:Destroy()
      end
    end)
  end

  it("rests a ball on its true surface", function()
    ana:set("Shape", "Ball")
    ana:set("Size", Vector3.new(2, 8, 8))
    ana:aim(Vector3.new(100, 20, 50), DOWN)
    ana:click()
    near(1, built(ana)[1].Position.Y)
  end)

  it("turns the ghost with R and tips it with T, by exact right angles", function()
    ana:set("Size", Vector3.new(6, 2, 1))
    ana:aim(Vector3.new(100.1, 20, 50.1), DOWN)
    ana:press("R")
    local ghost = support.shown(ana, "Part")
    assert.are.equal(CFrame.Angles(0, math.pi / 2, 0) + Vector3.new(100.5, 1, 50), ghost.CFrame)
    ana:press("T")
    assert.are.equal(3, ghost.Position.Y)
  end)

  it("moves the ghost onto each new block, and back after an undo", function()
    ana:aim(Vector3.new(100, 20, 50), DOWN)
    ana:click()
    assert.are.equal(3, support.shown(ana, "Part").Position.Y)
    ana:undo()
    assert.are.equal(1, support.shown(ana, "Part").Position.Y)
  end)

  it("shows no ghost and builds nothing in the sky", function()
    ana:aim(Vector3.new(100, 20, 50), Vector3.yAxis)
    ana:click()
    assert.are.same({ 0, 0 }, { #ana:shown(), ana.Commits })
  end)

  it("does not bury the spawn", function()
    ana:aim(Vector3.new(4, 20, 4), DOWN)
    ana:click()
    assert.are.equal(0xAD, ana:refusal().code)
  end)

  it("remembers a player's settings across visits, and not for anyone else", function()
    ana:set("Size", Vector3.new(1, 2, 3))
    ana:set("Material", "Glass")
    ana:leave()
    local bo = sim.join("Bo")
    ana = sim.join("Ana")
    ana:tool("Build")
    bo:press("Q")
    assert.are.same({ Vector3.new(1, 2, 3), Enum.Material.Glass }, { ana:get("Size"), (ana:get("Material")) })
    assert.are.equal(Vector3.new(4, 2, 4), bo:get("Size"))
  end)
end)

describe("Build's ghost", function()
  local ana, under
  before_each(function()
    ana, under = sim.join("Ana"), block(Vector3.new(50, 1, 50))
    ana:press("Q")
    ana:aim(Vector3.new(50, 30, 50), support.DOWN)
  end)

  it("follows what it stands on, while the pointer rests", function()
    under.Position = Vector3.new(50, 5, 50)
    task.wait()
    near(7, support.shown(ana, "Part").Position.Y)
    under:Destroy()
    task.wait()
    near(1, support.shown(ana, "Part").Position.Y)
  end)

  it("turns and tips from the window too", function()
    ana:set("Turn")
    near(Vector3.new(0, 90, 0), support.shown(ana, "Part").Orientation)
    ana:set("Tip")
    near(Vector3.zAxis, support.shown(ana, "Part").CFrame.UpVector)
  end)
end)

describe("Delete", function()
  local ana
  before_each(function()
    ana = sim.join("Ana")
  end)

  it("highlights, deletes, and can be undone", function()
    local part = support.build_at(ana, 100, 50)
    ana:press("E")
    assert.are.equal(part, support.shown(ana, "SelectionBox").Adornee)
    ana:click()
    assert.are.same({ 0, 0 }, { #built(ana), #ana:shown() })
    ana:undo()
    near(Vector3.new(100, 1, 50), built(ana)[1].Position)
  end)

  it("refuses a click that was meant for a block that has just gone, and spares the one behind", function()
    local lower, upper = block(Vector3.new(50, 1, 50)), block(Vector3.new(50, 3, 50))
    local bo = sim.join("Bo")
    for _, player in ipairs({ ana, bo }) do
      player:press("E")
      player:aim(Vector3.new(50, 30, 50), support.DOWN)
    end
    bo:click()
    assert.are.same({ lower, nil }, { support.shown(ana, "SelectionBox").Adornee, upper.Parent })
    ana:click()
    assert.are.same({ 0xB9, workspace }, { ana:refusal().code, lower.Parent })
    ana:click()
    assert.is_nil(lower.Parent)
  end)

  it("takes a group along with its last part", function()
    local first, second = block(Vector3.new(50, 5, 50)), block(Vector3.new(60, 5, 50))
    local model = support.model(first, second)
    ana:press("E")
    ana:click(first)
    assert.are.same({ second }, model:GetChildren())
    ana:click(second)
    assert.is_nil(model.Parent)
  end)

  it("only selects while Shift is held", function()
    local part = block(Vector3.new(50, 5, 50))
    ana:press("E")
    ana:keyDown("LeftShift")
    ana:click(part)
    assert.are.same({ part }, ana:selection())
  end)

  it("is refused another's block until its owner gives trust, but an admin is not", function()
    local first, second = support.build_at(ana, 100, 50), support.build_at(ana, 120, 50)
    local bo, admin = sim.join("Bo"), sim.join("Cy", { admin = true })
    bo:press("E")
    bo:click(first)
    assert.matches("belongs to Ana", bo:refusal().message)
    ana:trust(bo)
    bo:click(first)
    admin:press("E")
    admin:click(second)
    assert.are.equal(0, #built(ana))
  end)

  it("is refused a character", function()
    local bo = sim.join("Bo")
    ana:press("E")
    ana:click(bo.Player.Character.HumanoidRootPart)
    assert.are.equal(0xBB, ana:refusal().code)
  end)
end)
