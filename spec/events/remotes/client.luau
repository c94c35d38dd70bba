local storage = game:GetService("ReplicatedStorage")
local actions, heard, last = {}, {}, 0

local function order(...) storage.Order:FireServer(...) end
local function ask(...) return storage.Ask:InvokeServer(...) end

function actions.values()
  local sent = {
    1.5, "a\0b", true, Vector3.one, CFrame.Angles(1, 2, 3), Color3.new(0.1, 0.2, 0.3), UDim2.new(1, 2, 3, 4),
    BrickColor.new("Bright red"), Enum.Material.Wood, NumberSequence.new(2), Ray.new(Vector3.one, Vector3.xAxis),
    workspace, tool.Player,
  }
  local back, bytes = ask("echo", sent, buffer.fromstring("bytes"))
  for index, value in sent do assert(back[index] == value, typeof(value)) end
  print(#back, buffer.tostring(bytes))
end

function actions.keys()
  local back = ask("echo", { [7] = "seven", [workspace] = "world", f = print })
  print(back["7"], back["<Instance> (Workspace)"], back.f)
end

function actions.hidden()
  print(ask("hidden"))
  print(select("#", ask("echo", Instance.new("Part"), nil)), (ask("echo", Instance.new("Part"))))
end

function actions.fail() print(pcall(ask, "fail")) end
function actions.slow() print(pcall(ask, "slow")) end
function actions.heard() print(table.concat(heard, " ")) end
function actions.large() print(#ask("echo", string.rep("x", 1000000))) end
function actions.quick() storage.Quick:FireServer("Hello") end
function actions.askMe() order("askBack", tool.Player.Name, "name") end
function actions.askWrongly() order("askBack", tool.Player.Name, "fail") end
function actions.askBo() order("askBack", "Bo", "silence") end
function actions.listen() storage.Late.OnClientEvent:Connect(function(value) print(value) end) end

function actions.count()
  for _ = 1, 100 do
    last += 1
    order("count", last)
  end
end

storage:WaitForChild("Ask").OnClientInvoke = function(question)
  if question == "fail" then error("no idea", 0) end
  if question == "silence" then
    print("Silent")
    task.wait(1000)
  end
  return tool.Player.Name
end

storage.Quick.OnClientEvent:Connect(print)
storage.Say.OnClientEvent:Connect(function(text, value)
  if text == "Count" then
    table.insert(heard, value)
    if #heard % 100 == 0 then print(`Heard {#heard}`) end
    return
  end
  if text == "Made" then value = #value[1]:GetChildren() end
  print(if value then `{text} {value}` else text)
end)

tool:Window({ { name = "Do", type = "text", remember = false } }).Edited:Connect(function(_, name)
  tool.Settings.Do = ""
  local action = actions[name] or order
  action(name)
end)
print("Ready")
