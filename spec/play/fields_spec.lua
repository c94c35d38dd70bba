describe("a window's fields", function()
  local ana, window, heard

  local function open(fields)
    window, heard = service:Window(ana.Player, fields), {}
    window.Edited:Connect(function(_, ...)
      table.insert(heard, { ... })
    end)
  end

  local function problemAfter(name, value)
    ana:set(name, value)
    return (select(2, ana:get(name)))
  end

  local function mistakeIn(name, value)
    return (select(
      2,
      pcall(function()
        window.Values[name] = value
      end)
    ))
  end

  before_each(function()
    ana = sim.join("Ana")
  end)

  describe("a vector", function()
    before_each(function()
      open({ { name = "Size", type = "vector3", default = Vector3.new(4, 0.01, 2), min = 0.05, max = 512 } })
    end)

    it("says which components were typed, and holds only those to its bounds", function()
      ana:set("Size", { X = "1,5" })
      ana:set("Size", { "1.5", "0.01", "7", "Z" })
      ana:set("Size", "1 2 3")
      assert.are.same({
        { Vector3.new(1.5, 0.01, 2), { X = 1.5 } },
        { Vector3.new(1.5, 0.01, 7), { Z = 7 } },
        { Vector3.new(1, 2, 3), { X = 1, Y = 2, Z = 3 } },
      }, heard)
    end)

    it("reports the other boxes as the player sees them, within its bounds", function()
      ana:set("Size", { "9", "8", "7", "Y" })
      assert.are.equal("Type a number from 0.05 to 512", problemAfter("Size", { "900", "1", "7", "Y" }))
      assert.are.same({ { Vector3.new(9, 8, 7), { Y = 8 } } }, heard)
    end)

    it("keeps mixed components mixed until they are typed", function()
      window.Values.Size = { Z = 2 }
      ana:set("Size", { "", "5", "2", "Y" })
      assert.are.same({ Y = 5, Z = 2 }, window.Values.Size)
      assert.are.same({ { Vector3.new(0.05, 5, 2), { Y = 5 } } }, heard)
      ana:set("Size", { X = 1 })
      assert.are.equal(Vector3.new(1, 5, 2), window.Values.Size)
    end)

    it("needs all three boxes while it has no value", function()
      window.Values.Size = nil
      assert.are.equal("Type a number in each box", problemAfter("Size", { "1", "", "", "X" }))
      ana:set("Size", { "1", "2", "3", "Z" })
      assert.are.same({ { Vector3.new(1, 2, 3), { Z = 3 } } }, heard)
    end)

    it("refuses what is no component", function()
      for _, value in ipairs({
        {},
        { W = 1 },
        { X = true },
        { X = "" },
        { "1", "2", "3", "W" },
        { "1", "2", true, "X" },
      }) do
        assert(problemAfter("Size", value))
      end
      assert.are.same({}, heard)
      assert.matches("there is no key 'x'", mistakeIn("Size", { x = 1 }))
      assert.matches("expected a number for X, got string", mistakeIn("Size", { X = "1" }))
      assert.matches("finite", mistakeIn("Size", { X = 1e300 }))
    end)
  end)

  it("can be empty, and read-only, whatever their type", function()
    local samples = {
      number = 1,
      vector3 = Vector3.one,
      boolean = true,
      text = "a",
      choice = "a",
      color = Color3.new(1, 0, 0),
      hex = "ff0000",
      wheel = Vector3.one,
    }
    for type, sample in pairs(samples) do
      open({
        { name = "Open", type = type, options = { "a" } },
        { name = "Fixed", type = type, options = { "a" }, readOnly = true },
      })
      window.Values.Open, window.Values.Fixed = nil, sample
      assert.is_nil((ana:get("Open")))
      ana:set("Open", sample)
      assert.are.equal("This field cannot be changed", problemAfter("Fixed", sample))
      assert.are.same({ 1, sample, sample }, { #heard, window.Values.Open, window.Values.Fixed })
      window:Close()
    end
  end)

  describe("a list", function()
    local ROWS = {
      { id = 1, text = "House", open = false, renamable = true },
      { id = "1", text = "Door", detail = "Part", depth = 1, selected = true },
    }
    before_each(function()
      open({ { name = "Tree", type = "list" } })
      assert.are.same({}, window.Values.Tree)
      window.Values.Tree = ROWS
    end)

    it("reports each act, from a spec or a page, and leaves its rows to the script", function()
      ana:set("Tree", { action = "select", id = "1", adds = true })
      ana:set("Tree", { action = "toggle", id = 1 })
      ana:set("Tree", { "rename", 1.0, "  Año 2 ", false })
      ana:set("Tree", { "activate", "1", "ignored", false })
      assert.are.same({
        { { action = "select", id = "1", adds = true } },
        { { action = "toggle", id = 1, adds = false } },
        { { action = "rename", id = 1, text = "Año 2", adds = false } },
        { { action = "activate", id = "1", adds = false } },
      }, heard)
      assert.are.equal("integer", math.type(heard[3][1].id))
      assert.are.same({ ROWS }, { ana:get("Tree") })
    end)

    it("takes whole floats as ids and depths, as Roblox code gives them", function()
      window.Values.Tree = { { id = 7.0, text = "Seven", depth = 1.0 } }
      ana:set("Tree", { action = "activate", id = 7 })
      assert.are.same({ { { action = "activate", id = 7, adds = false } } }, heard)
      assert.error_matches(function()
        window.Values.Tree = { { id = 7.0, text = "Seven" }, { id = 7, text = "Again" } }
      end, "same id")
    end)

    it("refuses an act that the row does not offer", function()
      for _, case in ipairs({
        { { action = "select", id = 2 }, "That row is no longer in the list" },
        { { action = "select" }, "That row is no longer in the list" },
        { { action = "toggle", id = "1" }, "That row does not open" },
        { { action = "rename", id = "1", text = "a" }, "That row cannot be renamed" },
        { { action = "rename", id = 1, text = "  " }, "Type a name" },
        { { action = "rename", id = 1, text = ("a"):rep(1001) }, "Use at most 1000 characters" },
        { { action = "delete", id = 1 }, "The action must be select, toggle, rename or activate" },
        { "select", "A list takes a table with an action and the id of a row" },
      }) do
        assert.are.equal(case[2], problemAfter("Tree", case[1]))
      end
      assert.are.same({}, heard)
    end)

    it("names the mistake in a row", function()
      for expected, rows in pairs({
        ["row 1 must be a table"] = { "a" },
        ["row 1: text must be a string"] = { { id = 1 } },
        ["row 1: id must be an integer"] = { { id = 1.5, text = "" } },
        ["row 1: depth must be"] = { { id = 1, text = "", depth = -1 } },
        ["did you mean selected"] = { { id = 1, text = "", selcted = true } },
        ["rows 1 and 3 have the same id"] = { ROWS[1], ROWS[2], ROWS[1] },
        ["expected a list of rows, got string"] = "a",
      }) do
        assert.matches(expected, mistakeIn("Tree", rows))
      end
      assert.are.same(ROWS, window.Values.Tree)
    end)

    it("holds 5,000 rows", function()
      local rows = {}
      for id = 1, 5000 do
        rows[id] = { id = id, text = "Part" }
      end
      window.Values.Tree = rows
      ana:set("Tree", { action = "select", id = 5000 })
      assert.are.equal(5000, heard[1][1].id)
      rows[5001] = { id = 0, text = "" }
      assert.matches("up to 5000 rows", mistakeIn("Tree", rows))
    end)
  end)
end)
