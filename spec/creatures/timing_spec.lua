-- Guards, wakings and spells, unit by unit.
local creatures = require("@stock/creatures")
local new_stage = require("./stage")

local stage
before_each(function()
  stage = new_stage(5)
end)

describe("a guard", function()
  for verb, recovery in pairs({ block = "BLOCK_RECOVER", dodge = "DODGE_RECOVER" }) do
    it("stays up for a blow that began after it was ready: " .. verb, function()
      local b = stage.fighter("B", { controlled = true, dodgeTime = 4 })
      creatures.order(b, verb)
      creatures.order(stage.fighter("A", { controlled = true }), "wait 13 then attack B")
      sim.advance(24)
      assert.matches("^1 %u+, 5 READY_TO_%u+, 24 " .. recovery .. "$", stage.states(b))
    end)
  end

  it("stays up for a second attacker when the first has gone, and faces that one", function()
    local a, c = stage.fighter("A"), stage.fighter("C", { attackTime = 40 })
    local b = stage.fighter("B", { enemies = { a, c } })
    sim.advance(6)
    a:Destroy()
    sim.advance(20)
    assert.are.same({ "READY_TO_BLOCK", c, 16 }, { creatures.doing(b) })
    sim.advance(15)
    assert.are.equal("1 BLOCKING, 5 READY_TO_BLOCK, 41 BLOCK_RECOVER", stage.states(b))
  end)

  it("stays up for a blow that lands in the unit in which it would fall", function()
    local b = stage.fighter("B", { controlled = true })
    local a = stage.fighter("A", { controlled = true })
    creatures.order(b, "block")
    sim.advance(6)
    creatures.set(a, "ATTACKING", 9, b)
    creatures.peace(a, b)
    sim.advance(9)
    assert.are.equal("1 BLOCKING, 5 READY_TO_BLOCK, 15 BLOCK_RECOVER", stage.states(b))
  end)

  it("is chosen when it will be ready in the blow's own unit, and fires first", function()
    local b = stage.fighter("B", { blockTime = 9 })
    local a = stage.fighter("A", { controlled = true })
    creatures.order(b, "wait")
    creatures.order(a, "attack B")
    sim.advance(11)
    assert.are.equal("1 IDLE, 2 BLOCKING, 11 READY_TO_BLOCK, 11 BLOCK_RECOVER", stage.states(b))
  end)
end)

describe("a resting non-player", function()
  it("meets an arrival in the same unit if it is visited later, and else in the next", function()
    local early = stage.fighter("early", { room = stage.yard })
    local comer = stage.fighter("comer", { enemies = { early } })
    stage.fighter("late", { room = stage.yard, enemies = { comer } })
    local events = stage.record("arrive", "attack", "block")
    creatures.order(comer, "north")
    sim.advance(7)
    assert.are.equal("6 comer arrive, 6 late attack 10, 7 early attack 10, 7 comer block 4", events())
  end)

  for _, example in ipairs({
    { swing = 3, victim_is_first = false, guard = 3 },
    { swing = 4, victim_is_first = false, guard = 5 },
    { swing = 3, victim_is_first = true, guard = 5 },
    { swing = 4, victim_is_first = true, guard = 5 },
  }) do
    local order = example.victim_is_first and "before" or "after"
    it(
      ("with no enemies, visited %s a swing at %d, guards at %d"):format(order, example.swing, example.guard),
      function()
        local victim = example.victim_is_first and stage.fighter("B")
        local attacker = stage.fighter("A", { controlled = true })
        victim = victim or stage.fighter("B")
        creatures.order(attacker, ("wait %d then attack B"):format(example.swing - 1))
        sim.advance(6)
        assert.are.equal(("1 IDLE, %d BLOCKING"):format(example.guard), stage.states(victim))
      end
    )
  end
end)

describe("a damage spell", function()
  for _, example in ipairs({
    { expected = "1 MOVING, 6 IDLE" },
    { stun = false, expected = "1 MOVING, 6 IDLE" },
    { stun = 0, expected = "1 MOVING, 6 IDLE" },
    { stun = 2, expected = "1 MOVING, 3 DAMAGE_RECOVER, 5 IDLE" },
    { stun = true, expected = "1 MOVING, 3 DAMAGE_RECOVER, 33 IDLE" },
  }) do
    it("with stun = " .. tostring(example.stun), function()
      local spell = { name = "bolt", damage = 4, castTime = 2, stun = example.stun }
      local mage = stage.fighter("mage", { controlled = true, spells = { spell } })
      local victim = stage.fighter("victim", { controlled = true })
      creatures.order(victim, "north")
      creatures.order(mage, "cast bolt at victim")
      sim.advance(40)
      assert.are.same({ example.expected, 16 }, { stage.states(victim), victim:GetAttribute("hp") })
    end)
  end
end)
