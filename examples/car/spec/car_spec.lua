local ana, car

before_each(function()
  ana = sim.join("Ana")
  task.wait(1)
  car = workspace["Ana's car"]
  car.Driver:Sit(ana.Player.Character.Humanoid)
end)

local function drive(throttle, steer, seconds)
  ana:drive(throttle, steer)
  task.wait(seconds)
end

it("drives straight ahead at its top speed, with its driver, and brakes", function()
  drive(1, 0, 3)
  assert.near(-60, car.Body.AssemblyLinearVelocity.Z, 3)
  assert.near(0, car.Body.Position.X, 3)
  assert.is_true((ana.Player.Character:GetPivot().Position - car.Driver.Position).Magnitude < 4)
  drive(0, 0, 2)
  assert.near(0, car.Body.AssemblyLinearVelocity.Magnitude, 0.5)
end)

it("reverses", function()
  drive(-1, 0, 1)
  assert.is_true(car.Body.Position.Z > -10)
end)

for side, steer in pairs({ left = -1, right = 1 }) do
  it("steers to the " .. side .. ", and stays on its wheels", function()
    drive(1, steer, 1)
    assert.near(-28 * steer, car.Knuckle.HingeConstraint.CurrentAngle, 2)
    assert.is_true(car.Body.CFrame.LookVector.X * steer > 0.5)
    drive(1, steer, 5)
    assert.is_true(car.Body.CFrame.UpVector.Y > 0.95)
  end)
end

it("stops when its driver jumps out", function()
  drive(1, 0, 1)
  ana:jump()
  task.wait(3)
  assert.is_nil(car.Driver.Occupant)
  assert.near(0, car.Body.AssemblyLinearVelocity.Magnitude, 0.5)
end)

it("is put back on its wheels", function()
  car:PivotTo(CFrame.new(0, 8, -60) * CFrame.Angles(0, 0, math.pi))
  task.wait(6)
  assert.is_true(car.Body.CFrame.UpVector.Y > 0.95)
end)

it("gives each player one car, and takes it when they leave", function()
  local bo = sim.join("Bo")
  task.wait(0.5)
  bo.Player.Character:PivotTo(workspace.Garage.CFrame + Vector3.new(0, 0.5, 4))
  local first = workspace["Bo's car"]
  bo:prompt(workspace.Garage.ProximityPrompt)
  task.wait(0.5)
  assert.is_nil(first.Parent)
  assert.near(14, workspace["Bo's car"].Body.Position.X, 0.1)
  bo:leave()
  task.wait(0.5)
  assert.is_nil(workspace:FindFirstChild("Bo's car"))
  assert.equal(workspace, car.Parent)
end)
