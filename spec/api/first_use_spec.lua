-- Each case has a new Lua state, where a class's members are bound only as they are used, and stock files share the
-- state's libraries. Neither may show.
describe("the first use of a class", function()
  it("may be a write", function()
    local light = Instance.new("PointLight")
    light.Range = 12
    assert.are.equal(12, light.Range)
  end)

  it("may be a write to a method, which is refused", function()
    assert.error_matches(function()
      Instance.new("PointLight").Clone = 1
    end, "Clone is read%-only")
  end)

  it("may be a slip, for which any member is suggested", function()
    assert.error_matches(function()
      return Instance.new("PointLight").Brightnes
    end, "did you mean Brightness")
  end)

  it("may be a child's name, after which members still come before children", function()
    local light = Instance.new("PointLight")
    for _, name in ipairs({ "Bulb", "Range" }) do
      local child = Instance.new("Folder")
      child.Name, child.Parent = name, light
    end
    assert.are.equal("Folder", light.Bulb.ClassName)
    assert.are.equal("number", type(light.Range))
  end)

  it("may be a key that only begins as a member's name does", function()
    local light = Instance.new("PointLight")
    assert.has_error(function()
      return light["Range\0"]
    end)
    assert.are.equal("number", type(light.Range))
  end)
end)

describe("a stock module", function()
  it("is untouched by what the script that requires it does to its own libraries", function()
    for _, library in ipairs({ math, table, string }) do
      for name in pairs(library) do
        rawset(library, name, nil)
      end
    end
    local rooms = require("@stock/rooms")
    assert(type(rooms) == "table" and next(rooms))
    assert(math.floor == nil)
  end)
end)

describe("luassert, which is loaded as it is used,", function()
  it("has its matchers after a plain assertion", function()
    assert.are.equal(1, 1)
    assert.is_true(match.is_any_of(match.is_nil(), match.is_string())("text"))
  end)

  it("knows of spies before any is made", function()
    assert.error_matches(function()
      assert.spy(print).was.called()
    end, "must not be the original function")
  end)
end)
