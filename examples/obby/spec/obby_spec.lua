local ana

local function join(name)
  local player = sim.join(name)
  task.wait(0.5)
  return player
end

local function root(player)
  return player.Player.Character.HumanoidRootPart
end

local function landOn(player, part)
  player.Player.Character:PivotTo(part.CFrame + Vector3.new(0, part.Size.Y / 2 + root(player).Size.Y / 2, 0))
  task.wait(0.2)
end

before_each(function()
  ana = join("Ana")
end)

it("counts checkpoints in order, for each player", function()
  local bo = join("Bo")
  landOn(ana, workspace.Course.Checkpoint2)
  assert.equal(0, ana.Player.leaderstats.Stage.Value)
  landOn(ana, workspace.Course.Checkpoint1)
  assert.equal("Stage 2 of 4", ana:gui().Progress.Stage.Text)
  assert.equal("Stage 1 of 4", bo:gui().Progress.Stage.Text)
end)

it("sends a player who touches lava back to the last checkpoint", function()
  landOn(ana, workspace.Course.Checkpoint1)
  landOn(ana, workspace.Course.Lava)
  assert.equal(0, ana.Player.Character.Humanoid.Health)
  task.wait(6)
  assert.equal(100, ana.Player.Character.Humanoid.Health)
  assert.near(workspace.Course.Checkpoint1.Position.Z, root(ana).Position.Z, 1)
end)

it("brings a player who falls back within two seconds", function()
  ana.Player.Character:PivotTo(CFrame.new(30, -70, 0))
  task.wait(2)
  assert.near(0, root(ana).Position.X, 7)
end)

it("opens a trap under a player, and closes it again", function()
  landOn(ana, workspace.Course.Trap)
  task.wait(1)
  assert.is_false(workspace.Course.Trap.CanCollide)
  landOn(ana, workspace.Start)
  task.wait(2)
  assert.is_true(workspace.Course.Trap.CanCollide)
end)

it("counts a win, offers to start over, and remembers both", function()
  assert.is_false(ana:gui().Progress.Again.Visible)
  for stage = 1, 4 do
    landOn(ana, workspace.Course["Checkpoint" .. stage])
  end
  ana:activate(ana:gui().Progress.Again)
  task.wait(0.5)
  landOn(ana, workspace.Course.Checkpoint1)
  sim.restart()
  local stats = join("Ana").Player.leaderstats
  assert.same({ 1, 1 }, { stats.Stage.Value, stats.Wins.Value })
end)

it("lets nobody build or fly, in any life", function()
  ana.Player:LoadCharacter()
  task.wait(0.5)
  assert.is_false(ana.Player.ToolsEnabled)
  assert.is_false(ana.Player.Character.Humanoid.CanFly)
end)
