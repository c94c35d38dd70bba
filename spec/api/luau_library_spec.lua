local cases = require("./luau_library.luau")

describe("Luau's library", function()
  for _, group in ipairs({ cases.portable, cases.here }) do
    for name, case in pairs(group) do
      it(name, case)
    end
  end

  it("leaves a .lua file its globals and meanings", function()
    for _, name in ipairs({ "buffer", "debug", "gcinfo", "newproxy", "shared", "vector" }) do
      assert.is_nil(_ENV[name])
    end
    assert.equal("userdata", type(Vector3.one))
    assert.equal("x", (("ab"):gsub("%a*", "x")))
    assert.equal(next, (pairs({})))
    assert.has_error(function()
      return ("%*"):format(1)
    end)
  end)

  it("freezes in a .lua file too", function()
    local frozen = table.freeze({ 2, 1, name = "a" })
    assert.same({ 2, 1, name = "a" }, frozen)
    assert.same({ "21", 2, 1 }, { table.concat(frozen), table.unpack(frozen) })
    for _, change in ipairs({ table.remove, table.sort, table.clear }) do
      assert.error_matches(function()
        change(frozen)
      end, "readonly")
    end
    assert.error_matches(function()
      table.insert(frozen, 1, 0)
    end, "readonly")
  end)

  it("shares _G and shared among files of Roblox code", function()
    local other = require("./luau_module.luau")
    assert.is_true(other.G == cases.G and other.shared == cases.shared)
    assert.is_true(cases.G ~= cases.shared and cases.G ~= _G)
  end)
end)
