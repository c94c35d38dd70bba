local garage = require("./garage")
local support = require("./support")
local near = support.near
local DOWN = support.DOWN
local all = garage.all
local click_above = garage.click_above
local last_said = garage.last_said
local build_plate = garage.build_plate
local build_car = garage.build_car
local release = garage.release
local poses = garage.poses
local assert_hinges_meet = garage.assert_hinges_meet
local V = Vector3.new

local ana
before_each(function()
  ana = garage.join()
end)

describe("Anchor", function()
  it("releases a whole car in one click, and anchors it in another", function()
    local plate, seat = build_car()
    release(plate)
    assert.same({ false, false }, { plate.Anchored, seat.Anchored })
    ana:click(seat)
    for _, part in ipairs(plate.Parent:GetChildren()) do
      assert.is_true(part.Anchored)
    end
    ana:undo()
    assert.is_false(plate:IsGrounded())
  end)

  it("resets a car that has been driven, with its driver", function()
    local plate, seat = build_car()
    local built = poses(plate.Parent)
    release(plate)
    seat:Sit(ana.Player.Character.Humanoid)
    ana:drive(1, 0.5)
    task.wait(2)
    assert.is_true((plate.Position - V(40, 1.5, 0)).Magnitude > 10)
    ana:drive(0, 0)
    ana:set("Reset")
    task.wait(1)
    for index, pose in ipairs(poses(plate.Parent)) do
      near(built[index], pose, 0.05)
    end
    near(V(40, 0, 0), ana.Player.Character:GetPivot().Position * V(1, 0, 1), 1)
  end)

  it("resets by R, or by the button and a click", function()
    local crate = support.build_at(ana, 40, 0)
    release(crate)
    for _, reset in ipairs({
      function()
        ana:aim(crate.Position + V(0, 9, 0), DOWN)
        ana:press("R")
      end,
      function()
        ana:set("Reset")
        ana:click(crate)
      end,
    }) do
      crate.AssemblyLinearVelocity = V(40, 40, 0)
      task.wait(0.3)
      reset()
      task.wait(0.5)
      near(CFrame.new(40, 1, 0), crate.CFrame, 0.05)
      assert.is_false(crate.Anchored)
    end
  end)

  it("does not tear a car by resetting only the player's own share of it", function()
    local plate, bo = build_plate(), sim.join("Bo")
    ana:trust(bo)
    bo:tool("Hinge")
    bo:click(plate, "Right")
    release(plate)
    plate.AssemblyLinearVelocity = V(0, 20, 60)
    task.wait(0.3)
    ana:set("Reset")
    ana:click(plate)
    assert.matches("Bo", ana:refusal().message)
    assert_hinges_meet()
    ana:tool("Hinge")
    ana:set("Action", "Unhinge")
    ana:click(plate)
    assert.same({}, plate:GetJoints())
  end)

  it("leaves a stranger's contraption alone", function()
    local plate = build_car()
    local bo = sim.join("Bo")
    bo:tool("Anchor")
    bo:click(plate, "Front")
    assert.matches("Ana", last_said(bo))
    assert.is_true(plate.Anchored)
  end)
end)

describe("The other tools", function()
  it("move, turn, copy and delete a car as one", function()
    local plate = build_car()
    release(plate)
    ana:tool("Move")
    ana:click(plate, "Front")
    ana:set("Position", { X = 70 })
    ana:press("R")
    assert_hinges_meet()
    ana:press("LeftControl", "C")
    ana:aim(V(100, 50, 0), DOWN)
    ana:press("LeftControl", "V")
    task.wait(1)
    assert.equal(8, #all("HingeConstraint"))
    for _, hinge in ipairs(all("HingeConstraint")) do
      assert.equal(hinge.Parent.Parent, hinge.Attachment0.Parent.Parent)
    end
    assert_hinges_meet()
    near(V(70, 1.5, 0), plate.Position, 0.1)
    ana:press("Delete")
    assert.same({ 4, 1 }, { #all("HingeConstraint"), #all("WeldConstraint") })
  end)

  it("copy a car that is not grouped, with joints of its own", function()
    local plate = build_car()
    ana:tool("Move")
    ana:click(plate, "Front")
    ana:press("LeftControl", "U")
    ana:press("LeftControl", "D")
    assert.same({ 8, 5 }, { #all("HingeConstraint"), #plate:GetJoints() })
    assert_hinges_meet()
  end)

  it("keep a car in the Library, and place one that drives", function()
    local plate = build_car()
    release(plate)
    ana:tool("Library")
    ana:click(plate, "Front")
    ana:set("Name", "Car")
    ana:set("Save")
    task.wait(0.5)
    plate.Parent:Destroy()
    ana:set("Builds", { action = "select", id = "Car" })
    task.wait(0.5)
    click_above(80, 0)
    local seat = all("VehicleSeat")[1]
    seat:Sit(ana.Player.Character.Humanoid)
    ana:drive(1, 0)
    task.wait(2)
    assert.is_true(seat.Position.Z < -20)
    assert_hinges_meet()
  end)

  it("keep hinges together through Scale and Mirror", function()
    local plate = build_car()
    ana:tool("Scale")
    ana:click(plate, "Front")
    ana:drag("Top", 3)
    ana:release()
    near(V(12, 2, 20), plate.Size, 0.05)
    assert_hinges_meet()
    for _, axis in ipairs(Enum.Axis:GetEnumItems()) do
      ana:set("MirrorAxis", axis)
      ana:press("LeftControl", "M")
      assert_hinges_meet()
    end
  end)

  it("move a wheel's hinge with the wheel", function()
    build_car()
    local wheel = all("Part", "Wheel")[1]
    local goal = wheel.Position + Vector3.zAxis
    ana:tool("Move")
    ana:keyDown("LeftAlt")
    ana:click(wheel, "Right")
    ana:keyUp("LeftAlt")
    ana:nudge(Vector3.zAxis)
    task.wait(1)
    near(goal, wheel.Position, 0.05)
  end)

  it("delete a block with its joints, and bring both back", function()
    local plate = build_car()
    ana:tool("Delete")
    ana:click(plate, "Front")
    assert.same({ {}, {}, {} }, { all("HingeConstraint"), all("WeldConstraint"), all("Attachment", "Pin") })
    ana:undo()
    assert.equal(5, #plate:GetJoints())
  end)
end)
