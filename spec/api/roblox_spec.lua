-- Roblox's API as its scripts use it: the older types and names, and what is said of the rest.
local V = Vector3.new

local function refuses(words, work, ...)
  assert.matches(words, select(2, pcall(work, ...)), 1, true)
end

local function read(value, key)
  return value[key]
end

local function write(value, key, given)
  value[key] = given
end

local function block(position, size, parent)
  local part = Instance.new("Part")
  part.Position, part.Size, part.Parent = position, size, parent or workspace
  return part
end

describe("Roblox code", function()
  for name, case in pairs(require("./roblox_code.luau")) do
    it(name, case)
  end
end)

describe("BrickColor", function()
  it("is found by name, number, colour and place", function()
    local blue = BrickColor.new("Pastel Blue")
    assert.same({ "BrickColor", "Pastel Blue", 11 }, { typeof(blue), tostring(blue), blue.Number })
    assert.equal(Color3.fromRGB(128, 187, 219), blue.Color)
    assert.equal(blue, BrickColor.new(11))
    assert.equal(blue, BrickColor.New("Pastel Blue"))
    assert.equal(blue, BrickColor.new(0.502, 0.734, 0.859))
    assert.equal("Gold", BrickColor.palette(70).Name)
    for _, unknown in ipairs({ "pastel blue", 4, 0 / 0, 1e300 }) do
      assert.equal(BrickColor.Gray(), BrickColor.new(unknown))
    end
    refuses("0 to 127", BrickColor.palette, 128)
    refuses("name, number or Color3 expected", BrickColor.new, {})
  end)

  it("has 128 in its palette, each the nearest to its own colour", function()
    local seen = {}
    for place = 0, 127 do
      local brick = BrickColor.palette(place)
      assert.is_nil(seen[brick.Number])
      seen[brick.Number] = true
      assert.equal(brick.Color, BrickColor.new(brick.Color).Color)
    end
    for _ = 1, 200 do
      assert.is_true(seen[BrickColor.random().Number])
    end
  end)

  it("is another form of a part's Color", function()
    local part, heard = Instance.new("Part"), spy.new(function() end)
    assert.equal("Medium stone grey", part.BrickColor.Name)
    part:GetPropertyChangedSignal("BrickColor"):Connect(function()
      heard()
    end)
    part.BrickColor = BrickColor.new("Really red")
    assert.equal(Color3.new(1, 0, 0), part.Color)
    task.wait()
    assert.spy(heard).was.called(1)
    part.Color = Color3.new(0, 0.02, 0.97)
    assert.equal("Really blue", part.BrickColor.Name)
    refuses("must be of type BrickColor", write, part, "BrickColor", "Really red")
  end)

  it("can be an attribute", function()
    workspace:SetAttribute("Team", BrickColor.Blue())
    assert.equal(BrickColor.Blue(), workspace:GetAttribute("Team"))
  end)
end)

describe("DateTime", function()
  local moment = DateTime.fromUniversalTime(1986, 9, 4, 20, 30, 25, 70)

  it("converts between its forms", function()
    assert.same({ "DateTime", "526249825070", 526249825 }, { typeof(moment), tostring(moment), moment.UnixTimestamp })
    local units = { Year = 1986, Month = 9, Day = 4, Hour = 20, Minute = 30, Second = 25, Millisecond = 70 }
    assert.same(units, moment:ToUniversalTime())
    assert.equal("1986-09-04T20:30:25Z", moment:ToIsoDate())
    assert.equal(moment, DateTime.fromIsoDate("1986-09-04T22:00:25.07+01:30"))
    assert.equal(-1, DateTime.fromUnixTimestampMillis(-1).UnixTimestamp)
    assert.near(tick(), DateTime.now().UnixTimestampMillis / 1000, 0.002)
  end)

  it("comes back from its units and its text, in any year", function()
    local random = Random.new(1)
    for _ = 1, 300 do
      local time = DateTime.fromUnixTimestamp(random:NextInteger(-17987443200, 253402300799))
      local u, l = time:ToUniversalTime(), time:ToLocalTime()
      assert.equal(time, DateTime.fromUniversalTime(u.Year, u.Month, u.Day, u.Hour, u.Minute, u.Second))
      assert.same(l, DateTime.fromLocalTime(l.Year, l.Month, l.Day, l.Hour, l.Minute, l.Second):ToLocalTime())
      assert.equal(time, DateTime.fromIsoDate(time:ToIsoDate()))
    end
  end)

  it("rolls times over, and refuses dates that do not exist", function()
    assert.equal("2020-01-01T03:29:50Z", DateTime.fromUniversalTime(2020, 1, 1, 2.5, 90, -10):ToIsoDate())
    refuses("no such date", DateTime.fromUniversalTime, 2100, 2, 29)
    refuses("no such date", DateTime.fromLocalTime, 0 / 0)
    refuses("1400 to 9999", DateTime.fromUniversalTime, 1399)
    refuses("1400 to 9999", DateTime.fromUnixTimestamp, math.huge)
    for _, text in ipairs({ "", "2021-02-29", "2020-01-01T24:00:00Z", "2020-01-01T00:00:00Zx", "0001-01-01" }) do
      assert.is_nil(DateTime.fromIsoDate(text))
    end
  end)

  it("fills in a format", function()
    for format, text in pairs({
      LLLL = "Thursday, September 4, 1986 8:30 PM",
      llll = "Thu, Sep 4, 1986 8:30 PM",
      ["L LTS"] = "09/04/1986 8:30:25 PM",
      ["YY DDDD d dd hh a S SS SSS"] = "86 247 4 Th 08 pm 0 07 070",
      ["[Day] D, 100%"] = "Day 4, 100%",
    }) do
      assert.equal(text, moment:FormatUniversalTime(format, "en-us"))
    end
  end)
end)

describe("the older queries", function()
  local region = Region3.new(V(-5, 95, -5), V(5, 105, 5))

  it("take a Region3", function()
    assert.same({ "Region3", CFrame.new(0, 100, 0), V(10, 10, 10) }, { typeof(region), region.CFrame, region.Size })
    assert.equal(Region3.new(V(-8, 92, -8), V(8, 108, 8)), region:ExpandToGrid(4))
    assert.is_true(workspace:IsRegion3Empty(region))
    local model, lone = Instance.new("Model", workspace), block(V(0, 100, 0), V(1, 1, 1))
    for _ = 1, 30 do
      block(V(3, 100, 0), V(1, 1, 1), model)
    end
    assert.equal(20, #workspace:FindPartsInRegion3(region))
    assert.equal(31, #workspace:FindPartsInRegion3(region, nil, math.huge))
    assert.same({ lone }, workspace:FindPartsInRegion3(region, model))
    assert.same({ lone }, workspace:FindPartsInRegion3WithIgnoreList(region, { model }))
    assert.same({ lone }, workspace:FindPartsInRegion3WithWhiteList(region, { lone }))
    assert.is_false(workspace:IsRegion3Empty(region, model))
    assert.is_true(workspace:IsRegion3EmptyWithIgnoreList(region, { model, lone }))
    local _, message = pcall(function()
      workspace:FindPartsInRegion3WithIgnoreList(region, { 1 })
    end)
    assert.matches("roblox_spec.lua:%d+: .* table of instances", message)
    refuses("Region3 expected", workspace.FindPartsInRegion3, workspace, V())
  end)

  it("take a Ray", function()
    local near, far = block(V(0, 100, 0), V(2, 2, 2)), block(V(0, 90, 0), V(2, 2, 2))
    local ray = Ray.new(V(0, 110, 0), V(0, -30, 0))
    assert.same({ near, V(0, 101, 0), V(0, 1, 0), Enum.Material.Plastic }, { workspace:FindPartOnRay(ray) })
    assert.equal(far, (workspace:findPartOnRay(ray, near)))
    assert.equal(far, (workspace:FindPartOnRayWithWhitelist(ray, { far })))
    assert.same(
      { nil, V(0, 80, 0), V(), Enum.Material.Air },
      { workspace:FindPartOnRayWithIgnoreList(ray, { near, far }) }
    )
  end)
end)

describe("older names", function()
  it("reach methods and events", function()
    local model = Instance.new("Model", workspace)
    local connection = model.childAdded:connect(print)
    connection:disconnect()
    assert.is_false(connection.connected)
    task.defer(Instance.new, "Part", model)
    local part = model.ChildAdded:wait()
    assert.same({ part }, model:children())
    assert.is_true(model:clone():findFirstChild("Part"):isA("BasePart"))
    model:remove()
    assert.same({}, { model.Parent, part.Parent })
    model.Parent = workspace
    assert.same({}, game.Players:players())
    local tween = game:GetService("TweenService"):Create(part, TweenInfo.new(0.1), { Transparency = 1 })
    tween:play()
    assert.equal(Enum.PlaybackState.Completed, tween.Completed:wait())
  end)

  it("reach the members of values", function()
    local frame = CFrame.new(3, 4, 0)
    assert.same({ 5, 3, -1 }, { frame.p.magnitude, frame.x, frame.lookVector.z })
    assert.equal(V(1), Ray.new(V(1), V()).origin)
  end)

  it("give way to a child", function()
    local child = Instance.new("Folder", workspace)
    child.Name = "clone"
    assert.equal(child, workspace.clone)
  end)
end)

describe("IsA", function()
  it("knows Roblox's superclasses", function()
    for class, bases in pairs({
      SpawnLocation = "Part FormFactorPart BasePart PVInstance Instance Object",
      LocalScript = "Script BaseScript LuaSourceContainer",
      CylinderMesh = "BevelMesh DataModelMesh",
      ArcHandles = "HandlesBase PartAdornment GuiBase3d GuiBase",
      TextLabel = "GuiLabel GuiObject GuiBase2d GuiBase",
      IntValue = "ValueBase",
      SpotLight = "Light",
    }) do
      local folder = Instance.new("Folder")
      local instance = Instance.new(class, folder)
      for base in bases:gmatch("%S+") do
        assert.equal(instance, folder:FindFirstChildWhichIsA(base))
      end
    end
    assert.equal(workspace, block(V(), V(1, 1, 1)):FindFirstAncestorWhichIsA("WorldRoot"))
    assert.is_true(game:IsA("ServiceProvider"))
    assert.is_false(Instance.new("TrussPart"):IsA("FormFactorPart") or Instance.new("ModuleScript"):IsA("Script"))
  end)
end)

describe("an error", function()
  local LACKS = "Roblox has it, but Blockyard lacks it"

  it("says what Blockyard lacks", function()
    local part = Instance.new("Seat")
    refuses(LACKS, read, part, "Elasticity")
    refuses(LACKS, read, part, "elasticity")
    refuses(LACKS, write, Instance.new("Humanoid"), "AutomaticScalingEnabled", false)
    refuses(LACKS, part.GetPropertyChangedSignal, part, "Friction")
    refuses(LACKS, Instance.new, "VideoFrame")
    refuses(LACKS, game.GetService, game, "VRService")
    refuses(LACKS, read, game, "Studio")
    refuses(LACKS, read, Enum, "VRTouchpad")
    refuses(LACKS, read, Instance.new("Model"), "Scale")
    assert.is_nil(game:FindService("VRService"))
  end)

  it("does not say so of a mistake", function()
    for _, name in ipairs({ "Health", "Velocit", "Velocity Weld", "" }) do
      assert.not_matches("lacks", select(2, pcall(read, Instance.new("Part"), name)))
    end
    refuses("did you mean Part?", Instance.new, "Prat")
  end)
end)

describe("Model:MoveTo", function()
  local model, primary

  before_each(function()
    model = Instance.new("Model", workspace)
    primary = block(V(0, 50, 0), V(2, 2, 2), model)
    block(V(0, 48, 0), V(2, 2, 2), model)
    primary.PivotOffset, model.PrimaryPart = CFrame.new(1, 2, 3), primary
  end)

  it("puts the PrimaryPart there", function()
    model:MoveTo(V(0, 51, 0))
    assert.equal(CFrame.new(0, 51, 0), model:GetPrimaryPartCFrame())
  end)

  it("goes exactly there in a .lua file, whatever is in the way", function()
    block(V(20, 100, 0), V(9, 5, 9))
    model:MoveTo(V(20, 100, 0))
    assert.equal(V(20, 100, 0), primary.Position)
    refuses("must be finite", model.MoveTo, model, V(0 / 0))
  end)
end)

describe("as in Roblox,", function()
  it("ClockTime wraps, and TimeOfDay follows it", function()
    local lighting = game.Lighting
    for given, hour in pairs({ [25] = 1, [24] = 0, [-1.5] = 22.5, [-1e-20] = 0 }) do
      lighting.ClockTime = given
      assert.equal(hour, lighting.ClockTime)
    end
    lighting.TimeOfDay = "21:30"
    assert.same({ 21.5, "21:30:00" }, { lighting.ClockTime, lighting.TimeOfDay })
    lighting:SetMinutesAfterMidnight(25 * 60 + 15)
    assert.same({ 75, "01:15:00" }, { lighting:GetMinutesAfterMidnight(), lighting.TimeOfDay })
    for _, text in ipairs({ "noon", "1:", "1:2:3:4", true }) do
      refuses("TimeOfDay must be", write, lighting, "TimeOfDay", text)
    end
    refuses("must be finite", write, lighting, "ClockTime", math.huge)
  end)

  it("JumpPower goes up to 1,000", function()
    local humanoid = Instance.new("Humanoid")
    humanoid.JumpPower = 2000
    assert.equal(1000, humanoid.JumpPower)
  end)

  it("a range may be infinite", function()
    for _, class in ipairs({ "ClickDetector", "ProximityPrompt" }) do
      local instance = Instance.new(class)
      instance.MaxActivationDistance = math.huge
      assert.equal(math.huge, instance.MaxActivationDistance)
      refuses("must be finite", write, instance, "MaxActivationDistance", 0 / 0)
    end
  end)

  it("the tolerance of a Vector2 does not grow with it", function()
    assert.is_false(Vector2.new(1000, 0):FuzzyEq(Vector2.new(1000.005, 0)))
    assert.is_true(Vector2.new(1, 2):FuzzyEq(Vector2.new(1.000009, 2.000009)))
  end)

  it("spawn and delay pass the time waited and the time", function()
    local began, got = time(), {}
    local function note(...)
      task.wait()
      table.insert(got, { ... })
    end
    spawn(note)
    delay(1, note)
    task.wait(2)
    assert.near(0.04, got[1][1], 0.02)
    assert.near(1, got[2][1], 0.02)
    assert.near(began + 1, got[2][2], 0.02)
  end)
end)

describe("spawn and delay", function()
  it("pass on a .lua file's further arguments, and take a thread", function()
    local got = {}
    local function note(...)
      table.insert(got, { ... })
    end
    spawn(note, "a", "b")
    delay(0.5, note, false)
    delay(1, coroutine.create(note), "c")
    task.wait(2)
    assert.same({ { "a", "b" }, { false }, { "c" } }, got)
  end)
end)
