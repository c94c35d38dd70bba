local function part(parent)
  local new = Instance.new("Part")
  new.Position, new.Parent = Vector3.new(50, 5, 0), parent
  return new
end

describe("CollectionService", function()
  local tags
  before_each(function()
    tags = game:GetService("CollectionService")
  end)

  it("lists what is under game, in the order of tagging", function()
    local first, second, loose = part(workspace), part(game.ServerStorage), part()
    for _, each in ipairs({ second, loose, first, second }) do
      tags:AddTag(each, "Lava")
    end
    assert.are.same({ second, first }, tags:GetTagged("Lava"))
    assert.are.same(
      { true, { "Lava" }, { "Lava" } },
      { tags:HasTag(loose, "Lava"), tags:GetTags(loose), tags:GetAllTags() }
    )
    tags:RemoveTag(second, "Lava")
    first:Destroy()
    assert.are.same({ {}, {} }, { tags:GetTagged("Lava"), tags:GetAllTags() })
  end)

  it("signals tagging, entering and leaving", function()
    local heard = {}
    local function listen(signal, label)
      signal:Connect(function(what)
        heard[#heard + 1] = label .. tostring(what)
      end)
    end
    listen(tags:GetInstanceAddedSignal("Lava"), "+")
    listen(tags:GetInstanceRemovedSignal("Lava"), "-")
    listen(tags.TagAdded, "first ")
    listen(tags.TagRemoved, "last ")
    local model = Instance.new("Model")
    local inner = part(model)
    inner:AddTag("Lava")
    model.Parent = workspace
    model:AddTag("Lava")
    model.Parent = game.ReplicatedStorage
    model:RemoveTag("Lava")
    model:Destroy()
    task.wait()
    assert.are.same({ "first Lava", "+Part", "+Model", "-Model", "-Part", "last Lava" }, heard)
  end)

  it("agrees with a walk of the tree after random changes", function()
    local random, all = Random.new(4), {}
    local places = { workspace, game.ServerStorage, game.ReplicatedStorage, Instance.new("Folder") }
    for i = 1, 12 do
      all[i] = Instance.new("Folder")
      places[#places + 1] = all[i]
    end
    for _ = 1, 600 do
      local item, place = all[random:NextInteger(1, #all)], places[random:NextInteger(1, #places)]
      if place ~= item and not place:IsDescendantOf(item) then item.Parent = place end
      item[random:NextNumber() < 0.5 and "AddTag" or "RemoveTag"](item, "T")
      local indexed, count = tags:GetTagged("T"), 0
      for _, each in ipairs(all) do
        local wanted = each:HasTag("T") and each:IsDescendantOf(game)
        assert(wanted == (table.find(indexed, each) ~= nil))
        count = count + (wanted and 1 or 0)
      end
      assert(count == #indexed)
    end
  end)
end)

describe("HttpService", function()
  local http
  before_each(function()
    http = game:GetService("HttpService")
  end)

  it("writes compact JSON with sorted keys and short numbers", function()
    local value = { b = { 1, 2.0, 0.1, true }, a = "ñ\n\0", c = {} }
    assert.are.equal('{"a":"ñ\\n\\u0000","b":[1,2,0.1,true],"c":[]}', http:JSONEncode(value))
    assert.are.same({ "null", '"x"' }, { http:JSONEncode(nil), http:JSONEncode("x") })
  end)

  it("reads back what it wrote", function()
    local random = Random.new(9)
    local function make(depth)
      local kind = random:NextInteger(depth < 4 and 1 or 3, 6)
      if kind == 1 then return { make(depth + 1), make(depth + 1) } end
      if kind == 2 then return { [utf8.char(random:NextInteger(1, 0xD000))] = make(depth + 1), k = make(depth + 1) } end
      if kind == 3 then return random:NextNumber() * 10 ^ random:NextInteger(-300, 300) end
      if kind == 4 then return math.maxinteger - random:NextInteger(0, 9) end
      return kind == 5 and utf8.char(random:NextInteger(0, 0xD000))
    end
    for _ = 1, 300 do
      local value = make(1)
      assert.are.same(value, http:JSONDecode(http:JSONEncode(value)))
    end
    assert.are.same({ 1, nil, 3 }, http:JSONDecode("\u{FEFF}[1, null,\r\n3]"))
  end)

  it("refuses what it would otherwise lose", function()
    local loop, wide = {}, { "x" }
    loop.again = loop
    for _ = 1, 40 do
      wide = { wide, wide }
    end
    for _, case in ipairs({
      { { 1, name = 2 }, "list without gaps" },
      { { [2] = 1 }, "list without gaps" },
      { { at = Vector3.one }, "type Vector3" },
      { { print }, "type function" },
      { 0 / 0, "NaN" },
      { { "\xFF" }, "not UTF%-8" },
      { { ["\xFF"] = {} }, "key that is not UTF%-8" },
      { loop, "contains itself" },
      { wide, "limit of 1 MB" },
      { ("\n"):rep(600000), "limit of 1 MB" },
    }) do
      local _, message = pcall(function()
        local _ = http:JSONEncode(case[1])
      end)
      assert.matches("services_spec.lua:%d+: .*" .. case[2], message)
    end
  end)

  it("says where bad JSON goes wrong", function()
    for text, wanted in pairs({
      ['{"a": 1,\n "b": }'] = "line 2, column 7",
      [""] = "bad JSON",
      [("["):rep(101) .. ("]"):rep(101)] = "more than 100 deep",
      [("["):rep(100000)] = "depth",
      [(" "):rep(1 << 21)] = "limit of 1 MB",
    }) do
      assert.matches(wanted, select(2, pcall(http.JSONDecode, http, text)))
    end
  end)

  it("makes version 4 GUIDs", function()
    local shape = ("xxxxxxxx%-xxxx%-4xxx%-[89AB]xxx%-xxxxxxxxxxxx"):gsub("x", "%%x")
    assert.matches("^{" .. shape .. "}$", http:GenerateGUID())
    assert.matches("^" .. shape .. "$", http:GenerateGUID(false))
    assert.are_not.equal(http:GenerateGUID(), http:GenerateGUID())
  end)
end)

describe("Debris", function()
  it("destroys an item when its time is up, unless it has gone already", function()
    local soon, later, gone = part(workspace), part(workspace), part(workspace)
    local debris = game:GetService("Debris")
    debris:AddItem(soon, 1)
    debris:AddItem(later)
    debris:AddItem(gone, 1)
    gone:Destroy()
    task.wait(0.9)
    assert.are.equal(workspace, soon.Parent)
    task.wait(9)
    assert.are.same({ nil, workspace }, { soon.Parent, later.Parent })
    task.wait(0.2)
    assert.is_nil(later.Parent)
  end)
end)

describe("TweenService", function()
  local State, LINEAR = Enum.PlaybackState, Enum.EasingStyle.Linear
  local service, number
  local function play(goal, ...)
    local tween = service:Create(number, TweenInfo.new(1, LINEAR, nil, ...), { Value = goal })
    tween:Play()
    return tween
  end
  local function after(seconds, wanted)
    task.wait(seconds)
    assert.near(wanted, number.Value, 2)
  end
  before_each(function()
    service, number = game:GetService("TweenService"), Instance.new("NumberValue")
  end)

  it("ends exactly on its goals", function()
    local block, count = part(workspace), Instance.new("IntValue")
    local goals = { CFrame = CFrame.new(1, 2, 3), Color = Color3.new(1, 0, 0), Transparency = 0.5, CanTouch = false }
    local tween = service:Create(block, TweenInfo.new(), goals)
    service:Create(count, TweenInfo.new(0.5), { Value = 7 }):Play()
    assert.are.equal(State.Begin, tween.PlaybackState)
    tween:Play()
    assert.are.equal(State.Completed, tween.Completed:Wait())
    for property, goal in pairs(goals) do
      assert.are.equal(goal, block[property])
    end
    assert.are.equal(7, count.Value)
  end)

  it("pauses, resumes and cancels", function()
    local tween = play(60)
    after(0.25, 15)
    tween:Pause()
    after(3, 15)
    tween:Play()
    after(0.25, 30)
    task.defer(tween.Cancel, tween)
    assert.are.equal(State.Cancelled, tween.Completed:Wait())
    after(3, 30)
  end)

  it("delays, reverses and repeats", function()
    local tween = play(60, 1, true, 0.5)
    after(0.25, 0)
    assert.are.equal(State.Delayed, tween.PlaybackState)
    after(1.25, 60)
    after(0.5, 30)
    after(1.5, 30)
    after(2, 0)
    assert.are.equal(State.Completed, tween.PlaybackState)
  end)

  it("lets a newer tween of a property cancel the older", function()
    local older = play(60, -1)
    after(2.5, 30)
    play(0)
    assert.are.equal(State.Cancelled, older.PlaybackState)
    after(0.5, 15)
  end)

  it("has curves that run from 0 to 1 without a jump", function()
    for _, style in ipairs(Enum.EasingStyle:GetEnumItems()) do
      for _, direction in ipairs(Enum.EasingDirection:GetEnumItems()) do
        local previous = 0
        for step = 0, 1001 do
          local value = service:GetValue(step / 1000, style, direction)
          assert(math.abs(value - previous) < 0.05, style.Name)
          previous = value
        end
        assert.are.equal(1, previous)
      end
    end
    assert.are.equal(0.4375, service:GetValue(0.25, "Quad", "Out"))
  end)

  it("names a goal that it cannot reach, at the caller's line", function()
    for wanted, goals in pairs({
      ["Valeu"] = { Valeu = 1 },
      ["must be a number"] = { Value = "1" },
      ["cannot be tweened"] = { Name = "x" },
    }) do
      local _, message = pcall(function()
        local _ = service:Create(number, TweenInfo.new(), goals)
      end)
      assert.matches("^[^:]*services_spec.lua:%d+: .*" .. wanted, message)
    end
  end)
end)
