local support = require("./support")
local near, block = support.near, support.block

describe("Color", function()
  local ana, part
  before_each(function()
    part, ana = block(Vector3.new(50, 5, 50)), sim.join("Ana")
    ana:press("F")
  end)

  it("keeps the wheel, hex, RGB and HSV in step, whichever the player uses", function()
    local random = Random.new(7)
    for round = 1, 80 do
      local rgb = Vector3.new(random:NextInteger(0, 255), random:NextInteger(0, 255), random:NextInteger(0, 255))
      local color = Color3.fromRGB(rgb.X, rgb.Y, rgb.Z)
      local values =
        { Hex = color:ToHex(), RGB = rgb, HSV = Vector3.new(color:ToHSV()), Wheel = Vector3.new(color:ToHSV()) }
      local field = ({ "Hex", "RGB", "HSV", "Wheel" })[round % 4 + 1]
      ana:set(field, values[field])
      assert.are.same({ values.Hex, rgb }, { ana:get("Hex"), (ana:get("RGB")) })
      near(values.HSV, ana:get("HSV"))
      near(values.Wheel, ana:get("Wheel"))
    end
  end)

  it("keeps the hue while the value slider is at black", function()
    ana:set("Wheel", Vector3.new(0.6, 0.5, 0))
    assert.are.same({ "000000", Vector3.new(0.6, 0.5, 0) }, { ana:get("Hex"), (ana:get("Wheel")) })
  end)

  it("leaves material and transparency alone until the player sets them", function()
    part.Material, part.Transparency = "Glass", 0.5
    ana:set("Hex", "0F0")
    ana:click(part)
    assert.are.same({ "00ff00", "Glass", 0.5 }, { part.Color:ToHex(), part.Material.Name, part.Transparency })
    ana:set("Material", "Wood")
    ana:set("Transparency", "0,25")
    ana:click(part)
    assert.are.same({ "Wood", 0.25 }, { part.Material.Name, part.Transparency })
  end)

  it("picks up a look with the eyedropper or R, even from a Locked part", function()
    part.Color, part.Material, part.Locked = Color3.fromRGB(1, 2, 3), "Slate", true
    ana:set("Eyedropper", true)
    ana:click(part)
    assert.are.same({ "010203", "Slate", false }, { ana:get("Hex"), ana:get("Material").Name, (ana:get("Eyedropper")) })
    ana:aim(Vector3.new(200, 9, 0), support.DOWN)
    ana:press("R")
    assert.are.same({ workspace.Baseplate.Color:ToHex(), 0 }, { ana:get("Hex"), ana.Commits })
  end)

  it("paints a whole selection in one step", function()
    local other = block(Vector3.new(60, 5, 50))
    ana:set("Hex", "#123456")
    ana:box(Vector3.new(55, 60, 50), Vector3.new(40, 5, 40), Vector3.new(70, 5, 60))
    ana:set("Paint")
    assert.are.same({ "123456", "123456", 1 }, { part.Color:ToHex(), other.Color:ToHex(), ana.Commits })
  end)
end)
