local support = require("./support")
local near, block = support.near, support.block
local V, QUARTER = Vector3.new, CFrame.Angles(0, math.pi / 2, 0)

describe("Rotate's pivot", function()
  local ana, left, right
  local function turn(degrees)
    ana:turn("Y", math.rad(degrees))
    ana:release()
  end
  before_each(function()
    ana, left, right = sim.join("Ana"), block(V(50, 5, 50)), block(V(60, 5, 50))
    ana:press("C")
    support.select(ana, left, right)
  end)

  for pivot, places in pairs({
    Centre = { V(55, 5, 55), V(55, 5, 45) },
    Each = { V(50, 5, 50), V(60, 5, 50) },
    First = { V(50, 5, 50), V(50, 5, 40) },
    Last = { V(60, 5, 60), V(60, 5, 50) },
  }) do
    it("turns about " .. pivot .. " alike by arc, by nudges and by typing", function()
      local wanted = { QUARTER + places[1], QUARTER + places[2] }
      ana:set("Pivot", pivot)
      ana:turn("Y", math.pi / 2)
      near(wanted[2], ana:sees(right, "CFrame"))
      ana:release()
      assert.are.same(wanted, { left.CFrame, right.CFrame })
      ana:set("Orientation", { Y = "0" })
      near(CFrame.new(60, 5, 50), right.CFrame)
      for _ = 1, 6 do
        ana:nudge(Vector3.yAxis)
      end
      near(wanted[1], left.CFrame)
    end)
  end

  it("turns each group as a whole, and each about its own axes", function()
    local third = block(CFrame.new(70, 5, 50) * CFrame.Angles(1, 0, 0))
    local before = third.CFrame
    support.model(left, right)
    support.select(ana, left, third)
    ana:set("Pivot", "Each")
    turn(90)
    near(V(55, 5, 55), left.Position)
    near(before * QUARTER, third.CFrame)
  end)

  it("is the snap point nearest to a click, which selects nothing", function()
    ana:click(left)
    ana:set("Pivot", "Point")
    support.look(ana, V(60, 30, 70), V(61.2, 6, 52.1))
    ana:click()
    assert.are.same({ { left }, 1 }, { ana:selection(), #support.markers(ana) })
    assert.are.equal(V(62, 6, 53), support.markers(ana)[1].Position)
    turn(180)
    near(V(74, 5, 56), left.Position)
  end)

  it("is forgotten when something else is selected", function()
    ana:click(left)
    ana:set("PickPivot")
    ana:click(right)
    ana:click(left)
    assert.are.equal("Point", (ana:get("Pivot")))
    ana:click(right)
    assert.are.same({ "Centre", 0 }, { ana:get("Pivot"), #support.markers(ana) })
    turn(90)
    near(V(60, 5, 50), right.Position)
  end)

  it("is not picked after a second press of the button", function()
    ana:set("PickPivot")
    ana:set("PickPivot")
    ana:click(right)
    assert.are.same({ "Centre", { right } }, { ana:get("Pivot"), ana:selection() })
  end)

  it("goes back to the last choice if no point is picked", function()
    ana:set("Pivot", "Last")
    ana:press("R")
    ana:press("Escape")
    assert.are.same({ "Last", 2 }, { ana:get("Pivot"), #ana:selection() })
  end)

  it("keeps angles as they were typed, box by box", function()
    ana:click(left)
    for _, typed in ipairs({ { X = "180" }, { Y = "0" }, { Z = "0" } }) do
      ana:set("Orientation", typed)
    end
    near(CFrame.new(50, 5, 50) * CFrame.Angles(math.pi, 0, 0), left.CFrame)
    assert.are.equal(V(180, 0, 0), ana:get("Orientation"))
  end)

  it("lets a drag go on when an Increment arrives in the middle of it", function()
    ana:turn("Y", 0.01)
    ana:set("Increment", 45)
    turn(80)
    near(QUARTER, left.CFrame.Rotation)
  end)
end)
