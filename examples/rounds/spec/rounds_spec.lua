local ana, bo

local function status(player)
  return player:gui().Banner.Status.Text
end

local function tileUnder(player)
  local position = player.Player.Character:GetPivot().Position
  return workspace:Raycast(position - Vector3.new(0, 3.1, 0), Vector3.new(0, -5, 0)).Instance
end

local function startRound()
  bo = sim.join("Bo")
  task.wait(11.5)
end

before_each(function()
  ana = sim.join("Ana")
  task.wait(0.5)
end)

it("waits for a second player, and again if that one leaves", function()
  assert.equal("Waiting for another player", status(ana))
  bo = sim.join("Bo")
  task.wait(2.5)
  assert.equal("Next round in 8", status(ana))
  bo:leave()
  task.wait(1)
  assert.equal("Waiting for another player", status(ana))
end)

it("lets a player dig the tiles within reach", function()
  startRound()
  local near, far = tileUnder(ana), tileUnder(bo)
  ana:click(far)
  ana:click(near)
  task.wait(0.2)
  assert.equal(workspace.Floor, far.Parent)
  assert.is_nil(near.Parent)
end)

it("gives the round to the last one standing, and remembers it", function()
  startRound()
  assert.equal("Playing", bo.Player.Team.Name)
  bo.Player.Character:PivotTo(workspace.Lava.CFrame + Vector3.new(0, 3, 0))
  task.wait(1.5)
  assert.equal("Ana wins!", status(ana))
  assert.equal("Waiting", ana.Player.Team.Name)
  sim.restart()
  assert.equal(1, sim.join("Ana").Player.leaderstats.Wins.Value)
end)

it("ends in a draw when time runs out", function()
  startRound()
  task.wait(92)
  assert.equal("Nobody wins", status(bo))
  assert.equal(0, bo.Player.leaderstats.Wins.Value)
end)

it("lets nobody build or fly, in any life", function()
  ana.Player:LoadCharacter()
  task.wait(0.5)
  assert.is_false(ana.Player.ToolsEnabled)
  assert.is_false(ana.Player.Character.Humanoid.CanFly)
end)
