-- UDim, UDim2, Rect, NumberRange, the sequences and Font.
local RED, BLUE = Color3.new(1, 0, 0), Color3.new(0, 0, 1)
local point = NumberSequenceKeypoint.new

local function refuses(words, work, ...)
  assert.matches(words, select(2, pcall(work, ...)), 1, true)
end

local function samples()
  return {
    { UDim.new(0.5, 10), "UDim", "0.5, 10" },
    { UDim2.new(0.1, -2, 1, 30), "UDim2", "{0.1, -2}, {1, 30}" },
    { Rect.new(1, 2, 3, 4.5), "Rect", "1, 2, 3, 4.5" },
    { NumberRange.new(1, 2.5), "NumberRange", "1 2.5 " },
    {
      NumberSequence.new({ point(0, 1), point(0.5, 2, 0.25), point(1, 3) }),
      "NumberSequence",
      "0 1 0 0.5 2 0.25 1 3 0 ",
    },
    { ColorSequence.new(RED, BLUE), "ColorSequence", "0 1 0 0 0 1 0 0 1 0 " },
    { Font.fromId(12, "Bold", "Italic"), "Font", "Font { Family = rbxassetid://12, Weight = Bold, Style = Italic }" },
  }
end

describe("each of these types", function()
  it("has Roblox's name and text, and equals only its twin", function()
    for i, sample in ipairs(samples()) do
      assert.equal(sample[2], typeof(sample[1]))
      assert.equal(sample[3], tostring(sample[1]))
      for j, other in ipairs(samples()) do
        assert.equal(i == j, sample[1] == other[1])
      end
    end
  end)

  it("is kept by an attribute, a clone and a bindable", function()
    local folder, echo = Instance.new("Folder"), Instance.new("BindableFunction")
    echo.OnInvoke = function(list)
      return list[1]
    end
    for _, sample in ipairs(samples()) do
      folder:SetAttribute("Sample", sample[1])
      assert.is_true(sample[1] == folder:Clone():GetAttribute("Sample"))
      assert.is_true(sample[1] == echo:Invoke({ sample[1] }))
    end
    refuses("cannot hold a value of type NumberSequenceKeypoint", folder.SetAttribute, folder, "Sample", point(0, 1))
  end)
end)

describe("UDim2", function()
  it("has whole offsets, and adds, subtracts and blends", function()
    local a = UDim2.new(UDim.new(1, 10.9), UDim.new(0.5, -3.9))
    assert.same({ 1.0, 10, 0.5, -3 }, { a.X.Scale, a.Width.Offset, a.Height.Scale, a.Y.Offset })
    assert.is_true(a == UDim2.fromScale(1, 0.5) + UDim2.fromOffset(10, -3))
    assert.is_true(-a == UDim2.new() - a)
    assert.is_true(UDim2.new():Lerp(a, 0.5) == UDim2.new(0.5, 5, 0.25, -1))
    assert.is_true(a.X + a.Y == UDim.new(1.5, 7))
    refuses("UDim2 expected, got UDim", function()
      return a + a.X
    end)
  end)
end)

describe("Rect and NumberRange", function()
  it("keep their ends in order", function()
    local rect = Rect.new(Vector2.new(5, 1), Vector2.new(2, 3))
    assert.same({ 2.0, 3.0, 3.0, 2.0 }, { rect.Min.X, rect.Max.Y, rect.Width, rect.Height })
    assert.equal(4, NumberRange.new(4).Max)
    refuses("maximum cannot be less than its minimum", NumberRange.new, 2, 1)
  end)
end)

describe("a sequence", function()
  it("lists its keypoints", function()
    local last =
      ColorSequence.new({ ColorSequenceKeypoint.new(0, RED), ColorSequenceKeypoint.new(1, BLUE) }).Keypoints[2]
    assert.is_true(last.Time == 1 and last.Value == BLUE)
    assert.is_true(NumberSequence.new(3).Keypoints[2] == point(1, 3, 0))
  end)

  it("says which rule its keypoints break", function()
    refuses("needs 2 to 20 keypoints", NumberSequence.new, { point(0, 1) })
    refuses("needs 2 to 20 keypoints", NumberSequence.new, table.create(21, point(0, 1)))
    refuses("must start at time 0", NumberSequence.new, { point(0.5, 1), point(1, 1) })
    refuses("must end at time 1", NumberSequence.new, { point(0, 1), point(0.5, 1) })
    refuses("in order of time", NumberSequence.new, { point(0, 1), point(0.7, 1), point(0.2, 1), point(1, 1) })
    refuses("cannot hold NaN", NumberSequence.new, 0 / 0)
    refuses("item 2 of the list is not a NumberSequenceKeypoint", NumberSequence.new, { point(0, 1), 1 })
  end)
end)

describe("Font", function()
  it("has a face for each item of Enum.Font", function()
    assert.is_true(Font.fromEnum(Enum.Font.SourceSansBold) == Font.fromName("SourceSansPro", Enum.FontWeight.Bold))
    assert.equal(Enum.FontStyle.Italic, Font.fromEnum(Enum.Font.SourceSansItalic).Style)
    assert.equal("rbxasset://fonts/families/Bangers.json", Font.fromEnum(Enum.Font.Bangers).Family)
    refuses("Enum.Font.Unknown is no font", Font.fromEnum, Enum.Font.Unknown)
  end)

  it("can be changed, which leaves a stored copy alone", function()
    local font, folder = Font.new("a"), Instance.new("Folder")
    folder:SetAttribute("Face", font)
    font.Bold, font.Family = true, ("b"):rep(200)
    assert.same({ 700, 200 }, { font.Weight.Value, #font.Family })
    assert.is_true(folder:GetAttribute("Face") == Font.new("a"))
    refuses("at most 200 bytes", Font.new, ("b"):rep(201))
  end)
end)
