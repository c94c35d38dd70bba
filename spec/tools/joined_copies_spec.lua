-- Copies, mirror images and groups of parts that joints hold.
local support = require("./support")
local ana, body, wheel, post

local function chord(key)
  ana:keyDown("LeftControl")
  ana:press(key)
  ana:keyUp("LeftControl")
end

local function weld(first, second, parent)
  local made = Instance.new("WeldConstraint")
  made.Part0, made.Part1, made.Parent = first, second, parent
end

local function named(name, x)
  local part = support.block(Vector3.new(x, 1, 40), Vector3.one * 2)
  part.Name = name
  return part
end

-- The copy of the body has its hinge and its weld to the copy of the wheel, and nothing to the post.
local function check_copies()
  local home = workspace["Ana.reg"]
  local hinge, found = home:FindFirstChild("HingeConstraint", true), home:FindFirstChild("WeldConstraint", true)
  local new_body, new_wheel = home:FindFirstChild("Body", true), home:FindFirstChild("Wheel", true)
  assert.is_true(hinge.Attachment0.Parent == new_body and hinge.Attachment1.Parent == new_wheel)
  assert.is_true(found.Part0 == new_body and found.Part1 == new_wheel)
  assert.same({ 2, 1, 3 }, { #new_body:GetJoints(), #post:GetJoints(), #body:GetJoints() })
  assert.is_nil(ana:refusal())
end

before_each(function()
  ana, body, wheel, post = sim.join("Ana"), named("Body", 20), named("Wheel", 24), named("Post", 16)
  local hinge = Instance.new("HingeConstraint", wheel)
  hinge.Attachment0, hinge.Attachment1 = Instance.new("Attachment", body), Instance.new("Attachment", wheel)
  hinge.Attachment0.Position = Vector3.new(4, 0, 0)
  weld(body, post, body)
  weld(body, wheel, workspace)
  support.select(ana, body, wheel)
end)

it("duplicates the joints between the selected parts, wherever they lie, and no others", function()
  chord("D")
  check_copies()
  ana:undo()
  ana:redo()
  check_copies()
end)

it("pastes them too", function()
  chord("C")
  ana:aim(Vector3.new(60, 50, 60), support.DOWN)
  chord("V")
  check_copies()
end)

it("keeps a hinge's ends together in a mirror image", function()
  chord("M")
  local hinge = wheel.HingeConstraint
  assert.equal(20, wheel.Position.X)
  support.near(hinge.Attachment0.WorldCFrame, hinge.Attachment1.WorldCFrame)
end)

it("keeps a model's joints when it is ungrouped", function()
  local model = support.model(body, wheel)
  workspace.WeldConstraint.Parent, wheel.HingeConstraint.Parent = model, model
  ana:click(body)
  chord("U")
  assert.is_nil(model.Parent)
  assert.equal(3, #body:GetJoints())
end)
