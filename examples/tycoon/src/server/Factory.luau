-- One player's factory. Droppers let ore fall on a conveyor, which carries it into the collector.
local Debris = game:GetService("Debris")

local BELT_SPEED, DROP_SECONDS, ORE_SECONDS = 8, 1.5, 20

local Factory = {}

function Factory.block(factory: Model, name: string, size: Vector3, offset: Vector3, color: string): Part
  local part = Instance.new("Part")
  part.Name, part.Anchored, part.Size = name, true, size
  part.Position, part.BrickColor = factory:GetAttribute("Origin") + offset, BrickColor.new(color)
  part.Parent = factory
  return part
end

function Factory.label(part: Part, text: string)
  local board, label = Instance.new("BillboardGui"), Instance.new("TextLabel")
  board.Size, board.StudsOffset, board.MaxDistance = UDim2.fromScale(6, 2), Vector3.new(0, part.Size.Y / 2 + 2, 0), 80
  label.Size, label.BackgroundTransparency, label.TextStrokeTransparency = UDim2.fromScale(1, 1), 1, 0
  label.Text, label.TextScaled, label.TextColor3 = text, true, Color3.new(1, 1, 1)
  label.Parent, board.Parent = board, part
end

local function drop(factory: Model, dropper: Part, worth: number)
  local ore = Instance.new("Part") -- In Roblox code a new part is not anchored, so it falls.
  ore.Name, ore.Size, ore.Color = "Ore", Vector3.one, dropper.Color
  ore.Position = dropper.Position - Vector3.new(0, 2, 0)
  ore:SetAttribute("Worth", worth)
  ore.Parent = factory
  Debris:AddItem(ore, ORE_SECONDS) -- in case it falls off the belt
end

function Factory.addDropper(factory: Model, x: number, worth: number, color: string)
  local dropper = Factory.block(factory, "Dropper", Vector3.new(2, 2, 2), Vector3.new(x, 7, -8), color)
  Factory.block(factory, "Post", Vector3.new(1, 8, 1), Vector3.new(x, 4, -11.5), "Dark stone grey")
  Factory.block(factory, "Arm", Vector3.new(1, 1, 2), Vector3.new(x, 7.5, -10), "Dark stone grey")
  task.spawn(function()
    while factory.Parent do
      drop(factory, dropper, worth)
      task.wait(DROP_SECONDS)
    end
  end)
end

-- Ore that passes through it is worth twice as much.
function Factory.addPolisher(factory: Model)
  local beam = Factory.block(factory, "Polisher", Vector3.new(1, 4, 4), Vector3.new(8, 3, -8), "Cyan")
  beam.CanCollide, beam.Transparency, beam.Material = false, 0.5, Enum.Material.Neon
  beam.Touched:Connect(function(ore: BasePart)
    if not ore:GetAttribute("Worth") or ore.Material == Enum.Material.Neon then return end
    ore:SetAttribute("Worth", ore:GetAttribute("Worth") * 2)
    ore.Material = Enum.Material.Neon
  end)
end

function Factory.new(player: Player, origin: Vector3, cash: IntValue): Model
  local factory = Instance.new("Model")
  factory.Name, factory.Parent = `{player.Name}'s factory`, workspace
  factory:SetAttribute("Origin", origin)
  Factory.block(factory, "Floor", Vector3.new(36, 0.2, 28), Vector3.zero, "Medium stone grey")

  -- An anchored part with a velocity stays where it is, and carries what lies on it.
  local belt = Factory.block(factory, "Conveyor", Vector3.new(28, 1, 4), Vector3.new(-2, 0.5, -8), "Black")
  belt.AssemblyLinearVelocity = Vector3.new(BELT_SPEED, 0, 0)
  for _, z in { -10.25, -5.75 } do
    Factory.block(factory, "Rail", Vector3.new(28, 2, 0.5), Vector3.new(-2, 1, z), "Bright yellow")
  end

  local collector = Factory.block(factory, "Collector", Vector3.new(4, 4, 5), Vector3.new(14, 2, -8), "Bright green")
  Factory.label(collector, factory.Name)
  collector.Touched:Connect(function(ore: BasePart)
    local worth = ore.Parent and ore:GetAttribute("Worth")
    if not worth then return end
    cash.Value += worth
    ore:Destroy()
  end)
  return factory
end

return Factory
