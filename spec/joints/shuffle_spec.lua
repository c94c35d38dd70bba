-- Random edits to random mechanisms, while they move and while they sleep.
local kit = require("./kit")
local V = Vector3.new

local LINKS = { "Hinge", "BallSocket", "Rope", "Rod", "Spring", "Prismatic", "Cylindrical" }
local MOVERS = { "AlignPosition", "AlignOrientation", "LinearVelocity", "AngularVelocity", "VectorForce", "Torque" }
local ON_PARTS = { "WeldConstraint", "Weld", "Motor6D", "Rotate", "NoCollisionConstraint" }
local OLDER = { "BodyVelocity", "BodyPosition", "BodyGyro", "BodyForce", "BodyThrust", "BodyAngularVelocity" }
local NUMBERS = { 0, 1, -3, 45, 1e4, 1e30, math.huge }

---Returns where the parts end up.
local function shuffle(seed)
  local random, parts, joints = Random.new(seed), {}, {}
  local reflection, folder = game:GetService("ReflectionService"), kit.new("Folder", {})
  local function pick(list)
    return list[random:NextInteger(1, #list)]
  end
  local function place()
    return V(60, 12, 0) + random:NextUnitVector() * 8
  end
  local function add_joint()
    local a, b, kind = pick(parts), pick(parts), random:NextInteger(1, 5)
    if kind == 1 then return kit.new(pick(ON_PARTS), { Part0 = a, Part1 = b }, a) end
    if kind == 2 then return kit.new(pick(OLDER), {}, a) end
    return kit.join(kind == 3 and pick(MOVERS) or pick(LINKS) .. "Constraint", a, b, a.CFrame)
  end
  local function change_setting(joint)
    local property = pick(reflection:GetPropertiesOfClass(joint.ClassName))
    local values = { number = pick(NUMBERS), boolean = random:NextNumber() < 0.7, Vector3 = V(1, 2, 3) * pick(NUMBERS) }
    local enum = property.Type.EnumType
    local value = enum and pick(Enum[enum]:GetEnumItems()) or values[property.Type.ScriptType]
    if value ~= nil then joint[property.Name] = value end
  end
  -- stylua: ignore
  local edits = {
    function() joints[#joints + 1] = add_joint() end,
    function() joints[#joints + 1] = add_joint() end,
    function() for _ = 1, 10 do pcall(change_setting, pick(joints)) end end,
    function() pick(joints):Destroy() end,
    function() pick(parts).Anchored = random:NextNumber() < 0.3 end,
    function() pick(parts).CFrame = CFrame.new(place()) end,
    function() pick(parts).Parent = pick({ folder, folder, folder, game:GetService("ServerStorage") }) end,
    function() pick(parts).Parent = nil end,
    function() pick(parts).Parent = folder end,
    function() pick(joints).Attachment0.Parent = pick(parts) end,
    function() folder.Parent = nil folder.Parent = workspace end,
  }
  for i = 1, 8 do
    parts[i] = kit.loose(place(), { Parent = folder })
  end
  joints[1] = add_joint()
  for _ = 1, 300 do
    pcall(pick(edits)) -- It may name what has been destroyed, or a property that the class lacks.
    if random:NextNumber() < 0.2 then task.wait(random:NextNumber() < 0.05 and 2 or 0) end
  end
  local places = {}
  for i, part in ipairs(parts) do
    assert.is_true(part.Position.Magnitude < 1e6)
    assert.is_true(part.Velocity.Magnitude < 1e6)
    places[i] = part.Position
  end
  folder:Destroy()
  task.wait(1)
  return places
end

for seed = 1, 8 do
  it("stays finite, and repeats exactly, with seed " .. seed, function()
    assert.same(shuffle(seed), shuffle(seed))
  end)
end
