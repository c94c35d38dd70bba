-- A car with a motor in each wheel. Each front wheel is on a knuckle, which a servo steers.
local WHEEL_RADIUS, TOP_SPEED, STEER_DEGREES = 1.5, 60, 28
local DRIVE_TORQUE, BRAKE_TORQUE = 2500, 4000

-- A hinge turns about the X axis of its attachments. The axle points left, so that a positive speed rolls forward.
local AXLE = CFrame.Angles(0, math.pi, 0)
local UPRIGHT = CFrame.Angles(0, 0, math.pi / 2)

local function addPart(car: Model, class: string, name: string, size: Vector3, position: Vector3, color: string): any
  local part = Instance.new(class)
  part.Name, part.Size, part.Position, part.BrickColor = name, size, position, BrickColor.new(color)
  part.Parent = car
  return part
end

local function weld(holder: BasePart, part: BasePart)
  local joint = Instance.new("WeldConstraint")
  joint.Part0, joint.Part1, joint.Parent = holder, part, part
end

local function hinge(holder: BasePart, part: BasePart, axis: CFrame, actuator: Enum.ActuatorType): HingeConstraint
  local function attach(to: BasePart): Attachment
    local attachment = Instance.new("Attachment")
    attachment.CFrame, attachment.Parent = to.CFrame:ToObjectSpace(axis + part.Position), to
    return attachment
  end
  local joint = Instance.new("HingeConstraint")
  joint.Attachment0, joint.Attachment1, joint.ActuatorType = attach(holder), attach(part), actuator
  joint.Parent = part
  return joint
end

local function addWheel(car: Model, holder: BasePart, position: Vector3): HingeConstraint
  local wheel = addPart(car, "Part", "Wheel", Vector3.new(1, 2 * WHEEL_RADIUS, 2 * WHEEL_RADIUS), position, "Black")
  wheel.Shape, wheel.CustomPhysicalProperties = Enum.PartType.Cylinder, PhysicalProperties.new(1, 1, 0, 10, 10)
  return hinge(holder, wheel, AXLE, Enum.ActuatorType.Motor)
end

local function addKnuckle(car: Model, position: Vector3): (BasePart, HingeConstraint)
  local knuckle = addPart(car, "Part", "Knuckle", Vector3.new(2, 2, 2), position, "Black")
  knuckle.CanCollide, knuckle.Transparency = false, 1
  local servo = hinge(car.PrimaryPart, knuckle, UPRIGHT, Enum.ActuatorType.Servo)
  servo.AngularSpeed, servo.ServoMaxTorque = 4, 1e6
  return knuckle, servo
end

local function connectControls(seat: VehicleSeat, motors: { HingeConstraint }, servos: { HingeConstraint })
  local function follow()
    for _, motor in motors do
      motor.AngularVelocity = seat.ThrottleFloat * TOP_SPEED / WHEEL_RADIUS
      motor.MotorMaxTorque = if seat.ThrottleFloat == 0 then BRAKE_TORQUE else DRIVE_TORQUE
    end
    for _, servo in servos do
      servo.TargetAngle = -seat.SteerFloat * STEER_DEGREES
    end
  end
  seat:GetPropertyChangedSignal("ThrottleFloat"):Connect(follow)
  seat:GetPropertyChangedSignal("SteerFloat"):Connect(follow)
  follow()
end

-- Makes a car that stands on the origin and faces -Z.
return function(color: string): Model
  local car = Instance.new("Model")
  local body = addPart(car, "Part", "Body", Vector3.new(6, 0.8, 12), Vector3.new(0, 1, 0), color)
  local seat = addPart(car, "VehicleSeat", "Driver", Vector3.new(2, 0.4, 2), Vector3.new(-1.5, 1.6, 1), "Black")
  car.PrimaryPart = body
  weld(body, seat)
  weld(body, addPart(car, "Seat", "Passenger", Vector3.new(2, 0.4, 2), Vector3.new(1.5, 1.6, 1), "Black"))
  weld(body, addPart(car, "WedgePart", "Bonnet", Vector3.new(6, 1.4, 4), Vector3.new(0, 2.1, -4), color))

  local motors, servos = {}, {}
  for _, x in { -4.4, 4.4 } do
    local front = Vector3.new(x, WHEEL_RADIUS, -4.5)
    local knuckle, servo = addKnuckle(car, front)
    table.insert(servos, servo)
    table.insert(motors, addWheel(car, knuckle, front))
    table.insert(motors, addWheel(car, body, Vector3.new(x, WHEEL_RADIUS, 4.5)))
  end
  connectControls(seat, motors, servos)
  return car
end
