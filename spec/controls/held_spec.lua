---@type SimPlayer, SimPlayer
local ana, bo
---@type string[]
local log

local function backpack(player)
  return player.Player:FindFirstChild("Backpack")
end

local function rootOf(player)
  return player.Player.Character.HumanoidRootPart
end

local function inHand(player)
  return player.Player.Character:FindFirstChildOfClass("Tool")
end

---Returns what has been logged since the last call.
local function heard()
  task.wait(0.1)
  local lines = table.concat(log, ", ")
  log = {}
  return lines
end

---A Tool with a Handle and a Blade above it, whose events are logged.
local function makeTool(name, parent)
  local item = Instance.new("Tool") --[[@as any]]
  item.Name = name
  for partName, height in pairs({ Handle = 100, Blade = 102 }) do
    local part = Instance.new("Part", item)
    part.Name, part.Size, part.Position = partName, Vector3.new(0.4, 2, 0.4), Vector3.new(50, height, 50)
  end
  for _, event in ipairs({ "Equipped", "Unequipped", "Activated", "Deactivated" }) do
    item[event]:Connect(function()
      table.insert(log, name .. " " .. event)
    end)
  end
  item.Parent = parent
  return item
end

local function addScript(class, parent, source)
  local script = Instance.new(class) --[[@as any]]
  script.Source, script.Parent = source, parent
end

local function isNear(wanted, got)
  assert((wanted - got).Magnitude < 1e-2, ("expected %s, got %s"):format(wanted, got))
end

local HAND = Vector3.new(1.21, 0.8, -1.3)

before_each(function()
  ana, bo, log = sim.join("Ana"), sim.join("Bo"), {}
  task.wait(0.1)
  rootOf(ana).CFrame, rootOf(bo).CFrame = CFrame.new(30, 2.5, 0), CFrame.new(-30, 2.5, 0)
end)

describe("the hotbar", function()
  it("gives each Tool a digit, which equips it and puts it away", function()
    local sword, torch = makeTool("Sword", backpack(ana)), makeTool("Torch", backpack(ana))
    ana:press("One")
    assert.equal("Sword Equipped", heard())
    ana:press("Two")
    assert.equal("Sword Unequipped, Torch Equipped", heard())
    assert.same({ backpack(ana), ana.Player.Character }, { sword.Parent, torch.Parent })
    ana:press("Two")
    ana:press("Three")
    ana:press("One")
    assert.equal("Torch Unequipped, Sword Equipped", heard())
  end)

  it("keeps the others' digits when a Tool goes, and gives its digit to the next", function()
    local first, second = makeTool("First", backpack(ana)), makeTool("Second", backpack(ana))
    ana:press("One")
    first:Destroy()
    assert.equal("First Equipped, First Unequipped", heard())
    local third = makeTool("Third", backpack(ana))
    ana:press("Two")
    assert.equal(second, inHand(ana))
    ana:press("One")
    assert.equal(third, inHand(ana))
  end)

  it("shares the pointer with the building tools", function()
    makeTool("Sword", backpack(ana))
    ana:tool("Move")
    ana:equip("Sword")
    assert.same({}, ana:running())
    ana:click(workspace.SpawnLocation)
    assert.equal("Sword Equipped, Sword Activated, Sword Deactivated", heard())
    assert.same({}, ana:selection())
    ana:tool("Move")
    ana:click(workspace.SpawnLocation)
    assert.equal("", heard())
  end)

  it("gives a dead player nothing", function()
    makeTool("Sword", backpack(ana))
    ana.Player.Character.Humanoid.Health = 0
    ana:press("One")
    assert.is_nil(inHand(ana))
  end)

  it("holds at most one Tool, and pairs each Equipped with an Unequipped, whatever is done", function()
    local random, tools = Random.new(7), {}
    for index = 1, 3 do
      tools[index] = makeTool(tostring(index), backpack(ana))
    end
    local humanoid = ana.Player.Character.Humanoid
    for _ = 1, 200 do
      local item, choice = tools[random:NextInteger(1, 3)], random:NextInteger(1, 6)
      if choice == 1 then ana:press(({ "One", "Two", "Three" })[random:NextInteger(1, 3)]) end
      if choice == 2 then humanoid:EquipTool(item) end
      if choice == 3 then humanoid:UnequipTools() end
      if choice == 4 then item.Parent = ana.Player.Character end
      if choice == 5 then item.Parent = backpack(ana) end
      if choice == 6 then ana:click() end
    end
    task.wait(0.1)
    local held
    for _, line in ipairs(log) do
      local name, event = line:match("(%d) (%a+)")
      assert.equal(event ~= "Equipped" and name or nil, held)
      held = event ~= "Unequipped" and name or nil
    end
    assert.equal(held, inHand(ana) and inHand(ana).Name)
    assert.equal(held and 2 or 3, #backpack(ana):GetChildren())
  end)
end)

describe("activating", function()
  local sword
  before_each(function()
    sword = makeTool("Sword", backpack(ana))
    ana:equip("Sword")
    heard()
  end)

  it("follows the button, and tells where the player pointed", function()
    ana:aim(Vector3.new(40, 50, 7), -Vector3.yAxis)
    ana:mouseDown()
    assert.equal("Sword Activated", heard())
    isNear(Vector3.new(40, 0, 7), ana.Player.Character.Humanoid.TargetPoint)
    ana:unequip()
    ana:mouseUp()
    assert.equal("Sword Deactivated, Sword Unequipped", heard())
  end)

  it("needs Enabled, and a hand", function()
    sword.Enabled = false
    ana:click()
    sword:Activate()
    sword.Enabled, sword.Parent = true, backpack(ana)
    sword:Activate()
    assert.equal("Sword Unequipped", heard())
  end)

  it("is left to scripts by ManualActivationOnly", function()
    sword.ManualActivationOnly = true
    ana:click()
    assert.equal("", heard())
    sword:Activate()
    sword:Deactivate()
    assert.equal("Sword Activated, Sword Deactivated", heard())
  end)

  it("needs a Handle, unless RequiresHandle is off", function()
    sword.Handle:Destroy()
    ana:click()
    assert.equal("Sword Unequipped", heard())
    sword.RequiresHandle = false
    ana:click()
    assert.equal("Sword Equipped, Sword Activated, Sword Deactivated", heard())
  end)
end)

describe("a held Tool's parts", function()
  it("follow the hand, by the Grip, and keep their places beside the Handle", function()
    local sword = makeTool("Sword", backpack(ana))
    sword.GripPos = Vector3.new(0, -0.5, 0)
    ana:equip("Sword")
    ana:walk(Vector3.new(45, 2.5, 9))
    isNear(rootOf(ana).CFrame * (HAND + Vector3.new(0, 0.5, 0)), sword.Handle.Position)
    isNear(sword.Handle.Position + Vector3.new(0, 2, 0), sword.Blade.Position)
    assert.is_false(sword.Blade.CanCollide)
    sword.Grip = CFrame.Angles(math.pi / 2, 0, 0)
    task.wait()
    isNear(rootOf(ana).CFrame * (HAND + Vector3.new(0, 0, -2)), sword.Blade.Position)
    sword.Blade.CFrame = sword.Handle.CFrame * CFrame.new(0, 3, 0)
    ana.Player.Character:PivotTo(CFrame.new(0, 2.5, 60))
    task.wait()
    isNear(Vector3.new(0, 2.5, 57) + HAND, sword.Blade.Position)
  end)

  it("take a Grip that is given axis by axis", function()
    local sword = makeTool("Sword")
    sword.GripForward = -Vector3.xAxis
    sword.GripRight = Vector3.yAxis
    sword.GripUp = Vector3.zAxis
    isNear(-Vector3.xAxis, sword.Grip.LookVector)
    isNear(Vector3.yAxis, sword.GripRight)
    isNear(Vector3.zAxis, sword.GripUp)
  end)

  it("touch another player on meeting, and again at each activation, but never their holder", function()
    local sword, touched = makeTool("Sword", backpack(ana)), {}
    sword.Handle.Touched:Connect(function(hit)
      table.insert(touched, hit.Parent.Name)
    end)
    ana:equip("Sword")
    ana:walk(Vector3.new(-28.5, 2.5, 0.5))
    task.wait(0.1)
    assert.same({ "Bo" }, touched)
    touched = {}
    ana:click()
    task.wait(0.2)
    assert.is_not_nil(table.find(touched, "Bo"))
    assert.is_nil(table.find(touched, "Ana"))
  end)

  it("touch a part that is no character", function()
    local sword, tree = makeTool("Sword", backpack(ana)), Instance.new("Part", workspace)
    tree.Size, tree.Position = Vector3.new(0.5, 8, 0.5), Vector3.new(31.4, 4, -10)
    for _, event in ipairs({ "Touched", "TouchEnded" }) do
      tree[event]:Connect(function(hit)
        if hit == sword.Handle then table.insert(log, event) end
      end)
    end
    ana:equip("Sword")
    ana:walk(Vector3.new(30, 2.5, -8.7))
    ana:unequip()
    assert.equal("Sword Equipped, Touched, TouchEnded, Sword Unequipped", heard())
  end)
end)

describe("a Tool in the workspace", function()
  it("is dropped on the ground ahead, and goes to whoever touches its Handle", function()
    local sword = makeTool("Sword", backpack(ana))
    sword.Blade:Destroy()
    sword.CanBeDropped = false
    ana:equip("Sword")
    ana:press("Backspace")
    assert.equal(sword, inHand(ana))
    sword.CanBeDropped = true
    ana:press("Backspace")
    assert.equal(workspace, sword.Parent)
    isNear(Vector3.new(30, 1, -5), sword.Handle.Position)
    makeTool("Torch", bo.Player.Character)
    bo:walk(Vector3.new(30, 2.5, -5))
    assert.equal("Torch", inHand(bo).Name)
    assert.equal("Sword", backpack(bo):GetChildren()[1].Name)
  end)

  it("is not taken out of the saved world: each player gets one copy", function()
    local sword = makeTool("Sword", workspace)
    sword.Handle.Position = Vector3.new(30, 2, -10)
    for _, z in ipairs({ -10, -20, -10 }) do
      ana:walk(Vector3.new(30, 2.5, z))
    end
    assert.equal(workspace, sword.Parent)
    assert.same({ "Sword", 0 }, { inHand(ana).Name, #backpack(ana):GetChildren() })
  end)
end)

describe("a Tool's scripts", function()
  it("come from StarterPack, and run once over equipping", function()
    local sword = makeTool("Sword", game:GetService("StarterPack"))
    addScript(
      "LocalScript",
      sword,
      [[print("started")
      local item = script.Parent
      item.Equipped:Connect(function(mouse)
        print(mouse.Hit == game.Players.LocalPlayer:GetMouse().Hit)
        item:Activate()
        item.Parent.Humanoid:UnequipTools()
      end)]]
    )
    addScript(
      "Script",
      sword,
      [[workspace:SetAttribute("Starts", (workspace:GetAttribute("Starts") or 0) + 1)
      script.Parent.Equipped:Connect(function() workspace:SetAttribute("Held", true) end)
      script.Parent.Activated:Connect(function() workspace:SetAttribute("Used", true) end)]]
    )
    ana.Player:LoadCharacter()
    task.wait(0.1)
    assert.equal(1, workspace:GetAttribute("Starts"))
    ana:equip("Sword")
    assert.same({ "started", "true" }, ana:output())
    assert.same({ Starts = 1, Held = true, Used = true }, workspace:GetAttributes())
    assert.is_nil(inHand(ana))
  end)

  it("hear Equipped when the Tool is given straight into the hand", function()
    local sword = makeTool("Sword")
    addScript("LocalScript", sword, [[script.Parent.Equipped:Connect(function() print("equipped") end)]])
    ana.Player.Character.Humanoid:EquipTool(sword)
    task.wait(0.1)
    assert.same({ "equipped" }, ana:output())
  end)

  it("get a Mouse whose connections end when the Tool is put away", function()
    addScript(
      "LocalScript",
      makeTool("Gun", backpack(ana)),
      [[script.Parent.Equipped:Connect(function(mouse)
        mouse.Button1Down:Connect(function() print(mouse.Target) end)
      end)]]
    )
    for _ = 1, 2 do
      ana:equip("Gun")
      ana:click(workspace.Baseplate)
      ana:unequip()
      ana:click()
      assert.same({ "Baseplate" }, ana:output())
    end
  end)

  it("can be a hotbar of their own, once the host's is off", function()
    local sword = makeTool("Sword", backpack(ana))
    addScript(
      "LocalScript",
      ana.Player.Character,
      [[game.StarterGui:SetCoreGuiEnabled(Enum.CoreGuiType.Backpack, false)
      local backpack = game.Players.LocalPlayer.Backpack
      local item = backpack.Sword
      game.Players.LocalPlayer:GetMouse().KeyDown:Connect(function(key)
        item.Parent = ({ j = script.Parent, k = backpack, l = workspace })[key] or item.Parent
      end)]]
    )
    task.wait(0.1)
    local parents = {}
    for index, key in ipairs({ "One", "J", "K", "J", "L" }) do
      ana:press(key)
      parents[index] = sword.Parent.Name
    end
    assert.same({ "Backpack", "Ana", "Backpack", "Ana", "Workspace" }, parents)
  end)

  it("cannot take another player's Tool", function()
    local sword = makeTool("Sword", backpack(bo))
    addScript(
      "LocalScript",
      ana.Player.Character,
      [[script.Parent.Humanoid:EquipTool(game.Players.Bo.Backpack.Sword)
      workspace.Bo.Humanoid:EquipTool(game.Players.Bo.Backpack.Sword)]]
    )
    assert.equal("", heard())
    assert.equal(backpack(bo), sword.Parent)
  end)
end)

it("leaves the workspace's Tools alone when a Humanoid of no character unequips", function()
  local lying = makeTool("Lying", workspace)
  Instance.new("Humanoid", workspace):UnequipTools()
  assert.equal(workspace, lying.Parent)
end)
