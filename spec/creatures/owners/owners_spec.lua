local creatures = require("@stock/creatures")

local function forge(deed, tag)
  workspace:SetAttribute("deed", deed)
  workspace:SetAttribute("tag", tag)
  sim.join("Ana", { admin = true }):press("G")
  sim.advance(5)
end

local function find_forgery()
  return workspace:FindFirstChild("Forgery", true)
end

local function assert_ordinary(instance)
  assert.error_matches(function()
    creatures.inside(instance)
  end, "is not a declared thing")
  assert.are.same({ workspace.horse, workspace.oats }, creatures.inside(workspace.Stable))
  assert.are.same({ workspace.saddle, workspace.neigh }, creatures.inside(workspace.horse))
end

it("a case begins once its pack's service has built its world", function()
  assert.are.same({ "horse", "neigh" }, { workspace.horse.Name, workspace.neigh.Name })
end)

for _, tag in ipairs({ "Creature", "CreatureRoom", "CreatureItem", "CreatureSpell" }) do
  describe("the tag " .. tag, function()
    it("does nothing on what a player makes, which is left as it was", function()
      forge("make", tag)
      local forgery = find_forgery()
      assert_ordinary(forgery)
      assert.are.same({ { tag }, { hostile = true } }, { forgery:GetTags(), forgery:GetAttributes() })
      assert.are.same({ 3, 0 }, { #forgery:GetChildren(), forgery.Transparency })
    end)

    it("does nothing when a player adds it to a script's part, but does when a script adds it", function()
      local statue = Instance.new("Part", workspace)
      statue.Name = "Statue"
      forge("tag", tag)
      assert_ordinary(statue)
      assert.are.same({ {}, {}, {} }, { statue:GetTags(), statue:GetAttributes(), statue:GetChildren() })
      statue:AddTag(tag)
      assert.are.same({}, creatures.inside(statue))
    end)
  end)
end

it("a player's copy of a creature is an ordinary model", function()
  forge("copy")
  assert.is_true(find_forgery():HasTag("Creature"))
  assert_ordinary(find_forgery())
end)

it("a player's path leads nowhere", function()
  forge("make", "CreatureRoom")
  local yard = creatures.room({ name = "Yard" })
  find_forgery().room.Parent = yard
  assert.is_nil(creatures.way(yard, workspace.Stable))
end)

it("a script can declare a player's part as a creature, whatever the player put on it", function()
  forge("make", "CreatureRoom")
  local yard = creatures.room({ name = "Yard" })
  local golem = creatures.creature({ instance = find_forgery(), room = yard })
  assert.are.same({ { golem }, yard }, { creatures.inside(yard, "creature"), creatures.where(golem) })
  creatures.put(golem, workspace.Stable)
  assert.are.same({}, creatures.enemies(golem))
end)

it("a script can declare a player's part as a room", function()
  forge("make", "Creature")
  local pen = creatures.room({ instance = find_forgery() })
  creatures.put(workspace.horse, pen)
  assert.are.same({ workspace.horse }, creatures.inside(pen))
end)

it("Keep keeps what a creature holds, then and later", function()
  assert.is_false(workspace.saddle:IsKept())
  workspace.horse:Keep()
  task.wait()
  assert.are.same({ true, true }, { workspace.saddle:IsKept(), workspace.neigh:IsKept() })
  assert.is_false(workspace.oats:IsKept())
  creatures.order(workspace.horse, "take oats")
  sim.advance(1)
  assert.is_true(workspace.oats:IsKept())
end)
