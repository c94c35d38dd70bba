-- On a click, does what the workspace's Case attribute names to workspace.Victim. A failed assert fails the spec.
local notes = require("./notes")
local CollectionService = game:GetService("CollectionService")
local cases = {}

function cases.PivotTo(part)
  part:PivotTo(CFrame.new(70, 9, 70))
end

function cases.ModelPivotTo()
  workspace.House:PivotTo(CFrame.new(70, 9, 70))
end

function cases.Clone(part)
  part:Clone().Parent = workspace
end

function cases.New(part)
  Instance.new("PointLight", part)
end

function cases.Tween(part)
  local tween = game:GetService("TweenService"):Create(part, TweenInfo.new(0.1), { Size = Vector3.one })
  tween:Play()
  tween.Completed:Wait()
end

function cases.Debris(part)
  game:GetService("Debris"):AddItem(part, 0)
  task.wait(0.1)
end

function cases.Destroy(part)
  part:Destroy()
end

function cases.ClearAllChildren()
  workspace.House:ClearAllChildren()
end

function cases.Attribute(part)
  part:SetAttribute("Mine", true)
end

function cases.Timer(part)
  part:SetTimed("Mine", true, 5)
end

function cases.Tag(part)
  CollectionService:AddTag(part, "Mine")
end

function cases.Parent(part)
  part.Parent = workspace.House
end

function cases.Unparent(part)
  part.Parent = nil
end

function cases.Kidnap(part)
  part.Parent = Instance.new("Folder", tool.Gui)
end

function cases.Character()
  tool.Player.Character.Humanoid.WalkSpeed = 99
end

function cases.Lighting()
  game:GetService("Lighting").ClockTime = 0
end

local looks = {}

function looks.ForScriptsAndKeep(part)
  assert(not pcall(Instance.new, "Script"))
  local copy = part:Clone()
  assert(not pcall(copy.Keep, copy))
end

function looks.AtSecrets(part)
  assert(not pcall(game.GetService, game, "ServerStorage") or not game:GetService("ServerStorage"))
  assert(not game:FindFirstChild("ServerStorage") and not game:FindFirstChild("Secret", true))
  assert(not game:FindFirstChildOfClass("ServerScriptService") and not game:FindFirstChildWhichIsA("IntValue", true))
  for _, item in ipairs(game:GetDescendants()) do
    assert(item.Name ~= "Secret" and item.Name ~= "ServerStorage")
  end
  assert(part.Pointer.Value == nil)
  assert(#CollectionService:GetTagged("Hidden") == 0 and #CollectionService:GetAllTags() == 0)
  assert(not pcall(function()
    return assert(part.Module.Source)
  end))
  assert(not pcall(function()
    return assert(part.Module:Clone().Source)
  end))
end

function looks.ForSignals()
  for _, signal in ipairs({
    game.DescendantAdded,
    CollectionService.TagAdded,
    CollectionService:GetInstanceAddedSignal("Hidden"),
  }) do
    signal:Connect(error)
  end
end

function looks.Scribble(part)
  for _, shared in ipairs({ _G, notes, string, Vector3, task }) do
    rawset(shared, "mark", 1)
  end
  math.floor, string.upper = nil, nil
  pcall(rawset, Enum, "mark", 1)
  pcall(rawset, Enum.Axis, "mark", 1)
  part.Transparency = 0.5
  tool:Window({ { name = "Diary", type = "text", default = "" } })
  tool.Settings.Diary, tool.Memo = "private", "private"
  Instance.new("Part", tool.Gui):AddTag("Ghost")
end

function looks.ForScribbles(part)
  assert(not (_G.mark or notes.mark or string.mark or Vector3.mark or task.mark or ("").mark))
  assert(math.floor(1.5) == 1 and ("a"):upper() == "A" and part.Transparency == 0)
  assert(not pcall(function()
    return assert(Enum.mark or Enum.Axis.mark)
  end))
end

function looks.ForAnothersWindow()
  tool:Window({ { name = "Diary", type = "text", default = "" } })
  assert(tool.Settings.Diary == "" and tool.Memo == "" and #CollectionService:GetTagged("Ghost") == 0)
  for _, item in ipairs(game:GetDescendants()) do
    assert(not table.find({ "Window", "Gui", "BuildTool", "Mouse" }, item.ClassName))
  end
  local other = game:GetService("Players").Ana
  assert(not pcall(function()
    return assert(other:GetMouse())
  end))
end

function looks.Fine(part)
  assert(tool:Commit(part, { Transparency = 0.25 }))
end

tool.Mouse.Button1Down:Connect(function()
  local name = workspace:GetAttribute("Case")
  if looks[name] then return looks[name](workspace.Victim) end
  cases[name](workspace.Victim)
  task.wait(1)
  tool:Commit()
end)
