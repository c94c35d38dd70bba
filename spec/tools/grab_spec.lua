local garage = require("./garage")
local support = require("./support")
local near = support.near
local all = garage.all
local build_car = garage.build_car
local release = garage.release
local V = Vector3.new

local ana
before_each(function()
  ana = garage.join()
end)

describe("Grab", function()
  local CAMERA = V(40, 5, 30)

  local function lift(player, part)
    player:tool("Grab")
    support.pull(player, CAMERA, part.Position, V(40, 20, 0))
    task.wait(1.5)
  end

  it("carries a car by any part of it, adds nothing to the world, and drops it", function()
    local plate = build_car()
    release(plate)
    local commits, count = ana.Commits, #workspace:GetDescendants()
    lift(ana, all("Part", "Wheel")[3])
    assert.is_true(plate.Position.Y > 12)
    near(Vector3.yAxis, plate.CFrame.UpVector, 0.1)
    assert.same({ commits, count }, { ana.Commits, #workspace:GetDescendants() })
    ana:release()
    task.wait(3)
    assert.is_true(plate.Position.Y < 4)
  end)

  it("turns what it holds, and pushes it away", function()
    local crate = support.build_at(ana, 40, 0)
    release(crate)
    lift(ana, crate)
    ana:press("R")
    task.wait(1)
    local distance = (crate.Position - CAMERA).Magnitude
    ana:keyDown("Up")
    task.wait(0.5)
    near(-Vector3.xAxis, crate.CFrame.LookVector, 0.05)
    assert.is_true((crate.Position - CAMERA).Magnitude > distance + 2)
  end)

  it("throws what is let go in a swing", function()
    local crate = support.build_at(ana, 40, 0)
    release(crate)
    lift(ana, crate)
    support.look(ana, CAMERA, V(60, 20, 0))
    task.wait(0.1)
    ana:release()
    task.wait(3)
    assert.is_true(crate.Position.X > 70)
  end)

  for name, stop in pairs({
    ["leaves"] = function(bo)
      bo:leave()
    end,
    ["puts the tool away"] = function(bo)
      bo:tool("Grab", false)
    end,
    ["is no longer trusted"] = function(bo)
      ana:trust(bo, false)
    end,
  }) do
    it("lets go when the player " .. name, function()
      local crate, bo = support.build_at(ana, 40, 0), sim.join("Bo")
      release(crate)
      ana:trust(bo)
      lift(bo, crate)
      assert.is_true(crate.Position.Y > 12)
      stop(bo)
      task.wait(3)
      assert.is_true(crate.Position.Y < 4)
    end)
  end

  it("takes nothing that is anchored, or a stranger's", function()
    local crate = support.build_at(ana, 40, 0)
    lift(ana, crate)
    assert.matches("Drag something", ana:get("Advice"))
    ana:release()
    release(crate)
    lift(sim.join("Bo"), crate)
    near(V(40, 1, 0), crate.Position, 0.05)
  end)
end)
