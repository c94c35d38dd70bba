-- When sounds play, and who hears them.
local CLIP = "two_seconds.wav"
local ana, ben

local function new(class, properties, parent)
  local instance = Instance.new(class)
  for name, value in pairs(properties) do
    instance[name] = value
  end
  instance.Parent = parent
  return instance
end

local function bell(parent, properties)
  local sound = new("Sound", properties or {})
  sound.Name, sound.SoundId, sound.Parent = "Bell", sound.SoundId == "" and CLIP or sound.SoundId, parent
  return sound
end

local function part_from(player, studs)
  return new("Part", { Position = player.Player.Character:GetPivot().Position + Vector3.new(studs, 0, 0) }, workspace)
end

local function volume_for(player)
  local heard = player:hears()[1]
  return heard and heard.Volume or 0
end

local function record(sound)
  local fired = {}
  for _, name in ipairs({ "Played", "Paused", "Resumed", "Stopped", "Ended", "DidLoop" }) do
    sound[name]:Connect(function()
      table.insert(fired, name)
    end)
  end
  return fired
end

local function run_locally(player, source)
  new("LocalScript", { Source = source }, player.Player.PlayerScripts)
  task.wait(0.1)
end

before_each(function()
  ana, ben = sim.join("Ana"), sim.join("Ben")
end)

describe("a Sound", function()
  it("is heard by everyone until it ends", function()
    local sound = bell(workspace)
    assert.same({}, ana:hears())
    assert.equal(2, sound.TimeLength)
    sound:Play()
    assert.same({ { Sound = sound, SoundId = CLIP, Volume = 0.5, TimePosition = 0 } }, ben:hears())
    local began = time()
    assert.equal(CLIP, sound.Ended:Wait())
    assert.near(2, time() - began, 0.02)
    assert.same({ false, false, 0 }, { sound.Playing, sound.IsPlaying, sound.TimePosition })
    assert.same({}, ana:hears())
  end)

  it("pauses, resumes, starts again and stops", function()
    local sound = bell(workspace)
    local fired = record(sound)
    sound:Play()
    task.wait(0.5)
    sound:Pause()
    task.wait(5)
    assert.same({}, ana:hears())
    sound:Resume()
    assert.near(0.5, sound.TimePosition, 0.02)
    sound:Play()
    assert.equal(0, sound.TimePosition)
    sound:Stop()
    task.wait(5)
    assert.same({ "Played", "Paused", "Resumed", "Played", "Stopped" }, fired)
  end)

  it("starts from the TimePosition that was set, and follows changes of speed", function()
    local sound = bell(workspace, { TimePosition = 1 })
    sound:Play()
    task.wait(0.5)
    sound.Pitch = 0.25
    local began = time()
    sound.Ended:Wait()
    assert.near(2, time() - began, 0.1)
  end)

  it("loops, also for a latecomer, and ends once it is no longer Looped", function()
    local sound = bell(game:GetService("SoundService"), { Looped = true, Playing = true })
    assert.same({ CLIP, 1 }, { sound.DidLoop:Wait() })
    task.wait(4.5)
    assert.near(0.5, sim.join("Cy"):hears()[1].TimePosition, 0.1)
    sound.Looped = false
    assert.near(0.5, sound.TimePosition, 0.1)
    sound.Ended:Wait()
  end)

  it("that cannot load is a second of silence", function()
    for _, id in ipairs({ "rbxassetid://1", "missing.ogg" }) do
      local sound = bell(workspace, { SoundId = id })
      sound.Loaded:Wait()
      assert.same({ true, 1 }, { sound.IsLoaded, sound.TimeLength })
      sound:Play()
      assert.same({}, ana:hears())
      sound.Ended:Wait()
    end
  end)

  it("fades with the distance from its part or attachment", function()
    local part = part_from(ana, 40)
    local sound = bell(part, { Volume = 1, RollOffMaxDistance = 70, Playing = true })
    for mode, volume in pairs({ Inverse = 0.25, Linear = 0.5, LinearSquare = 0.25, InverseTapered = 0.25 }) do
      sound.RollOffMode = mode
      assert.near(volume, volume_for(ana), 1e-4)
    end
    sound.Parent = new("Attachment", { Position = Vector3.new(-35, 0, 0) }, part)
    assert.equal(1, volume_for(ana))
    sound.Parent.Position = Vector3.new(35, 0, 0)
    assert.equal(0, volume_for(ana))
  end)

  it("is as loud as its groups allow, and only the loudest 32 are heard", function()
    local group = new("SoundGroup", {}, new("SoundGroup", {}, game.SoundService))
    local sound = bell(workspace, { SoundGroup = group, Playing = true })
    assert.equal(0.125, volume_for(ana))
    for i = 1, 40 do
      bell(workspace, { Volume = i / 4, Playing = true })
    end
    local heard = ana:hears()
    assert.same({ 32, 2 }, { #heard, heard[1].Volume })
    for _, one in ipairs(heard) do
      assert.not_equal(sound, one.Sound)
    end
  end)

  it("in storage waits, and its copy plays", function()
    local model = new("Part", {})
    bell(model, { Playing = true })
    local stored = model:Clone()
    stored.Parent = game.ServerStorage
    task.wait(5)
    assert.same({}, ana:hears())
    stored:Clone().Parent = workspace
    stored.Parent = workspace
    assert.equal(2, #ana:hears())
  end)

  it("under a Player is heard by that player alone", function()
    bell(ana.Player):Play()
    bell(ana.Player.PlayerGui):Play()
    assert.same({ 2, 0 }, { #ana:hears(), #ben:hears() })
  end)

  it("with PlayOnRemove plays once from where it was, and leaves nothing", function()
    local part = part_from(ana, 20)
    bell(part, { PlayOnRemove = true })
    part:Destroy()
    task.wait(0.1)
    assert.near(0.25, volume_for(ana), 1e-4)
    task.wait(2)
    assert.same({ {}, {} }, { ana:hears(), game.SoundService:GetChildren() })
  end)

  it("falls silent when it is destroyed", function()
    local sound = bell(workspace, { Looped = true, Playing = true })
    sound:Destroy()
    assert.same({}, ana:hears())
  end)
end)

describe("a player's own sounds", function()
  it("are what a tool plays", function()
    local sound = bell(workspace)
    ana:tool("Ringer")
    ana:click()
    assert.same({ 1, 0, false }, { #ana:hears(), #ben:hears(), sound.Playing })
  end)

  it("are what a LocalScript plays, and end for it alone", function()
    local fired = record(bell(workspace))
    run_locally(ana, "workspace.Bell:Play() print(workspace.Bell.IsPlaying) print(workspace.Bell.Ended:Wait())")
    assert.same({ 1, 0 }, { #ana:hears(), #ben:hears() })
    task.wait(2)
    assert.same({ {}, {} }, { ana:hears(), fired })
    assert.same({ "true", CLIP }, ana:output())
  end)

  it("hide the server's, until it plays the sound again", function()
    local sound = bell(workspace, { Looped = true, Playing = true })
    run_locally(ana, "workspace.Bell:Stop()")
    assert.same({ 0, 1 }, { #ana:hears(), #ben:hears() })
    sound:Play()
    assert.equal(1, #ana:hears())
  end)

  it("overlap with PlayLocalSound, which the server cannot call", function()
    local sound = bell(part_from(ana, 500))
    sound.Parent.Name = "Far"
    run_locally(ana, "for _ = 1, 2 do game.SoundService:PlayLocalSound(workspace.Far.Bell) end")
    assert.same({ 2, 0.5 }, { #ana:hears(), volume_for(ana) })
    assert.error_matches(function()
      game.SoundService:PlayLocalSound(sound)
    end, "only a LocalScript")
  end)
end)

it("sounds agree with a simple model under any order of commands", function()
  local random, sound = Random.new(7), bell(workspace)
  local playing, position, start = false, 0, 0
  local steps = {
    function()
      sound:Play()
      playing, position = true, start
    end,
    function()
      sound:Stop()
      playing, position, start = false, 0, 0
    end,
    function()
      playing = random:NextNumber() < 0.5
      sound.Playing = playing
    end,
    function()
      start = random:NextInteger(0, 5) / 3 + 0.01
      position, sound.TimePosition = start, start
    end,
    function()
      local waited = task.wait(0.7)
      position = position + (playing and waited or 0)
      if position >= 2 then
        playing, position = false, 0
      end
    end,
  }
  for _ = 1, 300 do
    steps[random:NextInteger(1, #steps)]()
    assert.same({ playing, playing and 1 or 0 }, { sound.Playing, #ana:hears() })
    assert.near(position, sound.TimePosition, 1e-6)
  end
end)
