-- A mesh draws a block where it is not. That must gain its owner nothing over other players.
local rig = require("./rig")
local does, refused, newest = rig.does, rig.refused, rig.newest
local ana, bo

local function block(player, x, side, more)
  local source =
    "it = Instance.new('Part', workspace) it.Size, it.Position = Vector3.one * %g, Vector3.new(%g, 20, 100) "
  does(player, nil, source:format(side, x) .. (more or ""))
  return newest(player)
end

local function mesh(property, value)
  return ("Instance.new('BlockMesh', it).%s = %s "):format(property, value)
end

before_each(function()
  ana, bo = rig.join("Ana"), rig.join("Bo")
end)

it("makes no trap of a block that it hides", function()
  for index, hiding in ipairs({ mesh("Scale", "Vector3.zero"), mesh("Offset", "Vector3.yAxis * -200") }) do
    block(bo, 100 * index, 30, hiding)
    refused(0xE, "belongs to Ana", bo, block(ana, 100 * index, 2), "it:Destroy()")
  end
  block(bo, 300, 30)
  does(bo, block(ana, 300, 2), "it:Destroy()")
end)

it("grows past the limit by no run of small steps", function()
  local own = block(bo, 400, 1, mesh("Scale", "Vector3.new(512, 1, 1)"))
  local STEP = "it.BlockMesh.Scale = it.BlockMesh.Scale * 1.000009"
  does(bo, own, STEP)
  refused(0xD, "A mesh would be drawn", bo, own, STEP)
end)

describe("over someone's block", function()
  local house, speck
  local COVER =
    "local mesh = Instance.new('BlockMesh', it) mesh.Scale, mesh.Offset = Vector3.one * 20, Vector3.xAxis * -100"

  before_each(function()
    house, speck = block(ana, 100, 10), block(bo, 200, 1)
  end)

  it("is refused, whether it is made, moved or undone there", function()
    refused(0xE, "over a block of Ana's", bo, speck, COVER)
    local far = block(bo, 300, 1, COVER)
    refused(0xE, "over a block of Ana's", bo, far, "it.Position = Vector3.new(210, 20, 100)")
    does(bo, far, "it:Destroy()")
    block(ana, 205, 2)
    bo:undo()
    assert.matches("over a block of Ana's", bo:refusal().message)
  end)

  it("is allowed if that block is open to the player", function()
    does(ana, house, "it.Protected = false")
    does(bo, speck, COVER)
    does(ana, house, "it.Protected = true")
    block(rig.join("Admin", true), 204, 1, COVER)
    ana:trust(bo)
    block(bo, 202, 1, COVER)
  end)

  it("is allowed within a stud of its part, and over a block that cannot be seen", function()
    local near = block(bo, 106, 2, mesh("Scale", "Vector3.one * 1.9"))
    refused(0xE, "over a block of Ana's", bo, near, "it.BlockMesh.Scale = Vector3.one * 2.1")
    house.Transparency = 1
    does(bo, speck, COVER)
  end)

  it("may stay there, if the block came later", function()
    local far = block(bo, 300, 1, COVER)
    block(ana, 205, 2)
    does(bo, far, "it.Position = it.Position + Vector3.yAxis")
  end)
end)
