local ana

local function join(name)
  local player = sim.join(name)
  task.wait(0.5)
  return player
end

local function cash(player)
  return player.Player.leaderstats.Cash
end

local function factory(player)
  return workspace[player.Player.Name .. "'s factory"]
end

local function stepOn(player, button)
  player.Player.Character:PivotTo(button.CFrame + Vector3.new(0, button.Size.Y / 2 + 2.5, 0))
  task.wait(0.2)
end

-- It first waits for the belt to fill.
local function earnedInTenDrops(player)
  task.wait(6)
  local before = cash(player).Value
  task.wait(15)
  return cash(player).Value - before
end

before_each(function()
  ana = join("Ana")
end)

it("drops ore on the conveyor, which carries it to the collector", function()
  local ore = factory(ana).Ore
  local start = ore.Position.X
  task.wait(1)
  assert.near(1.5, ore.Position.Y, 0.1)
  assert.near(8, ore.Position.X - start, 1)
  assert.equal(0, cash(ana).Value)
  task.wait(3)
  assert.is_nil(ore.Parent)
  assert.equal(1, cash(ana).Value)
end)

it("sells a dropper only to its owner, and only for its price", function()
  local bo, button = join("Bo"), factory(ana).BuyCopper
  cash(bo).Value = 100
  stepOn(ana, button)
  stepOn(ana, factory(ana).BuyGold)
  cash(ana).Value = 12
  stepOn(bo, button)
  assert.same({ 12, 100 }, { cash(ana).Value, cash(bo).Value })
  stepOn(ana, button)
  assert.is_nil(button.Parent)
  assert.equal(2, cash(ana).Value)
  assert.near(40, earnedInTenDrops(ana), 4)
end)

it("doubles what passes the polisher", function()
  cash(ana).Value = 50
  stepOn(ana, factory(ana).BuyPolisher)
  assert.near(20, earnedInTenDrops(ana), 2)
end)

it("clears a factory away with its owner, and remembers it", function()
  cash(ana).Value = 260
  stepOn(ana, factory(ana).BuyPolisher)
  ana:leave()
  task.wait(0.5)
  assert.is_nil(workspace:FindFirstChild("Ana's factory"))
  ana = join("Ana")
  stepOn(ana, factory(ana).BuyGold)
  sim.restart()
  ana = join("Ana")
  assert.equal(10, cash(ana).Value)
  assert.is_not_nil(factory(ana):FindFirstChild("Polisher"))
  assert.is_nil(factory(ana):FindFirstChild("BuyGold"))
end)

it("saves while its owner plays", function()
  cash(ana).Value = 500
  task.wait(11)
  assert.is_true(game:GetService("DataStoreService"):GetDataStore("Factories"):GetAsync(ana.Player.UserId).cash >= 500)
end)
