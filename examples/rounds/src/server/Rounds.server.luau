-- Players dig the floor from under each other, and the last one standing wins the round.
local Players, Teams = game:GetService("Players"), game:GetService("Teams")
local storage = game:GetService("ReplicatedStorage")
local wins = game:GetService("DataStoreService"):GetOrderedDataStore("Wins")
local Arena = require(script.Parent.Arena)

local LEAST_PLAYERS, PAUSE_SECONDS, ROUND_SECONDS, RESULT_SECONDS = 2, 10, 90, 4

local function hasEnoughPlayers(): boolean return #Players:GetPlayers() >= LEAST_PLAYERS end
local function hasRivals(): boolean return #Teams.Playing:GetPlayers() > 1 end

-- Returns whether the condition held to the end.
local function countDown(label: string, seconds: number, condition: () -> boolean): boolean
  for left = seconds, 1, -1 do
    if not condition() then return false end
    storage.Status.Value = `{label} {left}`
    task.wait(1)
  end
  return condition()
end

local function enter(player: Player, start: CFrame)
  player:LoadCharacter()
  local character = player.Character or player.CharacterAdded:Wait()
  player.Team = Teams.Playing
  character:PivotTo(start)
  character.Humanoid.Died:Once(function() player.Team = Teams.Waiting end)
  game:GetService("ServerStorage").Spade:Clone().Parent = character
end

local function finish()
  local standing = Teams.Playing:GetPlayers()
  local winner = if #standing == 1 then standing[1] else nil
  storage.Status.Value = if winner then `{winner.Name} wins!` else "Nobody wins"
  for _, player in standing do
    player.Team = Teams.Waiting
    player:LoadCharacter()
  end
  if winner then winner.leaderstats.Wins.Value = wins:IncrementAsync(winner.UserId) end
end

local function playRound()
  local floor, players = Arena.build(), Players:GetPlayers()
  for number, player in players do
    task.spawn(enter, player, Arena.start(number, #players))
  end
  task.wait(1)
  countDown("Click tiles to dig!", ROUND_SECONDS, hasRivals)
  finish()
  task.wait(RESULT_SECONDS)
  floor:Destroy()
end

Players.PlayerAdded:Connect(function(player: Player)
  local stats, stat = Instance.new("Folder"), Instance.new("IntValue")
  stat.Name, stat.Value, stat.Parent = "Wins", wins:GetAsync(player.UserId) or 0, stats
  stats.Name, stats.Parent = "leaderstats", player
end)

workspace.Lava.Touched:Connect(function(other: BasePart)
  local humanoid = other.Parent and other.Parent:FindFirstChildOfClass("Humanoid")
  if humanoid then humanoid.Health = 0 end
end)

storage.Dig.OnServerEvent:Connect(Arena.dig)

while true do
  storage.Status.Value = "Waiting for another player"
  while not hasEnoughPlayers() do
    Players.PlayerAdded:Wait()
  end
  if countDown("Next round in", PAUSE_SECONDS, hasEnoughPlayers) then playRound() end
end
