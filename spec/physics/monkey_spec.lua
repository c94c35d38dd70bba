-- Random edits of parts and joints, made while they move and from inside their own Touched handlers.
local support = require("./support")

local STEPS = 1000
local WELDS = { "WeldConstraint", "Weld", "Motor6D", "NoCollisionConstraint" }
local CONSTRAINTS = { "Hinge", "BallSocket", "Rope", "Rod", "Spring", "Prismatic", "Cylindrical" }
local MOVERS = { "BodyVelocity", "BodyPosition", "BodyGyro", "BodyForce", "BodyAngularVelocity" }

local function play(seed)
  local random, parts, joints, isPlaying = Random.new(seed), {}, {}, true
  local model = Instance.new("Model", workspace)
  local homes = { workspace, workspace, workspace, model, model, game:GetService("ServerStorage") }

  local function pick(list)
    return list[random:NextInteger(1, #list)]
  end

  local function vector(most)
    return random:NextUnitVector() * random:NextNumber(0, most)
  end

  local function takeOut(list)
    if #list > 3 then table.remove(list, random:NextInteger(1, #list)):Destroy() end
  end

  local function addPart()
    local at = vector(12) + Vector3.new(60, 14, 0)
    local part = support.part(at.X, at.Y, at.Z, { Shape = pick(Enum.PartType:GetEnumItems()) })
    table.insert(parts, part)
    part.Touched:Connect(function()
      if isPlaying and random:NextNumber() < 0.02 then takeOut(parts) end
    end)
  end

  local function addJoint(class, first, second, a, b)
    local joint = Instance.new(class)
    if first then
      joint[first], joint[second] = a, b
    end
    joint.Parent = pick(parts)
    table.insert(joints, joint)
  end

  local function set(name, choose)
    return function()
      pick(parts)[name] = choose()
    end
  end

  local function often(value)
    return function()
      return (random:NextNumber() < 0.8) == value
    end
  end

  -- stylua: ignore
  local actions = {
    addPart, addPart,
    function() takeOut(parts) end,
    function() takeOut(joints) end,
    function() addJoint(pick(WELDS), "Part0", "Part1", pick(parts), pick(parts)) end,
    function() addJoint(pick(MOVERS)) end,
    function()
      local a, b = Instance.new("Attachment", pick(parts)), Instance.new("Attachment", pick(parts))
      addJoint(pick(CONSTRAINTS) .. "Constraint", "Attachment0", "Attachment1", a, b)
    end,
    set("Anchored", often(false)), set("CanCollide", often(true)), set("Massless", often(false)),
    set("Parent", function() return pick(homes) end),
    set("Size", function() return vector(6):Abs() + Vector3.one * 0.05 end),
    set("CFrame", function() return CFrame.lookAlong(vector(12) + Vector3.new(60, 14, 0), vector(1)) end),
    set("Velocity", function() return vector(pick({ 10, 100, 1e9 })) end),
    function() pick(parts):ApplyImpulseAtPosition(vector(pick({ 100, 1e9 })), vector(100)) end,
    function() model.Parent = pick({ workspace, workspace, homes[6] }) end,
    function() task.wait(pick({ 0, 0, 0, 1 })) end,
    task.wait, task.wait, task.wait,
  }

  for _ = 1, STEPS do
    for i = #parts, 1, -1 do
      if not parts[i].Parent then table.remove(parts, i) end
    end
    while #parts < 6 do
      addPart()
    end
    pick(actions)()
  end
  isPlaying = false
  return parts, model
end

for seed = 1, 6 do
  it("leaves every part in one piece, and able to fall, with seed " .. seed, function()
    local parts, model = play(seed)
    model.Parent = workspace
    for i, part in ipairs(parts) do
      assert.is_true(part.Position.Magnitude < 1e7)
      assert.is_near(1, part.CFrame.LookVector.Magnitude, 1e-3)
      if part.Parent then part:ClearAllChildren() end
      parts[i] = part.Parent and part
    end
    local fresh = {}
    for i, part in pairs(parts) do
      part.Anchored, part.CanCollide, part.Shape, part.Size = true, true, "Block", Vector3.one
      part.CFrame, part.Parent = CFrame.new(i * 4 - 500, 3, 100), workspace
      part.Velocity, part.Anchored = Vector3.zero, false
      table.insert(fresh, part)
    end
    task.wait(3)
    for _, part in ipairs(fresh) do
      assert.is_near(0.5, part.Position.Y, 0.05)
    end
  end)
end
