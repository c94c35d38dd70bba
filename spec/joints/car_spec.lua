local kit = require("./kit")
local loose, join, V = kit.loose, kit.join, Vector3.new

local UPRIGHT = CFrame.Angles(0, 0, math.pi / 2)

-- Its rear wheels have motors. Each front wheel turns on a small knuckle, which a servo steers.
local function car(chassisSize)
  local at = V(100, 1.5, 400)
  local made = { chassis = loose(at + V(0, chassisSize.Y / 2, 0), { Size = chassisSize }), motors = {}, servos = {} }
  for _, corner in ipairs({ V(-4, 0, -4), V(4, 0, -4), V(-4, 0, 4), V(4, 0, 4) }) do
    local wheel = loose(at + corner, { Shape = Enum.PartType.Cylinder, Size = V(1, 3, 3) })
    if corner.Z > 0 then
      local drive = { ActuatorType = "Motor", MotorMaxTorque = made.chassis.Mass * 40 }
      table.insert(made.motors, join("HingeConstraint", made.chassis, wheel, wheel.CFrame, drive))
    else
      local knuckle = loose(wheel.Position, { Size = Vector3.one, CanCollide = false })
      local steering = { ActuatorType = "Servo", ServoMaxTorque = math.huge, AngularSpeed = 3 }
      table.insert(made.servos, join("HingeConstraint", made.chassis, knuckle, wheel.CFrame * UPRIGHT, steering))
      join("HingeConstraint", knuckle, wheel, wheel.CFrame)
      kit.new("NoCollisionConstraint", { Part0 = made.chassis, Part1 = wheel })
    end
  end
  return made
end

local function set(joints, property, value)
  for _, joint in ipairs(joints) do
    joint[property] = value
  end
end

for name, size in pairs({ light = V(6, 1, 10), heavy = V(6.5, 4, 16) }) do
  describe("a " .. name .. " car", function()
    it("drives straight and level, and stops", function()
      local made = car(size)
      local start = made.chassis.Position
      set(made.motors, "AngularVelocity", -40)
      for _ = 1, 100 do
        task.wait(0.1)
        assert.is_near(start.Y, made.chassis.Position.Y, 0.1)
        assert.is_true(made.chassis.CFrame.UpVector.Y > 0.999)
      end
      assert.is_near(-60, made.chassis.AssemblyLinearVelocity.Z, 1)
      assert.is_near(start.X, made.chassis.Position.X, 3)
      set(made.motors, "AngularVelocity", 0)
      task.wait(6)
      assert.equal(Vector3.zero, made.chassis.AssemblyLinearVelocity)
    end)

    it("turns left as its servos say", function()
      local made = car(size)
      set(made.motors, "AngularVelocity", -15)
      set(made.servos, "TargetAngle", 30)
      task.wait(4)
      assert.is_near(30, made.servos[1].CurrentAngle, 1)
      assert.is_true(made.chassis.AssemblyAngularVelocity.Y > 0.5)
      assert.is_true(made.chassis.CFrame.UpVector.Y > 0.99)
    end)
  end)
end
