local support = {}

support.DOWN = Vector3.new(0, -1, 0)
support.FACES = Enum.NormalId:GetEnumItems()

function support.near(expected, actual, tolerance)
  local message = ("expected %s, got %s"):format(tostring(expected), tostring(actual))
  if typeof(expected) == "CFrame" then
    for _, member in ipairs({ "Position", "XVector", "YVector", "ZVector" }) do
      assert((expected[member] - actual[member]).Magnitude < (tolerance or 1e-3), message)
    end
  else
    local distance = type(expected) == "number" and math.abs(expected - actual) or (expected - actual).Magnitude
    assert(distance < (tolerance or 1e-3), message)
  end
end

function support.block(pose, size, shape)
  local part = Instance.new("Part")
  part.CFrame = typeof(pose) == "Vector3" and CFrame.new(pose) or pose
  part.Size, part.Shape, part.Parent = size or Vector3.new(4, 2, 6), shape or "Block", workspace
  return part
end

function support.model(...)
  local model = Instance.new("Model")
  for _, part in ipairs({ ... }) do
    part.Parent = model
  end
  model.Parent = workspace
  return model
end

-- Clear of the baseplate and the spawn.
function support.random_pose(random)
  local position = Vector3.new(150, 120, -150) + random:NextUnitVector() * random:NextNumber(0, 60)
  return CFrame.fromAxisAngle(random:NextUnitVector(), random:NextNumber(0, math.pi)) + position
end

function support.random_size(random)
  return Vector3.new(random:NextNumber(2, 12), random:NextNumber(2, 12), random:NextNumber(2, 12))
end

function support.built(player)
  return workspace[player.Player.Name .. ".reg"]:GetChildren()
end

function support.shown(player, class)
  for _, item in ipairs(player:shown()) do
    if item.ClassName == class then return item end
  end
end

function support.select(player, first, ...)
  player:click(first)
  player:keyDown("LeftShift")
  for _, part in ipairs({ ... }) do
    player:click(part)
  end
  player:keyUp("LeftShift")
end

-- Aims from a camera at a point of the world.
function support.look(player, camera, point)
  player:aim(camera, point - camera)
end

-- Presses at the first point and drags through the rest, without letting go.
function support.pull(player, camera, first, ...)
  support.look(player, camera, first)
  player:grab()
  for _, point in ipairs({ ... }) do
    support.look(player, camera, point)
  end
end

function support.markers(player)
  local markers = {}
  for _, item in ipairs(player:shown()) do
    if item.ClassName == "Marker" then table.insert(markers, item) end
  end
  return markers
end

-- Builds with the Build tool, on the baseplate, and turns the tool off again.
function support.build_at(player, x, z)
  player:tool("Build")
  player:aim(Vector3.new(x, 50, z), support.DOWN)
  player:click()
  player:tool("Build", false)
  local built = support.built(player)
  return built[#built]
end

return support
