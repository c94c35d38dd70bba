local support = require("./support")
local Teams = game:GetService("Teams")
local block, record = support.block, support.record

local function team(name, color, isAutomatic)
  local made = Instance.new("Team")
  made.Name, made.TeamColor, made.AutoAssignable, made.Parent = name, BrickColor.new(color), isAutomatic ~= false, Teams
  return made
end

local function spawnFor(side, x)
  local spawn = block(Vector3.new(x, 0.5, 0), Vector3.new(2, 1, 2), "SpawnLocation")
  spawn.Neutral, spawn.TeamColor = false, side.TeamColor
  return spawn
end

local function respawn(player)
  player:LoadCharacter()
  return player.Character:GetPivot().Position.X
end

local red, blue
before_each(function()
  red, blue = team("Red", "Bright red"), team("Blue", "Bright blue")
end)

it("puts each joiner on the smallest automatic team, before PlayerAdded", function()
  team("Judges", "Black", false)
  local seen = {}
  game:GetService("Players").PlayerAdded:Connect(function(player)
    seen[#seen + 1] = player.Team.Name
  end)
  local ana, bo = sim.join("Ana"), sim.join("Bo")
  sim.join("Cy")
  bo:leave()
  sim.join("Di")
  assert.are.same({ "Red", "Blue", "Red", "Blue" }, seen)
  assert.are.same({ red.TeamColor, false, 2 }, { ana.Player.TeamColor, ana.Player.Neutral, #red:GetPlayers() })
  assert.are.equal(3, #Teams:GetTeams())
end)

it("keeps Team, TeamColor and Neutral in step, and tells the teams", function()
  local ana = sim.join("Ana")
  local player = ana.Player
  local joined, left = record(blue.PlayerAdded), record(blue.PlayerRemoved)
  player.Team = blue
  assert.are.equal(blue.TeamColor, player.TeamColor)
  player.TeamColor = red.TeamColor
  assert.are.equal(red, player.Team)
  player.Neutral = true
  assert.is_nil(player.Team)
  player.Neutral = false
  assert.are.equal(red, player.Team)
  player.Team = nil
  assert.is_true(player.Neutral)
  player.Team = blue
  ana:leave()
  assert.are.same({ { player, player }, { player, player } }, { joined, left })
end)

it("refuses what is no Team", function()
  local player = sim.join("Ana").Player
  assert.error_matches(function()
    player.Team = workspace
  end, "Team must be a Team, not a Workspace")
  assert.are.equal(red, player.Team)
end)

it("has players follow a team's new colour, and its removal", function()
  local player = sim.join("Ana").Player
  red.TeamColor = BrickColor.new("Really red")
  task.wait()
  assert.are.equal(red.TeamColor, player.TeamColor)
  red:Destroy()
  task.wait()
  assert.are.same({ true }, { player.Neutral, player.Team })
end)

it("spawns a player on the team's own spawn, else on a neutral one, and never on another team's", function()
  spawnFor(red, 100)
  local ana, bo = sim.join("Ana").Player, sim.join("Bo").Player
  assert.are.equal(100, ana.Character:GetPivot().Position.X)
  assert(math.abs(respawn(bo)) < 6)
  workspace.SpawnLocation:Destroy()
  assert.are.equal(0, respawn(bo))
end)

it("prefers RespawnLocation while that is open to the player", function()
  spawnFor(red, 100)
  local player, chosen = sim.join("Ana").Player, spawnFor(red, 200)
  player.RespawnLocation = chosen
  assert.are.equal(200, respawn(player))
  chosen.TeamColor = blue.TeamColor
  assert.are.equal(100, respawn(player))
end)

it("makes a checkpoint of a spawn with AllowTeamChangeOnTouch", function()
  local ana = sim.join("Ana")
  local plain, checkpoint = spawnFor(blue, 20), spawnFor(blue, 40)
  checkpoint.AllowTeamChangeOnTouch = true
  ana:walk(Vector3.new(20, 3.5, 0))
  assert.are.equal(red, ana.Player.Team)
  plain:Destroy()
  ana:walk(Vector3.new(45, 3.5, 0))
  assert.are.equal(blue, ana.Player.Team)
  assert.are.equal(40, respawn(ana.Player))
end)
