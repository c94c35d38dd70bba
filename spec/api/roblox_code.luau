-- The cases of roblox_spec.lua that must run as Roblox code.
local cases = {}

local function errorOf(work)
  local ok, message = pcall(work)
  assert(not ok, "it raised no error")
  return message
end

cases["has the older names of globals"] = function()
  assert(Game == game and Workspace == workspace and Wait == wait and Spawn == spawn and Delay == delay)
  assert(ypcall(Wait) and elapsedTime() == time())
  assert(Gaem == nil and plugin == nil)
end

cases["reads and sets properties by a small letter"] = function()
  local part = Instance.new("Part", game.workspace)
  part.size, part.brickColor = Vector3.one, BrickColor.Red()
  assert(part.Size == Vector3.one and part.className == "Part" and part.BrickColor.name == "Bright red")
  assert(game.lighting == game.Lighting and game:service("Players").Name == "Players")
end

cases["makes parts that are not anchored"] = function()
  assert(Instance.new("Part").Anchored == false)
end

cases["turns numbers into texts as Luau does"] = function()
  local folder, value = Instance.new("Folder"), Instance.new("StringValue")
  value.Name, value.Value, value.Parent = 10 / 2, 0.1 + 0.2, folder
  assert(value.Name == "5" and value.Value == "0.30000000000000004")
  assert(folder:FindFirstChild(5) == value and folder:WaitForChild(5) == value and folder[5] == value)
  value:AddTag(7)
  assert(value:HasTag("7"))
end

cases["gets numbers whose products do not wrap"] = function()
  local http, cash = game:GetService("HttpService"), Instance.new("IntValue")
  cash.Value = "4000000000"
  local decoded = http:JSONDecode("[4000000000, 100000000000000000000]")
  local drawn = Random.new(1):NextInteger(4e9, 4e9)
  for _, number in { cash.Value, decoded[1], drawn } do
    assert(number * number == 1.6e19)
  end
  assert(decoded[2] == 1e20 and http:JSONEncode({ 10 / 2, 0.5 }) == "[5,0.5]")
  assert(TweenInfo.new(1, nil, nil, 2.5).RepeatCount == 2)
end

cases["is told of a global that Blockyard lacks, once it uses it"] = function()
  local localized = Region3int16
  assert(errorOf(function()
    return localized.new()
  end):match("roblox_code.luau:%d+: Roblox has Region3int16, but Blockyard lacks it"))
  assert(errorOf(UserSettings):match("Roblox has UserSettings"))
  assert(localized == Region3int16)
end

cases["finds nil for a missing function"] = function()
  assert(getfenv == nil and setfenv == nil and loadstring == nil and stats == nil and settings == nil)
end

cases["climbs with MoveTo what has CanCollide, as far as the first gap that is large enough"] = function()
  local function block(y, size, parent)
    local part = Instance.new("Part", parent)
    part.Position, part.Size = Vector3.new(20, y, 0), size
    return part
  end
  local model, slab = Instance.new("Model", workspace), Vector3.new(9, 1, 9)
  model.PrimaryPart = block(50, Vector3.one * 2, model)
  block(48, Vector3.one * 2, model)
  block(100, Vector3.new(9, 5, 9), workspace)
  block(105, slab, workspace)
  block(108, slab, workspace).CanCollide = false
  block(120, slab, workspace)
  local function heightAfterMoveTo(y)
    model:MoveTo(Vector3.new(20, y, 0))
    return model.PrimaryPart.Position.Y
  end
  assert(heightAfterMoveTo(51) == 51, "it is in its own way")
  assert(heightAfterMoveTo(100) == 108.5)
  assert(errorOf(function()
    heightAfterMoveTo(0 / 0)
  end):match("must be finite"))
  model.Parent = nil
  assert(heightAfterMoveTo(100) == 100)
end

cases["gives the function of delay the time waited, whatever follows it"] = function()
  local got
  delay(1, function(waited)
    got = waited
  end, "ignored")
  task.wait(2)
  assert(math.abs(got - 1) < 0.02)
end

return cases
