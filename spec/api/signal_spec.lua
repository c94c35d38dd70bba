local log
local function note(word)
  return function(...)
    local words = { word }
    for i = 1, select("#", ...) do
      words[i + 1] = tostring((select(i, ...)))
    end
    log[#log + 1] = table.concat(words, ":")
  end
end

local function heard()
  task.wait()
  local text = table.concat(log, " ")
  log = {}
  return text
end

local function named(class, name, parent)
  local instance = Instance.new(class, parent)
  instance.Name = name
  return instance
end

before_each(function()
  log = {}
end)

describe("a signal", function()
  it("runs its handlers later, in the order of connecting, and not those connected since", function()
    local event = Instance.new("BindableEvent")
    event.Event:Connect(note("a"))
    event.Event:Once(note("b"))
    event:Fire(1, nil, "x")
    event:Fire(2)
    event.Event:Connect(note("late"))
    assert.equal(0, #log)
    assert.equal("a:1:nil:x b:1:nil:x a:2", heard())
  end)

  it("drops queued calls on Disconnect, but not on Destroy", function()
    local event = Instance.new("BindableEvent")
    local dropped, kept = event.Event:Connect(note("dropped")), event.Event:Connect(note("kept"))
    event:Fire()
    dropped:Disconnect()
    event:Destroy()
    event:Fire()
    assert.is_false(kept.Connected)
    assert.equal("kept", heard())
  end)

  it("gives each handler a thread of its own", function()
    local event, threads = Instance.new("BindableEvent"), {}
    event.Event:Connect(function(keeps)
      threads[#threads + 1] = keeps and coroutine.running() or nil
    end)
    for i = 1, 4 do
      event:Fire(i % 2 == 0)
    end
    task.wait()
    assert.is_false(rawequal(threads[1], threads[2]))
    assert.equal("dead", coroutine.status(threads[1]))
  end)

  it("lets go of threads that wait on what is destroyed", function()
    local threads = setmetatable({}, { __mode = "v" })
    for i = 1, 100 do
      local part = Instance.new("Part", workspace)
      threads[i] = task.spawn(part.Touched.Wait, part.Touched)
      part:Destroy()
    end
    task.wait()
    for _ = 1, 500 do
      local _ = table.create(10000, 0)
    end
    assert.is_nil(next(threads))
  end)

  it("copies tables, and refuses what cannot be copied", function()
    local event, sent = Instance.new("BindableEvent"), { 1, 2, { x = Vector3.one }, key = workspace }
    task.defer(event.Fire, event, sent)
    local got = event.Event:Wait()
    assert.same(sent, got)
    assert.is_false(rawequal(sent, got))
    sent.self = sent
    assert.has_error(function()
      event:Fire(sent)
    end)
    assert.has_error(function()
      event:Fire(print)
    end)
  end)
end)

describe("a change", function()
  it("fires Changed for the property and the views that differ, and nothing for the same value", function()
    local part = Instance.new("Part")
    part.Changed:Connect(note("changed"))
    part:GetPropertyChangedSignal("Position"):Connect(note("moved"))
    part.Position = Vector3.one
    part.Position = Vector3.one
    assert.equal("changed:CFrame changed:Position moved", heard())
    assert.equal(part:GetPropertyChangedSignal("Size"), part:GetPropertyChangedSignal("Size"))
  end)

  it("passes a Value its value", function()
    local value = Instance.new("IntValue")
    value.Changed:Connect(note("now"))
    value.Name, value.Value = "Score", 2.6
    assert.equal("now:3", heard())
  end)

  it("fires attribute signals, on removal too", function()
    workspace.AttributeChanged:Connect(note("any"))
    workspace:GetAttributeChangedSignal("B"):Connect(note("b"))
    workspace:SetAttribute("A", 1)
    workspace:SetAttribute("B", 1)
    workspace:SetAttribute("B", nil)
    assert.equal("any:A any:B b any:B b", heard())
  end)

  it("of Parent tells both sides, but not their common ancestors", function()
    local from, to = named("Folder", "From", workspace), named("Folder", "To", workspace)
    local box = named("Model", "Box", from)
    named("Part", "Lid", box).AncestryChanged:Connect(note("ancestry"))
    from.DescendantRemoving:Connect(note("removing"))
    from.ChildRemoved:Connect(note("removed"))
    to.ChildAdded:Connect(note("added"))
    to.DescendantAdded:Connect(note("under"))
    workspace.DescendantAdded:Connect(note("wrong"))
    box.Parent = to
    assert.equal("removing:Box removing:Lid removed:Box added:Box under:Box under:Lid ancestry:Box:To", heard())
    box.Lid.Destroying:Connect(note("destroying"))
    box:Destroy()
    assert.equal("destroying ancestry:Box:nil ancestry:Lid:nil", heard())
  end)
end)

describe("task", function()
  it("runs spawn now, defer next and delay when due", function()
    task.delay(0, note("delay"), 1)
    task.defer(note("defer"), 2)
    task.spawn(note("spawn"), 3)
    note("after")()
    task.wait()
    assert.equal("spawn:3 after defer:2 delay:1", heard())
  end)

  it("waits on the virtual clock", function()
    assert.near(3600, task.wait(3600), 1e-6)
    assert.near(1 / 60, task.wait(), 1e-6)
    assert.near(1 / 60, game:GetService("RunService").Heartbeat:Wait(), 1e-6)
  end)

  it("wakes random waits in the order of their times", function()
    local random, woken = Random.new(11), {}
    for _ = 1, 500 do
      local seconds = random:NextNumber(0, 5)
      local thread = task.delay(seconds, table.insert, woken, seconds)
      if random:NextNumber() < 0.3 then task.cancel(thread) end
    end
    task.wait(6)
    assert.is_true(#woken > 300 and #woken < 400)
    for i = 2, #woken do
      assert(woken[i - 1] <= woken[i])
    end
  end)

  it("lets a thread schedule itself", function()
    task.delay(1, coroutine.running(), "back")
    assert.equal("back", coroutine.yield())
  end)

  it("forgets the wait of a thread that a script resumes", function()
    local thread = task.spawn(function()
      task.wait(1)
      note("early")()
      coroutine.yield()
      note("twice")()
    end)
    task.spawn(thread)
    task.wait(2)
    assert.equal("early", heard())
  end)

  it("waits inside a coroutine of the script's own", function()
    coroutine.wrap(function()
      note("woke")(task.wait(1) > 0.9)
    end)()
    task.wait(1)
    assert.equal("woke:true", heard())
  end)
end)

describe("coroutine", function()
  it("passes values and errors as in plain Lua", function()
    local thread = coroutine.create(function(a, b)
      error({ code = a + b + coroutine.yield(a, nil) })
    end)
    assert.same({ n = 3, true, 1 }, table.pack(coroutine.resume(thread, 1, 2)))
    assert.same({ false, { code = 7 } }, { coroutine.resume(thread, 4) })
    assert.same({ false, "cannot resume dead coroutine" }, { coroutine.resume(thread) })
    assert.same({ false, "cannot resume non-suspended coroutine" }, { coroutine.resume(coroutine.running()) })
    assert.equal("dead", coroutine.status(thread))
  end)

  it("closes pending variables", function()
    local thread = coroutine.create(function()
      local _ <close> = setmetatable({}, {
        __close = function()
          note("closed")()
        end,
      })
      coroutine.yield()
    end)
    coroutine.resume(thread)
    assert.is_true(coroutine.close(thread))
    assert.equal("closed", heard())
  end)
end)

describe("BindableFunction", function()
  it("returns results, raises errors, and waits for a callback", function()
    local bindable = Instance.new("BindableFunction")
    task.delay(1, function()
      bindable.OnInvoke = function(n)
        task.wait(1)
        return n > 0 and n * 2 or error("too small", 0), nil
      end
    end)
    assert.same({ n = 2, 6 }, table.pack(bindable:Invoke(3)))
    assert.same({ false, "too small" }, { pcall(bindable.Invoke, bindable, 0) })
  end)
end)

describe("a timed property", function()
  it("fires once, by time, then serial number, then name, however often it was set", function()
    local random, clock, folders, expected = Random.new(2), game:GetService("Clock"), {}, {}
    for i = 1, 20 do
      folders[i] = named("Folder", ("%02d"):format(i), workspace)
      for _, name in ipairs({ "a", "b" }) do
        folders[i]:GetTimerSignal(name):Connect(function(folder)
          log[#log + 1] = ("%02d%s%s"):format(clock.Now, folder.Name, name)
        end)
      end
    end
    local due = {}
    for _ = 1, 5000 do
      local folder, name = folders[random:NextInteger(1, 20)], random:NextNumber() < 0.5 and "a" or "b"
      local units = random:NextInteger(-1, 9)
      folder:SetTimed(name, true, units)
      due[folder.Name .. name] = units >= 0 and math.max(units, 1) or nil
    end
    for key, units in pairs(due) do
      expected[#expected + 1] = ("%02d%s"):format(units, key)
    end
    table.sort(expected)
    sim.advance(20)
    assert.same(expected, log)
  end)

  it("fires each of many once, whether or not it is heard, and not those that a handler has destroyed", function()
    local folders, fired = {}, 0
    for i = 1, 1200 do
      folders[i] = named("Folder", "Fuse", workspace)
      folders[i]:SetTimed("lit", true, (i - 1) // 40 * 5 + 1)
      if i % 4 > 0 then
        folders[i]:GetTimerSignal("lit"):Connect(function(folder)
          assert(folder == folders[i])
          fired = fired + 1
          if i % 4 == 1 then folders[i + 1]:Destroy() end
        end)
      end
    end
    sim.advance(150)
    assert.equal(600, fired)
    assert.equal(-1, folders[1200]:GetTimer("lit"))
  end)

  it("waits while its instance is out of the game", function()
    local folder = named("Folder", "Fuse", workspace)
    folder:GetTimerSignal("lit"):Connect(note("fired"))
    folder:SetTimed("lit", true, 2)
    folder.Parent = nil
    sim.advance(5)
    assert.equal("", heard())
    folder.Parent = workspace
    sim.advance(1)
    assert.equal("fired:Fuse:lit", heard())
  end)
end)
