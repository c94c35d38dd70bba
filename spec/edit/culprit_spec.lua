local rig = require("./rig")

describe("a refusal", function()
  local ana, brick

  local function reason(source)
    local _, message = rig.try(ana, brick, source)
    ana:refusal() -- The rig commits too, which is refused as empty after a source that has committed.
    return message
  end

  before_each(function()
    ana = rig.join("Ana")
    rig.does(ana, workspace, 'Instance.new("Part", it).Position = Vector3.new(30, 5, 30)')
    brick = rig.newest(ana)
    brick.Name = "Brick"
  end)

  it("names the part, and the side that the tool gave", function()
    for _, side in ipairs({ 0, -3, 0.01, 600, 5000 }) do
      local expected = ("A side of %g is outside 0.05 to 512 (Brick, with Size 2, %g, 4)"):format(side, side)
      local size = ("Vector3.new(2, %g, 4)"):format(side)
      assert.equal(expected, reason("it.Size = " .. size))
      assert.equal(expected, reason("tool:Commit(it, { Size = " .. size .. " })"))
      assert.equal(expected, reason("local new = it:Clone() new.Size, new.Parent = " .. size .. ", workspace"))
    end
  end)

  it("does not pass off a clamped side as the one that was given", function()
    local source = "local new = it:Clone() new.Size = Vector3.new(0, 1, 1) new:Clone().Parent = workspace"
    assert.matches("A side of 0.001 or less", reason(source), 1, true)
  end)

  it("names the part and the value for a place, NaN, a type and a right", function()
    local function ends(ending, source)
      assert.equal(ending, reason(source):sub(-#ending))
    end
    ends("away from you (Brick, with Position 3000, 5, 0)", "it.Position = Vector3.new(3000, 5, 0)")
    ends("infinity (Brick, with CFrame inf, 0, 0)", "it.CFrame = CFrame.new(math.huge, 0, 0)")
    ends('not string (Brick, with Size "big")', 'tool:Commit(it, { Size = "big" })')
    ends("`may` list (Brick, with Transparency 0.5)", "it.Transparency = 0.5")
    ends("`may` list (Brick)", "it.Color = Color3.new()")
  end)
end)
