local function said(player)
  task.wait(0.1)
  local lines = player:output()
  for i, line in ipairs(lines) do
    lines[i] = line:gsub("\t", " ")
  end
  return lines
end

describe("a place's Script that comes with a character", function()
  it("is outlived by what it has made, and by what its modules have connected", function()
    sim.join("Ana"):leave()
    workspace:SetAttribute("Round", 1)
    task.wait()
    assert.is_true(workspace:GetAttribute("Counted"))
    assert.is_not_nil(workspace:FindFirstChild("Ana was here"))
  end)
end)

describe("a place's LocalScripts", function()
  it("start for each player, those of ReplicatedFirst before the game has loaded", function()
    for _, name in ipairs({ "Ana", "Bo" }) do
      assert.same({ "first false", "player true true", "life 1 true", "menu 3 24" }, said(sim.join(name)))
    end
  end)

  it("keep their modules, _G and what those have connected over a respawn, apart for each player", function()
    local ana, bo = sim.join("Ana"), sim.join("Bo")
    local score = ana:gui().Score
    said(ana)
    said(bo)
    ana.Player:LoadCharacter()
    assert.same({ "life 2 true", "menu 3 24" }, said(ana))
    assert.equal(score, ana:gui().Score)
    workspace:SetAttribute("Round", 1)
    assert.same({ "round 1 lives 2 hello" }, said(ana))
    assert.same({ "round 1 lives 1 hello" }, said(bo))
  end)

  it("go on after any number of errors, which name the file and the line", function()
    local ana = sim.join("Ana")
    for count = 1, 600 do
      workspace:SetAttribute("Fail", count)
      task.wait()
      assert.matches("player/Greeting.client.luau:4: it failed", ana:refusal().message, 1, true)
    end
  end)

  it("may put back what they have cleared", function()
    assert.equal(1, #sim.join("Ana"):gui().Menu.Rows:GetChildren())
  end)

  it("can teleport their own character", function()
    local ana, script = sim.join("Ana"), Instance.new("LocalScript")
    script.Source = "script.Parent:PivotTo(CFrame.new(100, 3, 0))"
    script.Parent = ana.Player.Character
    task.wait()
    assert.equal(100, ana.Player.Character.HumanoidRootPart.Position.X)
  end)

  it("take what they made with them when their player leaves", function()
    local ana = sim.join("Ana")
    assert.equal(3, ana:sees(game:GetService("Lighting"), "ClockTime"))
    assert.is_not_nil(workspace:FindFirstChild("Lamp"))
    ana:leave()
    assert.is_nil(workspace:FindFirstChild("Lamp"))
  end)
end)
