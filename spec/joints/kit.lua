-- What the specs of joints build with.
local kit = {}

---@param class string
---@param properties table<string, any>
---@param parent Instance?
---@return any
function kit.new(class, properties, parent)
  local made = Instance.new(class)
  for name, value in pairs(properties) do
    made[name] = value
  end
  made.Parent = parent or workspace
  return made
end

---A loose cube of 2 studs, unless the properties say otherwise.
---@param position Vector3
---@param properties table<string, any>?
---@return Part
function kit.loose(position, properties)
  local part = kit.new("Part", { Position = position, Size = Vector3.one * 2, Anchored = false })
  for name, value in pairs(properties or {}) do
    part[name] = value
  end
  return part
end

---@param position Vector3
---@return Part
function kit.fixed(position)
  return kit.loose(position, { Anchored = true })
end

---@return WeldConstraint
function kit.weld(a, b)
  return kit.new("WeldConstraint", { Part0 = a, Part1 = b }, a)
end

---@param part BasePart
---@param pose CFrame? In the world; by default the part's own.
---@return Attachment
function kit.attach(part, pose)
  return kit.new("Attachment", { CFrame = part.CFrame:ToObjectSpace(pose or part.CFrame) }, part)
end

---A constraint whose Attachments are both at `pose`, or else each at its part's centre.
---@param class string
---@param pose CFrame?
---@param properties table<string, any>?
---@return any
function kit.join(class, a, b, pose, properties)
  local joint = kit.new(class, properties or {}, a)
  joint.Attachment0, joint.Attachment1 = kit.attach(a, pose), kit.attach(b, pose)
  return joint
end

---@param expected Vector3
---@param actual Vector3
---@param within number?
function kit.near(expected, actual, within)
  if (expected - actual).Magnitude <= (within or 1e-3) then return end
  error(("expected %s, but got %s"):format(tostring(expected), tostring(actual)), 2)
end

return kit
