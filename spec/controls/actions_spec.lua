---@type SimPlayer
local ana

local PRELUDE = [[
local Actions, Input = game:GetService("ContextActionService"), game:GetService("UserInputService")
local Key, Pass = Enum.KeyCode, Enum.ContextActionResult.Pass
local mouse = game.Players.LocalPlayer:GetMouse()
local function say(result) return function(name, state) print(name .. " " .. state.Name) return result end end
]]

---Runs a LocalScript for Ana, and returns it.
local function run(source)
  local script = Instance.new("LocalScript")
  script.Source, script.Parent = PRELUDE .. source, ana.Player:FindFirstChild("PlayerScripts")
  task.wait(0.1)
  return script
end

local function heard()
  return table.concat(ana:output(), ", ")
end

before_each(function()
  ana = sim.join("Ana")
  task.wait(0.1)
end)

describe("an action", function()
  it("is asked by priority and then newest first, across scripts, until one sinks the input", function()
    run([[Actions:BindActionAtPriority("high", say(Pass), false, 3000, Key.K)
      Actions:BindAction("oldest", say(), false, Key.K)]])
    local middle = run([[Actions:BindAction("middle", say(), false, Key.J, Key.K)]])
    run([[Actions:BindAction("newest", say(Pass), false, Key.K)]])
    ana:keyDown("K")
    assert.equal("high Begin, newest Begin, middle Begin", heard())
    middle:Destroy()
    ana:keyUp("K")
    assert.equal("high End, newest End, oldest End", heard())
  end)

  it("is replaced by one of its name, and cancelled if it is unbound while under way", function()
    run([[Actions:BindAction("a", say(), false, Key.J)
      Actions:BindAction("a", say(), false, Key.K)
      Actions:BindAction("stop", function() Actions:UnbindAction("a") end, false, Key.L)]])
    ana:press("J")
    ana:press("K", "L")
    assert.equal("a Begin, a Cancel", heard())
  end)

  it("keeps what it sinks from the building tools, the hotbar and the Mouse, and marks it as processed", function()
    local item = Instance.new("Tool", ana.Player:FindFirstChild("Backpack"))
    run([[Actions:BindAction("a", function() end, false, Key.Z, Key.One, Enum.UserInputType.MouseButton1)
      mouse.Button1Down:Connect(function() print("down") end)
      Input.InputBegan:Connect(function(_, processed) print(processed) end)]])
    ana:press("Z")
    ana:press("One")
    ana:click()
    ana:press("K")
    assert.equal("true, true, true, false", heard())
    assert.same({ {}, "Backpack" }, { ana:running(), item.Parent.Name })
  end)

  it("hears no other player, and none of the ways out", function()
    run([[Actions:BindAction("all", say(), false, Enum.UserInputType.Keyboard)]])
    sim.join("Bo"):press("K")
    for _, key in ipairs({ "Escape", "Home", "Return", "Slash", "Backquote" }) do
      ana:press(key)
    end
    ana:keyDown("K")
    assert.equal("all Begin", heard())
  end)

  it("is refused with the reason", function()
    run([[print(select(2, pcall(Actions.BindAction, Actions, "a", say(), false, Key.K, 5)))
      print(select(2, pcall(function() for i = 1, 1001 do Actions:BindAction("n" .. i, say(), false) end end)))]])
    local lines = ana:output()
    assert.matches("input 2 must be a KeyCode", lines[1])
    assert.matches("at most 1000 bound actions", lines[2])
    assert.has_error(function()
      game:GetService("ContextActionService"):UnbindAction("a")
    end, "ContextActionService is for LocalScripts")
  end)

  it("has a button only on a touch screen, which goes with its script", function()
    local source = [[Actions:BindAction("sprint", say(), true, Key.K)
      Actions:SetTitle("sprint", "Run")
      local button = Actions:GetButton("sprint")
      print(button and button.ActionTitle.Text)]]
    run(source)
    ana:touchScreen()
    local script = run(source)
    assert.equal("nil, Run", heard())
    local playerGui = ana:gui()
    ana:activate(playerGui:FindFirstChild("ContextActionButton", true) --[[@as GuiButton]])
    assert.equal("sprint Begin, sprint End", heard())
    script:Destroy()
    task.wait(0.1)
    assert.is_nil(playerGui:FindFirstChild("ContextActionGui"))
  end)
end)

describe("a LocalScript", function()
  it("hears keys and the pointer while the building tools are off", function()
    ana.Player.ToolsEnabled = false
    run([[Input.InputBegan:Connect(function(input)
        print(input.UserInputType.Name, input.Position, Input:IsKeyDown(Key.K), #Input:GetKeysPressed())
      end)
      mouse.KeyDown:Connect(print)
      mouse.Button1Up:Connect(function()
        print(mouse.Target, math.floor(mouse.X), math.floor(mouse.Y), Input:GetMouseLocation())
      end)]])
    ana:pointAt(100, 700)
    ana:press("K")
    ana:click()
    assert.same({
      "k",
      "Keyboard\t0, 0, 0\ttrue\t1",
      "MouseButton1\t100, 642, 0\tfalse\t0",
      "Baseplate\t100\t642\t100, 700",
    }, ana:output())
  end)

  it("shares one Mouse with the player's others", function()
    run("mouse.TargetFilter = workspace.Baseplate"):Destroy()
    ana:aim(Vector3.new(50, 50, 50), -Vector3.yAxis)
    run("print(mouse.Target)")
    assert.equal("nil", heard())
  end)

  it("reads a desktop's devices until it has a touch screen", function()
    local source = "print(Input.TouchEnabled, Input.KeyboardEnabled, Input.MouseEnabled)"
    run(source)
    ana:touchScreen()
    run(source .. " Input.TouchTap:Connect(function(places) print(places[1]) end)")
    ana:pointAt(100, 700)
    ana:click()
    assert.same({ "false\ttrue\ttrue", "true\tfalse\tfalse", "100, 700" }, ana:output())
  end)
end)
