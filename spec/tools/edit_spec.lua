local support = require("./support")
local near, block, built = support.near, support.block, support.built

describe("Edit", function()
  local ana, first, second
  before_each(function()
    ana = sim.join("Ana")
    first, second = support.build_at(ana, 100, 50), support.build_at(ana, 110, 50)
    ana:press("X")
    support.select(ana, first, second)
  end)

  it("shows its window only while something is selected", function()
    assert.are.same({ "Transform", "2 selected" }, ana:windows())
    ana:press("Escape")
    assert.are.same({ "Transform" }, ana:windows())
  end)

  it("has advice and complaints that last only until the player selects something", function()
    for name, field in pairs({ Color = "Paint", Room = "Enter" }) do
      ana:press("Escape")
      ana:tool(name)
      ana:set(field)
      assert.is_string(select(2, ana:get(field)))
      ana:box(Vector3.new(100, 50, 50), Vector3.new(95, 1, 45), Vector3.new(105, 1, 55))
      assert.is_nil((select(2, ana:get(field))))
    end
    ana:press("X")
    assert.are.equal("", ana:get("Advice"))
    ana:press("Escape")
    assert.matches("Click a block", (ana:get("Advice")))
  end)

  it("says once that a copy leaves something out, and only if it does", function()
    local function told(key)
      support.select(ana, first, second)
      ana:chat()
      ana:press("LeftControl", key)
      local lines = ana:chat()
      if key ~= "C" then ana:undo() end
      if lines[1] then assert.matches("The copy leaves out", lines[1].text) end
      return #lines
    end
    local function check(count)
      assert.are.same({ count, count, count }, { told("C"), told("D"), told("X") })
    end
    Instance.new("PointLight", second)
    second:SetAttribute("Text", ("x"):rep(4096))
    check(0)
    second:SetAttribute("Text", ("x"):rep(4097))
    check(1)
    second:SetAttribute("Text", nil)
    second.PointLight.Archivable = false
    check(1)
    second.PointLight.Archivable = true
    Instance.new("ModuleScript", second.PointLight)
    check(1)
  end)

  it("keeps its keys after the player closes the window", function()
    ana:close("2 selected")
    ana:press("LeftControl", "D")
    assert.are.same({ 4, { "Transform" } }, { #built(ana), ana:windows() })
  end)

  it("duplicates on top, selects the copies, and undoes in one step", function()
    ana:set("Duplicate")
    assert.are.same({ built(ana)[3], built(ana)[4] }, ana:selection())
    near(second.Position + Vector3.new(0, 2, 0), built(ana)[4].Position)
    ana:undo()
    assert.are.same({ first, second }, built(ana))
  end)

  it("pastes what was cut, as often as the player likes, flush and on the same grid", function()
    ana:press("LeftControl", "X")
    assert.are.same({ 0, { "Move" } }, { #built(ana), ana:running() })
    for _, z in ipairs({ 200.3, 220.3 }) do
      ana:aim(Vector3.new(-100.2, 30, z), support.DOWN)
      ana:press("LeftControl", "V")
    end
    assert.are.same(
      { Vector3.new(-105, 1, 200), Vector3.new(-95, 1, 220) },
      { built(ana)[1].Position, built(ana)[4].Position }
    )
  end)

  it("groups and ungroups, and undoes both", function()
    ana:press("LeftControl", "G")
    local model = built(ana)[1]
    assert.are.same({ { first, second }, { model } }, { model:GetChildren(), ana:selection() })
    ana:press("LeftControl", "U")
    assert.are.same({ { first, second }, { first, second } }, { built(ana), ana:selection() })
    ana:undo()
    assert.are.equal("Model", first.Parent.ClassName)
    ana:undo()
    assert.are.same({ 2, "Ana.reg" }, { #built(ana), first.Parent.Name })
  end)

  it("nudges the selection, unless the tool in hand does", function()
    ana:set("Increment", 4)
    ana:nudge(Vector3.yAxis)
    near(5, second.Position.Y)
    ana:press("F")
    ana:set("NudgeBy", "0,5")
    ana:nudge(Vector3.yAxis)
    assert.are.same({ 5.5, 5.5 }, { first.Position.Y, second.Position.Y })
    ana:undo()
    near(5, second.Position.Y)
  end)

  it("carries out commands on thousands of parts in order, a few ticks apart", function()
    local parts = {}
    for index = 0, 3099 do
      parts[index + 1] = block(Vector3.new(200 + index % 100, 1, 200 + index // 100), Vector3.one)
    end
    ana:box(Vector3.new(250, 300, 215), Vector3.new(190, 1, 190), Vector3.new(310, 1, 240))
    for _ = 1, 3 do
      ana:nudge(Vector3.yAxis)
    end
    task.wait(0.5)
    ana:press("F")
    ana:set("Mirror")
    ana:nudge(Vector3.yAxis)
    task.wait(0.5)
    assert.are.same({ Vector3.new(299, 5, 200), 7 }, { parts[1].Position, ana.Commits })
  end)

  it("keeps a change that another player makes between the press and the pull", function()
    ana:click(first)
    ana:drag("Top", 0.1)
    first.Position = Vector3.new(90, 1, 50)
    task.wait()
    ana:drag("Top", 2)
    ana:release()
    near(Vector3.new(90, 3, 50), first.Position)
  end)

  it("deletes the selection", function()
    ana:press("Delete")
    assert.are.same({ {}, {} }, { built(ana), ana:selection() })
  end)

  it("deletes a block together with another player's that is inside it", function()
    local bo = sim.join("Bo")
    local inner = support.build_at(bo, 130, 50)
    inner.Protected, inner.Parent = false, first
    support.select(ana, inner, first)
    ana:press("Delete")
    assert.are.same({ { second }, {} }, { built(ana), built(bo) })
  end)

  it("opens single blocks to others, who cannot change that", function()
    local bo = sim.join("Bo")
    ana:click(first)
    ana:set("Unprotect")
    bo:press("X")
    bo:click(first)
    bo:nudge(Vector3.yAxis)
    bo:set("Protect")
    assert.are.same({ 2, 0x8E }, { first.Position.Y, bo:refusal().code })
    bo:click(second)
    bo:nudge(Vector3.yAxis)
    assert.are.same({ 1, 0xDE }, { second.Position.Y, bo:refusal().code })
  end)

  it("gives a copy of someone else's block to the player who made it", function()
    local bo = sim.join("Bo")
    bo:press("X")
    bo:click(first)
    bo:set("Duplicate")
    assert.are.equal(bo.Player.UserId, built(bo)[1].Owner)
  end)

  for _, shape in ipairs(Enum.PartType:GetEnumItems()) do
    it("mirrors a " .. shape.Name .. " into its true reflection", function()
      local random = Random.new(8)
      for _, axis in ipairs(Enum.Axis:GetEnumItems()) do
        local part = block(support.random_pose(random), support.random_size(random), shape)
        local centre, flip, rays = part.Position, Vector3.one - Vector3.FromAxis(axis) * 2, {}
        local inside = part.CFrame:VectorToWorldSpace(part.Size * Vector3.new(0.02, -0.08, -0.02))
        for index = 1, 30 do
          local from = random:NextUnitVector() * 20
          rays[index] = { from, workspace:Raycast(centre + from, inside - from).Distance }
        end
        ana:aim(centre + rays[1][1], inside - rays[1][1])
        ana:click()
        ana:set("MirrorAxis", axis)
        ana:set("Mirror")
        for _, ray in ipairs(rays) do
          near(ray[2], workspace:Raycast(centre + ray[1] * flip, (inside - ray[1]) * flip).Distance, 5e-3)
        end
        part:Destroy()
      end
    end)
  end

  it("mirrors blocks into each other's places, with signs on the mirrored side", function()
    local sign = Instance.new("Sign")
    sign.Face, sign.Parent = "Right", first
    ana:press("LeftControl", "M")
    assert.are.same({ CFrame.new(110, 1, 50), "Left" }, { first.CFrame, sign.Face.Name })
  end)
end)
