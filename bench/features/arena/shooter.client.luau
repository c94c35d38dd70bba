-- Once the workspace has the attribute Shots, fires that many, five a second, and calls the server after each. Once it
-- has Items, sends an inventory of that many there and back. Each call prints how many milliseconds it took.
local remotes = game:GetService("ReplicatedStorage")
local Players = game:GetService("Players")

local function echo(value: any): any
  local began = os.clock()
  local answer = remotes.Echo:InvokeServer(value)
  print("waited", (os.clock() - began) * 1000)
  return answer
end

local heard = 0
remotes.Shot.OnClientEvent:Connect(function()
  heard += 1
  if heard == workspace:GetAttribute("Shots") * #Players:GetPlayers() then print("done") end
end)

workspace:GetAttributeChangedSignal("Shots"):Connect(function()
  local began = os.clock() + math.random() / 5
  for shot = 1, workspace:GetAttribute("Shots") do
    task.wait(began + shot / 5 - os.clock())
    remotes.Shot:FireServer(Vector3.new(shot, 5, 0), Vector3.xAxis)
    assert(echo(shot) == shot)
  end
end)

workspace:GetAttributeChangedSignal("Items"):Connect(function()
  local inventory = {}
  for index = 1, workspace:GetAttribute("Items") do
    inventory[index] = { name = `Item {index}`, count = index }
  end
  for _ = 1, 3 do
    assert(echo(inventory)[#inventory].count == #inventory)
    task.wait(0.1)
  end
  print("done")
end)

print("ready")
