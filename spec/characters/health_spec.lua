local support = require("./support")
local Players = game:GetService("Players")
local block, record, near = support.block, support.record, support.near

local ana, character, humanoid
before_each(function()
  ana = sim.join("Ana")
  character = ana.Player.Character
  humanoid = character.Humanoid
end)

describe("Health", function()
  it("stays between 0 and MaxHealth, and tells of each change", function()
    local heard = record(humanoid.HealthChanged)
    humanoid:TakeDamage(30)
    humanoid.Health = 500
    humanoid.MaxHealth = 40
    humanoid.MaxHealth = math.huge
    humanoid.Health = math.huge
    humanoid:TakeDamage(1e9)
    task.wait(10)
    assert.are.same({ 70, 100, 40, math.huge }, heard)
  end)

  it("refuses what is no number", function()
    assert.error_matches(function()
      humanoid.Health = 0 / 0
    end, "Health cannot be NaN")
    assert.error_matches(function()
      humanoid.MaxHealth = true
    end, "MaxHealth must be of type number, not boolean")
  end)

  it("at 0 kills once, takes the player's control, and stays 0", function()
    local died, where = record(humanoid.Died), character:GetPivot()
    humanoid:TakeDamage(250)
    humanoid.Health = 50
    humanoid.Health = 0
    assert.is_false(ana:walk(Vector3.new(20, 3.5, 0)))
    assert.is_false(ana:jump())
    task.wait(1)
    assert.are.same({ 1, 0, where }, { #died, humanoid.Health, character:GetPivot() })
    assert.are.equal(Enum.HumanoidStateType.Dead, humanoid:GetState())
  end)

  it("does not kill while the state Dead is disabled", function()
    local died = record(humanoid.Died)
    humanoid:SetStateEnabled("Dead", false)
    humanoid.Health = 0
    task.wait(10)
    humanoid.Health = 5
    assert.are.same({ 0, 5, character }, { #died, humanoid.Health, ana.Player.Character })
  end)

  it("is shielded by a ForceField from TakeDamage alone", function()
    local field = Instance.new("ForceField", character)
    humanoid:TakeDamage(10)
    assert.are.equal(100, humanoid.Health)
    humanoid.Health = 80
    field:Destroy()
    humanoid:TakeDamage(10)
    assert.are.equal(70, humanoid.Health)
  end)

  for name, kill in pairs({
    BreakJoints = function()
      Instance.new("ForceField", character)
      character:BreakJoints()
    end,
    ["the loss of the head"] = function()
      character.Head:Destroy()
    end,
    ChangeState = function()
      humanoid:ChangeState(Enum.HumanoidStateType.Dead)
    end,
  }) do
    it("is all taken by " .. name, function()
      local died = record(humanoid.Died)
      kill()
      task.wait(0.1)
      assert.are.same({ 1, 0 }, { #died, humanoid.Health })
    end)
  end
end)

describe("a dead player", function()
  it("gets a new character after RespawnTime", function()
    Players.RespawnTime = 2
    local removed = record(ana.Player.CharacterRemoving)
    humanoid.Health = 0
    task.wait(1.9)
    assert.are.equal(character, ana.Player.Character)
    task.wait(0.2)
    assert.are.same({ character }, removed)
    assert.are.equal(100, ana.Player.Character.Humanoid.Health)
    assert.is_true(ana:walk(Vector3.new(20, 3.5, 0)))
  end)

  it("can be revived where it lies", function()
    humanoid.Health = 0
    task.wait(1)
    humanoid:Revive(30)
    task.wait(10)
    assert.are.same({ character, 30 }, { ana.Player.Character, humanoid.Health })
    assert.is_true(ana:walk(Vector3.new(20, 3.5, 0)))
  end)

  it("waits for LoadCharacter while CharacterAutoLoads is off, as does one who joins", function()
    Players.CharacterAutoLoads = false
    local bo = sim.join("Bo")
    humanoid.Health = 0
    task.wait(60)
    assert.are.same({ character }, { ana.Player.Character, bo.Player.Character })
    bo.Player:LoadCharacter()
    ana.Player:LoadCharacter()
    assert.are.equal(100, ana.Player.Character.Humanoid.Health)
    bo.Player.Character:Destroy()
    task.wait(60)
    assert.is_nil(bo.Player.Character)
  end)

  it("has a ForceField for the Duration of the spawn", function()
    workspace.SpawnLocation.Duration = 3
    ana.Player:LoadCharacter()
    task.wait(2.9)
    assert.is_not_nil(ana.Player.Character:FindFirstChildOfClass("ForceField"))
    task.wait(0.2)
    assert.is_nil(ana.Player.Character:FindFirstChildOfClass("ForceField"))
  end)
end)

describe("falling out of the world", function()
  it("kills, and only a builder comes back at once", function()
    workspace.FallenPartsDestroyHeight = -50
    local died = record(humanoid.Died)
    character:PivotTo(CFrame.new(0, -60, 0))
    task.wait(0.1)
    assert.are.equal(1, #died)
    local second = ana.Player.Character
    assert.are_not.equal(character, second)
    ana.Player.ToolsEnabled = false
    second:PivotTo(CFrame.new(0, -45, 0))
    assert.is_false(ana:walk(Vector3.new(0, -70, 0)))
    task.wait(4)
    assert.are.same({ second, 0 }, { ana.Player.Character, second.Humanoid.Health })
    task.wait(1.1)
    assert.are_not.equal(second, ana.Player.Character)
  end)
end)

describe("body parts", function()
  it("follow the root through walks, turns and teleports", function()
    local root = character.HumanoidRootPart
    for _, name in ipairs({ "Head", "Torso", "Left Arm", "Right Arm", "Left Leg", "Right Leg" }) do
      assert.is_true(character[name]:IsA("Part"))
    end
    ana:walk(Vector3.new(20, 3.5, 0))
    near(Vector3.new(20, 5.2, 0), character.Head.Position)
    near(Vector3.new(20, 3.67, 1.2), character["Right Arm"].Position)
    character:PivotTo(CFrame.new(0, 50, 0))
    near(Vector3.new(0, 50, 0), root.Position)
    near(Vector3.new(1.2, 50.17, 0), character["Right Arm"].Position)
  end)

  it("teleport the character when one is moved", function()
    character.Torso.CFrame = CFrame.new(40, 10.2, 0)
    task.wait()
    near(Vector3.new(40, 10, 0), character.HumanoidRootPart.Position)
    assert.is_true(ana:walk(Vector3.new(42, 10, 0)))
  end)

  it("add no changes, no touches and no results to queries", function()
    local line = block(Vector3.new(30, 3, 0), Vector3.new(1, 6, 10))
    line.CanCollide = false
    local touches, own = record(line.Touched), record(humanoid.Touched)
    local changes = record(character.Head.Changed)
    ana:walk(Vector3.new(40, 3.5, 0))
    assert.are.same({}, changes)
    assert.are.same({ character.HumanoidRootPart }, touches)
    assert.are.equal(line, own[#own])
    assert.are.same({ character.HumanoidRootPart }, workspace:GetPartBoundsInRadius(character.Head.Position, 2))
  end)

  it("come with a clone, and follow its root", function()
    local twin = character:Clone()
    twin.Parent = workspace
    twin:PivotTo(CFrame.new(9, 2.5, 9))
    near(Vector3.new(9, 4.2, 9), twin.Head.Position)
    near(Vector3.new(0, 5.2, 0), character.Head.Position)
  end)

  it("give the Torso the root's colour", function()
    character.HumanoidRootPart.Color = Color3.new(1, 0, 0)
    task.wait()
    assert.are.equal(Color3.new(1, 0, 0), character.Torso.Color)
  end)
end)

describe("a jump", function()
  local function peak()
    local highest = -math.huge
    local watch = game:GetService("RunService").Heartbeat:Connect(function()
      highest = math.max(highest, character.HumanoidRootPart.Position.Y)
    end)
    assert.is_true(ana:jump())
    watch:Disconnect()
    return highest - 3.5
  end

  it("rises by JumpPower or JumpHeight, and lands", function()
    humanoid.CanFly = false
    assert.near(6.37, peak(), 0.1)
    humanoid.UseJumpPower, humanoid.JumpHeight = false, 40
    assert.near(40, peak(), 0.1)
    near(Vector3.new(0, 3.5, 0), character:GetPivot().Position)
    humanoid:SetStateEnabled("Jumping", false)
    assert.is_false(ana:jump())
  end)

  it("reaches a ledge", function()
    humanoid.CanFly = false
    block(Vector3.new(9, 4.5, 0), Vector3.new(10, 1, 10))
    assert.is_true(ana:jump(Vector3.new(6, 0, 0)))
    near(Vector3.new(6, 7.5, 0), character:GetPivot().Position)
  end)

  it("passes through Roblox's states, as a walk tells its speed and direction", function()
    local states, speeds = {}, record(humanoid.Running)
    humanoid.StateChanged:Connect(function(_, state)
      states[#states + 1] = state.Name
    end)
    ana:jump()
    assert.are.same({ "Jumping", "Freefall", "Landed", "Running" }, states)
    ana:walk(Vector3.new(0, 3.5, 4))
    near(Vector3.zAxis, humanoid.MoveDirection)
    task.wait(1)
    assert.are.same({ { 16, 0 }, Vector3.zero }, { speeds, humanoid.MoveDirection })
    assert.are.equal(Enum.Material.Plastic, humanoid.FloorMaterial)
  end)
end)

describe("an animation", function()
  it("lets a script go on", function()
    local track = humanoid:WaitForChild("Animator"):LoadAnimation(Instance.new("Animation"))
    track:Play()
    assert.are.same({ track }, humanoid:GetPlayingAnimationTracks())
    track.Stopped:Wait()
    track.Looped = true
    track:Play()
    task.wait(5)
    assert.is_true(track.IsPlaying)
    assert.error_matches(function()
      return track.Plya
    end, "Plya is not a valid member of AnimationTrack")
  end)
end)
