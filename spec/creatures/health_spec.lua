local creatures = require("@stock/creatures")

local stage
before_each(function()
  stage = require("./stage")()
end)

local function deaths(humanoid)
  local heard = {}
  humanoid.Died:Connect(function()
    heard[#heard + 1] = true
  end)
  return heard
end

describe("a creature's Humanoid", function()
  local troll, humanoid
  before_each(function()
    troll = stage.fighter("Troll", { hp = 12, maxHp = 30, body = true })
    humanoid = troll.Humanoid
    task.wait()
  end)

  local function figures()
    return { troll:GetAttribute("hp"), troll:GetAttribute("maxHp"), humanoid.Health, humanoid.MaxHealth }
  end

  it("shows its hit points, however they change", function()
    assert.are.same({ 12, 30, 12, 30 }, figures())
    creatures.hurt(troll, 5)
    assert.are.same({ 7, 30, 7, 30 }, figures())
    troll:SetAttribute("maxHp", 200)
    troll:SetAttribute("hp", 150)
    task.wait()
    assert.are.same({ 150, 200, 150, 200 }, figures())
  end)

  it("changes its hit points, rounded up", function()
    humanoid:TakeDamage(2.5)
    task.wait()
    assert.are.same({ 10, 30, 9.5, 30 }, figures())
    humanoid.MaxHealth = 50
    humanoid.Health = 45
    task.wait()
    assert.are.same({ 45, 50, 45, 50 }, figures())
  end)

  it("kills it, and revives it", function()
    local events = stage.record("die", "revive")
    humanoid.Health = 0
    sim.advance(3)
    assert.are.equal("DEAD", (creatures.doing(troll)))
    humanoid:Revive(4)
    task.wait()
    assert.are.same({ 4, 30, 4, 30 }, figures())
    assert.matches("Troll die, %d+ Troll revive$", events())
  end)

  it("dies only once the creature is past saving, and is revived with it", function()
    local died = deaths(humanoid)
    creatures.hurt(troll, 99)
    creatures.revive(troll, 3)
    assert.are.same({ 0, 3 }, { #died, humanoid.Health })
    creatures.hurt(troll, 99)
    sim.advance(3)
    assert.are.same({ 1, 0, true }, { #died, humanoid.Health, humanoid.Dead })
    creatures.revive(troll)
    assert.are.same({ 30, false }, { humanoid.Health, humanoid.Dead })
  end)

  it("agrees after any mix of changes", function()
    local random = Random.new(3)
    for _ = 1, 300 do
      local amount, choice = random:NextInteger(-8, 9), random:NextInteger(1, 4)
      if choice == 1 then creatures.hurt(troll, amount) end
      if choice == 2 then humanoid:TakeDamage(amount * 1.5) end
      if choice == 3 then humanoid.MaxHealth = 30 + amount end
      if choice == 4 and creatures.doing(troll) == "DEAD" then creatures.revive(troll) end
      task.wait(random:NextNumber(0, 0.2))
      assert.are.equal(troll:GetAttribute("hp"), math.ceil(humanoid.Health))
      assert.are.equal(troll:GetAttribute("maxHp"), humanoid.MaxHealth)
      if creatures.doing(troll) == "DEAD" then assert.is_true(humanoid.Dead) end
    end
  end)
end)

describe("an enlisted player", function()
  local ana, character
  before_each(function()
    ana = sim.join("Ana")
    character = creatures.enlist(ana.Player, { room = stage.hall, hp = 25 })
  end)

  it("who is slain lies there until revived", function()
    local died = deaths(character.Humanoid)
    creatures.hurt(character, 25)
    sim.advance(3)
    task.wait(60)
    assert.are.same({ 1, character }, { #died, ana.Player.Character })
    ana.Player:LoadCharacter()
    task.wait(60)
    assert.is_true(ana.Player.Character.Humanoid.Dead)
    creatures.revive(ana.Player.Character)
    assert.are.equal(25, ana.Player.Character.Humanoid.Health)
    assert.is_true(ana:walk(ana.Player.Character:GetPivot().Position + Vector3.xAxis))
  end)

  it("who is killed through the Humanoid respawns alive", function()
    character.Humanoid.Health = 0
    sim.advance(3)
    assert.are.equal("DEAD", (creatures.doing(character)))
    task.wait(20)
    local second = ana.Player.Character
    assert.are_not.equal(character, second)
    assert.are.same(
      { 25, 25, "IDLE" },
      { second:GetAttribute("hp"), second.Humanoid.Health, (creatures.doing(second)) }
    )
  end)

  it("is whole again on being let go", function()
    creatures.hurt(character, 25)
    sim.advance(3)
    task.wait(1)
    stage.hall:Destroy()
    task.wait(1)
    local humanoid = character.Humanoid
    assert.are.same({ 100, 100, false }, { humanoid.Health, humanoid.MaxHealth, humanoid.Dead })
  end)
end)
