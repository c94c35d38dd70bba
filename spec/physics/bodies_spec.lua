local support = require("./support")
local part, wall, weld, isAsleep = support.part, support.wall, support.weld, support.isAsleep
local V = Vector3.new

local function matter(friction, elasticity, density)
  return PhysicalProperties.new(density or 1, friction, elasticity, 100, 100)
end

describe("a loose part", function()
  it("falls by workspace.Gravity, and sleeping parts feel a change of it", function()
    local box = part(40, 100, 0)
    task.wait(0.5)
    assert.is_near(100 - 196.2 / 8, box.Position.Y, 0.3)
    assert.is_near(-98.1, box.Velocity.Y, 0.1)
    task.wait(6)
    assert.is_true(isAsleep(box))
    workspace.Gravity = -10
    task.wait(2)
    assert.is_near(21, box.Position.Y, 0.5)
  end)

  for _, shape in ipairs(Enum.PartType:GetEnumItems()) do
    it("comes to rest on the ground as a " .. shape.Name .. ", however it is dropped", function()
      local random, parts = Random.new(shape.Value), {}
      for i = 1, 8 do
        local turn = CFrame.Angles(random:NextNumber(-3, 3), random:NextNumber(-3, 3), random:NextNumber(-3, 3))
        parts[i] = part(0, 0, 0, { Shape = shape, Size = V(3, 2, 2.5), Material = "Wood" })
        parts[i].CFrame = turn + V(i * 100 - 450, 6, 100)
      end
      task.wait(40)
      for _, each in ipairs(parts) do
        assert.is_true(isAsleep(each))
        each.Anchored = true
        each.Position = each.Position + V(0, 0.03, 0)
        assert.same({}, workspace:GetPartsInPart(each))
        each.Position = each.Position - V(0, 0.06, 0)
        assert.same({ workspace.Baseplate }, workspace:GetPartsInPart(each))
      end
    end)
  end

  it("weighs its volume times its density", function()
    assert.is_near(5.6, part(40, 1, 0).Mass, 1e-4)
    assert.is_near(7.85 * 4 / 3 * math.pi, part(50, 1, 0, { Shape = "Ball", Material = "Metal" }).Mass, 1e-4)
    assert.is_near(0.35 * 4, part(60, 1, 0, { Shape = "Wedge", Material = "Wood" }):GetMass(), 1e-4)
    assert.is_near(24, part(70, 1, 0, { CustomPhysicalProperties = matter(0, 0, 3) }).Mass, 1e-4)
  end)

  it("slides as far as its friction lets it", function()
    local box = part(40, 1, 0, { CustomPhysicalProperties = matter(0.2, 0), Velocity = V(30, 0, 40) })
    task.wait(3)
    local expected = 50 ^ 2 / (2 * 0.2 * 196.2)
    assert.is_near(expected, (box.Position - V(40, 1, 0)).Magnitude, expected * 0.03)
  end)

  it("bounces by its elasticity", function()
    local ball, highest = part(40, 41, 0, { Shape = "Ball", CustomPhysicalProperties = matter(0, 0.8) }), 0
    task.wait(0.7)
    for _ = 1, 50 do
      highest = math.max(highest, ball.Position.Y)
      task.wait()
    end
    assert.is_near(40 * 0.8 ^ 2, highest - 1, 1.5)
  end)

  it("takes velocities and impulses, asleep or awake", function()
    workspace.Gravity = 0
    local box = part(40, 50, 0)
    for _, seconds in ipairs({ 2, 0.1 }) do
      task.wait(seconds)
      box:ApplyImpulse(V(56, 0, 0))
      task.wait()
      assert.is_true(box.AssemblyLinearVelocity:FuzzyEq(V(10, 0, 0), 1e-3))
      box.AssemblyLinearVelocity = Vector3.zero
      assert.equal(Vector3.zero, box.Velocity)
    end
    box:ApplyImpulseAtPosition(V(0, 0, 5.6), box.Position + V(1, 0, 0))
    task.wait()
    assert.is_true(box.AssemblyAngularVelocity:FuzzyEq(V(0, -1.5, 0), 1e-3))
    assert.is_true(box:GetVelocityAtPosition(box.Position + V(1, 0, 0)):FuzzyEq(V(0, 0, 2.5), 1e-3))
  end)

  it("keeps its velocity when a script moves it, and loses it when it is anchored", function()
    workspace.Gravity = 0
    local box = part(40, 50, 0, { Velocity = V(10, 0, 0) })
    task.wait(0.5)
    box.Position = V(0, 80, 0)
    task.wait(1)
    assert.is_true(box.Position:FuzzyEq(V(10, 80, 0), 0.01))
    box.Anchored = true
    task.wait(0.5)
    box.Anchored = false
    assert.is_true(isAsleep(box))
  end)

  it("refuses what is not a number, and is never faster than the limit", function()
    local box = part(40, 50, 0)
    for _, bad in ipairs({ V(0 / 0, 0, 0), V(math.huge, 0, 0), V(1e30, 0, 0) }) do
      assert.has_error(function()
        box:ApplyImpulse(bad)
      end, "an impulse must be finite, and at most 1e+12 long")
      assert.has_error(function()
        box.AssemblyAngularVelocity = bad
      end, "AssemblyAngularVelocity must be finite, and at most 1e+12 long")
    end
    box:ApplyImpulseAtPosition(V(0, 1e11, 0), V(1e6, 0, 0))
    task.wait()
    assert.is_near(2000, box.Velocity.Magnitude, 5)
  end)

  it("hands on its momentum to one that sleeps", function()
    workspace.Gravity = 0
    local properties = { Shape = "Ball", CustomPhysicalProperties = matter(0, 1) }
    local cue, target = part(0, 50, 0, properties), part(20, 50, 0, properties)
    assert.is_true(isAsleep(target))
    cue.Velocity = V(60, 0, 0)
    task.wait(1)
    assert.is_near(0, cue.Velocity.X, 1)
    assert.is_near(60, target.Velocity.X, 1)
  end)

  it("passes through no wall, whatever its shape, size and speed", function()
    local random, shapes, shots = Random.new(3), Enum.PartType:GetEnumItems(), {}
    wall(100, 500, 0, V(0.05, 1000, 2000))
    for i = 1, 60 do
      local side = random:NextNumber(0.1, 3)
      local shot =
        part(random:NextNumber(0, 60), 500, i * 20 - 600, { Shape = shapes[i % 5 + 1], Size = Vector3.one * side })
      if i % 2 == 0 then weld(shot, part(shot.Position.X - 4, 500, shot.Position.Z, { Size = shot.Size })) end
      shot.AssemblyLinearVelocity = V(random:NextNumber(200, 2000), 0, 0)
      shots[i] = shot
    end
    task.wait(1)
    for _, shot in ipairs(shots) do
      assert.is_true(shot.Position.X < 100, shot.Shape.Name .. " " .. tostring(shot.Size))
    end
  end)

  it("falls through everything without CanCollide, and is destroyed below the world", function()
    local ghost = part(40, 5, 0, { CanCollide = false })
    task.wait(3)
    assert.is_nil(ghost.Parent)
  end)

  it("is destroyed once it has flown far away", function()
    workspace.Gravity = 0
    local rocket = part(40, 5, 0, { Velocity = V(0, 2000, 0) })
    task.wait(51)
    assert.is_nil(rocket.Parent)
  end)

  it("stays where it is outside the workspace, and falls once it is back", function()
    local box = part(40, 100, 0)
    task.wait(0.2)
    box.Parent = game:GetService("ServerStorage")
    assert.is_true(isAsleep(box))
    box.Parent = workspace
    task.wait(6)
    assert.is_near(1, box.Position.Y, 0.05)
  end)
end)

describe("a tower", function()
  local function tower(height)
    local bricks = {}
    for i = 1, height do
      bricks[i] = part(40, i - 0.5, 0, { Size = V(4, 1, 2) })
    end
    task.wait(8)
    return bricks
  end

  it("of fifteen bricks stands, and sleeps", function()
    local top = tower(15)[15]
    assert.is_true((top.Position - V(40, 14.5, 0)).Magnitude < 0.3)
    assert.is_true(isAsleep(top))
  end)

  for name, takeAway in pairs({
    destroyed = game.Destroy,
    moved = function(brick)
      brick.Position = V(90, 1, 0)
    end,
    ["made passable"] = function(brick)
      brick.CanCollide = false
    end,
    ["knocked out"] = function(brick)
      brick.Velocity = V(0, 0, 200)
    end,
  }) do
    it("sinks when its lowest brick is " .. name, function()
      local bricks = tower(4)
      takeAway(bricks[1])
      task.wait(2)
      assert.is_true(bricks[4].Position.Y < 2.6)
    end)
  end
end)

describe("an assembly", function()
  it("has the mass of its parts that are not Massless, and tips toward the heavy end", function()
    wall(40, 5, 0, V(1, 10, 8))
    local plank, weight =
      part(40, 10.5, 0, { Size = V(10, 1, 2) }), part(44, 12, 0, { Material = "Metal", Massless = true })
    weld(plank, weight)
    task.wait(2)
    assert.is_near(14, weight.AssemblyMass, 1e-3)
    assert.is_near(12, weight.Position.Y, 0.05)
    weight.Massless = false
    assert.is_near(14 + 62.8, plank.AssemblyMass, 1e-3)
    assert.is_near(40 + 4 * 62.8 / 76.8, plank.AssemblyCenterOfMass.X, 0.05)
    task.wait(3)
    assert.is_true(weight.Position.Y < 3)
  end)

  it("hangs from an anchored part until that lets go", function()
    local hook, load = wall(40, 30, 0, Vector3.one), part(40, 25, 0)
    weld(hook, load)
    assert.is_true(isAsleep(load) and load:IsGrounded())
    assert.equal(math.huge, load.AssemblyMass)
    hook.Anchored = false
    task.wait(1)
    assert.is_true(load.Position.Y < 10)
  end)
end)

describe("a conveyor", function()
  it("starts and stops what lies on it", function()
    local belt, ore = wall(60, 0.5, 0, V(60, 1, 8)), part(40, 2, 0)
    task.wait(2)
    belt.AssemblyLinearVelocity = V(10, 0, 0)
    task.wait(2)
    assert.is_near(59, ore.Position.X, 0.5)
    assert.equal(V(60, 0.5, 0), belt.Position)
    belt.Velocity = Vector3.zero
    task.wait(2)
    assert.is_true(isAsleep(ore))
  end)
end)

describe("collision groups", function()
  it("let parts pass through each other", function()
    local service = game:GetService("PhysicsService")
    service:RegisterCollisionGroup("Ore")
    local below, above = part(40, 1, 0, { CollisionGroup = "Ore" }), part(40, 3, 0, { CollisionGroup = "Ore" })
    task.wait(2)
    assert.is_near(3, above.Position.Y, 0.05)
    service:CollisionGroupSetCollidable("Ore", "Ore", false)
    task.wait(2)
    assert.is_near(below.Position.Y, above.Position.Y, 0.05)
    assert.is_false(service:CollisionGroupsAreCollidable("Ore", "Ore"))
    assert.has_error(function()
      service:CollisionGroupSetCollidable("Ore", "Oar", false)
    end, "the collision group 'Oar' is not registered")
  end)

  it("let rays and players through", function()
    local service, ana = game:GetService("PhysicsService"), sim.join("Ana")
    service:RegisterCollisionGroup("Door")
    service:RegisterCollisionGroup("Staff")
    service:CollisionGroupSetCollidable("Door", "Staff", false)
    local door, params = wall(20, 10, 0, V(1, 20, 100)), RaycastParams.new()
    door.CollisionGroup = "Door"
    assert.equal(door, workspace:Raycast(V(10, 9, 0), V(20, 0, 0), params).Instance)
    params.CollisionGroup = "Staff"
    assert.is_nil(workspace:Raycast(V(10, 9, 0), V(20, 0, 0), params))

    local root = ana.Player.Character.HumanoidRootPart
    ana:walk(V(30, 2.5, 0))
    assert.is_true(root.Position.X < 20)
    root.CollisionGroup = "Staff"
    ana:walk(V(30, 2.5, 0))
    assert.is_near(30, root.Position.X, 0.1)
  end)

  it("are limited in number, and a removed one makes room", function()
    local service = game:GetService("PhysicsService")
    for i = 2, service:GetMaxCollisionGroups() do
      service:RegisterCollisionGroup("Group " .. i)
    end
    assert.has_error(function()
      service:RegisterCollisionGroup("More")
    end, "there can be at most 32 collision groups")
    service:CollisionGroupSetCollidable("Group 5", "Default", false)
    service:UnregisterCollisionGroup("Group 5")
    service:RegisterCollisionGroup("More")
    assert.is_true(service:CollisionGroupsAreCollidable("More", "Default"))
    assert.equal("More", service:GetRegisteredCollisionGroups()[5].name)
  end)
end)

describe("Touched", function()
  it("ends for a shot that passes through a still character, and is never near it at a tick", function()
    local at, heard = sim.join("Ana").Player.Character.HumanoidRootPart.Position, {}
    task.wait(1)
    local shot = part(at.X - 50, at.Y, at.Z, { Size = Vector3.one, CanCollide = false, Velocity = V(2000, 0, 0) })
    for _, event in ipairs({ "Touched", "TouchEnded" }) do
      shot[event]:Connect(function()
        heard[#heard + 1] = event
      end)
    end
    task.wait(0.1)
    assert.same({ "Touched", "TouchEnded" }, heard)
  end)

  local function record(source)
    local heard = {}
    for _, event in ipairs({ "Touched", "TouchEnded" }) do
      source[event]:Connect(function(other)
        table.insert(heard, event .. " " .. other.Name)
      end)
    end
    return heard
  end

  it("fires once for a part that lands, and ends when it leaves", function()
    local box = part(40, 3, 0, { CustomPhysicalProperties = matter(0.3, 0) })
    local heard = record(box)
    task.wait(3)
    assert.same({ "Touched Baseplate" }, heard)
    box.Velocity = V(0, 100, 0)
    task.wait(0.3)
    assert.same({ "Touched Baseplate", "TouchEnded Baseplate" }, heard)
  end)

  it("fires on a thin part without CanCollide that a fast one flies through", function()
    local gate = part(60, 50, 0, { Size = V(0.1, 20, 20), Anchored = true, CanCollide = false })
    local heard = record(gate)
    part(0, 50, 0, { Name = "Shot", Size = Vector3.one, Velocity = V(900, 0, 0) })
    part(0, 55, 0, { Name = "Quiet", CanTouch = false, Velocity = V(900, 0, 0) })
    task.wait(0.3)
    assert.same({ "Touched Shot", "TouchEnded Shot" }, heard)
  end)

  it("can be waited for, and its handler can destroy both parts", function()
    local shelf, box = wall(40, 5, 0, V(8, 1, 8)), part(40, 30, 0)
    assert.equal(shelf, box.Touched:Wait())
    shelf:Destroy()
    box:Destroy()
    task.wait(1)
  end)
end)

it("lets a floor of welded blocks sleep where it lies", function()
  local first = part(100, 1, 100)
  for i = 1, 200 do
    weld(first, part(110 + i % 10 * 2, 1, 100 + i // 10 * 2))
  end
  task.wait(1)
  assert.is_true(isAsleep(first))
end)
