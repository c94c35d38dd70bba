describe("Array", function()
  local ana, post

  local function copies()
    local found = {}
    for _, child in ipairs(workspace["Ana.reg"]:GetChildren()) do
      if child.Name == "Post" then table.insert(found, child) end
    end
    return found
  end

  before_each(function()
    post = Instance.new("Part")
    post.Name, post.Position, post.Parent = "Post", Vector3.new(40, 1, 40), workspace
    ana = sim.join("Ana")
    ana:press("Y")
  end)

  it("shows ghosts, then makes a row that one undo takes back", function()
    ana:click(post)
    assert.are.equal(3, #ana:shown())
    assert.are.equal(0, #copies())
    ana:set("Repeat")
    assert.are.equal(Vector3.new(58, 1, 40), copies()[3].Position)
    assert.are.equal(0, copies()[3].Transparency)
    ana:undo()
    assert.are.equal(0, #copies())
  end)

  it("bends the row into a ring", function()
    ana:click(post)
    ana:set("Turn", 90)
    ana:set("Repeat")
    assert.is_true(copies()[2].Position:FuzzyEq(Vector3.new(46, 1, 34), 1e-4))
    assert.is_true(copies()[3].Position:FuzzyEq(Vector3.new(40, 1, 34), 1e-4))
  end)

  it("repeats the parts and models of a folder that is selected in the Explorer", function()
    local fence, gate = Instance.new("Folder", workspace), Instance.new("Model")
    post:Clone().Parent, gate.Name, gate.Parent = gate, "Gate", Instance.new("Folder", fence)
    fence.Name, post.Parent = "Fence", fence
    Instance.new("Part", fence).Locked = true
    ana:tool("Explorer")
    ana:set("Search", "fence")
    ana:set("Tree", { action = "select", id = ana:get("Tree")[1].id })
    ana:set("Repeat")
    assert.are.same({ 3, 6 }, { #copies(), #workspace["Ana.reg"]:GetChildren() })
  end)

  it("asks for a selection", function()
    ana:set("Repeat")
    assert.are.equal("Select something first", select(2, ana:get("Repeat")))
  end)
end)
