local support = require("./support")

local ana, block

local function start_script(source)
  local script = Instance.new("Script")
  script.Source, script.Parent = source, game:GetService("ServerScriptService")
  task.wait()
  return script
end

local function raise(player, part)
  player:tool("Move")
  player:click(part)
  player:nudge(Vector3.yAxis)
end

local function delete(player, ...)
  player:tool("Move")
  support.select(player, ...)
  player:press("Delete")
end

before_each(function()
  ana = sim.join("Ana")
  block = support.build_at(ana, 100, 50)
end)

describe("undo of a service's unsaved part", function()
  local maker, crate
  before_each(function()
    maker = start_script([[
      local yard, crate = Instance.new("Folder", workspace), Instance.new("Part")
      yard.Name, crate.Name, crate.Position, crate.Protected = "Yard", "Crate", Vector3.new(40, 1, 0), false
      Instance.new("Sign", crate).Text = "Fragile"
      crate.Parent = yard]])
    crate = workspace.Yard.Crate
  end)

  it("takes back a move, and no earlier step", function()
    raise(ana, crate)
    ana:undo()
    assert.same({ 1, true }, { crate.Position.Y, block.Parent ~= nil })
    ana:redo()
    assert.equal(2, crate.Position.Y)
  end)

  it("brings it back to where it was, still the service's", function()
    delete(ana, crate)
    ana:undo()
    ana:redo()
    assert.is_nil(crate.Parent)
    ana:undo()
    assert.same({ workspace.Yard, "Fragile" }, { crate.Parent, crate.Sign.Text })
    crate.Parent = workspace
    maker:Destroy()
    task.wait()
    assert.is_nil(crate.Parent)
  end)

  it("says that it is gone once the service has stopped, and restores the rest", function()
    raise(ana, crate)
    delete(ana, crate, block)
    maker:Destroy()
    task.wait()
    ana:undo()
    assert.same({ true }, { block.Parent ~= nil, crate.Parent, ana:refusal() })
    ana:undo()
    assert.same({ 9, true }, { ana:refusal().code % 16, block.Parent ~= nil })
  end)

  it("returns a block to its owner's folder if the service's folder has gone", function()
    block.Parent = workspace.Yard
    delete(ana, block)
    maker:Destroy()
    task.wait()
    ana:undo()
    assert.equal(workspace["Ana.reg"], block.Parent)
  end)
end)

describe("a script's touch", function()
  local touches = {
    "block:SetAttribute('Seen', true)",
    "block:SetTimed('Shuts', true, 30)",
    "block:AddTag('Seen')",
    "block.Position, block.CanCollide = Vector3.new(100, 9, 50), false",
    "block.Parent = Instance.new('Folder', workspace)",
    "Instance.new('ProximityPrompt', block)",
    "Instance.new('PointLight', block):Keep()",
    "Instance.new('Part', block).Locked = true",
    "local home = block.Parent block.Parent = nil block.Parent = home",
  }
  for _, touch in ipairs(touches) do
    it("holds no step back: " .. touch, function()
      local height = block.Position.Y
      raise(ana, block)
      start_script("local block = workspace['Ana.reg']:GetChildren()[1] " .. touch)
      ana:undo()
      assert.equal(height, block.Position.Y)
      ana:undo()
      assert.same({}, { block.Parent, ana:refusal() })
    end)
  end

  it("leaves the rest of a step to undo when it removes one block", function()
    local other = support.build_at(ana, 110, 50)
    local height = block.Position.Y
    ana:tool("Move")
    support.select(ana, block, other)
    ana:nudge(Vector3.yAxis)
    other:Destroy()
    ana:undo()
    assert.equal(height, block.Position.Y)
  end)

  it("does not hide a friend's work", function()
    local bo = sim.join("Bo")
    block.Protected = false
    raise(ana, block)
    raise(bo, block)
    block.Position = Vector3.new(100, 9, 50)
    raise(ana, block)
    ana:undo()
    for _ = 1, 2 do
      ana:undo()
      assert.same({ 8, 9 }, { ana:refusal().code % 16, block.Position.Y })
    end
  end)

  it("is not mistaken for the work of a friend who has undone it", function()
    local bo = sim.join("Bo")
    block.Protected = false
    raise(bo, block)
    bo:undo()
    ana:undo()
    assert.is_nil(block.Parent)
  end)

  it("never costs an older part that it has put inside", function()
    local statue = support.block(Vector3.new(0, 50, 90))
    local pedestal = support.build_at(ana, 120, 50)
    statue.Parent = pedestal
    ana:undo()
    assert.same({ 8, pedestal }, { ana:refusal().code % 16, statue.Parent })
  end)
end)
