---@type SimPlayer
local ana

---Runs a LocalScript for Ana, and returns it.
local function run(source)
  local script = Instance.new("LocalScript")
  script.Source = "local camera, RunService = workspace.CurrentCamera, game:GetService('RunService')\n" .. source
  script.Parent = ana.Player:FindFirstChild("PlayerScripts")
  task.wait(0.1)
  return script
end

local function isNear(wanted, got)
  assert((wanted - got).Magnitude < 1e-2, ("expected %s, got %s"):format(wanted, got))
end

before_each(function()
  ana = sim.join("Ana")
  task.wait(0.1)
end)

it("is one for each player, and follows that player's character", function()
  local bo = sim.join("Bo")
  run("print(camera == workspace.Camera, camera.CameraSubject.Parent, camera.CameraType.Name, camera.ViewportSize)")
  assert.same({ "true\tAna\tCustom\t1280, 720" }, ana:output())
  assert.are_not.equal(ana:camera(), bo:camera())
  assert.are_not.equal(ana:camera(), workspace.CurrentCamera)
  ana:walk(Vector3.new(30, 3.5, 0))
  isNear(Vector3.new(30, 5.3, 0), ana:camera().Focus.Position)
end)

it("follows another subject", function()
  Instance.new("Part", workspace).Position = Vector3.new(70, 9, 1)
  run("camera.CameraSubject = workspace.Part")
  isNear(Vector3.new(70, 9, 1), ana:camera().Focus.Position)
end)

it("stays where a script puts it, even once that script has gone", function()
  run("camera.CameraType = 'Scriptable' camera.CFrame = CFrame.new(1, 90, 3)"):Destroy()
  ana:walk(Vector3.new(30, 3.5, 0))
  assert.equal(CFrame.new(1, 90, 3), ana:camera().CFrame)
end)

it("comes back to a player who respawns", function()
  run("camera.CameraType = 'Scriptable'")
  ana.Player:LoadCharacter()
  task.wait(0.1)
  assert.equal(Enum.CameraType.Custom, ana:camera().CameraType)
  assert.equal(ana.Player.Character, ana:camera().CameraSubject.Parent)
end)

it("projects by its field of view", function()
  run("camera.CameraType = 'Scriptable' camera.FieldOfView = 90 camera.CFrame = CFrame.identity")
  local camera = ana:camera()
  local point, isSeen = camera:WorldToViewportPoint(Vector3.new(5, 5, -10))
  isNear(Vector3.new(820, 180, 10), point)
  assert.is_true(isSeen)
  isNear(Vector3.new(820, 122, 10), (camera:WorldToScreenPoint(Vector3.new(5, 5, -10))))
  assert.is_false(select(2, camera:WorldToViewportPoint(Vector3.new(0, 0, 10))))
  assert.is_false(select(2, camera:WorldToViewportPoint(Vector3.new(0, 11, -10))))
end)

it("gives rays that lead back to their pixels", function()
  local camera, random = ana:camera(), Random.new(3)
  for _ = 1, 100 do
    camera.FieldOfView = random:NextNumber(20, 120)
    camera.CFrame = CFrame.lookAlong(random:NextUnitVector() * 9, random:NextUnitVector())
    local pixel = Vector3.new(random:NextInteger(0, 1280), random:NextInteger(0, 720), random:NextInteger(20, 90))
    isNear(pixel, (camera:WorldToViewportPoint(camera:ViewportPointToRay(pixel.X, pixel.Y, pixel.Z).Origin)))
    isNear(pixel, (camera:WorldToScreenPoint(camera:ScreenPointToRay(pixel.X, pixel.Y, pixel.Z).Origin)))
  end
end)

it("runs the render steps of all scripts by priority, before RenderStepped", function()
  local function step(name, priority)
    return ("RunService:BindToRenderStep('%s', %d, function() print('%s') end)\n"):format(name, priority, name)
  end
  run("RunService.RenderStepped:Connect(function(seconds) print(('%.3f'):format(seconds)) end)" .. step("last", 900))
  local second = run(step("first", 1) .. step("middle", 200))
  run(step("later", 200))
  ana:output()
  task.wait()
  task.wait()
  assert.same({ "first", "middle", "later", "last", "0.017" }, { table.unpack(ana:output(), 1, 5) })
  second:Destroy()
  run("RunService:UnbindFromRenderStep('last')")
  ana:output()
  task.wait()
  task.wait()
  assert.same({ "later", "0.017", "later" }, { table.unpack(ana:output(), 1, 3) })
end)

it("moves a LocalScript's tween in render steps, which count no time for a pause", function()
  run([[RunService.RenderStepped:Wait()
    task.wait(1)
    game:GetService("TweenService"):Create(camera, TweenInfo.new(1, "Linear"), { FieldOfView = 10 }):Play()
    RunService.RenderStepped:Wait()
    task.wait()
    print(camera.FieldOfView < 70, camera.FieldOfView > 65)]])
  task.wait(2.5)
  assert.same({ "true\ttrue", 10 }, { ana:output()[1], ana:camera().FieldOfView })
end)
