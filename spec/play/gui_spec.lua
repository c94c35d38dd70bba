-- Layout, as a script reads it. The screen of a spec is 1280 by 720, of which the host's bar takes the top 58 pixels.
local screen

local function make(class, parent, properties)
  local instance = Instance.new(class)
  for name, value in pairs(properties or {}) do
    instance[name] = value
  end
  instance.Parent = parent
  return instance
end

local function box(parent, width, height, properties)
  local frame = make("Frame", parent, properties)
  frame.Size = UDim2.fromOffset(width, height)
  return frame
end

local function rectangle(object)
  local position, size = object.AbsolutePosition, object.AbsoluteSize
  return ("%g,%g %gx%g"):format(position.X, position.Y, size.X, size.Y)
end

local function label(text, properties)
  local made =
    make("TextLabel", screen, { Text = text, Font = "Code", TextSize = 20, Size = UDim2.fromOffset(100, 50) })
  for name, value in pairs(properties or {}) do
    made[name] = value
  end
  return made
end

before_each(function()
  screen = make("ScreenGui", sim.join("Ana").Player.PlayerGui)
end)

describe("an object", function()
  it("is placed by scales, offsets and its anchor", function()
    local frame = make("Frame", screen, {
      Size = UDim2.new(0.5, -40, 0, 100),
      Position = UDim2.new(0.5, 0, 1, -10),
      AnchorPoint = Vector2.new(0.5, 1),
    })
    assert.equal("0,0 1280x662", rectangle(screen))
    assert.equal("340,552 600x100", rectangle(frame))
    screen.IgnoreGuiInset = true
    assert.equal("0,-58 1280x720", rectangle(screen))
    assert.equal("340,552 600x100", rectangle(frame))
  end)

  it("keeps inside padding, through a folder", function()
    local outer = box(screen, 200, 100)
    make("UIPadding", outer, { PaddingLeft = UDim.new(0.1, 0), PaddingBottom = UDim.new(0, 30) })
    assert.equal("20,0 180x70", rectangle(make("Frame", make("Folder", outer), { Size = UDim2.fromScale(1, 1) })))
  end)

  it("obeys its constraints", function()
    local frame = box(screen, 300, 100)
    local aspect = make("UIAspectRatioConstraint", frame, { AspectRatio = 2 })
    assert.equal("0,0 200x100", rectangle(frame))
    aspect:Destroy()
    make("UISizeConstraint", frame, { MaxSize = Vector2.new(250, math.huge), MinSize = Vector2.new(0, 120) })
    assert.equal("0,0 250x120", rectangle(frame))
    local square = make("Frame", frame, { Size = UDim2.fromScale(0.5, 0.5), SizeConstraint = "RelativeYY" })
    assert.equal("0,0 60x60", rectangle(square))
  end)

  it("is scaled about its anchor and turned about its middle, with its children", function()
    local frame = box(screen, 100, 100, { Position = UDim2.fromOffset(200, 200), AnchorPoint = Vector2.one / 2 })
    local child = box(frame, 10, 10)
    make("UIScale", frame, { Scale = 2 })
    assert.equal("100,100 200x200", rectangle(frame))
    assert.equal("100,100 20x20", rectangle(child))
    frame.Rotation = 90
    assert.equal("280,100 20x20", rectangle(child))
    assert.equal(90, child.AbsoluteRotation)
  end)

  it("has a size outside any GUI, which cannot be assigned", function()
    local frame = box(nil, 30, 40)
    assert.equal("0,0 30x40", rectangle(frame))
    assert.error_matches(function()
      frame.AbsoluteSize = Vector2.zero
    end, "AbsoluteSize is read%-only")
  end)

  it("on a surface has the pixels of its canvas or of its part", function()
    local surface = make("SurfaceGui", make("Part", workspace, { Size = Vector3.new(4, 2, 6) }))
    assert.equal("0,0 800x600", rectangle(surface))
    surface.SizingMode, surface.Face = "PixelsPerStud", "Left"
    assert.equal("0,0 300x100", rectangle(surface))
  end)
end)

describe("a layout", function()
  it("lists the visible siblings in order", function()
    local frame = box(screen, 200, 200)
    local list = make("UIListLayout", frame, { Padding = UDim.new(0, 5), HorizontalAlignment = "Center" })
    local b, a = box(frame, 100, 20, { Name = "B" }), box(frame, 50, 30, { Name = "A", LayoutOrder = 1 })
    box(frame, 10, 10, { Name = "AA", Visible = false })
    assert.same({ "75,0 50x30", "50,35 100x20" }, { rectangle(a), rectangle(b) })
    assert.equal(Vector2.new(100, 55), list.AbsoluteContentSize)
    list.SortOrder, list.FillDirection, list.VerticalAlignment = "LayoutOrder", "Horizontal", "Bottom"
    assert.same({ "127.5,170 50x30", "22.5,180 100x20" }, { rectangle(a), rectangle(b) })
    list.Wraps, frame.Size = true, UDim2.fromOffset(120, 200)
    assert.same({ "35,170 50x30", "10,145 100x20" }, { rectangle(a), rectangle(b) })
  end)

  it("shares out the spare room of a list that flexes", function()
    local frame = box(screen, 300, 100)
    local list = make("UIListLayout", frame, { FillDirection = "Horizontal", HorizontalFlex = "SpaceBetween" })
    local a, b = box(frame, 50, 10), box(frame, 50, 20)
    assert.same({ "0,0 50x10", "250,0 50x20" }, { rectangle(a), rectangle(b) })
    list.HorizontalFlex, list.ItemLineAlignment = "SpaceAround", "End"
    assert.same({ "50,10 50x10", "200,0 50x20" }, { rectangle(a), rectangle(b) })
    list.HorizontalFlex, list.VerticalFlex, list.ItemLineAlignment = "Fill", "Fill", "Automatic"
    assert.same({ "0,0 150x100", "150,0 150x100" }, { rectangle(a), rectangle(b) })
    list.HorizontalFlex, list.VerticalFlex, frame.Size = "None", "None", UDim2.fromOffset(80, 100)
    make("UIFlexItem", a, { FlexMode = "Shrink" })
    assert.same({ "0,0 30x10", "30,0 50x20" }, { rectangle(a), rectangle(b) })
  end)

  it("fills a grid from its corner", function()
    local frame, last = box(screen, 310, 400), nil
    local grid = make("UIGridLayout", frame)
    for _ = 1, 4 do
      last = box(frame, 1, 1)
    end
    assert.equal("0,105 100x100", rectangle(last))
    assert.same({ Vector2.new(3, 2), Vector2.new(310, 205) }, { grid.AbsoluteCellCount, grid.AbsoluteContentSize })
    grid.StartCorner, grid.FillDirectionMaxCells = "BottomLeft", 2
    assert.equal("105,0 100x100", rectangle(last))
  end)

  it("grows a frame and a canvas, which scrolls", function()
    local scroller = make("ScrollingFrame", screen, { Size = UDim2.fromOffset(100, 100), CanvasSize = UDim2.new() })
    local frame = make("Frame", scroller, { Size = UDim2.fromScale(1, 0), AutomaticSize = "Y" })
    make("UIListLayout", frame)
    box(frame, 10, 150)
    local last = box(frame, 10, 100)
    assert.equal("0,0 100x250", rectangle(frame))
    assert.equal(Vector2.new(100, 100), scroller.AbsoluteCanvasSize)
    scroller.AutomaticCanvasSize, scroller.CanvasPosition = "Y", Vector2.new(0, 9999)
    assert.equal(Vector2.new(100, 250), scroller.AbsoluteCanvasSize)
    assert.equal("0,0 10x100", rectangle(last))
  end)

  it("fires the signal of a size once in a tick in which it has changed", function()
    local list, heard = make("UIListLayout", screen), {}
    list:GetPropertyChangedSignal("AbsoluteContentSize"):Connect(function()
      heard[#heard + 1] = list.AbsoluteContentSize.Y
    end)
    box(screen, 10, 10)
    local second = box(screen, 10, 20)
    task.wait(0.1)
    second.Name = "Renamed"
    task.wait(0.1)
    second:Destroy()
    task.wait(0.1)
    assert.same({ 30, 10 }, heard)
  end)
end)

describe("a text", function()
  it("wraps, and grows its label", function()
    local text = label("one two three")
    assert.same({ Vector2.new(130, 20), false }, { text.TextBounds, text.TextFits })
    text.TextWrapped = true
    assert.same({ Vector2.new(70, 40), true }, { text.TextBounds, text.TextFits })
    text.Text, text.AutomaticSize = "one two three\nfour\n\nfive", "Y"
    assert.equal("0,0 100x100", rectangle(text))
  end)

  it("is scaled to the largest size that splits no word, within its limits", function()
    local text = label("abcde", { TextScaled = true })
    assert.equal(Vector2.new(100, 40), text.TextBounds)
    make("UITextSizeConstraint", text, { MaxTextSize = 10 })
    assert.equal(Vector2.new(25, 10), text.TextBounds)
  end)

  it("loses its tags only if all are known and closed", function()
    local function content(text)
      return label(text, { RichText = true }).ContentText
    end
    assert.equal("a <b>\nC", content('<font color="#FF0000"><b>a</b></font> &lt;b&gt;<br/><!-- > --><uc>c</uc>'))
    for _, text in ipairs({ "<b>a", "<b>a</i>", "<script>a</script>", "a < b", "</b>" }) do
      assert.equal(text, content(text))
    end
    assert.equal(Vector2.new(30, 40), label('a<font size="40">b</font>', { RichText = true }).TextBounds)
  end)

  it("has Roblox's older names", function()
    local text =
      label("a", { FontSize = Enum.FontSize.Size24, TextWrap = true, TextColor = BrickColor.new("Really red") })
    assert.same({ 24, true, Color3.new(1, 0, 0) }, { text.TextSize, text.TextWrapped, text.TextColor3 })
    assert.equal(Enum.FontSize.Size24, text.FontSize)
  end)
end)

describe("TweenPosition", function()
  it("gives way only to a tween that overrides it", function()
    local frame, ends = box(screen, 10, 10), {}
    local function note(status)
      ends[#ends + 1] = status.Name
    end
    assert.is_true(frame:TweenPosition(UDim2.fromOffset(100, 0), "Out", "Linear", 1, false, note))
    assert.is_false(frame:TweenPosition(UDim2.fromOffset(0, 100)))
    task.wait(0.5)
    assert.near(50, frame.AbsolutePosition.X, 2)
    assert.is_true(
      frame:TweenSizeAndPosition(UDim2.fromOffset(5, 5), UDim2.fromOffset(0, 7), nil, nil, 0.2, true, note)
    )
    task.wait(0.3)
    assert.equal("0,7 5x5", rectangle(frame))
    assert.same({ "Canceled", "Completed" }, ends)
  end)
end)

describe("a large tree", function()
  it("is laid out up to its limit", function()
    local last
    for _ = 1, 5000 do
      last = box(screen, 10, 10)
    end
    assert.equal("0,0 10x10", rectangle(screen.Frame))
    assert.equal("0,0 0x0", rectangle(last))
  end)

  it("of frames that each grow and fill their parent is laid out in bounded work", function()
    local at = screen
    for _ = 1, 60 do
      at = make("Frame", at, { Size = UDim2.new(1, 1, 1, 1), AutomaticSize = "XY" })
    end
    assert.is_true(at.AbsoluteSize.X > 1280)
  end)

  it("is the same after any changes as a copy that is laid out afresh", function()
    local random, all = Random.new(7), { screen }
    local function pick(list)
      return list[random:NextInteger(1, #list)]
    end
    local function udim2()
      return UDim2.new(pick({ 0, 0.5, 1 }), pick({ 0, 30, 80 }), pick({ 0, 0.25 }), pick({ 0, 20, 50 }))
    end
    local MODIFIERS = { "UIListLayout", "UIGridLayout", "UIAspectRatioConstraint", "UIScale" }
    for _ = 1, 300 do
      local object, other, step = pick(all), pick(all), random:NextInteger(1, 8)
      if step <= 2 or object == screen then
        all[#all + 1] = make(pick({ "Frame", "TextLabel", "ScrollingFrame" }), object, { Size = udim2() })
      elseif step == 3 then
        local old = object:FindFirstChildWhichIsA("UIComponent")
        make(pick(MODIFIERS), not old and object or nil)
        if old then old.Parent = other end
      elseif step == 4 and other ~= object and not other:IsDescendantOf(object) then
        object.Parent = other
      else
        local name = pick({ "Size", "Position", "Visible", "AutomaticSize", "Name" })
        local values = { Visible = { true, false }, AutomaticSize = { "None", "Y", "XY" }, Name = { "A", "B" } }
        object[name] = pick(values[name] or { udim2() })
      end
      if random:NextInteger(1, 3) == 1 then rectangle(pick(all)) end
    end
    local copy = screen:Clone()
    copy.Parent = screen.Parent
    local fresh = copy:GetDescendants()
    for index, object in ipairs(screen:GetDescendants()) do
      if object:IsA("GuiObject") then assert.equal(rectangle(fresh[index]), rectangle(object)) end
    end
  end)

  it("is the same as a fresh copy after each change to a text, a modifier or a size", function()
    local random, labels, changes = Random.new(3), {}, {}
    local function pick(list)
      return list[random:NextInteger(1, #list)]
    end
    local function vary(instance, name, values)
      changes[#changes + 1] = function()
        instance[name] = pick(values)
      end
    end
    for index = 1, 20 do
      local parent = labels[index // 3] or screen
      local made = label("", { Parent = index % 7 == 0 and make("Folder", parent) or parent })
      labels[index] = made
      vary(made, "Text", { "", "word", ("many words "):rep(4) })
      vary(made, "TextWrapped", { true, false })
      vary(made, "AutomaticSize", { "None", "None", "X", "Y" })
      vary(made, "SizeConstraint", { "RelativeXY", "RelativeXX" })
      vary(made, "Size", { UDim2.fromOffset(90, 40), UDim2.fromScale(0.5, 0.5) })
      vary(make("UIScale", made), "Scale", { 1, 2 })
      vary(make("UIPadding", made), "PaddingTop", { UDim.new(), UDim.new(0, 9) })
      if index % 2 == 0 then vary(make("UIListLayout", made), "HorizontalFlex", { "None", "Fill" }) end
    end
    for _ = 1, 200 do
      for _ = 1, random:NextInteger(1, 3) do
        pick(changes)()
      end
      local copy = screen:Clone()
      copy.Parent = screen.Parent
      local fresh = copy:GetDescendants()
      for index, object in ipairs(screen:GetDescendants()) do
        if object:IsA("TextLabel") then
          assert.equal(rectangle(fresh[index]), rectangle(object))
          assert.equal(fresh[index].TextBounds, object.TextBounds)
        end
      end
      copy:Destroy()
    end
  end)
end)
