local doors = require("@stock/doors")

local function opened()
  return workspace.Doors:GetAttribute("Opened") or 0
end

-- The room whose door is next: the one before the newest.
local function current_room()
  local placed = workspace.Doors.GeneratedRooms:GetChildren()
  return placed[#placed - 1] or workspace.Doors.StartRoom
end

local function position(player)
  return player.Player.Character:GetPivot().Position
end

local function waypoints(room)
  local origin, points = room:GetPivot(), {}
  while room:GetAttribute("Way" .. #points + 1) do
    points[#points + 1] = origin * room:GetAttribute("Way" .. #points + 1) + Vector3.new(0, 2.75, 0)
  end
  points[#points + 1] = room.Exit.CFrame * Vector3.new(0, -1.25, -3)
  return points
end

local function walk(player, target)
  assert(player:walk(target), "the way through " .. current_room().Name .. " is blocked")
end

local function nearest(points, target)
  local best = points[1]
  for _, point in ipairs(points) do
    if (point - target).Magnitude < (best - target).Magnitude then best = point end
  end
  return best
end

local function approach(player, target)
  local from = position(player)
  local flat = (target - from) * Vector3.new(1, 0, 1)
  if flat.Magnitude > 5 then walk(player, from + flat - flat.Unit * 5) end
end

local function let_it_pass()
  while workspace.Doors:FindFirstChild("Rush") do
    sim.advance(1)
  end
end

local function prompt_of(holder)
  return holder:FindFirstChildWhichIsA("ProximityPrompt", true)
end

-- Walks through the room, doing what it takes to be able to open its door. Counts keys and hidings.
local function cross(player, tally)
  local room = current_room()
  local points, key, wardrobe = waypoints(room), room:FindFirstChild("Key"), room:FindFirstChild("Wardrobe", true)
  if room:FindFirstChild("Enter") then walk(player, room.Enter.CFrame * Vector3.new(0, -1.25, 2)) end
  for _, point in ipairs(points) do
    walk(player, point)
    if
      workspace.Doors:FindFirstChild("Rush")
      and not tally.reckless
      and point == nearest(points, wardrobe:GetPivot().Position)
    then
      approach(player, wardrobe:GetPivot().Position)
      player:prompt(prompt_of(wardrobe))
      let_it_pass()
      player:prompt(prompt_of(wardrobe))
      walk(player, point)
      tally.hidings = tally.hidings + 1
    end
    if key and not tally.keyless and point == nearest(points, key.Position) then
      approach(player, key.Position)
      player:prompt(prompt_of(key))
      walk(player, point)
      tally.keys, key = tally.keys + 1, nil
    end
  end
end

local function try_door(player)
  player:prompt(prompt_of(current_room().Door))
end

local function play_until(player, stops)
  local tally = { keys = 0, hidings = 0 }
  while not stops() do
    local before = opened()
    cross(player, tally)
    try_door(player)
    assert.equal(before + 1, opened())
  end
  return tally
end

local function last_words(player)
  local chat = player:chat()
  return chat[#chat].text
end

describe("Doors", function()
  local ana
  before_each(function()
    doors.start(4)
    ana = sim.join("Ana")
  end)

  it("is played on foot, with the tools off", function()
    ana:press("Q")
    assert.same({}, ana:running())
    assert.is_false(ana.Player.Character.Humanoid.CanFly)
  end)

  it("opens a numbered door only from close by, and it swings aside", function()
    local door = workspace.Doors.StartRoom.Door
    local closed = door.Leaf.CFrame
    assert.equal("0001", door.Plate.Sign.Text)
    try_door(ana)
    assert.equal(0, opened())
    assert.is_false(ana:walk(closed.Position + Vector3.new(0, -1.25, 6)))
    play_until(ana, function()
      return opened() == 1
    end)
    task.wait(1)
    assert.near(math.rad(100), door.Leaf.CFrame.LookVector:Angle(closed.LookVector), 1e-3)
    assert.is_true(closed:PointToObjectSpace(door.Leaf.Position).Z > 2)
  end)

  it("lets a player pass 100 doors, finding keys and hiding, in a world that stays small and near home", function()
    local most = 0
    local tally = play_until(ana, function()
      most = math.max(most, #workspace:GetDescendants())
      assert((position(ana) - Vector3.new(0, 2000, 0)).Magnitude < 1600)
      return opened() == 100
    end)
    assert.is_true(tally.keys >= 10 and tally.hidings >= 5, tally.keys .. " keys, " .. tally.hidings .. " hidings")
    assert.is_true(most < 400)
    assert.same({}, ana:windows())
    assert.equal(100, service.Data:GetAttribute("DoorsBest" .. ana.Player.UserId))
  end)

  it("keeps a locked door shut for all but the key's holder, and returns the key when the holder leaves", function()
    play_until(ana, function()
      return current_room():FindFirstChild("Key") and not workspace.Doors:FindFirstChild("Rush")
    end)
    local bo, before = sim.join("Bo"), opened()
    cross(bo, { keyless = true, reckless = true })
    try_door(bo)
    assert.matches("Locked", last_words(bo))
    cross(ana, { keys = 0, hidings = 0 })
    try_door(bo)
    assert.same({ "Ana has the key.", before }, { last_words(bo), opened() })
    ana:leave()
    assert.truthy(current_room():FindFirstChild("Key"))
  end)

  it("has no way out but its doors, and brings a returning player into the run", function()
    local start = position(ana)
    ana:getOut()
    assert.equal(start, position(ana))
    cross(ana, { keys = 0, hidings = 0 })
    ana:leave()
    assert.same({ start, {} }, { position(sim.join("Ana")), ana:windows() })
  end)

  it("has a monster that is a creature, catches who is not hidden, and offers a new run", function()
    play_until(ana, function()
      return workspace.Doors:FindFirstChild("Rush")
    end)
    local reached, monster, bo = opened(), workspace.Doors.Rush.Monster, sim.join("Bo")
    local light, flickered = current_room():FindFirstChildWhichIsA("PointLight", true), false
    for _ = 1, 30 do
      task.wait(0.1)
      flickered = flickered or not light.Enabled
    end
    assert.is_true(flickered)
    sim.advance(51)
    assert.equal("MOVING", monster:GetAttribute("state"))
    cross(bo, { keys = 0, hidings = 0 })
    assert.same({ { "Caught!" }, {} }, { ana:windows(), bo:windows() })
    assert.equal("Door " .. reached, (ana:get("Reached")))
    assert.equal(reached .. " doors", (ana:get("Best")))
    assert.is_false(ana:walk(position(ana) + Vector3.new(4, 0, 0)))
    bo:leave()
    ana:set("Again")
    assert.same({ 0, {} }, { opened(), ana:windows() })
    play_until(ana, function()
      return opened() == 1
    end)
    assert.equal(reached, service.Data:GetAttribute("DoorsBest" .. ana.Player.UserId))
  end)
end)

describe("Doors in rooms that are only a floor and a wardrobe", function()
  it("opens their doors, and lets a player out of hiding at the same spot", function()
    local function part(parent, name, at, size)
      local made = Instance.new("Part", parent)
      made.Name, made.Position, made.Size, made.CanCollide = name, at, size, parent.Name == "Build"
    end
    local samples = Instance.new("Folder", game:GetService("ServerStorage"))
    samples.Name = "RoomSamples"
    for _, name in ipairs({ "Bridge", "Pier" }) do
      local room = Instance.new("Model", samples)
      local build, wardrobe = Instance.new("Model", room), Instance.new("Model", room)
      room.Name, build.Name, wardrobe.Name = name, "Build", "Wardrobe"
      room:SetAttribute("Rarity", 1)
      part(build, "Floor", Vector3.new(0, -4.5, 6), Vector3.new(10, 1, 12))
      part(wardrobe, "Box", Vector3.new(4, -1, 1), Vector3.new(2, 6, 2))
      part(room, "Enter", Vector3.zero, Vector3.new(6, 8, 1))
      part(room, "Exit", Vector3.new(0, 0, 12), Vector3.new(6, 8, 1))
    end
    doors.start(4)
    local ana = sim.join("Ana")
    play_until(ana, function()
      return opened() == 2
    end)
    walk(ana, current_room().Enter.CFrame * Vector3.new(0, -1.25, 3))
    local stood, prompt = position(ana), prompt_of(current_room().Wardrobe)
    ana:prompt(prompt)
    assert.equal(current_room().Wardrobe.Box.Position, position(ana))
    ana:prompt(prompt)
    assert.near(0, (position(ana) - stood).Magnitude, 0.01)
  end)
end)
