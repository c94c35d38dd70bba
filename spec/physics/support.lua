local support = {}

-- A loose part in the workspace: a cube of 2 studs, unless `properties` says otherwise.
function support.part(x, y, z, properties)
  local made = Instance.new("Part")
  made.Position, made.Size, made.Anchored = Vector3.new(x, y, z), Vector3.one * 2, false
  for name, value in pairs(properties or {}) do
    made[name] = value
  end
  made.Parent = workspace
  return made
end

function support.wall(x, y, z, size)
  return support.part(x, y, z, { Size = size, Anchored = true })
end

function support.weld(a, b)
  local weld = Instance.new("WeldConstraint")
  weld.Part0, weld.Part1, weld.Parent = a, b, a
  return weld
end

-- Whether the part stays exactly where it is for a second.
function support.isAsleep(part)
  local before = part.CFrame
  task.wait(1)
  return part.CFrame == before and part.Velocity == Vector3.zero
end

return support
