local creatures = require("@stock/creatures")
local new_stage = require("./stage")

describe("a state of a script's own", function()
  local stage, a
  before_each(function()
    stage = new_stage(30)
    a = stage.fighter("A")
    creatures.order(a, "north")
    sim.advance(1)
  end)

  it("replaces the action and its target, holds back orders, and then leaves the creature free", function()
    local seen = {}
    creatures.override(a, function(_, state)
      seen[#seen + 1] = state
    end)
    creatures.set(a, "SLEEPING", 50)
    assert.are.same({ "SLEEPING", nil, 50 }, { creatures.doing(a) })
    creatures.order(a, "north")
    sim.advance(50)
    assert.are.same({ "SLEEPING" }, seen)
    assert.are.equal("1 MOVING, 1 SLEEPING, 51 MOVING", stage.states(a))
  end)

  it("can aim at any instance, and can last until it is replaced", function()
    local bed = Instance.new("Part", workspace)
    creatures.set(a, "SLEEPING", -1, bed)
    creatures.order(a, "north")
    sim.advance(99)
    assert.are.same({ "SLEEPING", bed, -1 }, { creatures.doing(a) })
    creatures.set(a, "IDLE")
    assert.are.same({ "IDLE", nil, 1 }, { creatures.doing(a) })
  end)

  it("loses a target that is destroyed", function()
    local b = stage.fighter("B")
    creatures.set(a, "STARING", 9, b)
    b:Destroy()
    sim.advance(1)
    assert.are.same({ "STARING", nil, 8 }, { creatures.doing(a) })
  end)

  it("has no stale target when it is written as an attribute, but keeps a new one", function()
    a:SetTimed("state", "SLEEPING", 50)
    sim.advance(1)
    assert.are.same({ "SLEEPING", nil, 49 }, { creatures.doing(a) })
    a:SetTimed("state", "PRAYING", 50)
    a.target.Value = stage.hall
    sim.advance(1)
    assert.are.same({ "PRAYING", stage.hall, 49 }, { creatures.doing(a) })
  end)

  it("must have a name that is not a misspelled state", function()
    for state, message in pairs({
      idle = "idle is spelled IDLE",
      [" "] = "a state is a name",
      [5] = "a state is a name",
    }) do
      assert.error_matches(function()
        creatures.set(a, state)
      end, message)
    end
  end)

  for _, state in ipairs({ "SLEEPING", "IDLE" }) do
    it("is not erased by the timeout of a player who was being asked: " .. state, function()
      local ana = stage.fighter("Ana", { controlled = true })
      sim.advance(1)
      game:GetService("Clock").Mode = Enum.ClockMode.Synchronous
      task.wait(1)
      ana:SetTimed("state", state, 50)
      task.wait(100)
      assert.are.same({ state, nil, 50 }, { creatures.doing(ana) })
    end)
  end

  it("does not save the dying, but hp does", function()
    local b, c, d = stage.fighter("B"), stage.fighter("C"), stage.fighter("D")
    creatures.override(nil, function(creature, state)
      if state == "DYING" and creature == a then a:SetTimed("state", "GHOST", 50) end
      if state == "DYING" and creature == b then b:SetAttribute("hp", 5) end
    end)
    for _, creature in ipairs({ a, b, c }) do
      creatures.hurt(creature, 99)
    end
    creatures.hurt(c, -4)
    creatures.set(d, "DYING")
    sim.advance(3)
    for creature, expected in pairs({ [a] = "DEAD 0", [b] = "IDLE 5", [c] = "IDLE 4", [d] = "DEAD 0" }) do
      assert.are.equal(expected, creatures.doing(creature) .. " " .. creature:GetAttribute("hp"))
    end
  end)
end)
