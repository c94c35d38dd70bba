local rooms = require("@stock/rooms")
local ServerStorage = game:GetService("ServerStorage")

local function names(list)
  local words = {}
  for i, room in ipairs(list) do
    words[i] = room.Name
  end
  return table.concat(words, " ")
end

local function block(parent, name, pose, size)
  local part = Instance.new("Part", parent)
  part.Name, part.CFrame, part.Size = name, pose, size
  return part
end

-- A corridor of that length, whose Exit is turned by so many degrees on a landing.
local function corridor(name, length, degrees, rarity)
  local room = Instance.new("Model")
  local build = Instance.new("Model", room)
  room.Name, build.Name = name, "Build"
  block(build, "Floor", CFrame.new(0, -4.5, length / 2), Vector3.new(8, 1, length))
  block(build, "Wall", CFrame.new(3.5, 0, length / 2), Vector3.new(1, 8, length))
  local exit = CFrame.new(0, 0, length + 5) * CFrame.Angles(0, math.rad(degrees), 0) * CFrame.new(0, 0, 5)
  block(build, "Landing", CFrame.new(0, -4.5, length + 5), Vector3.new(4, 1, 4))
  for door, pose in pairs({ Enter = CFrame.identity, Exit = exit }) do
    local part = block(room, door, pose, Vector3.new(6, 8, 1))
    part.CanCollide, part.CanQuery = false, false
  end
  room:SetAttribute("Rarity", rarity)
  return room
end

local function samples(...)
  local folder = Instance.new("Folder", ServerStorage)
  folder.Name = "RoomSamples"
  for _, room in ipairs({ ... }) do
    room.Parent = folder
  end
end

-- Asks the host, whose geometry shares nothing with the generator's.
local function assert_apart(placed)
  local params = OverlapParams.new()
  params.Tolerance = 0.05
  for _, room in ipairs(placed) do
    for _, part in ipairs(room.Build:GetDescendants()) do
      for _, other in ipairs(part:IsA("BasePart") and workspace:GetPartsInPart(part, params) or {}) do
        assert(other:IsDescendantOf(room), part:GetFullName() .. " overlaps " .. other:GetFullName())
      end
    end
  end
end

describe("generate", function()
  it("installs what is missing, and joins each Enter to the Exit before it", function()
    assert.is_nil(workspace:FindFirstChild("StartRoom"))
    local placed = rooms.generate({ count = 60, seed = 7 })
    assert.equal(59, #placed)
    assert.equal(names(placed), names(workspace.GeneratedRooms:GetChildren()))
    assert.equal(8, #ServerStorage.RoomSamples:GetChildren())
    assert.truthy(workspace.StartRoom:FindFirstChildOfClass("SpawnLocation"))
    assert.is_nil(workspace.StartRoom:FindFirstChild("Enter"))
    local previous = workspace.StartRoom
    for _, room in ipairs(placed) do
      assert.equal(previous.Exit.CFrame, room.Enter.CFrame)
      assert.same({ 1, false, false }, { room.Exit.Transparency, room.Exit.CanCollide, room.Exit.CanQuery })
      previous = room
    end
    assert_apart(placed)
  end)

  it("gives one layout for a seed, and a new one without", function()
    assert.equal(
      "RightTwist RightCorner LeftTwist RightTwist LeftCorner LargeRoom",
      names(rooms.generate({ count = 7, seed = 7 }))
    )
    assert.equal(6, #workspace.GeneratedRooms:GetChildren())
    assert.are_not.equal(names(rooms.generate({ count = 40 })), names(rooms.generate({ count = 40 })))
  end)

  it("keeps the rules and the weights, with no gap, over 10,000 rooms", function()
    local seen, expected, variance, last_turn = {}, {}, {}, nil
    local chain = rooms.chain({ seed = 1 })
    local previous = workspace.StartRoom
    for _ = 1, 10000 do
      local exit, before, total, allowed = previous.Exit.CFrame, rooms.rarity[previous.Name] or {}, 0, {}
      for name, info in pairs(rooms.rarity) do
        local sinks = name == "Downstairs" and exit.Y < 6
        local repeats = name == previous.Name or (info.Direction and info.Direction == last_turn)
        if not (sinks or repeats or (info.Stairs and before.Stairs)) then
          allowed[name], total = info.Rarity, total + info.Rarity
        end
      end
      for name, weight in pairs(allowed) do
        expected[name] = (expected[name] or 0) + weight / total
        variance[name] = (variance[name] or 0) + weight / total * (1 - weight / total)
      end
      previous = chain:add()
      chain:drop()
      assert(allowed[previous.Name] and previous.Enter.CFrame == exit, previous.Name)
      seen[previous.Name], last_turn =
        (seen[previous.Name] or 0) + 1, rooms.rarity[previous.Name].Direction or last_turn
    end
    for name in pairs(rooms.rarity) do
      assert.near(expected[name], seen[name], 3.5 * math.sqrt(variance[name]), name)
    end
  end)

  it("skips names without a sample, and samples without a weight", function()
    samples(corridor("SmallRoom", 10, 0), corridor("Mine", 20, 0, 3), corridor("Unlisted", 10, 0))
    assert.matches("SmallRoom Mine SmallRoom", names(rooms.generate({ count = 5 })))
    assert.is_nil(workspace.GeneratedRooms:FindFirstChild("Unlisted"))
  end)

  for seed = 1, 4 do
    it("backs out of the dead ends of odd samples that curl up, with seed " .. seed, function()
      samples(corridor("A", 9, 80, 9), corridor("B", 14, 65, 9), corridor("C", 31, -37, 2), corridor("D", 6, 0, 1))
      local start = rooms.start_room(CFrame.new(0, 50, 0))
      start.Parent = workspace
      local placed = rooms.generate({ count = 150, seed = seed, start = start })
      for i = 2, #placed do
        assert(placed[i].Enter.CFrame:FuzzyEq(placed[i - 1].Exit.CFrame, 1e-3))
      end
      assert_apart(placed)
    end)
  end

  it("takes a rule of the modder's own", function()
    local function allow(name, _, number)
      return (name == "LargeRoom") == (number % 3 == 0)
    end
    for number, room in ipairs(rooms.generate({ count = 30, seed = 2, allow = allow })) do
      assert.equal(number % 3 == 0, room.Name == "LargeRoom")
    end
  end)

  it("says so when nothing fits, and leaves the old rooms", function()
    samples(corridor("A", 10, 90, 1), corridor("B", 10, 90, 1))
    local old = names(rooms.generate({ count = 2, seed = 1 }))
    assert.error_matches(function()
      rooms.generate({ count = 50 })
    end, "no room fits after")
    assert.equal(old, names(workspace.GeneratedRooms:GetChildren()))
    ServerStorage.RoomSamples:ClearAllChildren()
    assert.error_matches(function()
      rooms.generate()
    end, "no room fits after StartRoom")
  end)

  it("names a wrong option or sample", function()
    assert.error_matches(function()
      rooms.generate({ cuont = 5 })
    end, "no option named cuont")
    assert.error_matches(function()
      rooms.generate({ count = 0 })
    end, "from 1 to 100000")
    assert.error_matches(function()
      rooms.generate({ seed = "7" })
    end, "seed must be of type number")
    rooms.samples().SmallRoom.Exit:Destroy()
    assert.error_matches(rooms.generate, "SmallRoom has no part named Exit")
  end)
end)

describe("a chain", function()
  it("can be shifted, and goes on from there", function()
    local chain = rooms.chain({ seed = 3 })
    local before = chain:add().Exit.Position
    chain:shift(Vector3.new(1000, 16, 0))
    assert.equal(before + Vector3.new(1000, 16, 0), chain:add().Enter.Position)
    chain:drop()
    chain:drop()
    assert.has_error(function()
      chain:drop()
    end)
    assert.equal(1, #workspace.GeneratedRooms:GetChildren())
  end)
end)

describe("the checker", function()
  local function mistakes(spoil)
    local room = rooms.samples().LeftCorner:Clone()
    spoil(room)
    return table.concat(rooms.check(room), "\n")
  end
  local function turn_round(part)
    part.CFrame = part.CFrame * CFrame.Angles(0, math.pi, 0)
  end

  it("passes the stock rooms", function()
    for _, sample in ipairs(rooms.samples():GetChildren()) do
      assert.same({}, rooms.check(sample))
    end
    assert.same({}, rooms.check(rooms.start_room(CFrame.identity)))
  end)

  it("names the usual mistakes", function()
    assert.equal(
      "LeftCorner: there is no part named Enter",
      mistakes(function(room)
        room.Enter:Destroy()
      end)
    )
    assert.equal(
      "LeftCorner: there is no part named Exit",
      mistakes(function(room)
        room.Exit.Name = "exit"
      end)
    )
    assert.matches(
      "Enter is reversed",
      mistakes(function(room)
        turn_round(room.Enter)
      end)
    )
    assert.matches(
      "Exit is reversed",
      mistakes(function(room)
        turn_round(room.Exit)
      end)
    )
    assert.matches(
      "different heights",
      mistakes(function(room)
        room.Exit.Size = Vector3.new(6, 7, 1)
      end)
    )
    assert.matches(
      "Exit stands 2 studs above",
      mistakes(function(room)
        room.Exit.CFrame = room.Exit.CFrame + Vector3.new(0, 2, 0)
      end)
    )
    assert.matches(
      "Enter is blocked by Crate",
      mistakes(function(room)
        block(room.Build, "Crate", CFrame.new(1, 1, 2), Vector3.new(2, 2, 2))
      end)
    )
  end)
end)

describe("the map", function()
  it("draws each room, and keeps its name as text", function()
    local placed = rooms.generate({ count = 4, seed = 1 })
    placed[1].Name = "<script>&"
    local svg = rooms.map(placed)
    assert.equal(3, select(2, svg:gsub("<title>", "")))
    assert.matches("<title>&lt;script&gt;&amp;</title>", svg, 1, true)
  end)
end)

describe("a modder's own options and samples", function()
  it("loses only earlier rooms from a parent of the caller's own", function()
    local hers = corridor("Hers", 10, 0, 1)
    hers.Parent = workspace
    local old = rooms.generate({ count = 3, parent = workspace })
    local new = rooms.generate({ count = 3, parent = workspace })
    assert.truthy(hers.Parent and workspace.Baseplate and workspace.StartRoom and new[2].Parent)
    assert.is_nil(old[2].Parent)
  end)

  it("does not lay a chain through an earlier one", function()
    rooms.generate({ count = 5 })
    assert.same({ rooms.chain():add() }, workspace.GeneratedRooms:GetChildren())
  end)

  it("takes a weight alone as a row", function()
    local placed = rooms.generate({ count = 3, rarity = { SmallRoom = 1, LargeRoom = 1e-9 }, seed = 1 })
    assert.equal("SmallRoom LargeRoom", names(placed))
  end)

  it("goes on with the samples that a chain began with", function()
    local chain = rooms.chain({ seed = 1 })
    ServerStorage.RoomSamples:Destroy()
    assert.equal(workspace.StartRoom.Exit.CFrame, chain:add().Enter.CFrame)
  end)

  it("names what is wrong with them", function()
    rooms.samples().SmallRoom.Exit.Archivable = false
    for message, mistake in pairs({
      ["SmallRoom.Exit is not Archivable"] = { rooms.generate },
      ["seed must fit"] = { rooms.generate, { seed = 0 / 0 } },
      ["expected a sample"] = { rooms.check },
      ["expected a list"] = { rooms.map, workspace },
    }) do
      assert.matches(message, (select(2, pcall(table.unpack(mistake)))))
    end
  end)

  it("measures many large samples within a service's budget", function()
    local large = corridor("Large", 10, 0, 1)
    for _ = 1, 497 do
      block(large.Build, "Tile", CFrame.new(0, -4.5, 5), Vector3.one)
    end
    samples()
    for i = 1, 100 do
      local copy = large:Clone()
      copy.Name, copy.Parent = "Large" .. i, ServerStorage.RoomSamples
    end
    local script = Instance.new("Script")
    script.Source, script.Parent = 'require("@stock/rooms").generate({ count = 2 })', workspace
    task.wait(60)
    assert.equal(1, #workspace.GeneratedRooms:GetChildren())
  end)
end)
