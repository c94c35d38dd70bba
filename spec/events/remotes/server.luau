local Players, storage = game:GetService("Players"), game:GetService("ReplicatedStorage")

local function add(class, name)
  local remote = Instance.new(class)
  remote.Name, remote.Parent = name, storage
  return remote
end
local order, say, late = add("RemoteEvent", "Order"), add("RemoteEvent", "Say"), add("RemoteEvent", "Late")
local quick, ask = add("UnreliableRemoteEvent", "Quick"), add("RemoteFunction", "Ask")

local isReleased, actions = false, {}

function actions.echo(_, ...) return ... end
function actions.fail() error("no such sword", 0) end
function actions.release() isReleased = true end
function actions.hidden() return Instance.new("Part", game:GetService("ServerStorage")), print, workspace end

function actions.slow(player)
  say:FireClient(player, "Asked")
  repeat task.wait(0.05) until isReleased
  isReleased = false
  return "Released"
end

function actions.make(player)
  local model = Instance.new("Model", workspace)
  for _ = 1, 3000 do Instance.new("Folder", model) end
  say:FireClient(player, "Made", { model })
end

function actions.count(_, number) say:FireAllClients("Count", number) end

function actions.early(player)
  for number = 1, 3 do late:FireClient(player, number) end
  say:FireClient(player, "Fired")
end

function actions.parting(player)
  late:FireClient(player, "Goodbye")
  late:Destroy()
end

function actions.askBack(player, name, question)
  local isAnswered, answer = pcall(ask.InvokeClient, ask, Players[name], question)
  say:FireClient(player, isAnswered, (string.gsub(answer, "^.*%d: ", "")))
end

local function act(player, name, ...) return actions[name](player, ...) end
ask.OnServerInvoke = act
order.OnServerEvent:Connect(act)
quick.OnServerEvent:Connect(function(player, text) quick:FireClient(player, `{text} {player.Name}`) end)
