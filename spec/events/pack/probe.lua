-- Prints all that it hears, and runs the action whose name is typed into its window.
local Clock = game:GetService("Clock")
local CollectionService = game:GetService("CollectionService")
local Players = game:GetService("Players")
local RunService = game:GetService("RunService")
local shared = game:GetService("ReplicatedStorage")
local lever = workspace.Lever

local function say(...)
  local words = table.pack(...)
  for index = 1, words.n do
    words[index] = tostring(words[index])
  end
  print(table.concat(words, " "))
end

---@param instance Instance
---@param events string
local function listen(instance, events)
  local name = instance.Name
  for event in events:gmatch("%S+") do
    instance[event]:Connect(function(...)
      say(name, event, ...)
    end)
  end
end

---@param player Player
local function describe(player)
  say(player, "admin", player.IsAdmin, "character", player.Character)
end

for _, player in ipairs(Players:GetPlayers()) do
  describe(player)
  listen(player, "CharacterAdded CharacterRemoving Chatted")
end
Players.PlayerAdded:Connect(function(player)
  describe(player)
  listen(player, "CharacterAdded CharacterRemoving Chatted")
end)
listen(Players, "PlayerRemoving")
listen(workspace.Pad, "Touched TouchEnded")
if workspace:FindFirstChild("Coin") then listen(workspace.Coin, "Touched Destroying") end
for _, part in ipairs({ workspace.Button, workspace.Distant }) do
  listen(part.ClickDetector, "MouseClick RightMouseClick MouseHoverEnter MouseHoverLeave")
end
listen(lever.ProximityPrompt, "Triggered TriggerEnded PromptButtonHoldBegan PromptButtonHoldEnded")
shared.Bell.Event:Connect(function(word, part, hidden, list, vector)
  if word == 300 then say("The flood ended") end
  if type(word) ~= "number" then say("Bell", word, part, hidden, list.inside, list.count, vector) end
end)
lever:GetKeptSignal():Connect(function()
  say("Kept", lever:IsKept())
end)
CollectionService:GetPlayerTaggedSignal("Marked"):Connect(function(part)
  say("PlayerTagged", part)
end)

local function ask(...)
  tool:Send(...)
  return shared.Reply.Event:Wait()
end

---@return BasePart
local function block()
  return workspace:FindFirstChild("Block", true)
end

---@param instance Instance
local function awaitFuse(instance)
  local left = instance:GetTimer("Fuse")
  local due = Clock.Now + left
  local _, name = instance:GetTimerSignal("Fuse"):Wait()
  say(name, "was lit", left > 0, "is due", Clock.Now >= due, "left", instance:GetTimer("Fuse"))
end

---@type table<string, function>
local actions = {}

function actions.players()
  for _, player in ipairs(Players:GetPlayers()) do
    local character = player.Character
    local distance = player:DistanceFromCharacter(character.HumanoidRootPart.Position + Vector3.new(3, 4, 0))
    local byId, byBody = Players:GetPlayerByUserId(player.UserId), Players:GetPlayerFromCharacter(character)
    say(player, byId, byBody, player.IsAdmin, player == Players.LocalPlayer, math.round(distance))
  end
end

function actions.where()
  local position = tool.Player.Character.HumanoidRootPart.Position
  say("At", math.round(position.X), math.round(position.Z), tool.Player:DistanceFromCharacter(position))
end

function actions.follow()
  local root = tool.Player.Character.HumanoidRootPart
  root:GetPropertyChangedSignal("Position"):Connect(function()
    say("Z", root.Position.Z)
  end)
  say("Following")
end

function actions.echo()
  say("Echo", ask("echo", 1, 2.0, tool.Player))
end

function actions.time()
  local before = { Clock.Now, time(), tick() }
  local server = { ask("time") }
  local function agrees(index, own, slack)
    return before[index] <= server[index] + slack and server[index] <= own + slack
  end
  say("Time", agrees(1, Clock.Now, 1), agrees(2, time(), 0.25), agrees(3, tick(), 0.25))
end

function actions.fuse()
  tool:Send("fuse")
  lever:GetAttributeChangedSignal("Fuse"):Wait()
  awaitFuse(lever)
end

function actions.synchronous()
  ask("synchronous")
  local start = Clock.Now
  task.wait(0.3)
  say("Held", Clock.Now - start, lever:GetTimer("Fuse"))
  tool:Send("release")
  awaitFuse(lever)
end

function actions.build()
  local part = Instance.new("Part")
  part.Name, part.Position = "Block", Vector3.new(20, 1, 20)
  part:SetTimed("Fuse", true, 10)
  task.spawn(awaitFuse, part)
  say("Built", tool:Commit(part))
end

function actions.order()
  local part = workspace[tool.Player.Name .. ".reg"].Block
  say("Order", Clock:FiresBefore(lever, part), Clock:FiresBefore(part, shared.Gift))
end

function actions.canEdit()
  say("CanEdit", (tool:CanEdit(block())), (select(3, tool:CanEdit(block()))))
end

function actions.mark()
  block():AddTag("Marked")
  say("Marked", tool:Commit())
end

function actions.far()
  local position = tool.Player.Character.HumanoidRootPart.Position
  for _, studs in ipairs({ 1, -1 }) do
    local part = Instance.new("Part")
    part.Position = position + Vector3.new(tool.Limits.reach + studs, 0, 0)
    local _, _, reason = tool:Commit(part)
    say("Far", reason and reason:match("^(.*) %(Part, with Position"))
  end
end

function actions.teleport()
  ask("teleport")
  actions.where()
end

function actions.forbidden()
  local function try(...)
    say((select(2, pcall(...)):gsub("^.-:%d+: ", "")))
  end
  try(shared.Bell.Fire, shared.Bell)
  try(shared.Question.Invoke, shared.Question)
  try(Clock.Hold, Clock, "mine")
  try(tool.Player.Kick, tool.Player)
end

function actions.own()
  local event, question = Instance.new("BindableEvent"), Instance.new("BindableFunction")
  question.OnInvoke = math.abs
  task.defer(event.Fire, event, -3)
  say("Own", question:Invoke(event.Event:Wait()))
end

function actions.random()
  local http = game:GetService("HttpService")
  local differ = Random.new():NextNumber() ~= Random.new():NextNumber() and http:GenerateGUID() ~= http:GenerateGUID()
  math.randomseed(7)
  say("Random", differ, Random.new(7):NextInteger(1, 1 << 40), math.random(1 << 40))
end

function actions.os()
  local start = os.clock()
  repeat
  until os.clock() > start
  say(os.date("!%F %T", 1 << 32), os.time(os.date("*t", 86400)), math.abs(os.time() - tick()) < 600)
end

function actions.ticks()
  local ghost = Instance.new("Part", tool.Gui)
  local tween = game:GetService("TweenService"):Create(ghost, TweenInfo.new(0.1), { Transparency = 1 })
  tween:Play()
  local state = tween.Completed:Wait()
  game:GetService("Debris"):AddItem(ghost, 0.05)
  ghost.Destroying:Wait()
  local isTime = RunService.Stepped:Wait() == time()
  say("Ticks", state.Name, ghost.Transparency, isTime, RunService.Heartbeat:Wait() > 0, RunService:IsClient())
end

function actions.gift()
  tool:Send("gift")
  say(shared:WaitForChild("Gift"), shared:WaitForChild("Nothing", 0.05))
end

function actions.greedy()
  local connections, isConnected, problem = {}, true, nil
  while isConnected do
    isConnected, problem = pcall(function()
      local signal = lever:GetTimerSignal("t" .. #connections)
      connections[#connections + 1] = signal:Connect(print)
    end)
    if #connections % 2000 == 0 then task.wait() end
  end
  say((problem:gsub("^.-:%d+: ", "")))
  for index, connection in ipairs(connections) do
    connection:Disconnect()
    if index % 2000 == 0 then task.wait() end
  end
  say("Disconnected")
end

tool:Window({ { name = "Do", type = "text", remember = false } }).Edited:Connect(function(_, name)
  tool.Settings.Do = ""
  if actions[name] then return actions[name]() end
  tool:Send(name)
end)
