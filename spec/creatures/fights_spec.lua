local creatures = require("@stock/creatures")

local LINES =
  { "go north", "go south", "attack", "block", "dodge", "cast bolt", "drop club", "take club", "wield club" }
local LONGEST_ACTION = 150

-- Three rooms in a row and a random crowd, which is given random orders and mishaps.
local function brawl(seed)
  local random, rooms, crowd = Random.new(seed), {}, {}
  local function any(list)
    return list[random:NextInteger(1, #list)]
  end
  creatures.configure({ seed = seed })
  for index = 1, 3 do
    rooms[index] = creatures.room({ name = "Room " .. index })
    local length = random:NextInteger(0, 12)
    if index > 1 then
      creatures.path({ from = rooms[index - 1], to = rooms[index], name = "north", length = length })
    end
  end
  for index = 1, 8 do
    crowd[index] = creatures.creature({
      name = "C" .. index,
      room = any(rooms),
      controlled = index <= 4,
      hp = random:NextInteger(1, 60),
      mana = 9,
      damage = random:NextInteger(0, 6),
      attackTime = random:NextInteger(1, 25),
      blockTime = random:NextInteger(1, 20),
      stun = random:NextInteger(1, 30),
      enemies = index > 1 and { any(crowd), any(crowd) } or nil,
      carries = {
        index % 2 == 0 and { name = "club", damage = 5, blockTime = 3 }
          or { name = "mail", protection = 2, inUse = true },
      },
      spells = { { name = "bolt", mana = 3, damage = 4 } },
    })
  end
  return crowd,
    function()
      local creature, roll = any(crowd), random:NextInteger(1, 20)
      if roll == 1 then return creatures.put(creature, any(rooms)) end
      if roll == 2 and creatures.doing(creature) == "DEAD" then return creatures.revive(creature) end
      if creature:GetAttribute("controlled") then return creatures.order(creature, any(LINES)) end
      local path = creatures.way(creatures.where(creature), any(rooms))
      if path and roll < 8 and creatures.doing(creature) == "IDLE" then
        creatures.order(creature, { verb = "go", object = path })
      end
    end
end

local function is_armed(creature)
  local first = creatures.inside(creature, "item")[1]
  return creature:GetAttribute("damage") > 0 or first and first.Name == "club"
end

local function check(creature)
  local state, _, left = creatures.doing(creature)
  local about = ("%s is %s/%d"):format(creature.Name, state, left)
  if (creature:GetAttribute("hp") == 0) ~= (state == "DYING" or state == "DEAD") then
    error(about .. " at the wrong hp")
  end
  if left > LONGEST_ACTION then error(about) end
  if left >= 0 or state == "DEAD" then return end
  if state ~= "IDLE" then error(about) end
  if not creature:GetAttribute("controlled") and is_armed(creature) and creatures.enemies(creature)[1] then
    error(about .. " beside an enemy")
  end
end

-- A guard may end by a blow or a mishap, but its timer never lowers it while a blow is on its way.
local function watch_guards(crowd)
  local threatened = {}
  creatures.override(nil, function(creature, state)
    threatened[creature] = nil
    for _, other in ipairs(state:find("^READY") and crowd or {}) do
      local doing, target = creatures.doing(other)
      if doing == "ATTACKING" and target == creature and creatures.where(other) == creatures.where(creature) then
        threatened[creature] = game:GetService("Clock").Now
      end
    end
  end)
  creatures.on("ask", function(event)
    assert.are_not.equal(event.unit, threatened[event.creature])
  end)
end

describe("a random fight", function()
  for seed = 1, 25 do
    it("leaves no living creature stuck, with seed " .. seed, function()
      local crowd, meddle = brawl(seed)
      local blows, said = 0, {}
      creatures.on("attack", function()
        blows = blows + 1
      end)
      watch_guards(crowd)
      for _ = 1, 150 do
        meddle()
        sim.advance(3)
        for _, creature in ipairs(crowd) do
          check(creature)
        end
      end
      assert.is_true(blows > 0)

      creatures.on("say", function(event)
        said[event.creature] = true
      end)
      for _, creature in ipairs(crowd) do
        for _, other in ipairs(crowd) do
          creatures.peace(creature, other)
        end
        creatures.order(creature, "cancel")
        creatures.order(creature, "say still here")
      end
      sim.advance(3 * LONGEST_ACTION)
      for _, creature in ipairs(crowd) do
        assert.is_true(said[creature] or creatures.doing(creature) == "DEAD", creature.Name)
      end
    end)
  end
end)
