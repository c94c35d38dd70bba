-- Some effects are seen or heard far from their part, where neither plots nor protection could hold them back.
local rig = require("./rig")
local does, refused, newest = rig.does, rig.refused, rig.newest

local FAR_REACHING = { "Sound", "ParticleEmitter", "Smoke", "Highlight", "Beam", "Trail" }
local ana, root, block

before_each(function()
  ana, root = rig.join("Ana"), rig.join("Root", true)
  does(ana, nil, "Instance.new('Part', workspace).Position = Vector3.new(50, 5, 0)")
  block = newest(ana)
end)

for _, class in ipairs(FAR_REACHING) do
  it("lets only an admin make or change a " .. class, function()
    local make = ("Instance.new('%s', it)"):format(class)
    refused(0xE, "Only an admin can create a " .. class, ana, block, make)
    does(root, block, make)
    refused(0xB, "Only an admin can change", ana, block[class], "it.Name = 'Mine'")
    does(root, block[class], "it.Name = 'Ours'")
  end)
end

it("lets anyone add what stays on its part", function()
  for _, class in ipairs({ "Decal", "Texture", "Fire", "Sparkles" }) do
    does(ana, block, ("Instance.new('%s', it)"):format(class))
  end
  assert.equal(4, #block:GetChildren())
end)

it("keeps a player's Attachment near its part", function()
  local far = "more than 32 studs from its part"
  refused(0xE, far, ana, block, "Instance.new('Attachment', it).Position = Vector3.new(0, 40, 0)")
  refused(0xE, "outside a part", ana, block, "Instance.new('Attachment', Instance.new('Attachment', it))")
  does(ana, block, "it.Size = Vector3.new(4, 20, 4) Instance.new('Attachment', it).Position = Vector3.new(0, 40, 0)")
  refused(0xE, far, ana, block, "it.Size = Vector3.one")
  refused(0xE, far, ana, block.Attachment, "it.Position = Vector3.new(50, 0, 0)")
  does(root, block.Attachment, "it.Position = Vector3.new(50, 0, 0)")
end)

it("leaves them out of a player's copy, and lets the player delete their part and undo that", function()
  does(root, block, "Instance.new('Sound', it) Instance.new('Fire', it)")
  does(ana, block, "it:Clone().Parent = workspace")
  assert.is_nil(newest(ana):FindFirstChild("Sound"))
  assert.truthy(newest(ana):FindFirstChild("Fire"))
  local home = block.Parent
  does(ana, block, "it:Destroy()")
  ana:undo()
  assert.truthy(home:FindFirstChild("Sound", true))
end)
