local Players = game:GetService("Players")

local function block(position, size, shape)
  local part = Instance.new("Part")
  part.Size, part.Position, part.Shape, part.Parent = size, position, shape or "Block", workspace
  return part
end

-- Returns a list that gains the name of each of those signals as it fires.
local function listen(instance, ...)
  local heard = {}
  for _, name in ipairs({ ... }) do
    instance[name]:Connect(function()
      heard[#heard + 1] = name
    end)
  end
  return heard
end

describe("a player", function()
  it("is announced before its character, and is the same player on coming back", function()
    local log = {}
    Players.PlayerAdded:Connect(function(player)
      player.CharacterAdded:Connect(function(character)
        log[#log + 1] = Players:GetPlayerFromCharacter(character).UserId
      end)
    end)
    Players.PlayerRemoving:Connect(function(player)
      log[#log + 1] = player.Name
    end)
    sim.join("Ana"):leave()
    assert.are.same({ {} }, { Players:GetPlayers(), workspace:FindFirstChild("Ana") })
    local ana = sim.join(" ANA ")
    assert.are.same({ 1, "Ana", 1 }, log)
    assert.are.equal(ana.Player, Players:GetPlayerByUserId(1))
  end)

  it("can be kicked, and is told why", function()
    local ana = sim.join("Ana")
    ana.Player:Kick("Enough")
    task.wait()
    assert.are.same({ { { text = "Enough" } }, {} }, { ana:chat(), Players:GetPlayers() })
  end)

  it("chats in tidy lines, within limits", function()
    local ana, bo = sim.join("Ana"), sim.join("Bo")
    ana:say("  hola\n\27[2J ñ ")
    ana:say(("x"):rep(401))
    ana:say("\xFF")
    ana:say(" ")
    assert.are.same({ { from = "Ana", text = "hola  [2J ñ" } }, bo:chat())
    task.wait(10)
    for _ = 1, 20 do
      ana:say("again")
    end
    assert.are.equal(8, #bo:chat())
    assert.matches("too fast", table.remove(ana:chat()).text)
  end)
end)

describe("a character", function()
  local ana, character, root
  local function put(x, y, z)
    character:PivotTo(CFrame.new(x, y, z))
    task.wait()
  end
  before_each(function()
    ana = sim.join("Ana")
    character = ana.Player.Character
    root = character.HumanoidRootPart
  end)

  it("stands on the spawn, and comes back when destroyed or lost", function()
    assert.are.same({ Vector3.new(0, 3.5, 0), Vector3.new(2, 5, 2) }, { root.Position, root.Size })
    workspace.SpawnLocation.Position = Vector3.new(30, 10, 0)
    character:Destroy()
    task.wait()
    assert.are.equal(Vector3.new(30, 13, 0), ana.Player.Character:GetPivot().Position)
    ana.Player.Character:PivotTo(CFrame.new(0, -490, 0))
    assert.is_false(ana:fly(Vector3.new(0, -520, 0)))
    workspace.SpawnLocation.Enabled = false
    ana.Player:LoadCharacter()
    assert.are.equal(Vector3.new(0, 2.5, 0), ana.Player.Character:GetPivot().Position)
  end)

  it("is stopped by a wall, walking or flying, unless it does not collide", function()
    local wall = block(Vector3.new(20, 10, 0), Vector3.new(0.05, 20, 40))
    assert.is_false(ana:walk(Vector3.new(40, 3.5, 0)))
    assert.is_false(ana:fly(Vector3.new(40, 3.5, 0)))
    assert(root.Position.X > 19 and root.Position.X < 20)
    wall.CanCollide = false
    assert.is_true(ana:walk(Vector3.new(40, 3.5, 0)))
  end)

  it("fits through a doorway, but not through a slit or under a low beam", function()
    local left = block(Vector3.new(20, 10, -10.2), Vector3.new(1, 20, 20))
    local right = block(Vector3.new(20, 10, 10.2), Vector3.new(1, 20, 20))
    assert.is_false(ana:walk(Vector3.new(40, 3.5, 0)))
    left.Position, right.Position = Vector3.new(20, 10, -11), Vector3.new(20, 10, 11)
    assert.is_true(ana:walk(Vector3.new(25, 3.5, 0)))
    block(Vector3.new(30, 5, 0), Vector3.new(0.05, 1, 20))
    character.Humanoid.WalkSpeed = 500
    assert.is_false(ana:walk(Vector3.new(40, 3.5, 0)))
  end)

  it("walks up a wedge, inside its box", function()
    block(Vector3.new(50, 10, 0), Vector3.new(10, 20, 40), "Wedge")
    character.Humanoid.CanFly = false
    put(50, 2.5, -20)
    assert.is_true(ana:walk(Vector3.new(50, 22, 19)))
  end)

  it("can walk out of a block that was built around it", function()
    block(root.Position, Vector3.new(8, 8, 8))
    assert.is_true(ana:walk(Vector3.new(20, 3.5, 0)))
  end)

  it("without CanFly can jump, but neither climb the air nor glide", function()
    character.Humanoid.CanFly = false
    assert.is_true(ana:walk(Vector3.new(0, 9.5, 0)))
    assert.is_false(ana:fly(Vector3.new(0, 40, 0)))
    assert(root.Position.Y < 7)
    put(0, 100, 0)
    assert.is_false(ana:walk(Vector3.new(60, 99, 0)))
  end)

  it("touches what it passes through, once", function()
    local line = block(Vector3.new(30, 3, 0), Vector3.new(0.1, 6, 10))
    line.CanCollide = false
    local heard, toucher = listen(line, "Touched", "TouchEnded"), nil
    line.Touched:Connect(function(other)
      toucher = other
    end)
    character.Humanoid.WalkSpeed = 100
    ana:fly(Vector3.new(70, 3.5, 0))
    assert.are.same({ { "Touched", "TouchEnded" }, root }, { heard, toucher })
    line.CanTouch = false
    ana:walk(Vector3.new(0, 3.5, 0))
    assert.are.equal(2, #heard)
  end)

  for _, others in ipairs({ 0, 600 }) do
    it(("stands still, and is touched by the far end of a beam, as %d other parts come"):format(others), function()
      local long, short = Vector3.new(400, 1, 1), Vector3.new(2, 1, 1)
      local beam = block(root.Position + Vector3.new(199, 300, 0), long)
      beam.CanCollide = false
      local heard = listen(beam, "Touched", "TouchEnded")
      local function touches_after(property, value)
        task.wait(1)
        for index = 1, others do
          block(Vector3.new(index, 500, 500), Vector3.one)
        end
        beam[property] = value
        task.wait(0.1)
        return #heard
      end
      local near = root.Position + Vector3.new(199, 0, 0)
      assert.are.equal(1, touches_after("Position", near))
      assert.are.equal(2, touches_after("Size", short))
      assert.are.equal(3, touches_after("Size", long))
      assert.are.equal(4, touches_after("Parent", game:GetService("ServerStorage")))
      assert.are.equal(5, touches_after("Parent", workspace))
      assert.are.equal(6, touches_after("Position", near + Vector3.new(0, 300, 0)))
      beam.CanTouch, beam.Position = false, near
      assert.are.equal(7, touches_after("CanTouch", true))
    end)
  end

  it("works a ClickDetector within range, while no tool has the pointer", function()
    local button = block(Vector3.new(60, 3, 0), Vector3.one)
    local model = Instance.new("Model", workspace)
    button.Parent = model
    local heard = listen(Instance.new("ClickDetector", model), "MouseHoverEnter", "MouseClick", "MouseHoverLeave")
    ana:click(button)
    put(50, 2.5, 0)
    ana:click(button)
    ana:press("X")
    ana:click(button)
    assert.are.same({ "MouseHoverEnter", "MouseClick", "MouseHoverLeave" }, heard)
  end)

  describe("near a ProximityPrompt", function()
    local prompt, heard
    before_each(function()
      prompt = Instance.new("ProximityPrompt", block(Vector3.new(60, 3, 0), Vector3.one * 2))
      heard = listen(prompt, "Triggered", "TriggerEnded", "PromptButtonHoldBegan", "PromptButtonHoldEnded")
      put(54, 2.5, 0)
    end)

    it("works it with its key, which then starts no tool", function()
      ana:press("E")
      assert.are.same({ { "Triggered", "TriggerEnded" }, {} }, { heard, ana:running() })
      put(40, 2.5, 0)
      ana:press("E")
      assert.are.same({ 2, { "Delete" } }, { #heard, ana:running() })
    end)

    it("cannot work it from afar, through a wall, or while it is off", function()
      local wall = block(Vector3.new(57, 5, 0), Vector3.new(1, 10, 10))
      ana:prompt(prompt)
      wall:Destroy()
      prompt.Enabled = false
      ana:prompt(prompt)
      prompt.Enabled = true
      put(40, 2.5, 0)
      ana:prompt(prompt)
      assert.are.same({}, heard)
    end)

    it("must hold it for the whole duration", function()
      prompt.HoldDuration = 2
      ana:prompt(prompt, 1.9)
      ana:prompt(prompt)
      assert.are.same({
        "PromptButtonHoldBegan",
        "PromptButtonHoldEnded",
        "PromptButtonHoldBegan",
        "PromptButtonHoldEnded",
        "Triggered",
        "TriggerEnded",
      }, heard)
    end)
  end)
end)
