-- One player's loose parts take no more than that player's share of physics.
local rig = require("./rig")
local newest = rig.newest
local ana, bo

local HELPERS = [[
local V = Vector3.new
local function new(class, parent, properties)
  local made = Instance.new(class)
  for name, value in pairs(properties) do made[name] = value end
  made.Parent = parent
  return made
end
local function block(at, size) return new("Part", workspace, { Position = at, Size = size, Anchored = false }) end
local function weld(a, b) new("WeldConstraint", b, { Part0 = a, Part1 = b }) end
]]

local function does(player, source)
  rig.does(player, nil, HELPERS .. source)
  return newest(player)
end

local function is_told_of_freezing(player)
  local line = table.remove(player:chat())
  return line ~= nil and line.text:find("is frozen") ~= nil
end

before_each(function()
  ana, bo = rig.join("Ana"), rig.join("Bo")
end)

it("freezes assemblies whose boxes take in each other, and not a stranger's part within them", function()
  local block = does(ana, "block(V(0, 450, 0), Vector3.one)")
  does(
    bo,
    "for i = 1, 400 do weld(block(V(100, 300, i), Vector3.one / 2), block(V(-200, 600, -i), Vector3.one / 2)) end"
  )
  task.wait(0.5)
  assert.is_true(is_told_of_freezing(bo))
  assert.is_false(is_told_of_freezing(ana))
  assert.is_true(block.Position.Y < 430)
end)

it("wakes a part while a stranger keeps brushing an assembly that has no room to wake", function()
  does(
    bo,
    "local first = block(V(100, 1, 100), V(2, 2, 2)) "
      .. "for i = 1, 999 do weld(first, block(V(110 + i % 10 * 2, 1, 100 + i // 10 * 2), V(2, 2, 2))) end"
  )
  task.wait(2)
  does(
    bo,
    "local fan = block(V(120, 3, 220), V(30, 1, 30)) "
      .. "new('BodyPosition', fan, { Position = fan.Position, MaxForce = Vector3.one * 1e9 }) "
      .. "new('BodyAngularVelocity', fan, { AngularVelocity = V(0, 9, 0), MaxTorque = Vector3.one * 1e9 })"
  )
  task.wait(0.2)
  local block = does(ana, "block(V(-50, 5, 50), V(2, 2, 2))")
  task.wait(0.4)
  assert.is_true(block.Position.Y < 3)
end)

it("does not take a stranger's parts inside a block for a heap", function()
  local block = does(ana, "block(V(50, 1, 50), V(2, 2, 2))")
  does(bo, "for _ = 1, 20 do block(V(50, 1, 50), Vector3.one / 10).Anchored = true end")
  task.wait(1)
  block.Velocity = Vector3.new(50, 0, 0)
  task.wait(1)
  assert.is_true(block.Position.X > 55)
end)

it("counts Motors among a player's constraints", function()
  local source = "local a, b = block(V(50, 1, 50), Vector3.one), block(V(53, 1, 50), Vector3.one) "
    .. "for _ = 1, 1001 do new('Motor6D', a, { Part0 = a, Part1 = b }) end"
  assert.matches("at most 1000", select(2, rig.try(bo, nil, HELPERS .. source)))
end)
