local LONG = ("x"):rep(200000)

local function clones(count)
  local original, folder = Instance.new("StringValue"), Instance.new("Folder")
  original.Value = LONG
  for _ = 1, count do
    original:Clone().Parent = folder
  end
  return folder
end

describe("saved text", function()
  it("counts each copy, and refuses a tree whole", function()
    local folder = clones(5000)
    assert.error_matches(function()
      folder.Parent = workspace
    end, "128 MB of text that saved_text_mb allows")
    assert.is_nil(folder.Parent)
  end)

  it("stops a loop of attributes, and has room again once some have gone", function()
    local folder, count = clones(600), 0
    folder.Parent = workspace
    local function add()
      Instance.new("Folder", workspace):SetAttribute("Text", LONG)
    end
    while count < 1000 and pcall(add) do
      count = count + 1
    end
    assert.equal(128 * 2 ^ 20 // #LONG, 600 + count)
    folder:GetChildren()[1].Value = "Shorter text always fits."
    folder:Destroy()
    clones(600).Parent = workspace
  end)

  it("lets a service have such copies, but not keep them", function()
    local script = Instance.new("Script")
    script.Source = [[
      local original, folder = Instance.new("StringValue"), Instance.new("Folder", workspace)
      original.Value = ("x"):rep(200000)
      for i = 1, 5000 do
        original:Clone().Parent = folder
        if i % 500 == 0 then task.wait() end
      end
      workspace:SetAttribute("Answer", select(2, pcall(folder.Keep, folder)))]]
    script.Parent = game:GetService("ServerScriptService")
    task.wait(1)
    assert.matches("saved_text_mb", workspace:GetAttribute("Answer"))
  end)
end)
