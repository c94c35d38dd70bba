local support = require("./support")
local near, block, look, pull = support.near, support.block, support.look, support.pull
local V = Vector3.new
local ABOVE, CAMERA = V(100, 60, 100), V(100, 20, 130)

describe("Move's free drag", function()
  local ana, part
  before_each(function()
    part, ana = block(V(100, 1, 100), V(4, 2, 4)), sim.join("Ana")
    ana:press("X")
  end)

  it("selects the block, previews in private on the grid, and is one step to undo", function()
    local bo = sim.join("Bo")
    pull(ana, CAMERA, V(100, 2, 100), V(105, 2, 101), V(110.3, 2, 96.8))
    assert.are.same({ { part }, 0 }, { ana:selection(), ana.Commits })
    assert.are.same({ CFrame.new(110, 1, 97), V(100, 1, 100) }, { ana:sees(part, "CFrame"), bo:sees(part, "Position") })
    assert.is_nil(support.shown(ana, "Handles"))
    ana:release()
    assert.are.same({ CFrame.new(110, 1, 97), 1, 0 }, { part.CFrame, ana.Commits, #support.markers(ana) })
    assert.are.same({ part, V(110, 1, 97) }, { support.shown(ana, "Handles").Adornee, (ana:get("Position")) })
    ana:undo()
    assert.are.equal(CFrame.new(100, 1, 100), part.CFrame)
  end)

  it("does not jump when it is taken by its top, and commits nothing where it began", function()
    pull(ana, CAMERA, V(101, 2, 101), V(101.2, 2, 101))
    ana:release()
    assert.are.same({ CFrame.new(100, 1, 100), 0 }, { part.CFrame, ana.Commits })
  end)

  it("is cancelled by Escape, which keeps the selection", function()
    pull(ana, CAMERA, V(100, 2, 100), V(110, 2, 100))
    ana:press("Escape")
    look(ana, CAMERA, V(120, 2, 100))
    ana:release()
    assert.are.same(
      { CFrame.new(100, 1, 100), 0, { part } },
      { ana:sees(part, "CFrame"), ana.Commits, ana:selection() }
    )
  end)

  it("ends quietly if the block is deleted, cut or replaced in the selection meanwhile", function()
    for _, interrupt in ipairs({ "Delete", "Cut", "Duplicate", "script" }) do
      local held = block(V(100, 1, 110), V(4, 2, 4))
      pull(ana, CAMERA, V(100, 2, 110), V(110, 2, 110))
      if interrupt == "script" then
        held:Destroy()
      else
        ana:set(interrupt)
      end
      look(ana, CAMERA, V(120, 2, 110))
      ana:release()
      assert.are.same({ V(100, 1, 110), {}, 0 }, { held.Position, ana:output(), #support.markers(ana) })
      assert.is_nil(ana:refusal())
      held:Destroy()
    end
  end)

  it("stays where it last was while the pointer is on the sky", function()
    pull(ana, CAMERA, V(100, 2, 100), V(110, 2, 100), V(100, 90, 0))
    ana:release()
    assert.are.equal(V(110, 1, 100), part.Position)
  end)

  it("leaves a drag alone that has Shift, starts on the ground or another's block, or is a finger's first", function()
    local theirs = support.build_at(sim.join("Bo"), 120, 100)
    pull(ana, CAMERA, theirs.Position, V(130, 0, 100))
    pull(ana, CAMERA, V(90, 0, 100), V(130, 0, 100))
    look(ana, CAMERA, part.Position)
    ana:grab(true)
    ana:keyDown("LeftShift")
    pull(ana, CAMERA, part.Position, V(130, 0, 100))
    ana:keyUp("LeftShift")
    ana:release()
    assert.are.same({ {}, 0 }, { ana:selection(), ana.Commits })
    ana:click(part)
    look(ana, CAMERA, V(100, 2, 100))
    ana:grab(true)
    look(ana, CAMERA, V(90, 2, 100))
    ana:release()
    assert.are.equal(V(90, 1, 100), part.Position)
  end)

  it("rests any shape flush on any surface, aligned or not", function()
    local random, shapes = Random.new(11), Enum.PartType:GetEnumItems()
    for round = 1, 150 do
      local base = block(support.random_pose(random), support.random_size(random), shapes[round % 5 + 1])
      part.CFrame = support.random_pose(random).Rotation + V(100, 30, 100)
      part.Size, part.Shape = support.random_size(random), shapes[round // 5 % 5 + 1]
      local inside = base.CFrame * (base.Size * V(0.02, -0.08, -0.02))
      local camera, rotation = inside + random:NextUnitVector() * 30, part.CFrame.Rotation
      local hit = workspace:Raycast(camera, inside - camera)
      ana:set("Snap", false)
      ana:set("Align", round % 2 == 0)
      pull(ana, ABOVE, part.CFrame * (part.Size * V(0.02, -0.08, -0.02)))
      look(ana, camera, inside)
      ana:release()
      local function meets_slab(depth)
        local slab = Instance.new("Part")
        slab.Size, slab.CFrame = V(80, 80, 2), CFrame.lookAlong(hit.Position + hit.Normal * (depth - 1), hit.Normal)
        return table.find(workspace:GetPartsInPart(slab), part) ~= nil
      end
      assert.are.same({ true, false }, { meets_slab(0.03), meets_slab(-0.03) })
      local own = part.CFrame:VectorToObjectSpace(hit.Normal):Abs()
      if round % 2 == 0 then
        near(1, math.max(own.X, own.Y, own.Z), 1e-5)
      else
        assert.are.equal(rotation, part.CFrame.Rotation)
      end
      base:Destroy()
    end
  end)

  it("stands square on a turned slab with Align, on that slab's grid", function()
    local slab = block(CFrame.new(130.3, 10, 100) * CFrame.Angles(0.2, 0.3, 0.1), V(20, 2, 20))
    ana:set("Align", true)
    pull(ana, ABOVE, V(100, 2, 100))
    ana:aim(slab.CFrame * V(3.2, 30, -4.9), -slab.CFrame.UpVector)
    ana:release()
    near(slab.CFrame * CFrame.new(3, 2, -5), part.CFrame)
  end)

  it("puts its nearest corner or middle on the dot that the pointer is on, even from just outside the face", function()
    block(V(130.37, 1, 100.21), V(10, 2, 10))
    pull(ana, ABOVE, V(101.8, 2, 101.7), V(133, 2, 102))
    assert.are.equal(9, #support.markers(ana))
    look(ana, ABOVE, V(135.6, 2, 105.4))
    near(V(133.37, 3, 103.21), ana:sees(part, "Position"))
    ana:release()
    pull(ana, ABOVE, V(133.4, 4, 103.1), V(130.5, 2, 100.3))
    ana:release()
    near(V(130.37, 3, 100.21), part.Position)
  end)

  it("stays on the face at its far corners and edges, when it is held by its near side", function()
    block(V(100, 1, 80), V(20, 2, 16))
    part.Size = V(1, 9, 1)
    for x, wanted in pairs({ [90] = V(90.5, 6.5, 72.5), [100] = V(100, 6.5, 72.5), [110] = V(109.5, 6.5, 72.5) }) do
      part.Position = V(100, 4.5, 100)
      pull(ana, CAMERA, V(100, 3, 100.5), V(103, 2, 76), V(x, 2, 72.1))
      ana:release()
      near(wanted, part.Position)
    end
  end)

  it("clicks into a corner that its own comes near, unless Snap is off", function()
    block(V(130, 1, 100), V(10.6, 2, 10.6))
    for _, case in ipairs({ { true, V(133.3, 3, 103.3) }, { false, V(133.7, 3, 103.7) } }) do
      part.Position = V(100, 1, 100)
      ana:set("Snap", case[1])
      pull(ana, ABOVE, V(100, 2, 100))
      ana:aim(V(133.45, 30, 103.45), support.DOWN)
      ana:release()
      near(case[2], part.Position)
    end
  end)

  it("does not sink into the floor when it is put against a wall", function()
    block(V(100, 10, 80), V(40, 20, 2))
    pull(ana, V(100, 2, 130), V(100, 1.9, 102), V(106, 0.2, 81))
    ana:release()
    near(V(106, 1, 83), part.Position)
  end)

  it("turns and tips by exact quarters, during a drag and in place", function()
    part.Size = V(6, 2, 4)
    pull(ana, CAMERA, V(100, 2, 100), V(110, 2, 100))
    ana:press("R")
    ana:release()
    assert.are.same({ CFrame.Angles(0, math.pi / 2, 0) + V(110, 1, 100), 1 }, { part.CFrame, ana.Commits })
    ana:set("Tip")
    assert.are.same({ V(110, 3, 100), 1 }, { part.Position, math.abs(part.CFrame.RightVector.Y) })
  end)

  it("carries a group whole, with its pivot and its sides that are outside the limits", function()
    local sheet = block(V(104, 2.02, 100), V(2000, 0.04, 1))
    local model = support.model(part, sheet)
    model.WorldPivot = part.CFrame
    pull(ana, ABOVE, V(100, 2, 101), V(100, 2, 111))
    ana:release()
    assert.are.same({ { model }, V(2000, 0.04, 1) }, { ana:selection(), sheet.Size })
    near(V(100, 1, 110), model:GetPivot().Position)
    near(V(104, 2.02, 110), sheet.Position)
  end)

  it("carries a thousand blocks, within the budget of each step", function()
    local last
    for index = 0, 999 do
      last = block(V(200.5 + index % 40 * 2, 0.5, 200.5 + index // 40 * 2), Vector3.one)
    end
    ana:box(V(240, 200, 225), V(190, 1, 190), V(290, 1, 260))
    pull(ana, V(240, 200, 225), V(200.5, 1, 200.5), V(195.5, 1, 200.5), V(190.5, 1, 200.5))
    ana:release()
    assert.are.same({ V(268.5, 0.5, 248.5), 1 }, { last.Position, ana.Commits })
  end)
end)
