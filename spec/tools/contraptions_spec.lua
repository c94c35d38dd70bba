local support = require("./support")
local near, block, DOWN = support.near, support.block, support.DOWN
local V = Vector3.new

local ana
before_each(function()
  ana = sim.join("Ana")
end)

local function all(class, name)
  local found = {}
  for _, item in ipairs(workspace:GetDescendants()) do
    if item:IsA(class) and (not name or item.Name == name) then table.insert(found, item) end
  end
  return found
end

-- GetConnectedParts would leave out a weld between two anchored parts.
local function count_welded(part, seen)
  local count = 1
  seen = seen or {}
  seen[part] = true
  for _, joint in ipairs(part:GetJoints()) do
    local other = joint:IsA("WeldConstraint") and (joint.Part0 == part and joint.Part1 or joint.Part0)
    if other and not seen[other] then count = count + count_welded(other, seen) end
  end
  return count
end

local function click_above(x, z)
  ana:aim(V(x, 50, z), DOWN)
  ana:click()
end

local function last_said(player)
  local lines = player:chat()
  return lines[#lines] and lines[#lines].text
end

-- A plate of 6 by 10 around 40, 0, with its length along Z.
local function build_plate()
  ana:tool("Build")
  ana:set("Shape", "Block")
  ana:set("Size", V(6, 1, 10))
  click_above(40, 0)
  return support.built(ana)[1]
end

local function build_car()
  local plate = build_plate()
  ana:set("Shape", "Driver's seat")
  click_above(40, 0)
  ana:tool("Hinge")
  click_above(42, -3.5)
  click_above(38, 3.5)
  return plate, all("VehicleSeat")[1]
end

local function release(plate)
  ana:tool("Anchor")
  ana:click(plate, "Front")
  task.wait(0.5)
end

local function poses(model)
  return (select(2, workspace:BulkGetParts({ model })))
end

local function assert_hinges_meet()
  for _, hinge in ipairs(all("HingeConstraint")) do
    near(hinge.Attachment0.WorldPosition, hinge.Attachment1.WorldPosition, 0.05)
    near(hinge.Attachment0.WorldAxis, hinge.Attachment1.WorldAxis, 0.05)
  end
end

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

describe("Grab", function()
  local CAMERA = V(40, 5, 30)

  local function lift(player, part)
    player:tool("Grab")
    support.pull(player, CAMERA, part.Position, V(40, 20, 0))
    task.wait(1.5)
  end

  it("carries a car by any part of it, adds nothing to the world, and drops it", function()
    local plate = build_car()
    release(plate)
    local commits, count = ana.Commits, #workspace:GetDescendants()
    lift(ana, all("Part", "Wheel")[3])
    assert.is_true(plate.Position.Y > 12)
    near(Vector3.yAxis, plate.CFrame.UpVector, 0.1)
    assert.same({ commits, count }, { ana.Commits, #workspace:GetDescendants() })
    ana:release()
    task.wait(3)
    assert.is_true(plate.Position.Y < 4)
  end)

  it("turns what it holds, and pushes it away", function()
    local crate = support.build_at(ana, 40, 0)
    release(crate)
    lift(ana, crate)
    ana:press("R")
    task.wait(1)
    local distance = (crate.Position - CAMERA).Magnitude
    ana:keyDown("Up")
    task.wait(0.5)
    near(-Vector3.xAxis, crate.CFrame.LookVector, 0.05)
    assert.is_true((crate.Position - CAMERA).Magnitude > distance + 2)
  end)

  it("throws what is let go in a swing", function()
    local crate = support.build_at(ana, 40, 0)
    release(crate)
    lift(ana, crate)
    support.look(ana, CAMERA, V(60, 20, 0))
    task.wait(0.1)
    ana:release()
    task.wait(3)
    assert.is_true(crate.Position.X > 70)
  end)

  for name, stop in pairs({
    ["leaves"] = function(bo)
      bo:leave()
    end,
    ["puts the tool away"] = function(bo)
      bo:tool("Grab", false)
    end,
    ["is no longer trusted"] = function(bo)
      ana:trust(bo, false)
    end,
  }) do
    it("lets go when the player " .. name, function()
      local crate, bo = support.build_at(ana, 40, 0), sim.join("Bo")
      release(crate)
      ana:trust(bo)
      lift(bo, crate)
      assert.is_true(crate.Position.Y > 12)
      stop(bo)
      task.wait(3)
      assert.is_true(crate.Position.Y < 4)
    end)
  end

  it("takes nothing that is anchored, or a stranger's", function()
    local crate = support.build_at(ana, 40, 0)
    lift(ana, crate)
    assert.matches("Drag something", ana:get("Advice"))
    ana:release()
    release(crate)
    lift(sim.join("Bo"), crate)
    near(V(40, 1, 0), crate.Position, 0.05)
  end)
end)
