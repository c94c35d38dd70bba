-- What players do to GUIs, and who hears of it.
local ana, bo, screen, button

local function make(class, parent, properties)
  local instance = Instance.new(class)
  for name, value in pairs(properties or {}) do
    instance[name] = value
  end
  instance.Parent = parent
  return instance
end

---Runs the code as a LocalScript of that player, in which `gui` is the PlayerGui.
local function start(player, source)
  local prelude = "local gui = game:GetService('Players').LocalPlayer.PlayerGui\n"
  local script = make("LocalScript", player.Player.PlayerScripts, { Source = prelude .. source })
  task.wait()
  return script
end

local function said(player)
  task.wait()
  return (table.concat(player:output(), "|"):gsub("\t", " "))
end

---Counts the times that a server's script hears the button.
local function count(target)
  local heard = { clicks = 0 }
  target.Activated:Connect(function()
    heard.clicks = heard.clicks + 1
  end)
  return heard
end

local function refuses(why, player, target)
  assert.matches(why, select(2, pcall(player.activate, player, target)), 1, true)
end

local function sign(properties)
  local part = make("Part", workspace, { Position = Vector3.new(0, 3, -30) })
  return make("TextButton", make("SurfaceGui", part, properties), { Name = "Vote", Size = UDim2.fromScale(1, 1) })
end

before_each(function()
  ana, bo = sim.join("Ana"), sim.join("Bo")
  screen = make("ScreenGui", ana:gui(), { Name = "Shop" })
  local panel = make("Frame", screen, { Name = "Panel", Size = UDim2.fromOffset(300, 200) })
  button = make("TextButton", panel, { Name = "Buy", Size = UDim2.fromOffset(100, 40) })
end)

describe("a button", function()
  it("fires its events in order for its player, and for the server", function()
    start(
      ana,
      [[for _, name in ipairs({ "MouseEnter", "InputBegan", "MouseButton1Down", "InputEnded", "MouseButton1Up",
        "MouseButton1Click", "Activated", "MouseLeave" }) do
        gui.Shop.Panel.Buy[name]:Connect(function(first, y)
          if type(first) == "table" then print(name, first.UserInputType.Name, first.Position.Y // 1 | 0)
          elseif name == "MouseButton1Down" then print(name, first // 1 | 0, y // 1 | 0) else print(name) end
        end)
      end]]
    )
    local heard = count(button)
    ana:activate(button)
    assert.equal(
      "MouseEnter|InputBegan MouseMovement 20|InputBegan MouseButton1 20|MouseButton1Down 50 78|"
        .. "InputEnded MouseButton1 20|MouseButton1Up|MouseButton1Click|Activated MouseButton1 20",
      said(ana)
    )
    assert.equal(1, heard.clicks)
    ana:hover()
    assert.matches("^MouseLeave|InputEnded MouseMovement", said(ana))
    button.Active = false
    ana:activate(button)
    assert.equal(1, heard.clicks)
  end)

  it("cannot be pressed unless it can be seen, and the error says why", function()
    local panel = button.Parent
    refuses("Bo cannot reach Buy: Shop is not in that player's PlayerGui", bo, button)
    for _, case in ipairs({
      { screen, "Enabled", false, "Shop is not Enabled" },
      { panel, "Visible", false, "Panel is not Visible" },
      { panel, "Interactable", false, "Panel is not Interactable" },
      { button, "Size", UDim2.new(), "it has no size" },
      { panel, "Position", UDim2.fromScale(1, 0), "it is off the screen" },
      { button, "Parent", workspace, "it is in no ScreenGui" },
    }) do
      local target, name, value, why = table.unpack(case)
      local before = target[name]
      target[name] = value
      refuses(why, ana, button)
      target[name] = before
    end
    panel.ClipsDescendants, button.Position = true, UDim2.fromOffset(300, 0)
    refuses("it is cut off", ana, button)
  end)

  it("is covered only by what is Active and over it", function()
    local veil = make("Frame", screen, { Name = "Veil", Size = UDim2.fromScale(1, 1) })
    ana:activate(button)
    veil.Active, button.ZIndex = true, 5
    refuses("Veil covers it", ana, button)
    screen.ZIndexBehavior = "Global"
    ana:activate(button)
    veil.Parent = make("ScreenGui", ana:gui())
    refuses("Veil covers it", ana, button)
    screen.DisplayOrder = 1
    ana:activate(button)
  end)

  it("is scrolled to, if the player could", function()
    local list = make("ScrollingFrame", screen, { Size = UDim2.fromOffset(100, 100), ScrollingEnabled = false })
    button.Parent, button.Position = list, UDim2.fromOffset(0, 500)
    refuses("it is cut off", ana, button)
    list.ScrollingEnabled = true
    ana:activate(button)
    assert.equal(Vector2.new(0, 470), list.CanvasPosition)
  end)

  it("on a surface is heard by the server and by the player who pressed it", function()
    local vote = sign({ MaxDistance = 100 })
    local heard, listen = count(vote), "workspace.Part.SurfaceGui.Vote.Activated:Connect(function() print('hi') end)"
    start(ana, listen)
    start(bo, listen)
    bo:activate(vote)
    assert.same({ "", "hi", 1 }, { said(ana), said(bo), heard.clicks })
    vote.Parent.MaxDistance = 10
    refuses("SurfaceGui is beyond its MaxDistance", bo, vote)
  end)

  it("on a surface is not heard by the server if only a LocalScript has shown it", function()
    local vote = sign()
    local heard = count(vote)
    vote.Visible = false
    refuses("Vote is not Visible", ana, vote)
    start(ana, "workspace.Part.SurfaceGui.Vote.Visible = true")
    ana:activate(vote)
    refuses("Vote is not Visible", bo, vote)
    assert.equal(0, heard.clicks)
  end)
end)

describe("a TextBox", function()
  local box

  before_each(function()
    box =
      make("TextBox", screen, { Name = "Code", Position = UDim2.fromScale(0.5, 0), Size = UDim2.fromOffset(90, 30) })
    start(
      ana,
      [[local box = gui.Shop.Code
      box.Focused:Connect(function() print("in", box.Text, box:IsFocused()) end)
      box.FocusLost:Connect(function(entered) print("out", box.Text, entered) end)]]
    )
  end)

  it("is cleared, typed in and left", function()
    ana:type(box, "<b>1234")
    assert.equal("in  true|out <b>1234 true", said(ana))
    box.ClearTextOnFocus = false
    ana:type(box, "5", false)
    assert.equal("in <b>1234 true", said(ana))
  end)

  it("can take the focus and give it up, but not while it is hidden", function()
    start(ana, "gui.Shop.Code:CaptureFocus() task.wait() gui.Shop.Code:ReleaseFocus()")
    assert.equal("in  true|out  false", said(ana))
    box.Visible = false
    start(ana, "gui.Shop.Code:CaptureFocus() print(game:GetService('UserInputService'):GetFocusedTextBox())")
    assert.equal("nil", said(ana))
  end)

  it("on a surface keeps what is typed on its player's side", function()
    local shared = make("TextBox", sign().Parent, { Size = UDim2.fromScale(1, 1) })
    ana:type(shared, "mine")
    assert.same({ "mine", "TextBox", "TextBox" }, { ana:sees(shared, "Text"), bo:sees(shared, "Text"), shared.Text })
  end)
end)

describe("StarterGui", function()
  local ASK = "print(game:GetService('StarterGui'):GetCoreGuiEnabled('Chat'))"

  it("hides a part of the page for one player", function()
    start(ana, "game:GetService('StarterGui'):SetCoreGuiEnabled(Enum.CoreGuiType.All, false)")
    start(ana, ASK)
    start(bo, ASK)
    assert.same({ "false", "true" }, { said(ana), said(bo) })
  end)

  it("can keep every GUI over a respawn", function()
    game:GetService("StarterGui").ResetPlayerGuiOnSpawn = false
    ana.Player:LoadCharacter()
    task.wait()
    assert.equal(ana:gui(), screen.Parent)
  end)

  it("sends a notification", function()
    start(ana, "game:GetService('StarterGui'):SetCore('SendNotification', { Title = 'Coins', Text = 5 })")
    assert.same({ { title = "Coins", text = "5" } }, ana:notifications())
    assert.same({}, bo:notifications())
  end)
end)
