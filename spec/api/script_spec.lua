local ServerScriptService = game:GetService("ServerScriptService")

local function code(class, source, parent, name)
  local script = Instance.new(class)
  script.Name, script.Source = name or class, source
  script.Parent = parent
  return script
end

local COUNTER = [[
workspace:SetAttribute("Starts", (workspace:GetAttribute("Starts") or 0) + 1)
while task.wait(1) do workspace:SetAttribute("Beats", (workspace:GetAttribute("Beats") or 0) + 1) end
]]

describe("a Script", function()
  it("runs under the workspace and ServerScriptService, and not in storage", function()
    local script = code("Script", COUNTER, game:GetService("ServerStorage"))
    task.wait()
    assert.is_nil(workspace:GetAttribute("Starts"))
    script.Parent = ServerScriptService
    task.wait()
    script.Parent = workspace
    task.wait()
    assert.equal(1, workspace:GetAttribute("Starts"))
  end)

  it("stops when disabled, and starts from the top when enabled", function()
    local script = code("Script", COUNTER, workspace)
    task.wait(2.5)
    script.Disabled = true
    task.wait(5)
    assert.same({ Starts = 1, Beats = 2 }, workspace:GetAttributes())
    script.Enabled = true
    task.wait()
    script.Enabled = false
    script.Enabled = true
    task.wait()
    assert.equal(3, workspace:GetAttribute("Starts"))
  end)

  it("takes what it made with it, but not what it kept or was given", function()
    local script = code(
      "Script",
      [[
      Instance.new("Folder", workspace).Name = "Passing"
      local kept = Instance.new("Part", workspace.Passing)
      kept.Name = "Kept"
      kept:Keep()
    ]],
      ServerScriptService
    )
    task.wait()
    assert.equal(-1, workspace.Passing.Owner)
    Instance.new("Model", workspace.Passing)
    script:Destroy()
    task.wait()
    assert.is_nil(workspace:FindFirstChild("Passing"))
    assert.truthy(workspace:FindFirstChild("Kept") and workspace:FindFirstChild("Model"))
  end)

  it("has globals and libraries of its own", function()
    code("Script", "secret = 1 math.floor = nil string.rep = nil", workspace)
    code("Script", "workspace.Name = tostring(secret) .. math.floor(1.5) .. ('x'):rep(2)", workspace)
    task.wait()
    assert.equal("nil1xx", workspace.Name)
  end)

  it("fails its callers when it stops", function()
    local bindable = Instance.new("BindableFunction", workspace)
    local script = code("Script", "workspace.BindableFunction.OnInvoke = function() task.wait(60) end", workspace)
    task.delay(1, script.Destroy, script)
    assert.same({ false, "the script that was to answer has stopped" }, { pcall(bindable.Invoke, bindable) })
  end)
end)

describe("a LocalScript", function()
  it("runs for the player whom it is under, until that player leaves", function()
    local ana = sim.join("Ana")
    code(
      "LocalScript",
      [[
      local box = Instance.new("SelectionBox", tool.Gui)
      box.Name = game:GetService("Players").LocalPlayer.Name
    ]],
      ana.Player.Character
    )
    code("LocalScript", "error('must not run')", workspace)
    task.wait()
    assert.equal("Ana", ana:shown()[1].Name)
    assert.equal(0, #sim.join("Bo"):shown())
  end)
end)

describe("a ModuleScript", function()
  it("runs once, even for callers that come while it yields", function()
    local module, first = code("ModuleScript", "task.wait(1) return {}"), nil
    task.spawn(function()
      first = require(module)
    end)
    assert.equal(require(module), first)
    assert.are_not.equal(first, require(module:Clone()))
  end)

  it("must return one value, stays failed, and cannot require itself", function()
    local empty = code("ModuleScript", "")
    assert.error_matches(function()
      require(empty)
    end, "exactly one value")
    empty.Source = "return 1"
    assert.error_matches(function()
      require(empty)
    end, "exactly one value")
    assert.error_matches(function()
      require(code("ModuleScript", "return require(script)"))
    end, "recursively")
  end)

  it("finds others by path", function()
    local main = code("ModuleScript", "return require('./Beside') .. require('@self/Inside')", workspace)
    code("ModuleScript", "return 'a'", workspace, "Beside")
    code("ModuleScript", "return require('../Beside') .. 'b'", main, "Inside")
    assert.equal("aab", require(main))
  end)
end)

describe("require of a file", function()
  it("stays inside the pack", function()
    assert.error_matches(function()
      require("../../../../../../etc/passwd")
    end, "outside the pack")
    assert.error_matches(function()
      require("/etc/passwd")
    end, "a path starts with")
    assert.error_matches(function()
      require("./missing")
    end, "has no file")
    assert.error_matches(function()
      require("@nobody/rooms")
    end, "no pack named nobody")
  end)
end)
