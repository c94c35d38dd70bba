-- Each obstacle fills the 36 studs that lie behind `z`, between two checkpoints.
local TweenService = game:GetService("TweenService")

export type Obstacle = (course: Folder, z: number) -> ()

local function slab(course: Folder, name: string, size: Vector3, position: Vector3, color: string): Part
  local part = Instance.new("Part")
  part.Name, part.Anchored, part.Size, part.Position = name, true, size, position
  part.BrickColor = BrickColor.new(color)
  part.Parent = course
  return part
end

local function jumps(course: Folder, z: number)
  for step = 1, 4 do
    slab(course, "Step", Vector3.new(5, 1, 5), Vector3.new(if step % 2 == 0 then 2 else -2, -0.5, z - step * 7.2), "Cyan")
  end
end

local function lava(course: Folder, z: number)
  slab(course, "Bridge", Vector3.new(8, 1, 36), Vector3.new(0, -0.5, z - 18), "Dark stone grey")
  for strip = 1, 3 do
    local part = slab(course, "Lava", Vector3.new(8, 0.4, 1.5), Vector3.new(0, 0.2, z - strip * 9), "Really red")
    part.Material = Enum.Material.Neon
    part.Touched:Connect(function(other: BasePart)
      local humanoid = other.Parent and other.Parent:FindFirstChildOfClass("Humanoid")
      if humanoid then humanoid.Health = 0 end
    end)
  end
end

local function ferry(course: Folder, z: number)
  local part = slab(course, "Ferry", Vector3.new(8, 1, 8), Vector3.new(0, -0.5, z - 4), "Bright yellow")
  local backAndForth = TweenInfo.new(3, Enum.EasingStyle.Sine, Enum.EasingDirection.InOut, -1, true)
  TweenService:Create(part, backAndForth, { Position = Vector3.new(0, -0.5, z - 32) }):Play()
end

local function fadeWhenTouched(part: Part)
  while true do
    part.Touched:Wait()
    TweenService:Create(part, TweenInfo.new(0.8), { Transparency = 0.9 }):Play()
    task.wait(0.8)
    part.CanCollide = false
    task.wait(2)
    part.CanCollide, part.Transparency = true, 0
  end
end

local function traps(course: Folder, z: number)
  for tile = 1, 6 do
    task.spawn(fadeWhenTouched, slab(course, "Trap", Vector3.new(6, 1, 6), Vector3.new(0, -0.5, z + 3 - tile * 6), "Magenta"))
  end
end

return { slab = slab, all = { jumps, lava, ferry, traps } :: { Obstacle } }
