local garage = require("./garage")
local support = require("./support")
local near = support.near
local block = support.block
local DOWN = support.DOWN
local all = garage.all
local count_welded = garage.count_welded
local click_above = garage.click_above
local last_said = garage.last_said
local build_plate = garage.build_plate
local build_car = garage.build_car
local release = garage.release
local assert_hinges_meet = garage.assert_hinges_meet
local V = Vector3.new

local ana
before_each(function()
  ana = garage.join()
end)

describe("Build", function()
  it("places a seat, and gives the next block its own size back", function()
    build_plate()
    ana:set("Shape", "Seat")
    click_above(60, 0)
    assert.equal(V(2, 1, 2), all("Seat")[1].Size)
    ana:set("Shape", "Wedge")
    assert.equal(V(6, 1, 10), ana:get("Size"))
    assert.equal(0, #all("WeldConstraint"))
  end)

  it("welds a driver's seat on, facing along the plate, in one step", function()
    local plate = build_plate()
    ana:set("Shape", "Driver's seat")
    ana:aim(V(20, 10, 0), V(20, -9, 0))
    ana:click()
    local seat = all("VehicleSeat")[1]
    near(1, math.abs(seat.CFrame.LookVector.Z))
    assert.same({ plate, "Contraption" }, { seat.WeldConstraint.Part0, seat.Parent.Name })
    assert.equal(seat.Parent, plate.Parent)
    ana:undo()
    assert.same({ plate }, support.built(ana))
    assert.same({}, plate:GetJoints())
  end)

  it("sticks a block to a released car without anchoring it, unless told not to", function()
    local plate = build_car()
    release(plate)
    ana:tool("Build")
    ana:set("Shape", "Block")
    ana:set("Size", Vector3.one)
    click_above(40, 4)
    assert.equal(3, count_welded(plate))
    assert.is_false(plate:IsGrounded())
    ana:set("Sticks", false)
    click_above(40, -4)
    assert.equal(3, count_welded(plate))
  end)
end)

describe("Hinge", function()
  it("puts pairs of wheels on a plate, and lifts it until they stand on the ground", function()
    local plate, seat = build_car()
    assert.equal(4, #all("Part", "Wheel"))
    for _, wheel in ipairs(all("Part", "Wheel")) do
      near(V(3.6, 1.5, 3.5), (wheel.Position - V(40, 0, 0)):Abs(), 0.05)
      near(-seat.CFrame.RightVector, wheel.HingeConstraint.Attachment0.WorldAxis)
      assert.equal(plate.Parent, wheel.Parent)
    end
    near(V(40, 2.5, 0), seat.Position)
    assert_hinges_meet()
  end)

  it("takes along what stands on the plate, and undoes all in one step", function()
    local plate = build_plate()
    local crate, wall = block(V(40, 2, 0), V(2, 2, 2)), block(V(40, 2, 5.5), V(4, 4, 1))
    ana:tool("Hinge")
    click_above(42, -3.5)
    assert.same({ 3, 2 }, { crate.Position.Y, wall.Position.Y })
    assert.equal(plate, crate.WeldConstraint.Part0)
    task.wait(1)
    ana:undo()
    assert.same({ 0.5, 2 }, { plate.Position.Y, crate.Position.Y })
    assert.same({ {}, {}, {} }, { plate:GetChildren(), crate:GetChildren(), all("Model", "Contraption") })
  end)

  it("puts no wheel into another", function()
    build_car()
    click_above(42, -2.5)
    assert.matches("no room", last_said(ana))
    assert.equal(4, #all("Part", "Wheel"))
  end)

  it("gives a wheel a motor, and takes it away again", function()
    local post = block(V(40, 10, 0), V(2, 20, 2))
    ana:tool("Hinge")
    ana:set("Pair", false)
    ana:set("Motor", true)
    ana:click(post, "Right")
    task.wait(1)
    local wheel = all("Part", "Wheel")[1]
    near(math.pi, wheel.AssemblyAngularVelocity.Magnitude, 0.1)
    ana:set("Motor", false)
    ana:click(wheel, "Right")
    assert.equal(Enum.ActuatorType.None, wheel.HingeConstraint.ActuatorType)
  end)

  it("hangs a door by the edge that is clicked, and shows that axis first", function()
    local post, door = block(V(37.5, 4, 0), V(1, 8, 1)), block(V(40, 4, 0), V(4, 7, 0.5))
    ana:tool("Hinge")
    ana:set("Action", "Hinge")
    ana:aim(V(38.3, 4, 9), -Vector3.zAxis)
    ana:click()
    ana:aim(V(37.5, 4, 9), -Vector3.zAxis)
    local axis = support.shown(ana, "Part")
    near(V(38, 4, 0.25), axis.Position)
    near(Vector3.yAxis, axis.CFrame.RightVector)
    ana:click()
    assert.same({ true, false }, { post.Anchored, door.Anchored })
    door:ApplyImpulse(Vector3.zAxis * door.AssemblyMass * 10)
    task.wait(0.3)
    assert.is_true(door.Position.Z > 0.5)
    assert_hinges_meet()
    ana:set("Action", "Unhinge")
    ana:click(door, "Top")
    assert.same({ {}, {} }, { post:GetChildren(), door:GetChildren() })
  end)

  it("replaces the weld between the two blocks", function()
    local plate, seat = build_car()
    ana:set("Action", "Hinge")
    ana:click(seat)
    click_above(40, 4)
    assert.same({ 0, 5 }, { #all("WeldConstraint"), #all("HingeConstraint") })
    near(Vector3.yAxis, seat.HingeConstraint.Attachment0.WorldAxis)
    assert.is_true(plate.Anchored)
  end)

  it("shows joints only while it is in hand", function()
    build_car()
    task.wait(0.5)
    assert.equal(5, #support.markers(ana))
    ana:tool("Hinge", false)
    assert.equal(0, #support.markers(ana))
  end)
end)

describe("Weld", function()
  it("welds all that touches, but not the ground, a stranger's block or a wheel", function()
    local plate = build_car()
    local crate, top = block(V(40, 3, 3), V(2, 2, 2)), block(V(40, 5, 3), V(2, 2, 2))
    local bo = sim.join("Bo")
    local theirs = support.build_at(bo, 40, 7)
    ana:tool("Weld")
    ana:click(top)
    assert.equal(4, count_welded(plate))
    assert.same({ plate.Parent, plate.Parent }, { crate.Parent, top.Parent })
    assert.same({}, theirs:GetJoints())
    ana:undo()
    assert.equal(2, count_welded(plate))
  end)

  it("welds two blocks that are apart, or a selection, and unwelds them", function()
    local a, b, c = block(V(40, 1, 0)), block(V(50, 1, 0)), block(V(60, 1, 0))
    ana:tool("Weld")
    ana:set("Action", "Two")
    ana:click(a)
    ana:click(b)
    assert.equal(2, count_welded(a))
    ana:keyDown("LeftShift")
    ana:click(a)
    ana:click(c)
    ana:keyUp("LeftShift")
    ana:set("Weld")
    assert.equal(2, #all("WeldConstraint"))
    ana:set("Weld")
    assert.equal("They are joined already.", last_said(ana))
    ana:set("Unweld")
    assert.equal(0, #all("WeldConstraint"))
    ana:undo()
    ana:set("Action", "Unweld")
    ana:click(c)
    assert.same({ 2, 0 }, { count_welded(a), #c:GetJoints() })
  end)
end)

describe("thousands of blocks", function()
  local function lay(count)
    local model, parts = Instance.new("Model", workspace), {}
    for index = 0, count - 1 do
      local part = Instance.new("Part")
      part.Size, part.Position, part.Parent = Vector3.one, V(10 + index % 100, 0.5, 10 + index // 100), model
      parts[index + 1] = part
      if index % 500 == 0 then task.wait() end
    end
    return parts
  end

  it("are refused as a selection to weld, with the limit", function()
    local parts = lay(9000)
    ana:tool("Weld")
    ana:keyDown("LeftShift")
    ana:click(parts[1])
    ana:keyUp("LeftShift")
    ana:set("Weld")
    assert.equal("Select at most 2000 blocks at a time.", last_said(ana))
    assert.same({ "Weld" }, ana:running())
  end)

  it("do not stop a tool that points at them, if all are welded to one", function()
    local parts = lay(5000)
    for index = 2, #parts do
      local weld = Instance.new("WeldConstraint")
      weld.Part0, weld.Part1, weld.Parent = parts[1], parts[index], parts[index]
      if index % 500 == 0 then task.wait() end
    end
    for _, name in ipairs({ "Weld", "Anchor", "Hinge", "Grab" }) do
      ana:tool(name)
      ana:aim(V(10, 50, 10), DOWN)
      task.wait(0.5)
      assert.is_nil(ana:refusal())
      assert.equal(150, #support.markers(ana))
    end
  end)
end)
