/** Lua for a car at (100, 100) that faces -Z: a Model named Car, with a Plate, a VehicleSeat and a passenger's Seat. */
export const CAR = `local car = Instance.new("Model", workspace)
  car.Name = "Car"
  local function part(class, size, x, y, z)
    local made = Instance.new(class, car)
    made.Anchored, made.Size, made.Position = false, size, Vector3.new(100 + x, 1.5 + y, 100 + z)
    return made
  end
  local plate = part("Part", Vector3.new(8, 1, 14), 0, 0, 0)
  plate.Name, plate.Color = "Plate", Color3.new(0.8, 0.1, 0.1)
  for x, class in pairs({ [-2] = "VehicleSeat", [2] = "Seat" }) do
    local weld = Instance.new("WeldConstraint", plate)
    weld.Part0, weld.Part1 = plate, part(class, Vector3.new(2, 1, 2), x, 1, -3)
  end
  for corner = 0, 3 do
    local wheel = part("Part", Vector3.new(1, 3, 3), corner % 2 * 9 - 4.5, 0, corner // 2 * 10 - 5)
    local hinge = Instance.new("HingeConstraint", wheel)
    wheel.Name, wheel.Shape = "Wheel", "Cylinder"
    hinge.Attachment0, hinge.Attachment1 = Instance.new("Attachment", plate), Instance.new("Attachment", wheel)
    hinge.Attachment0.WorldPosition = wheel.Position
  end`;
