describe("Door", function()
  local ana, bo, door

  before_each(function()
    ana, bo = sim.join("Ana"), sim.join("Bo")
    ana:press("O")
    ana:set("Sign", "Ana's workshop")
    ana:aim(Vector3.new(0, 10, 10), Vector3.new(0, -1, 1))
    ana:click()
    door = workspace["Ana.reg"].Door
  end)

  local function press_button()
    bo:click(door.Button, Enum.NormalId.Front)
  end

  it("faces the player, with the typed words on its sign", function()
    assert.are.equal("Ana's workshop", door.Lintel.Sign.Text)
    assert.are.equal(-Vector3.zAxis, door.Lintel.CFrame.LookVector)
    assert.is_true(door.Leaf.Position:FuzzyEq(Vector3.new(0, 3.5, 20), 1e-4))
  end)

  it("opens for a visitor, and shuts by itself", function()
    press_button()
    sim.advance(29)
    assert.is_false(door.Leaf.CanCollide)
    sim.advance(1)
    assert.is_true(door.Leaf.CanCollide)
  end)

  it("still works after an undo and a redo", function()
    ana:undo()
    ana:redo()
    door = workspace["Ana.reg"].Door
    press_button()
    assert.is_false(door.Leaf.CanCollide)
  end)

  it("can be undone after it has been opened", function()
    press_button()
    ana:undo()
    assert.is_nil(door.Parent)
  end)

  it("survives losing its leaf", function()
    door.Leaf:Destroy()
    press_button()
    assert.are.equal(30, door:GetTimer("Shuts"))
  end)
end)
