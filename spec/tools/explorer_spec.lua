local support = require("./support")

local ana, ben

local function settle()
  task.wait(0.5)
end

local function row(text)
  for _, each in ipairs(ana:get("Tree")) do
    if each.text == text then return each end
  end
end

local function act(action, text, more)
  more = more or {}
  more.action, more.id = action, assert(row(text), "no row " .. text).id
  ana:set("Tree", more)
end

local function named(class, name, parent)
  local item = class == "Part" and support.block(Vector3.new(0, 20, 40)) or Instance.new(class)
  item.Name, item.Parent = name, parent or workspace
  return item
end

local function crowd(count)
  local folder = named("Folder", "Crowd")
  for index = 1, count do
    named("BoolValue", "v" .. index, folder)
  end
  return folder
end

describe("Explorer", function()
  before_each(function()
    ana, ben = sim.join("Ana"), sim.join("Ben")
    ana:tool("Explorer")
  end)

  it("lists what tools can see, opens and closes, and follows the world", function()
    assert.truthy(row("Baseplate") and row("Players") and row("Lighting"))
    assert.is_nil(row("ServerStorage") or row("Debris"))
    local wall = named("Part", "Wall", named("Folder", "House"))
    settle()
    assert.is_nil(row("Wall"))
    act("toggle", "House")
    assert.equal(2, row("Wall").depth)
    local id = row("Wall").id
    wall.Name = "Roof"
    settle()
    assert.equal(id, row("Roof").id)
    wall.Parent.Parent = game:GetService("ServerStorage")
    settle()
    assert.is_nil(row("House"))
    assert.same({}, ana:output())
  end)

  it("keeps in step with the world's selection, both ways", function()
    local wall = named("Part", "Wall", named("Folder", "Inner", named("Folder", "House")))
    ana:tool("Move")
    ana:click(wall)
    settle()
    assert.is_true(row("Wall").selected)
    local post = named("Part", "Post")
    settle()
    act("select", "Post", { adds = true })
    assert.same({ wall, post }, ana:selection())
    act("select", "Wall", { adds = true })
    assert.same({ post }, ana:selection())
  end)

  it("selects a light without putting it in Selection, outlines its part, and deletes it", function()
    local wall = named("Part", "Wall")
    local light = named("PointLight", "Glow", wall)
    ana:set("Search", "glow")
    act("select", "Glow")
    assert.is_true(row("Glow").selected)
    assert.same({}, ana:selection())
    assert.equal(wall, support.shown(ana, "SelectionBox").Adornee)
    ana:press("Delete")
    assert.is_nil(light.Parent)
    ana:undo()
    assert.truthy(wall:FindFirstChild("Glow"))
  end)

  it("lets go of a light on Escape, and when it is closed", function()
    named("PointLight", "Glow", named("Part", "Wall"))
    ana:tool("Properties")
    ana:tool("Explorer", false)
    ana:tool("Explorer")
    ana:set("Search", "glow")
    for _, let_go in ipairs({ { "press", "Escape" }, { "close", "Explorer" } }) do
      act("select", "Glow")
      settle()
      assert.equal("PointLight", ana:get("Selected"))
      ana[let_go[1]](ana, let_go[2])
      settle()
      assert.matches("^Click something", ana:get("Selected"))
    end
  end)

  it("selects a range in either direction, and deletes it with what it holds", function()
    local house = named("Folder", "House")
    local a, b, c = named("Part", "A", house), named("Part", "B", house), named("Part", "C", house)
    settle()
    act("toggle", "House")
    act("select", "C")
    act("select", "A", { adds = true, from = row("C").id })
    assert.same({ c, b, a }, ana:selection())
    act("select", "House")
    act("select", "B", { adds = true, from = row("House").id })
    assert.same({ house }, ana:selection())
    ana:set("Delete")
    assert.same({ nil, 1 }, { house.Parent, ana.Commits })
    ana:undo()
    assert.equal(3, #workspace.House:GetChildren())
  end)

  it("renames on the ladder", function()
    local mine, his = support.build_at(ana, 20, 20), support.build_at(ben, 30, 30)
    mine.Name, his.Name = "Mine", "His"
    ana:set("Search", "part")
    act("rename", "Mine", { text = "Tür" })
    assert.equal("Tür", mine.Name)
    ana:undo()
    assert.equal("Mine", mine.Name)
    settle()
    act("rename", "His", { text = "Stolen" })
    settle()
    assert.equal("His", his.Name)
    assert.matches("belongs to Ben", (select(2, ana:get("Tree"))))
  end)

  it("explains why it cannot delete something", function()
    for _, name in ipairs({ "Workspace", "Baseplate", "Lighting", "Ben" }) do
      act("select", name)
      ana:set("Delete")
      assert.is_string((select(2, ana:get("Delete"))))
    end
    assert.equal(0, ana.Commits)
  end)

  it("pages through a folder of 50,000, and reveals one from a search", function()
    local folder = crowd(50000)
    settle()
    act("toggle", "Crowd")
    assert.truthy(row("v100") and not row("v101"))
    act("select", "↓ Next 100")
    assert.truthy(row("v101") and row("v200") and not row("v100"))
    folder.v101:Destroy()
    settle()
    assert.truthy(row("v102") and row("v201"))
    act("select", "⇊ Last 100")
    assert.truthy(row("v49901") and row("v50000") and not row("↓ Next 100"))
    act("select", "↑ Previous 100")
    assert.truthy(row("v49801") and not row("v49901"))
    ana:set("Search", "V31416")
    settle()
    assert.equal("1 found.", ana:get("Status"))
    act("activate", "v31416")
    assert.truthy(row("v31416").selected and row("v31415") and row("Crowd").open)
    ana:set("Search", "boolvalue")
    assert.equal(200, #ana:get("Tree"))
    assert.matches("first 200", ana:get("Status"))
    assert.is_nil(ana:refusal())
  end)

  it("refuses to delete a folder of 50,000, and goes on running", function()
    local folder = named("Folder", "Big", named("Model", "House"))
    for _ = 1, 50000 do
      Instance.new("Part", folder).Position = Vector3.new(200, 20, 200)
    end
    ana:set("Search", "big")
    settle()
    act("select", "Big")
    ana:set("Delete")
    assert.matches("the limit is 10000", select(2, ana:get("Delete")))
    assert.same({ "House", { "Explorer" } }, { folder.Parent.Name, ana:running() })
  end)

  it("finds what is made during a search", function()
    ana:set("Search", "eleve")
    assert.matches("^Nothing", ana:get("Status"))
    named("Folder", "ÉLÈVE")
    task.wait(2.5)
    assert.equal("Folder in Workspace", row("ÉLÈVE").detail)
  end)

  it("reveals whatever is clicked in a tree that changes at random", function()
    local random, folders, parts = Random.new(16), { workspace }, {}
    for index = 1, 3000 do
      local parent = folders[random:NextInteger(1, #folders)]
      if index % 150 == 1 then table.insert(folders, named("Folder", "f" .. index, parent)) end
      parts[index] = named("Part", "p" .. index, parent)
      parts[index].Position = Vector3.new(index % 60 * 5, 20, 40 + index // 60 * 7)
    end
    ana:tool("Move")
    for _ = 1, 40 do
      table.remove(parts, random:NextInteger(1, #parts)):Destroy()
      local part = parts[random:NextInteger(1, #parts)]
      part.Parent = folders[random:NextInteger(1, #folders)]
      ana:click(part)
      settle()
      assert.is_true(row(part.Name).selected)
    end
  end)
end)
