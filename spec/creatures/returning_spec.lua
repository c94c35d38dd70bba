local creatures = require("@stock/creatures")
local new_stage = require("./stage")

describe("a player who leaves and returns", function()
  local stage, ana
  local function go_away(units)
    ana:leave()
    sim.advance(units)
    ana = sim.join("Ana")
  end
  local function stand_in()
    return creatures.inside(stage.hall, "creature")[1]
  end
  before_each(function()
    stage, ana = new_stage(20), sim.join("Ana")
    creatures.enlist(ana.Player, { room = stage.hall, blockTime = 4, mana = 5 })
    sim.advance(1)
  end)

  for state in ("IDLE MOVING ATTACKING BLOCKING READY_TO_DODGE DAMAGE_RECOVER CASTING ASLEEP"):gmatch("%S+") do
    it("is still " .. state .. ", with the same target and time left", function()
      local target = state == "MOVING" and stage.yard or stage.fighter("dummy", { controlled = true })
      creatures.set(ana.Player, state, 30, target)
      sim.advance(10)
      for _, units in ipairs({ 0, 500 }) do
        go_away(units)
        assert.are.same({ state, target, 20 }, { creatures.doing(ana.Player) })
      end
      ana.Player:LoadCharacter()
      sim.advance(1)
      assert.are.same({ state, target, 19 }, { creatures.doing(ana.Player) })
    end)
  end

  it("finishes the move and the rest of the line, and knows the way back", function()
    ana:say("!north then go back")
    sim.advance(5)
    go_away(100)
    sim.advance(15)
    assert.are.same({ "MOVING", stage.hall, 20 }, { creatures.doing(ana.Player) })
  end)

  it("stands in the same spot, also halfway along a path", function()
    local function position()
      return ana.Player.Character.HumanoidRootPart.Position
    end
    stage.hall:SetAttribute("position", Vector3.new(50, 0, 0))
    stage.yard:SetAttribute("position", Vector3.new(50, 0, -100))
    ana:walk(Vector3.new(30, 2.5, 30))
    go_away(5)
    assert.are.equal(Vector3.new(30, 2.5, 30), position())
    ana.Player.ToolsEnabled = false
    ana:say("!north")
    sim.advance(10)
    local halfway = position()
    go_away(5)
    assert.is_true((position() - halfway).Magnitude < 7)
    sim.advance(15)
    ana.Player:LoadCharacter()
    sim.advance(1)
    assert.is_true((position() - Vector3.new(50, 2.5, -100)).Magnitude < 5)
  end)

  it("keeps the timers that scripts set", function()
    ana.Player.Character:SetTimed("poison", 3, 40)
    sim.advance(10)
    go_away(100)
    local character = ana.Player.Character
    assert.are.same({ 3, 30 }, { character:GetAttribute("poison"), character:GetTimer("poison") })
  end)

  it("stays in a state that has no timer", function()
    for _, state in ipairs({ "FROZEN", "DISABLED", "DEAD" }) do
      creatures.set(ana.Player, state, state == "FROZEN" and -1 or nil)
      go_away(5)
      sim.advance(5)
      assert.are.same({ state, nil, -1 }, { creatures.doing(ana.Player) })
    end
  end)

  it("dies once, through the overrides, if dying", function()
    local events, seen = stage.record("die"), {}
    creatures.override(ana.Player, function(_, state)
      seen[#seen + 1] = state
    end)
    creatures.hurt(ana.Player, 99)
    go_away(0)
    assert.are.equal("DYING", (creatures.doing(ana.Player)))
    go_away(5)
    assert.are.same({ "DEAD", "2 Ana die", "DYING" }, { (creatures.doing(ana.Player)), events(), table.unpack(seen) })
  end)

  it("takes up what a script did meanwhile", function()
    creatures.set(ana.Player, "DEAD")
    ana:leave()
    creatures.revive(stand_in(), 7)
    creatures.set(stand_in(), "DAMAGE_RECOVER", 9)
    sim.advance(50)
    assert.are.equal("DISABLED", (creatures.doing(stand_in())))
    ana = sim.join("Ana")
    assert.are.same({ "DAMAGE_RECOVER", nil, 9 }, { creatures.doing(ana.Player) })
    assert.are.equal(7, ana.Player.Character:GetAttribute("hp"))
  end)

  it("is still the target of a blow and of a spell", function()
    local troll = stage.fighter("troll")
    local mage = stage.fighter("mage", { spells = { { name = "bolt", damage = 2 } } })
    creatures.order(troll, "attack Ana")
    creatures.order(mage, "cast bolt at Ana")
    sim.advance(4)
    go_away(2)
    assert.are.same({ "ATTACKING", ana.Player.Character, 5 }, { creatures.doing(troll) })
    sim.advance(5)
    assert.are.equal(13, ana.Player.Character:GetAttribute("hp"))
  end)

  it("lands a blow on a player who also left and returned", function()
    local bo = sim.join("Bo")
    creatures.enlist(bo.Player, { room = stage.hall })
    creatures.set(ana.Player, "ATTACKING", 5, bo.Player)
    ana:leave()
    bo:leave()
    bo, ana = sim.join("Bo"), sim.join("Ana")
    sim.advance(5)
    assert.are.equal(19, bo.Player.Character:GetAttribute("hp"))
  end)
end)
