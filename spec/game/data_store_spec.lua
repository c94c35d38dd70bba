local service = game:GetService("DataStoreService")
local store, scores

before_each(function()
  store, scores = service:GetDataStore("Saves"), service:GetOrderedDataStore("Scores")
end)

local function fails(pattern, ...)
  local succeeded, message = pcall(...)
  assert.is_false(succeeded)
  assert.matches(pattern, message)
end

local function all(pages)
  local items = pages:GetCurrentPage()
  while not pages.IsFinished do
    pages:AdvanceToNextPageAsync()
    local page = pages:GetCurrentPage()
    table.move(page, 1, #page, #items + 1, items)
  end
  return items
end

it("keeps a copy of what it is given", function()
  local value = { coins = 10, speed = 0.1, name = "Zoë", done = false, bag = { "sword", { n = 2 } }, empty = {} }
  store:SetAsync("ana", value)
  assert.same(value, (store:GetAsync("ana")))
  value.coins = 0
  assert.equal(10, store:GetAsync("ana").coins)
  store:SetAsync("flag", false)
  assert.is_false((store:GetAsync("flag")))
  assert.is_nil(store:GetAsync("nobody"))
end)

it("takes a number as a key, and turns the number keys of a dictionary into strings", function()
  store:SetAsync(7.0, { [120] = true, [2.5] = 1 })
  assert.same({ ["120"] = true, ["2.5"] = 1 }, (store:GetAsync("7")))
end)

it("tells stores apart by name, scope and kind", function()
  local others = { service:GetDataStore("saves"), service:GetDataStore("Saves", "b"), service:GetGlobalDataStore() }
  table.insert(others, service:GetOrderedDataStore("Saves"))
  store:SetAsync("k", 1)
  for _, other in ipairs(others) do
    assert.is_nil(other:GetAsync("k"))
  end
  assert.equal(1, (service:GetDataStore("Saves", "global"):GetAsync("k")))
end)

it("updates, adds and removes", function()
  assert.equal(5, (store:IncrementAsync("n", 5)))
  assert.equal(6, (store:IncrementAsync("n")))
  assert.equal(12, (store:UpdateAsync("n", function(old)
    return old * 2, { 3 }, { by = "test" }
  end)))
  assert.is_nil(store:UpdateAsync("n", function() end))
  local value, info = store:RemoveAsync("n")
  assert.same({ 12, { 3 }, { by = "test" } }, { value, info:GetUserIds(), info:GetMetadata() })
  assert.is_true(info.CreatedTime < info.UpdatedTime)
  assert.is_nil(store:GetAsync("n"))
  assert.is_nil(store:RemoveAsync("n"))
end)

it("loses no update among threads that race", function()
  for _ = 1, 50 do
    task.spawn(store.UpdateAsync, store, "n", function(old)
      return (old or 0) + 1
    end)
  end
  task.wait(1)
  assert.equal(50, (store:GetAsync("n")))
end)

it("names what it cannot store, and the caller's line, and keeps the old value", function()
  local cycle = {}
  cycle.self = cycle
  store:SetAsync("k", "old")
  local function set(value)
    store:SetAsync("k", value)
  end
  fails("data_store_spec.lua:%d+: cannot store value.bag.2 .* of type Vector3", set, { bag = { 1, Vector3.zero } })
  fails("value.n .* not finite", set, { n = 0 / 0 })
  fails("not UTF%-8", set, "\255")
  fails("gaps or other keys", set, { 1, 2, name = "x" })
  fails("gaps or other keys", set, { 1, nil, 3 })
  fails("key of type Instance", set, { [workspace] = 1 })
  fails("holds itself", set, cycle)
  fails("limit of 1 MB", set, ("x"):rep(2 ^ 20))
  fails("needs a value", set, nil)
  fails("1 to 50 characters", store.GetAsync, store, ("k"):rep(51))
  fails("1 to 50 characters", service.GetDataStore, service, "")
  fails("prefix must be a string, not table", store.ListKeysAsync, store, {})
  fails("must not wait", store.UpdateAsync, store, "k", function()
    return task.wait()
  end)
  fails("whole number, not string", store.IncrementAsync, store, "k")
  fails("whole number, not 1.5", scores.SetAsync, scores, "k", 1.5)
  assert.equal("old", (store:GetAsync("k")))
end)

it("lets a Script save and change a value of nearly the largest size", function()
  local script = Instance.new("Script")
  script.Source = [[
    local store, items = game:GetService("DataStoreService"):GetDataStore("Saves"), {}
    for index = 1, 30000 do
      items[index] = { name = "item" .. index, count = index }
      if index % 1000 == 0 then task.wait() end
    end
    store:SetAsync("large", items)
    workspace:SetAttribute("Count", #store:UpdateAsync("large", function(old) table.remove(old) return old end))
  ]]
  script.Parent = game.ServerScriptService
  task.wait(2)
  assert.equal(29999, workspace:GetAttribute("Count"))
end)

it("soon refuses a small table that would spell out to a huge one", function()
  local doubled = { 1 }
  for _ = 1, 60 do
    doubled = { doubled, doubled }
  end
  assert.error_matches(function()
    store:SetAsync("huge", doubled)
  end, "longer than 1 MB")
end)

it("lists keys by prefix", function()
  for _, key in ipairs({ "b2", "a", "b1", "b3" }) do
    store:SetAsync(key, true)
  end
  assert.same({ { KeyName = "b1" }, { KeyName = "b2" }, { KeyName = "b3" } }, all(store:ListKeysAsync("b", 2)))
end)

it("lists each of many keys once, though they come and go between pages", function()
  for index = 1, 1000 do
    task.spawn(store.SetAsync, store, ("%s%03d"):format(index % 2 == 0 and "even" or "odd", index * 7 % 1000), true)
  end
  local pages = store:ListKeysAsync("odd", 100)
  store:RemoveAsync("odd199")
  store:SetAsync("odd000", true)
  store:SetAsync("odd200", true)
  pages:AdvanceToNextPageAsync()
  local rest = all(pages)
  assert.same({ 401, "odd200", "odd201", "odd999" }, { #rest, rest[1].KeyName, rest[2].KeyName, rest[401].KeyName })
  assert.same({}, all(store:ListKeysAsync("f")))
end)

it("pages through an ordered store as a sort of all of it would", function()
  local random, values = Random.new(18), {}
  local function set(key, value)
    values[key] = value ~= 0 and value or nil
    task.spawn(value == 0 and scores.RemoveAsync or scores.SetAsync, scores, key, value)
  end
  for count = 1, 3000 do
    set("p" .. random:NextInteger(1, 1500), random:NextInteger(-20, 20))
    if count % 100 == 0 then task.wait() end
  end
  for key, value in pairs(values) do
    if value > 0 and value < 12 then set(key, 0) end
  end
  for _ = 1, 20 do
    local ascending, least, most = random:NextNumber() < 0.5, random:NextInteger(-25, 5), random:NextInteger(-5, 25)
    local expected = {}
    for key, value in pairs(values) do
      if value >= least and value <= most then table.insert(expected, { key = key, value = value }) end
    end
    table.sort(expected, function(a, b)
      if not ascending then
        a, b = b, a
      end
      return a.value < b.value or (a.value == b.value and a.key < b.key)
    end)
    assert.same(expected, all(scores:GetSortedAsync(ascending, random:NextInteger(1, 30), least, most)))
  end
end)

describe("sim.restart", function()
  it("runs what is bound to the close, lets leaving players be saved, and starts Scripts anew", function()
    local script = Instance.new("Script")
    script.Source = [[
      local Players, store = game:GetService("Players"), game:GetService("DataStoreService"):GetDataStore("Saves")
      workspace:SetAttribute("Found", ("%s %s"):format(store:GetAsync("closed") or "-", store:GetAsync("Ana") or "-"))
      Players.PlayerAdded:Connect(function(player) Instance.new("IntValue", player).Value = 7 end)
      Players.PlayerRemoving:Connect(function(player)
        store:SetAsync("first", true)
        store:SetAsync(player.Name, player.IntValue.Value)
      end)
      game:BindToClose(function()
        local count = #Players:GetPlayers()
        task.wait(5)
        store:SetAsync("closed", count)
      end)]]
    script.Parent = game:GetService("ServerScriptService")
    task.wait()
    local ana = sim.join("Ana")
    assert.equal("- -", workspace:GetAttribute("Found"))
    sim.restart()
    assert.is_nil(ana.Player)
    assert.equal("1 7", workspace:GetAttribute("Found"))
  end)

  it("does not wait for a write whose thread was cancelled", function()
    task.cancel(task.spawn(store.SetAsync, store, "key", 1))
    local began = time()
    sim.restart()
    assert.near(0, time() - began, 0.2)
    assert.equal(1, (store:GetAsync("key")))
  end)

  it("waits no more than 30 s", function()
    local script = Instance.new("Script")
    script.Source = "game:BindToClose(function() task.wait(1000) end)"
    script.Parent = game:GetService("ServerScriptService")
    task.wait()
    local began = time()
    sim.restart()
    assert.near(30, time() - began, 0.2)
  end)
end)
