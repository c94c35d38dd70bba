-- Services that need Roblox's servers, and classes that need its physics. spec/cli/offline.test.ts has the notices.
---@return any
local function service(name)
  return game:GetService(name)
end

describe("a service that needs Roblox's servers", function()
  it("answers as for a player who owns nothing", function()
    local player = sim.join("Ana").Player
    assert.is_false(service("MarketplaceService"):UserOwnsGamePassAsync(player.UserId, 1))
    assert.is_false(service("BadgeService"):AwardBadge(player.UserId, 1))
    assert.same({ false, 0, "Guest" }, { player:IsInGroup(1), player:GetRankInGroup(1), player:GetRoleInGroupAsync(1) })
    assert.same({ "", true }, { service("Players"):GetUserThumbnailAsync(player.UserId) })
    assert.same({ 0, "" }, { game.PlaceId, game.JobId })
    assert.equal("hello", service("TextService"):FilterStringAsync("hello", 1):GetNonChatStringForBroadcastAsync())
  end)

  it("measures text", function()
    local function size(text, width)
      return service("TextService"):GetTextSize(text, 20, Enum.Font.Arial, Vector2.new(width, 1000))
    end
    assert.is_true(size("one two", 1000).X > size("one", 1000).X)
    assert.is_true(size("one two", 45).Y > size("one two", 1000).Y)
  end)

  it("raises where Roblox would, and names the caller's line", function()
    local function raises(message, name, method)
      local _, why = pcall(function()
        service(name)[method](service(name))
      end)
      assert.matches("offline_spec.lua:%d+: " .. message, why)
    end
    raises("HTTP 503", "InsertService", "LoadAsset")
    raises("Http requests are not enabled", "HttpService", "PostAsync")
    raises("Award is not a valid member of BadgeService", "BadgeService", "Award")
  end)

  it("declines each offer to buy", function()
    local player, market = sim.join("Ana").Player, service("MarketplaceService")
    market.ProcessReceipt = error
    task.defer(market.PromptGamePassPurchase, market, player, 7)
    assert.same({ player, 7, false }, { market.PromptGamePassPurchaseFinished:Wait() })
  end)

  it("is the same object however it is reached", function()
    assert.equal(service("TeleportService"), (game --[[@as any]]).TeleportService)
  end)

  it("passes what is published to this server's subscribers", function()
    local script, heard = Instance.new("Script"), {}
    script.Source = [[
      local messaging = game:GetService("MessagingService")
      messaging:PublishAsync("Other", 1)
      messaging:PublishAsync("News", { coins = 2 })
    ]]
    service("MessagingService"):SubscribeAsync("News", function(message)
      table.insert(heard, message.Data)
    end)
    script.Parent = workspace
    task.wait()
    assert.same({ { coins = 2 } }, heard)
  end)
end)

describe("what needs physics", function()
  it("keeps what scripts give it, and moves nothing", function()
    local part = Instance.new("Part", workspace)
    local mover, weld = Instance.new("BodyVelocity", part), Instance.new("Weld", part)
    mover.MaxForce, mover.Velocity, weld.Part0 = Vector3.one * math.huge, Vector3.xAxis, part
    part.TopSurface, part.Size = Enum.SurfaceType.Studs, Vector3.new(1, 2, 5)
    task.wait(1)
    assert.same({ Vector3.zero, math.huge, part }, { part.Position, mover.MaxForce.X, weld.Part0 })
    assert.equal(Enum.SurfaceType.Studs, part.TopSurface)
    assert.near(7, part:GetMass(), 1e-6)
  end)
end)

it("a path is a straight line", function()
  local path = service("PathfindingService"):CreatePath()
  path:ComputeAsync(Vector3.zero, Vector3.new(0, 0, 8))
  local waypoints = path:GetWaypoints()
  assert.same({ Enum.PathStatus.Success, 3, 4 }, { path.Status, #waypoints, waypoints[2].Position.Z })
end)

-- luacheck: read globals LoadLibrary
it("an older place finds LoadLibrary, and methods on its Terrain", function()
  local utility, terrain = LoadLibrary("RbxUtility"), Instance.new("Folder", workspace) --[[@as any]]
  assert.same({ a = 1 }, utility:DecodeJSON(utility.EncodeJSON({ a = 1 })))
  utility.Create("Model")({ Name = "Made", Parent = workspace, Instance.new("Part") })
  assert.truthy(workspace.Made.Part)
  terrain.Name = "Terrain"
  assert.is_nil(terrain:WorldToCellPreferSolid(Vector3.zero))
  assert.error_matches(function()
    terrain:Fil()
  end, "not a valid member")
end)

it("ResetPlayerGuiOnSpawn keeps a PlayerGui as it is", function()
  Instance.new("ScreenGui", service("StarterGui"))
  service("StarterGui").ResetPlayerGuiOnSpawn = false
  local player = sim.join("Ana").Player
  local before = player.PlayerGui:GetChildren()
  player:LoadCharacter()
  assert.same({ before[1] }, player.PlayerGui:GetChildren())
end)

it("ProximityPromptService hears every prompt", function()
  local ana, part = sim.join("Ana"), Instance.new("Part", workspace)
  part.Position = ana.Player.Character:GetPivot().Position + Vector3.new(5, 0, 0)
  local prompt, heard = Instance.new("ProximityPrompt", part), nil
  service("ProximityPromptService").PromptTriggered:Connect(function(...)
    heard = { ... }
  end)
  ana:keyDown("E")
  assert.same({ prompt, ana.Player }, heard)
end)

it("an arm has a RightGrip while it holds a Tool", function()
  local character, sword = sim.join("Ana").Player.Character, Instance.new("Tool")
  Instance.new("Part", sword).Name = "Handle"
  sword.Parent = character
  task.wait()
  assert.equal(sword.Handle, character["Right Arm"].RightGrip.Part1)
  sword.Parent = nil
  task.wait()
  assert.is_nil(character["Right Arm"]:FindFirstChild("RightGrip"))
end)

it("setting Character to nil takes the body away", function()
  local player = sim.join("Ana").Player
  service("Players").CharacterAutoLoads = false
  player.Character = nil
  task.wait()
  assert.is_nil(player.Character or workspace:FindFirstChild("Ana"))
end)

it("an Explosion hits what is in reach, kills the unprotected, and goes", function()
  local ana, bo, hit = sim.join("Ana").Player.Character, sim.join("Bo").Player.Character, {}
  Instance.new("ForceField", bo)
  bo:PivotTo(ana:GetPivot())
  local explosion = Instance.new("Explosion", workspace)
  explosion.Position = ana:GetPivot().Position
  explosion.Hit:Connect(function(part)
    hit[part.Parent] = true
  end)
  task.wait()
  assert.same({ true, true, 0, 100 }, { hit[ana], hit[bo], ana.Humanoid.Health, bo.Humanoid.Health })
  task.wait(1.1)
  assert.is_nil(explosion.Parent)
end)

it("Players counts its players, and finds a UserId by name", function()
  local players, ana = service("Players"), sim.join("Ana")
  assert.same({ 1, ana.Player.UserId }, { players.NumPlayers, players:GetUserIdFromNameAsync("ana") })
  assert.error_matches(function()
    players:GetUserIdFromNameAsync("Nobody")
  end, "knows no player")
end)
