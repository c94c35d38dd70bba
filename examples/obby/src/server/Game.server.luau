-- Builds the course, and keeps each player's stage and number of wins.
local Players = game:GetService("Players")
local saves = game:GetService("DataStoreService"):GetDataStore("Progress")
local Obstacles = require(script.Parent.Obstacles)

local OBSTACLE_LENGTH, PAD_LENGTH = 36, 14
local LAST_STAGE = #Obstacles.all

local course = Instance.new("Folder")
course.Name, course.Parent = "Course", workspace
local checkpoints: { Part } = {}

local function save(player: Player)
  saves:SetAsync(player.UserId, { stage = player.leaderstats.Stage.Value, wins = player.leaderstats.Wins.Value })
end

-- Checkpoints count only in order, so a shortcut gains nothing.
local function reach(stage: number, other: BasePart)
  local player = Players:GetPlayerFromCharacter(other.Parent)
  if not player or player.leaderstats.Stage.Value ~= stage - 1 then return end
  player.leaderstats.Stage.Value = stage
  if stage == LAST_STAGE then player.leaderstats.Wins.Value += 1 end
  save(player)
end

for stage, obstacle in Obstacles.all do
  local spacing = OBSTACLE_LENGTH + PAD_LENGTH
  obstacle(course, -(stage - 1) * spacing - PAD_LENGTH / 2)
  local size, position = Vector3.new(PAD_LENGTH, 1, PAD_LENGTH), Vector3.new(0, -0.5, -stage * spacing)
  local pad = Obstacles.slab(course, `Checkpoint{stage}`, size, position, if stage == LAST_STAGE then "Gold" else "Lime green")
  pad.Touched:Connect(function(other: BasePart) reach(stage, other) end)
  checkpoints[stage] = pad
end
course:SetAttribute("Stages", LAST_STAGE)

local function addStat(stats: Folder, name: string, value: number)
  local stat = Instance.new("IntValue")
  stat.Name, stat.Value, stat.Parent = name, value, stats
end

Players.PlayerAdded:Connect(function(player: Player)
  local saved = saves:GetAsync(player.UserId) or { stage = 0, wins = 0 }
  local stats = Instance.new("Folder")
  addStat(stats, "Stage", saved.stage)
  addStat(stats, "Wins", saved.wins)
  stats.Name, stats.Parent = "leaderstats", player
  player.CharacterAdded:Connect(function(character: Model)
    local pad = checkpoints[stats.Stage.Value]
    if pad then character:PivotTo(pad.CFrame + Vector3.new(0, 4, 0)) end
  end)
end)

game:GetService("ReplicatedStorage").StartOver.OnServerEvent:Connect(function(player: Player)
  if player.leaderstats.Stage.Value ~= LAST_STAGE then return end
  player.leaderstats.Stage.Value = 0
  player:LoadCharacter()
  save(player)
end)
