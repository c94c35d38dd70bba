local ReplicatedStorage = game:GetService("ReplicatedStorage")

local function make(class, parent, properties)
  local instance = Instance.new(class)
  for name, value in pairs(properties or {}) do
    instance[name] = value
  end
  instance.Parent = parent
  return instance
end

---Runs the code as a LocalScript of that player, and returns the script.
local function start(player, source)
  local script = make("LocalScript", player.Player.PlayerScripts, { Source = source })
  task.wait()
  return script
end

---Returns what the player's LocalScripts have printed, with spaces for tabs and bars between the lines.
local function said(player)
  task.wait()
  return (table.concat(player:output(), "|"):gsub("\t", " "))
end

local function ask(player, expressions)
  start(player, "print(" .. expressions .. ")")
  return said(player)
end

local function askServer(expression)
  make("Script", workspace, { Source = "workspace:SetAttribute('Answer', tostring(" .. expression .. "))" })
  task.wait()
  return workspace:GetAttribute("Answer")
end

local ana, bo, door

before_each(function()
  ana, bo = sim.join("Ana"), sim.join("Bo")
  door = make("Part", workspace, { Name = "Door", Size = Vector3.new(1, 40, 400), Position = Vector3.new(20, 5, 0) })
end)

describe("what a LocalScript changes", function()
  it("is seen and heard by its player alone, until the server changes that field", function()
    local listen = "workspace.Door.Changed:Connect(function(name) print(name, workspace.Door[name]) end)"
    start(ana, listen)
    start(bo, listen)
    door.Changed:Connect(function()
      door:SetAttribute("Heard", true)
    end)
    start(ana, "workspace.Door.Transparency = 0.5")
    assert.same({ "Transparency 0.5", "" }, { said(ana), said(bo) })
    assert.same({ 0.5, 0, 0 }, { ana:sees(door, "Transparency"), bo:sees(door, "Transparency"), door.Transparency })
    assert.is_nil(door:GetAttribute("Heard"))
    door.Reflectance = 1
    assert.equal(0.5, ana:sees(door, "Transparency"))
    door.Transparency = 0.25
    assert.equal(0.25, ana:sees(door, "Transparency"))
  end)

  for _, opening in ipairs({ ".CanCollide = false", ":Destroy()", ".Position = Vector3.new(20, 100, 0)" }) do
    it("lets its player through a door with " .. opening, function()
      start(ana, "workspace.Door" .. opening)
      assert.is_true(ana:walk(Vector3.new(30, 3.5, 0)))
      assert.is_false(bo:walk(Vector3.new(30, 3.5, 0)))
    end)
  end

  it("shows in child lists and their signals", function()
    start(ana, "workspace.ChildRemoved:Connect(print) print(game.ReplicatedStorage:WaitForChild('Gate').Parent)")
    start(ana, "workspace.Door.Parent = game.ReplicatedStorage game.ReplicatedStorage.Door.Name = 'Gate'")
    assert.equal("Gate|ReplicatedStorage", said(ana))
    local question = "workspace:FindFirstChild('Door'), #game.ReplicatedStorage:GetDescendants()"
    assert.same({ "nil 1", "Door 0" }, { ask(ana, question), ask(bo, question) })
    door.Parent = make("Folder", workspace)
    assert.equal("Gate 0", ask(ana, "workspace.Folder.Gate, #game.ReplicatedStorage:GetChildren()"):match("[^|]*$"))
  end)

  it("cannot bring back what it has destroyed, nor hear it touched", function()
    door.CanCollide = false
    start(ana, "_G.door = workspace.Door _G.door.Touched:Connect(print) _G.door.Destroying:Connect(print)")
    start(ana, "local door = workspace.Door door:Destroy() print((pcall(function() door.Parent = workspace end)))")
    assert.equal("false|", said(ana))
    bo:walk(Vector3.new(30, 3.5, 0))
    assert.equal("", said(ana))
  end)

  it("is forgotten once the server has taken the instance out of the game", function()
    start(ana, "workspace.Door.Transparency = 1 workspace.Door:Destroy()")
    door.Parent = nil
    task.wait()
    door.Parent = workspace
    assert.equal("0.0", ask(ana, "workspace.Door.Transparency"))
  end)

  it("gives way where the server's move would make a cycle", function()
    local inner, outer = make("Folder", workspace, { Name = "A" }), make("Folder", workspace, { Name = "B" })
    start(ana, "workspace.A.Parent = workspace.B")
    outer.Parent = inner
    assert.equal("B", ask(ana, "workspace.A.B"))
  end)
end)

describe("what a LocalScript makes", function()
  local MAKE = [[
    local part = Instance.new("Part")
    part.Name, part.Position, part.Parent = "Coin", Vector3.new(0, 50, 0), workspace
    part:SetAttribute("Of", game.Players.LocalPlayer.Name)
    part:AddTag("Coin")
  ]]
  local RAY = "workspace:Raycast(Vector3.new(0, 60, 0), Vector3.new(0, -20, 0)) ~= nil"

  it("is there for its player and for specs, and not for others or the server", function()
    start(bo, "workspace.ChildAdded:Connect(print)")
    start(ana, MAKE)
    local question = "workspace:FindFirstChild('Coin'), #game.CollectionService:GetTagged('Coin'), " .. RAY
    assert.same({ "Coin 1 true", "nil 0 false" }, { ask(ana, question), ask(bo, question) })
    assert.equal("Ana", workspace.Coin:GetAttribute("Of"))
    assert.equal("false", askServer("workspace:FindFirstChild('Coin') or " .. RAY))
  end)

  it("is found among other players' instances of the same name", function()
    start(ana, MAKE)
    start(bo, MAKE)
    assert.equal("Bo", ask(bo, "workspace.Coin:GetAttribute('Of')"))
  end)

  it("outlives the script", function()
    start(ana, MAKE):Destroy()
    assert.equal("Coin", ask(ana, "workspace.Coin"))
  end)

  it("may be a copy of a LocalScript, which runs", function()
    make("LocalScript", ReplicatedStorage, { Source = "print(script.Parent)" })
    start(ana, "game.ReplicatedStorage.LocalScript:Clone().Parent = game.Players.LocalPlayer.PlayerGui")
    assert.same({ "PlayerGui", "" }, { said(ana), said(bo) })
  end)
end)

describe("a bindable", function()
  it("joins one player's LocalScripts, and no two sides", function()
    local event, call = make("BindableEvent", workspace), make("BindableFunction", workspace)
    call.OnInvoke = function()
      return "server"
    end
    for _, player in ipairs({ ana, bo }) do
      start(player, "workspace.BindableEvent.Event:Connect(print)")
      start(player, "workspace.BindableFunction.OnInvoke = function() return game.Players.LocalPlayer.Name end")
    end
    event.Event:Connect(function(word)
      assert.equal("from the server", word)
    end)
    event:Fire("from the server")
    start(bo, "workspace.BindableEvent:Fire(workspace.BindableFunction:Invoke())")
    assert.same({ "", "Bo", "server" }, { said(ana), said(bo), call:Invoke() })
  end)
end)

describe("a player's containers", function()
  it("keep a PlayerGui from other players, and let the server fill it", function()
    make("ScreenGui", ana:gui())
    local question = "game.Players.Ana:FindFirstChild('ScreenGui', true), game.Players.Ana:FindFirstChild('Backpack')"
    assert.same({ "ScreenGui Backpack", "nil Backpack" }, { ask(ana, question), ask(bo, question) })
  end)

  it("get a fresh Backpack at each spawn, from StarterPack and StarterGear, in time for CharacterAdded", function()
    make("Folder", game:GetService("StarterPack"), { Name = "Sword" })
    make("Folder", ana.Player.StarterGear, { Name = "Bow" })
    make("Folder", ana.Player.Backpack, { Name = "Found" })
    local names = {}
    ana.Player.CharacterAdded:Connect(function()
      for i, item in ipairs(ana.Player.Backpack:GetChildren()) do
        names[i] = item.Name
      end
    end)
    ana.Player:LoadCharacter()
    assert.same({ "Sword", "Bow" }, names)
  end)

  it("run both kinds of script, which go on when their holder moves to the character, also with tools off", function()
    ana.Player.ToolsEnabled = false
    local holder = make("Folder")
    make("LocalScript", holder, { Source = "print('started')" })
    make("Script", holder, { Source = "script:SetAttribute('Starts', (script:GetAttribute('Starts') or 0) + 1)" })
    for _, home in ipairs({ ana.Player.StarterGear, ana.Player.Backpack, ana.Player.Character, ana:gui() }) do
      holder.Parent = home
      task.wait()
      assert.equal(home.Name == "Backpack" and "started" or "", said(ana))
    end
    assert.equal(1, holder.Script:GetAttribute("Starts"))
  end)
end)

describe("a script with a RunContext", function()
  it("runs outside its usual places, but not in a starter service", function()
    for _, home in ipairs({ ReplicatedStorage, game:GetService("StarterPack") }) do
      make("LocalScript", home, { RunContext = "Client", Source = "print(script.Parent)" })
      make("Script", home, { RunContext = "Server", Source = "script.Parent:SetAttribute('Ran', true)" })
    end
    assert.same({ "ReplicatedStorage", "ReplicatedStorage" }, { said(ana), said(bo) })
    assert.is_true(ReplicatedStorage:GetAttribute("Ran"))
    assert.is_nil(game:GetService("StarterPack"):GetAttribute("Ran"))
  end)
end)

describe("a LocalScript's", function()
  it("debris is destroyed after the script has gone", function()
    start(ana, "game.Debris:AddItem(Instance.new('Seat', workspace), 1) script:Destroy()")
    assert.is_not_nil(workspace:FindFirstChild("Seat"))
    task.wait(1.1)
    assert.is_nil(workspace:FindFirstChild("Seat"))
  end)

  it("ServerStorage is there, and empty", function()
    make("Folder", game:GetService("ServerStorage"))
    assert.equal("0", ask(ana, "#game:GetService('ServerStorage'):GetChildren()"))
  end)

  it("prompt is offered to its player alone", function()
    door.Position = Vector3.new(7, 5, 0)
    start(ana, "Instance.new('ProximityPrompt', workspace.Door).Triggered:Connect(print)")
    bo:press("E")
    ana:press("E")
    assert.equal("Ana", said(ana))
  end)
end)
