-- Gives each player a car, and a new one with each life or at the garage. There is a ramp, and crates to knock over.
local Players = game:GetService("Players")
local makeCar = require(script.Parent.Car)

local COLORS = { "Bright red", "Bright blue", "Bright yellow", "Bright green" }
local BAY_WIDTH = 14

local drivers: { [number]: Player } = {} -- by bay
local cars: { [Player]: Model } = {}

local function addScenery(class: string, name: string, size: Vector3, position: Vector3, color: string): BasePart
  local part = Instance.new(class)
  part.Name, part.Anchored, part.Size, part.Position, part.BrickColor = name, true, size, position, BrickColor.new(color)
  part.Parent = workspace
  return part
end

addScenery("WedgePart", "Ramp", Vector3.new(24, 6, 36), Vector3.new(40, 3, -160), "Bright orange").Orientation = Vector3.new(0, 180, 0)
for row = 0, 3 do
  for column = row, 6 - row, 2 do
    local position = Vector3.new(-46 + column * 1.6, row * 3 + 1.5, -160)
    local crate = addScenery("Part", "Crate", Vector3.new(3, 3, 3), position, "Brown")
    crate.Material, crate.Anchored = Enum.Material.Wood, false
  end
end

local function bayOf(player: Player): number
  for bay, driver in drivers do
    if driver == player then return bay end
  end
  local bay = 0
  while drivers[bay] do
    bay += 1
  end
  drivers[bay] = player
  return bay
end

-- A car that has come to rest on its side or its roof is put back on its wheels.
local function keepUpright(car: Model)
  while task.wait(1) and car.Parent and car.PrimaryPart do
    local body = car.PrimaryPart
    if body.CFrame.UpVector.Y < 0.3 and body.AssemblyLinearVelocity.Magnitude < 2 then
      local _, heading = body.CFrame:ToOrientation()
      car:PivotTo(CFrame.Angles(0, heading, 0) + body.Position + Vector3.new(0, 3, 0))
    end
  end
end

local function giveCar(player: Player)
  if cars[player] then cars[player]:Destroy() end
  local bay = bayOf(player)
  local car = makeCar(COLORS[bay % #COLORS + 1])
  car.Name = `{player.Name}'s car`
  car:PivotTo(car:GetPivot() + Vector3.new(bay * BAY_WIDTH, 0, -20))
  car.Parent, cars[player] = workspace, car
  task.spawn(keepUpright, car)
end

local prompt = Instance.new("ProximityPrompt")
prompt.ObjectText, prompt.ActionText = "Garage", "Fetch my car"
prompt.Parent = addScenery("Part", "Garage", Vector3.new(2, 4, 2), Vector3.new(-14, 2, -6), "Bright blue")
prompt.Triggered:Connect(giveCar)

Players.PlayerAdded:Connect(function(player: Player)
  player.CharacterAdded:Connect(function() giveCar(player) end)
end)

Players.PlayerRemoving:Connect(function(player: Player)
  if cars[player] then cars[player]:Destroy() end
  cars[player], drivers[bayOf(player)] = nil, nil
end)
