-- spec/host/library/translated.lua has the translator's cases. These show it at work in a world, and in the page.

local function module_of(source)
  local module = Instance.new("ModuleScript")
  module.Name = "Module"
  module.Source = source
  return module
end

describe("Luau", function()
  it("is translated in a script, whose numbers stay Lua's", function()
    local source = "local n: number = 0 for _, v in { 1, 2 } do n += v end return `{n / 1} {if n > 2 then nil else 1}`"
    assert.equal("3.0 nil", require(module_of(source)))
  end)

  it("has its own meanings in a .luau file, beside Lua's", function()
    local roblox = require("./luau_module.luau")
    assert.equal("Room5 0.30000000000000004 nan 1e+21 he", roblox.describe(10))
    assert.equal("5.0", tostring(10 / 2))
    assert.has_error(function()
      return ("hello"):sub(1, 2.5)
    end)
  end)

  it("gives a loop with pairs or next the keys from 1 on in order", function()
    assert.equal(("1234"):rep(4), require("./luau_module.luau").keys_of_levels())
  end)

  it("gives a signal's integers to Roblox code as floats, and to Lua as they are", function()
    local cash, squares, kind = Instance.new("IntValue"), {}, nil
    task.spawn(require("./luau_module.luau").square_changes, cash, squares)
    cash.Changed:Connect(function(value)
      kind = math.type(value)
    end)
    cash.Value = 4000000000
    task.wait()
    assert.same({ 1.6e19, 1.6e19 }, squares)
    assert.equal("integer", kind)
  end)

  it("waits in the middle of a translated statement", function()
    assert.equal("1 2", require("./luau_module.luau").wait_twice())
  end)
end)
