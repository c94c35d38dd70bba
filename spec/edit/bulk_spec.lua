-- The bulk methods in a tool, which reads and writes its draft. spec/tools/bulk_spec.lua checks their arithmetic.
local ana, part

local function as_tool(source)
  local module = Instance.new("ModuleScript")
  module.Source = "local part = workspace.Target\n" .. source .. "\nreturn true"
  module.Parent = ana.Player
  task.wait()
end

describe("A tool's bulk move", function()
  before_each(function()
    part = Instance.new("Part", workspace)
    part.Name, part.Position = "Target", Vector3.new(60, 5, 60)
    ana = sim.join("Ana")
    ana:press("K")
  end)

  it("is a draft, which the other bulk methods read, until it is committed", function()
    as_tool([[
      workspace:BulkMoveTo({ part }, { CFrame.new(70, 5, 70) })
      print(select(2, workspace:BulkGetParts({ part }))[1].X, workspace:BulkGetBoundingBox({ part }).X)]])
    assert.are.same({ "70.0\t70.0" }, ana:output())
    assert.are.same({ 60, 70 }, { part.Position.X, ana:sees(part, "Position").X })
    as_tool("tool:Commit()")
    assert.are.equal(70, part.Position.X)
    ana:undo()
    assert.are.equal(60, part.Position.X)
  end)

  it("is refused by the ladder if it holds NaN", function()
    as_tool("workspace:BulkMoveTo({ part }, { CFrame.new(0 / 0, 5, 70) }) tool:Commit()")
    assert.are.same({ 0xD, 60 }, { ana:refusal().code % 16, part.Position.X })
  end)

  it("does not list what a tool may not see", function()
    Instance.new("Part", game:GetService("ServerStorage")).Name = "Secret"
    as_tool([[
      for _, found in ipairs((workspace:BulkGetParts({ game }))) do assert(found.Name ~= "Secret") end
      print("done")]])
    assert.are.same({ "done" }, ana:output())
  end)

  it("is stopped in the middle of a call that outlasts its budget", function()
    local folder = Instance.new("Folder", part)
    for _ = 1, 20000 do
      Instance.new("Folder", folder)
    end
    as_tool("workspace:BulkGetParts(table.create(200000, part.Folder))")
    assert.are.equal(2, ana:refusal().code % 16)
  end)
end)
