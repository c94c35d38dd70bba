local doors = require("@stock/doors")
local play = require("./play")
local on_screen, opened, position = play.on_screen, play.opened, play.position

local function best(player)
  return service.Data:GetAttribute("DoorsBest" .. player.Player.UserId)
end

local function coins(player)
  return player.Player.leaderstats.Coins.Value
end

local function loudness(player, name)
  for _, heard in ipairs(player:hears()) do
    if heard.Sound.Name == name then return heard.Volume end
  end
  return 0
end

describe("Doors", function()
  local ana
  before_each(function()
    doors.start(4)
    ana = sim.join("Ana")
  end)

  local function rejoin(seconds)
    ana:leave()
    task.wait(seconds)
    ana = sim.join("Ana")
  end

  it("is played on foot, with the tools off, and has no way out but its doors", function()
    local start = position(ana)
    ana:press("Q")
    ana:getOut()
    assert.same({ {}, start }, { ana:running(), position(ana) })
    assert.is_false(ana.Player.Character.Humanoid.CanFly)
  end)

  it("opens a numbered door only from close by, and it creaks, swings aside and is counted", function()
    local door = workspace.Doors.StartRoom.Door
    local closed = door.Leaf.CFrame
    assert.equal("0001", door.Plate.Sign.Text)
    play.try_door(ana)
    assert.equal(0, opened())
    assert.is_false(ana:walk(closed.Position + Vector3.new(0, -1.25, 6)))
    play.go_to_door(ana, 1)
    assert.is_true(loudness(ana, "door") > 0)
    assert.same({ "Door 1", 1 }, { on_screen(ana, "Counter").Text, ana.Player.leaderstats.Doors.Value })
    task.wait(1)
    assert.near(math.rad(100), door.Leaf.CFrame.LookVector:Angle(closed.LookVector), 1e-3)
    assert.is_true(closed:PointToObjectSpace(door.Leaf.Position).Z > 2)
  end)

  it("lets a player escape at door 100 and keep going, in a world that stays small and near home", function()
    local most = 0
    local tally = play.go_until(ana, function()
      most = math.max(most, #workspace:GetDescendants())
      assert((position(ana) - Vector3.new(0, 2000, 0)).Magnitude < 1600)
      return play.ending(ana)
    end)
    assert.is_true(tally.keys >= 10 and tally.hidings >= 5, tally.keys .. " keys, " .. tally.hidings .. " hidings")
    assert.is_true(most < 600, most .. " instances")
    assert.same({ "You escaped!", 100, 100 }, { play.ending(ana), opened(), best(ana) })
    assert.is_true(loudness(ana, "escape") > 0)
    play.press(ana, "GoOn")
    play.go_to_door(ana, 101)
    assert.equal(101, best(ana))
  end)

  it("has drawers that open once, into the room, with coins in some", function()
    play.go_to_door(ana, 5, { greedy = true })
    assert.is_true(coins(ana) > 0)
    assert.matches("^" .. coins(ana) .. " coins", on_screen(ana, "Carried").Text)
    local drawer, cabinet = workspace.Doors.GeneratedRooms:GetChildren()[1].Drawer, nil
    for _, part in ipairs(workspace:GetPartsInPart(drawer.Tray)) do
      assert.not_equal("Wall", part.Name)
      cabinet = cabinet or part.Name == "Cabinet"
    end
    assert.same({ true }, { cabinet, play.prompt_of(drawer) })
  end)

  describe("after a dropped link", function()
    it("goes on with a solo run, at the same spot and with the same score", function()
      play.go_to_door(ana, 3, { greedy = true })
      local before = { 3, coins(ana), 3 }
      task.wait(1)
      local spot = position(ana)
      for _, seconds in ipairs({ 0, 1, 3600 }) do
        rejoin(seconds)
        assert.same(before, { opened(), coins(ana), ana.Player.leaderstats.Doors.Value })
        assert.near(0, (position(ana) - spot).Magnitude, 0.01)
      end
      play.go_to_door(ana, 4)
    end)

    it("keeps the run from newcomers for a minute", function()
      play.go_to_door(ana, 2)
      ana:leave()
      local bo = sim.join("Bo")
      assert.equal(2, opened())
      bo:leave()
      task.wait(61)
      sim.join("Cy")
      assert.equal(0, opened())
      ana = sim.join("Ana")
      assert.same({ "Door 0", 0 }, { on_screen(ana, "Counter").Text, ana.Player.leaderstats.Doors.Value })
    end)
  end)

  describe("at a locked door", function()
    local bo, before
    before_each(function()
      play.go_until(ana, function()
        return play.is_locked() and not play.rush()
      end)
      bo, before = sim.join("Bo"), opened()
      play.cross(bo, { keyless = true })
      play.try_door(bo)
      assert.matches("in one of this room's drawers", on_screen(bo, "Message").Text)
      play.cross(ana, play.tally())
      assert.matches("Key", on_screen(ana, "Carried").Text)
    end)

    local function assert_key_is_back(why)
      assert.matches(why .. ", so the key is back where it lay", play.heard(bo))
      local key = play.room().Key
      assert.truthy(key:FindFirstChildOfClass("Highlight"))
      bo.Player.Character:PivotTo(CFrame.new(key.Position))
      bo:prompt(play.prompt_of(key))
      bo.Player.Character:PivotTo(play.room().Exit.CFrame * CFrame.new(0, -1.25, -3))
      play.try_door(bo)
      assert.equal(before + 1, opened())
    end

    it("opens it for the key's holder alone", function()
      play.try_door(bo)
      assert.same({ "Ana has the key.", before }, { on_screen(bo, "Message").Text, opened() })
      play.try_door(ana)
      assert.equal(before + 1, opened())
      assert.not_matches("Key", on_screen(ana, "Carried").Text)
    end)

    it("returns the key of a holder who leaves", function()
      ana:leave()
      task.wait(0.5)
      assert_key_is_back("Ana left")
    end)

    it("returns the key of a holder who hangs", function()
      task.wait(7)
      assert.not_matches("Key", on_screen(ana, "Carried").Text)
      assert_key_is_back("Ana is not moving")
    end)

    it("returns the key of a holder who runs about with it", function()
      local here, exit = position(ana), play.room().Exit
      for lap = 1, 26 do
        ana:walk(here + exit.CFrame.RightVector * (lap % 2))
        task.wait(1)
      end
      assert_key_is_back("Ana took too long")
    end)

    it("leaves the key with a player who keeps nobody waiting, over a dropped link too", function()
      bo:leave()
      task.wait(120)
      rejoin(1)
      play.try_door(ana)
      assert.equal(before + 1, opened())
    end)

    it("puts a holder who falls out back in the room, with the key", function()
      bo:leave()
      ana.Player.Character:PivotTo(CFrame.new(position(ana) - Vector3.yAxis * 60))
      task.wait(1)
      assert.equal("You fell out of the room.", on_screen(ana, "Message").Text)
      play.cross(ana, { keyless = true })
      play.try_door(ana)
      assert.equal(before + 1, opened())
    end)
  end)

  it("takes a player who is stuck to the newest room", function()
    local bo = sim.join("Bo")
    play.go_to_door(ana, 2)
    play.press(bo, "CatchUp")
    assert.is_true((position(bo) - play.room().Enter.Position).Magnitude < 4)
  end)

  describe("when the monster comes", function()
    it("flickers the lights, warns in words, and grows louder as it nears", function()
      play.go_until(ana, play.rush)
      local light, monster, changes = play.room():FindFirstChildWhichIsA("PointLight", true), play.rush().Monster, 0
      light:GetPropertyChangedSignal("Enabled"):Connect(function()
        changes = changes + 1
      end)
      assert.matches("Hide", on_screen(ana, "Message").Text)
      local first = loudness(ana, "monster")
      task.wait(5)
      assert.is_true(changes >= 8 and changes < 30, changes .. " changes")
      local waiting, loudest = loudness(ana, "monster"), 0
      sim.advance(51)
      assert.equal("MOVING", monster:GetAttribute("state"))
      while play.rush() do
        loudest = math.max(loudest, loudness(ana, "monster"))
        sim.advance(1)
      end
      assert.is_true(0 < first and first * 4 < waiting and waiting * 2 < loudest)
      task.wait(1)
      assert.same({ true, 0 }, { light.Enabled, loudness(ana, "monster") })
    end)

    it("catches whoever is not hidden, and offers a new run", function()
      local bo = sim.join("Bo")
      play.go_until(ana, play.rush)
      local reached = opened()
      play.cross(ana, play.tally())
      assert.same({ "Caught!" }, { play.ending(bo), play.ending(ana) })
      assert.equal("Door " .. reached, on_screen(bo, "Reached").Text)
      assert.matches("best run: " .. reached .. " doors", on_screen(bo, "Score").Text)
      assert.is_false(bo:walk(position(bo) + Vector3.new(4, 0, 0)))
      play.press(bo, "GoOn")
      assert.equal("Caught!", play.ending(bo))
      play.press(bo, "NewRun")
      assert.same({ reached, 0 }, { opened(), bo.Player.leaderstats.Doors.Value, play.ending(bo) })
    end)

    it("begins afresh once everyone is caught, and a dropped link is no way back in", function()
      play.go_until(ana, play.rush)
      local reached = opened()
      play.let_it_pass()
      rejoin(1)
      assert.equal("Caught!", play.ending(ana))
      play.press(ana, "NewRun")
      assert.same({ 0 }, { opened(), play.ending(ana) })
      play.go_to_door(ana, 1)
      assert.equal(reached, best(ana))
    end)

    it("spares those who come in while it is on its way, but not from the next", function()
      local bo = sim.join("Bo")
      play.go_until(ana, play.rush)
      local cy = sim.join("Cy")
      while not play.ending(bo) do
        sim.advance(1)
      end
      assert.truthy(play.rush())
      play.press(bo, "NewRun")
      play.let_it_pass()
      assert.same({ "Caught!" }, { play.ending(ana), play.ending(bo), play.ending(cy) })
      play.go_until(bo, play.rush)
      play.let_it_pass()
      assert.same({ "Caught!", "Caught!" }, { play.ending(bo), play.ending(cy) })
    end)

    it("takes a charm in place of its holder, and then coins to go on", function()
      play.go_until(ana, function()
        return play.rush() and coins(ana) >= 100 and on_screen(ana, "Carried").Text:match("Charm")
      end, { greedy = true })
      play.let_it_pass()
      assert.is_nil(play.ending(ana))
      assert.not_matches("Charm", on_screen(ana, "Carried").Text)
      play.go_until(ana, function()
        if not on_screen(ana, "Carried").Text:match("Charm") then return play.rush() end
        play.let_it_pass()
      end)
      play.let_it_pass()
      local reached, purse = opened(), coins(ana)
      assert.equal("Go on for 100 coins", on_screen(ana, "GoOn").Text)
      play.press(ana, "GoOn")
      assert.same({ purse - 100, reached }, { coins(ana), ana.Player.leaderstats.Doors.Value, play.ending(ana) })
    end)

    it("comes back if it is green, and catches a player who came out too soon", function()
      play.go_until(ana, function()
        return play.rush() and on_screen(ana, "Message").Text:match("comes back")
      end)
      local wardrobe, monster = play.room():FindFirstChild("Wardrobe", true), play.rush().Monster
      ana.Player.Character:PivotTo(wardrobe:GetPivot() * CFrame.new(0, 0, -4))
      ana:prompt(play.prompt_of(wardrobe))
      local exit = play.room().Exit.CFrame
      repeat
        sim.advance(1)
      until (monster:GetPivot().Position - exit * Vector3.new(0, 0, 30)).Magnitude < 5
      ana:prompt(play.prompt_of(wardrobe))
      local had_charm = on_screen(ana, "Carried").Text:match("Charm")
      assert.is_nil(play.ending(ana))
      play.let_it_pass()
      assert.equal(not had_charm and "Caught!" or nil, play.ending(ana))
      assert.not_matches("Charm", on_screen(ana, "Carried").Text)
    end)
  end)
end)

describe("Doors in rooms that are only a floor and a wardrobe", function()
  local function part(parent, name, at, size)
    local made = Instance.new("Part", parent)
    made.Name, made.Position, made.Size, made.CanCollide = name, at, size, parent.Name == "Build"
  end

  local function add_samples(...)
    local samples = Instance.new("Folder", game:GetService("ServerStorage"))
    samples.Name = "RoomSamples"
    for _, name in ipairs({ ... }) do
      local room = Instance.new("Model", samples)
      local build, wardrobe = Instance.new("Model", room), Instance.new("Model", room)
      room.Name, build.Name, wardrobe.Name = name, "Build", "Wardrobe"
      room:SetAttribute("Rarity", 1)
      part(build, "Floor", Vector3.new(0, -4.5, 6), Vector3.new(10, 1, 12))
      part(wardrobe, "Box", Vector3.new(4, -1, 1), Vector3.new(2, 6, 2))
      part(room, "Enter", Vector3.zero, Vector3.new(6, 8, 1))
      part(room, "Exit", Vector3.new(0, 0, 12), Vector3.new(6, 8, 1))
    end
  end

  local function start()
    doors.start(4)
    return sim.join("Ana")
  end

  it("lights them, opens their doors, and lets a player out of hiding at the same spot", function()
    add_samples("Bridge", "Pier")
    local ana = start()
    play.go_to_door(ana, 2)
    assert.truthy(play.room().Build.Lamp.PointLight)
    play.walk(ana, play.room().Enter.CFrame * Vector3.new(0, -1.25, 3))
    local stood, prompt = position(ana), play.prompt_of(play.room().Wardrobe)
    ana:prompt(prompt)
    assert.equal(play.room().Wardrobe.Box.Position, position(ana))
    ana:prompt(prompt)
    assert.near(0, (position(ana) - stood).Magnitude, 0.01)
  end)

  it("floats their keys just inside the way in", function()
    add_samples("Bridge", "Pier")
    assert.is_true(play.go_to_door(start(), 30).keys > 0)
  end)

  it("ends the run at a door behind which no room fits", function()
    add_samples("Bridge")
    local ana = start()
    play.go_to_door(ana, 1)
    local last = workspace.Doors.GeneratedRooms.Bridge
    play.walk(ana, last.Exit.CFrame * Vector3.new(0, -1.25, -3))
    ana:prompt(play.prompt_of(last.Door))
    assert.same({ "You escaped!", "That run is over" }, { play.ending(ana), on_screen(ana, "GoOn").Text })
    play.press(ana, "NewRun")
    assert.same({ 0 }, { opened(), play.ending(ana) })
  end)
end)
