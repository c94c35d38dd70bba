local rig = require("./rig")

describe('"properties" in `may`', function()
  local ana, block

  local function with_right(player)
    player:tool("Properties alone")
    return player
  end

  before_each(function()
    ana = rig.join("Ana")
    local light = 'Instance.new("SpotLight", part)'
    rig.does(ana, workspace, 'local part = Instance.new("Part", it) part.Position = Vector3.new(30, 5, 30) ' .. light)
    block = rig.newest(ana)
    with_right(ana)
  end)

  it("covers the properties of what players build, and no other word", function()
    rig.does(ana, block, 'it.Name, it.CanCollide, it.SpotLight.Angle = "Lamp", false, 20')
    assert.same({ "Lamp", false, 20 }, { block.Name, block.CanCollide, block.SpotLight.Angle })
    rig.refused(0xE, '"attributes"', ana, block, 'it:SetAttribute("A", 1)')
    rig.refused(0xE, '"tags"', ana, block, 'it:AddTag("A")')
    rig.refused(0xE, '"destroy"', ana, block, "it:Destroy()")
    rig.refused(0xE, '"create"', ana, block, 'Instance.new("Sign", it)')
  end)

  it("gives a player no right of an admin's, and none to another's things", function()
    local ben, spawn = with_right(rig.join("Ben")), Instance.new("SpawnLocation")
    spawn.Position, spawn.Protected, spawn.Parent = Vector3.new(-40, 1, 40), false, workspace
    rig.refused(0xE, "Only an admin can lock", ana, block, "it.Locked = true")
    for _, change in ipairs({ "Enabled = false", 'Name = "Pad"', "CanCollide = false", "Size = Vector3.one" }) do
      rig.refused(0xE, "Only an admin can change a spawn", ana, spawn, "it." .. change)
    end
    for _, change in ipairs({ "Protected = false", "SpotLight.Enabled = false", "SpotLight.Parent = workspace" }) do
      rig.refused(0xE, "belongs to Ana", ben, block, "it." .. change)
    end
    rig.refused(0xB, "is a character", ana, ana.Player.Character.Humanoid, "it.WalkSpeed = 400")
    rig.refused(0xB, "not a part", ana, game.Lighting, "it.ClockTime = 0")
  end)
end)
