describe("a tool's window", function()
  local ana
  before_each(function()
    ana = sim.join("Ana")
    ana:press("J")
  end)

  local TAKEN = {
    { "Number", " 2 ", 2 },
    { "Number", "1,5", 1.5 },
    { "Number", "0,125", 0.125 },
    { "Number", "\u{2212}.5\u{A0}", -0.5 },
    { "Number", "+1e3\r\n", 1000 },
    { "Vector", "4, 1.5, 2", Vector3.new(4, 1.5, 2) },
    { "Vector", "1 ,2  ,3", Vector3.new(1, 2, 3) },
    { "Vector", "4 , 1 , 2", Vector3.new(4, 1, 2) },
    { "Vector", "4,1,2", Vector3.new(4, 1, 2) },
    { "Vector", " 4  1,5 -2 ", Vector3.new(4, 1.5, -2) },
    { "Vector", "4,5; 1 ;2", Vector3.new(4.5, 1, 2) },
    { "Vector", { "1,5", " 2", "3 " }, Vector3.new(1.5, 2, 3) },
    { "Hex", " #Ff8000 ", "ff8000" },
    { "Hex", "\u{FEFF}0aF", "00aaff" },
    { "Hex", "123456", "123456" },
    { "Hex", 0x0000FF, "0000ff" },
    { "Choice", " green", "Green" },
    { "Text", "año <b>", "año <b>" },
  }
  it("takes what people type", function()
    for _, row in ipairs(TAKEN) do
      ana:set(row[1], row[2])
      assert.are.same({ row[3] }, { ana:get(row[1]) })
    end
    assert.are.equal(#TAKEN, #ana:output())
  end)

  it("explains anything else at the field, and changes nothing", function()
    local refused = {
      Number = {
        "",
        "abc",
        "1 2",
        "1,2,3",
        "1.5,2",
        "0x10",
        "nan",
        "inf",
        "1e999",
        "2²",
        "1,500",
        "-101",
        0 / 0,
        true,
      },
      Vector = { "1, 2", "1 2 3 4", "1,5,2,3", "a b c", { "1", "", "3" }, { "1" }, Vector3.new(0 / 0, 0, 0), 5 },
      Hex = { "", "#12", "12345", "ggg", "#ff80001", -1, ("f"):rep(500) },
      Choice = { "Blue", 1 },
      Text = { ("ñ"):rep(1001), 5 },
      Note = { "changed" },
    }
    for field, values in pairs(refused) do
      local before = ana:get(field)
      for _, value in ipairs(values) do
        ana:set(field, value)
        local after, problem = ana:get(field)
        assert(after == before and problem, ("%s took %s"):format(field, tostring(value)))
      end
    end
    assert.are.same({}, ana:output())
  end)

  it("says in a plain sentence what to type instead", function()
    for _, row in ipairs({
      { "Number", "abc", "Type a number, such as 2, 1.5 or 1,5" },
      { "Number", "1,500", "1,500 can be read in two ways: use a point for a fraction, or leave the comma out" },
      { "Number", "1e16", "That number is too large" },
      { "Vector", "1, 2", "Type three numbers, such as 4, 1, 2" },
      { "Hex", "ggg", "Type a colour as 3 or 6 hex digits, such as #FF8000" },
      { "Text", ("ñ"):rep(1001), "Use at most 1000 characters" },
      { "Note", "changed", "This field cannot be changed" },
    }) do
      ana:set(row[1], row[2])
      assert.are.equal(row[3], select(2, ana:get(row[1])))
    end
  end)

  it("reads back any number written with either decimal mark", function()
    local random = Random.new(9)
    for _ = 1, 200 do
      local written = ("%." .. ({ 0, 1, 2, 4 })[random:NextInteger(1, 4)] .. "f"):format(random:NextNumber(-100, 9999))
      ana:set("Number", (written:gsub("%.", ",")))
      assert.are.same({ tonumber(written) }, { ana:get("Number") })
    end
  end)

  it("stops its tool when the player closes it", function()
    ana:close()
    assert.are.same({ {}, {} }, { ana:running(), ana:windows() })
  end)

  it("is what a spec means, rather than a newer window of a tool that starts by itself", function()
    local part = Instance.new("Part", workspace)
    part.Position = Vector3.new(50, 5, 50)
    ana:press("X")
    ana:click(part)
    ana:press("J")
    ana:tool("Edit", false)
    ana:tool("Edit")
    ana:set("Copy")
    assert.are.same({ { "Form", "1 selected" }, { "Copy\ttrue" } }, { ana:windows(), ana:output() })
  end)

  it("is its player's alone", function()
    assert.are.same({}, sim.join("Bo"):windows())
  end)
end)

describe("a service's window", function()
  local ana
  before_each(function()
    ana = sim.join("Ana")
  end)

  it("hears the player's buttons, and that the player has left", function()
    local bo = sim.join("Bo")
    ana:say("desk")
    ana:set("Ring")
    ana:set("Ring")
    assert.are.same({ { from = "Ana", text = "desk" }, { text = "Ring 1" }, { text = "Ring 2" } }, ana:chat())
    ana:leave()
    assert.are.same({ { from = "Ana", text = "desk" }, { text = "Ana left the desk" } }, bo:chat())
  end)

  it("can have its values, fields and title replaced, and is harmless once closed", function()
    local window = service:Window(ana.Player, { { name = "Count", type = "number" } })
    window.Values.Count = 3
    assert.are.equal(3, ana:get("Count"))
    window:SetFields({ title = "Next", { name = "Word", type = "text", default = "a" } })
    window:SetError("Word", "too short")
    assert.are.same({ { "Next" }, "a", "too short" }, { ana:windows(), ana:get("Word") })
    window:Close()
    window.Values.Word = "b"
    assert.are.same({ false, {} }, { window.IsOpen, ana:windows(), window.Values.Word })
  end)

  it("names the mistake in a declaration", function()
    for expected, fields in pairs({
      ["did you mean number"] = { { name = "A", type = "nubmer" } },
      ["did you mean default"] = { { name = "A", type = "text", defualt = "" } },
      ["field 2: name must be"] = { { name = "A", type = "text" }, { type = "text" } },
      ["both named A"] = { { name = "A", type = "text" }, { name = "A", type = "hex" } },
      ["expected a Vector3, got number"] = { { name = "A", type = "vector3", default = 1 } },
      ["options must list"] = { { name = "A", type = "choice" } },
      ["a slider needs min and max"] = { { name = "A", type = "number", slider = true } },
      ["a list of up to 64 fields"] = { name = "A", type = "text" },
    }) do
      assert.matches(expected, select(2, pcall(service.Window, service, ana.Player, fields)))
    end
  end)

  it("blames the script's own line for a mistake, and no line of the host's", function()
    local _, message = pcall(function()
      service:Window(ana.Player, { { name = "A", type = "boolean", default = 1 } })
    end)
    assert.matches("^[^:]*window_spec.lua:%d+: field 1: bad default %(expected a boolean, got number%)$", message)
  end)

  it("is one of at most eight", function()
    for _ = 1, 8 do
      service:Window(ana.Player, {})
    end
    assert.matches("at most 8 windows", select(2, pcall(service.Window, service, ana.Player, {})))
  end)
end)
