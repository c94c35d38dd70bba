local support = require("./support")
local block, pull = support.block, support.pull
local V = Vector3.new
local CAMERA = V(120, 30, 130)

describe("A stroke of Color", function()
  local ana, row
  local function painted()
    local count = 0
    for _, part in ipairs(row) do
      count = count + (part.Color:ToHex() == "123456" and 1 or 0)
    end
    return count
  end
  before_each(function()
    ana, row = sim.join("Ana"), {}
    for index = 1, 200 do
      row[index] = block(V(100 + index * 0.2, 1, 100), V(0.1, 2, 4))
    end
    ana:press("F")
    ana:set("Hex", "123456")
  end)

  it("misses nothing between two places of the pointer, and is one step to undo", function()
    pull(ana, CAMERA, V(100.2, 2, 100), V(140, 2, 100))
    assert.are.same({ 0, "123456" }, { painted(), ana:sees(row[77], "Color"):ToHex() })
    ana:release()
    assert.are.same({ 200, 1 }, { painted(), ana.Commits })
    ana:undo()
    assert.are.equal(0, painted())
  end)

  it("passes over what the player may not change, and what others change meanwhile", function()
    local theirs = support.build_at(sim.join("Bo"), 146, 100)
    row[5].Locked = true
    pull(ana, CAMERA, V(100.2, 2, 100), V(160, 2, 100))
    row[6]:Destroy()
    row[7].Color = Color3.new(1, 1, 1)
    ana:release()
    assert.are.same({ 198, "deb887" }, { painted(), theirs.Color:ToHex(), ana:refusal() })
  end)

  it("is cancelled by Escape, and leaves Shift and the ground to the box", function()
    pull(ana, CAMERA, V(100.2, 2, 100), V(110, 2, 100))
    ana:press("Escape")
    support.look(ana, CAMERA, V(130, 2, 100))
    ana:release()
    pull(ana, CAMERA, V(90, 0, 100), V(110, 2, 100))
    ana:release()
    ana:keyDown("LeftShift")
    pull(ana, CAMERA, V(100.2, 2, 100), V(110, 2, 100))
    ana:release()
    assert.are.same({ 0, 0 }, { painted(), ana.Commits })
  end)

  it("has an eyedropper that keeps the selection, to paint it", function()
    local sample = block(V(100, 1, 120))
    sample.Color = Color3.fromRGB(1, 2, 3)
    ana:keyDown("LeftShift")
    ana:click(row[1])
    ana:keyUp("LeftShift")
    ana:set("Eyedropper", true)
    ana:click(sample)
    ana:set("Paint")
    assert.are.same({ { row[1] }, "010203" }, { ana:selection(), row[1].Color:ToHex() })
  end)
end)
