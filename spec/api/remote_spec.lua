-- The rules and limits of remotes. spec/events/remotes.test.ts has what must be the same in a page.
local storage = game:GetService("ReplicatedStorage")
local ana, event, func

local function run(player, source)
  local script = Instance.new("LocalScript")
  script.Source = "local event, func = game.ReplicatedStorage.RemoteEvent, game.ReplicatedStorage.RemoteFunction\n"
    .. source
  script.Parent = player.Player.Character
  task.wait(0.1)
  return player:output()
end

local function fails(pattern, action, ...)
  local isDone, why = pcall(action, ...)
  assert.is_false(isDone)
  assert.matches(pattern, why)
end

before_each(function()
  event, func = Instance.new("RemoteEvent", storage), Instance.new("RemoteFunction", storage)
  ana = sim.join("Ana")
end)

describe("a RemoteEvent", function()
  it("keeps each side to its own members", function()
    fails("FireServer can only be used on the client", event.FireServer, event)
    fails("OnClientEvent can only be used on the client", event.OnClientEvent.Connect, event.OnClientEvent, print)
    fails("Player expected", event.FireClient, event, "Ana")
    local lines = run(
      ana,
      [[
      print(pcall(event.OnServerEvent.Wait, event.OnServerEvent))
      print(pcall(event.FireAllClients, event))
      print(pcall(function() func.OnServerInvoke = print end))
    ]]
    )
    for index, name in ipairs({ "OnServerEvent", "FireAllClients", "OnServerInvoke" }) do
      assert.matches(name .. " can only be used on the server", lines[index])
    end
  end)

  it("keeps the first 256 messages for each player, until that player has a handler", function()
    local bo = sim.join("Bo")
    local counter = "local last event.OnClientEvent:Connect(function(n) last = n end) task.wait() print(last)"
    run(bo, "event.OnClientEvent:Connect(function() end)")
    for number = 1, 300 do
      event:FireAllClients(number)
    end
    local lines = run(ana, counter)
    assert.matches("RemoteEvent is dropping messages", lines[1])
    assert.equal("256", lines[2])
    assert.same({ "nil" }, run(bo, counter))
  end)

  it("keeps a player's messages until the server has a handler", function()
    run(ana, "event:FireServer('early')")
    assert.same({ ana.Player, "early" }, { event.OnServerEvent:Wait() })
  end)

  it("carries a message in every frame", function()
    local count = 0
    event.OnServerEvent:Connect(function()
      count = count + 1
    end)
    run(ana, "for _ = 1, 4000 do event:FireServer(CFrame.new(), 'aim') task.wait() end")
    task.wait(70)
    assert.equal(4000, count)
  end)

  it("raises past its limits of rate and size", function()
    local lines = run(
      ana,
      [[
      print(pcall(event.FireServer, event, string.rep("x", 2 ^ 20)))
      local count = 0
      print(pcall(function() while true do event:FireServer() count = count + 1 end end))
      print(count)
    ]]
    )
    assert.matches("cannot carry more than 1024 KB", lines[1])
    assert.matches("too often: remotes carry 500 messages", lines[2])
    assert.equal("2500", lines[3])
    fails("cannot carry more than 4096 KB", event.FireClient, event, ana.Player, string.rep("x", 2 ^ 22))
  end)

  it("in a PlayerGui is that player's alone, as are instances there", function()
    local bo, own = sim.join("Bo"), Instance.new("RemoteEvent", ana.Player.PlayerGui)
    event:FireClient(bo.Player, "got", own)
    own:FireAllClients(own)
    assert.same({ "got\tnil" }, run(bo, "event.OnClientEvent:Connect(print)"))
    local source = "local own = game.Players.LocalPlayer.PlayerGui.RemoteEvent own:FireServer(own.OnClientEvent:Wait())"
    run(ana, source)
    assert.same({ ana.Player, own }, { own.OnServerEvent:Wait() })
  end)

  it("does nothing for a player who has left", function()
    local player = ana.Player
    ana:leave()
    ana = sim.join("Ana")
    event:FireClient(player, "stale")
    assert.same({}, run(ana, "event.OnClientEvent:Connect(print)"))
  end)
end)

describe("an UnreliableRemoteEvent", function()
  it("drops what is too large, and what has no handler", function()
    local quick = Instance.new("UnreliableRemoteEvent", storage)
    local send = "game.ReplicatedStorage.UnreliableRemoteEvent:FireServer"
    run(ana, send .. "('unheard')")
    local heard = {}
    quick.OnServerEvent:Connect(function(_, text)
      table.insert(heard, #text)
    end)
    assert.matches("more than 4 KB", run(ana, send .. "(('x'):rep(5000)) " .. send .. "(('x'):rep(1000))")[1])
    assert.same({ 1000 }, heard)
  end)
end)

describe("a RemoteFunction", function()
  it("waits for a callback, and each player has one", function()
    local bo = sim.join("Bo")
    run(ana, "print(func:InvokeServer(2)) func.OnClientInvoke = function() return 'a' end")
    run(bo, "func.OnClientInvoke = function() return 'b' end")
    func.OnServerInvoke = function(player, number)
      return player.Name, number * 2
    end
    assert.same({ "a", "b" }, { func:InvokeClient(ana.Player), func:InvokeClient(bo.Player) })
    assert.same({ "Ana\t4" }, ana:output())
  end)

  it("gives up on a player who does not answer, or leaves", function()
    local player = ana.Player
    fails("did not answer within 60 seconds", func.InvokeClient, func, player)
    task.delay(1, ana.leave, ana)
    fails("the player has left", func.InvokeClient, func, player)
    fails("the player has left", func.InvokeClient, func, player)
  end)

  it("turns away a player's calls while 512 are unanswered", function()
    func.OnServerInvoke = function()
      task.wait(1)
    end
    local flood = [[
      for _ = 1, 513 do
        task.spawn(function() local isDone, why = pcall(func.InvokeServer, func) if not isDone then print(why) end end)
      end
    ]]
    for _ = 1, 2 do
      assert.same({ "too many calls of RemoteFunctions are waiting for their answers" }, run(ana, flood))
      task.wait(2)
    end
  end)
end)
