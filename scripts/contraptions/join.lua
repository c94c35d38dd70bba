-- Drafts joints, and their removal. What is joined is also grouped, so that it is selected, moved and copied as one.
local contraption = require("./contraption")
local geometry = require("../tools/geometry")

local join = {}

local MOTOR_TORQUE, TOUCH_STUDS = 1e5, 0.1

---@param item Instance
---@return Instance? # the Model that it is directly in
local function model_of(item)
  return item.Parent and item.Parent.ClassName == "Model" and item.Parent or nil
end

---Puts the parts in one Model: that of the first one that has one. New parts get their Parent here.
---@param parts BasePart[]
function join.group(parts)
  local home, verdicts = nil, {}
  local function is_open(item) -- Asking about a Model visits all that it holds.
    if verdicts[item] == nil then verdicts[item] = tool:CanEdit(item) end
    return verdicts[item]
  end
  for _, part in ipairs(parts) do
    local model = model_of(part)
    home = home or model and is_open(model) and model
  end
  for _, part in ipairs(parts) do
    local outermost = part --[[@as Instance]]
    while model_of(outermost) do
      outermost = outermost.Parent
    end
    local is_home = home and (outermost == home or outermost:IsAncestorOf(home))
    if not is_home and is_open(outermost) then
      if not home then
        home = Instance.new("Model")
        home.Name, home.Protected, home.Parent = "Contraption", part.Protected, workspace
      end
      outermost.Parent = home
    end
  end
end

---@param holder BasePart
---@param part BasePart holds the weld, so that they are deleted together
function join.weld(holder, part)
  local weld = Instance.new("WeldConstraint")
  weld.Part0, weld.Part1, weld.Parent = holder, part, part
end

---@param hinge HingeConstraint
---@param speed number? radians a second; nil for no motor
function join.set_motor(hinge, speed)
  hinge.ActuatorType = speed and Enum.ActuatorType.Motor or Enum.ActuatorType.None
  hinge.AngularVelocity, hinge.MotorMaxTorque = speed or 0, speed and MOTOR_TORQUE or 0
end

---@param holder BasePart
---@param part BasePart turns, and holds the hinge
---@param frame CFrame in the world; its X is the axis
---@param speed number?
function join.hinge(holder, part, frame, speed)
  local hinge = Instance.new("HingeConstraint")
  for name, parent in pairs({ Attachment0 = holder, Attachment1 = part }) do
    local attachment = Instance.new("Attachment")
    attachment.Name, attachment.CFrame, attachment.Parent = "Pin", parent.CFrame:ToObjectSpace(frame), parent
    hinge[name] = attachment
  end
  join.set_motor(hinge, speed)
  hinge.Parent = part
end

---The attachments that these tools made for it go too. Others may have more uses.
---@param joint any
function join.remove(joint)
  for _, name in ipairs(contraption.is_flexible(joint) and { "Attachment0", "Attachment1" } or {}) do
    local attachment = joint[name]
    local is_pin = attachment and attachment.Name == "Pin" and attachment.Parent
    if is_pin and tool:CanEdit(attachment) then attachment:Destroy() end
  end
  if joint.Parent then joint:Destroy() end
end

local probe, probing = Instance.new("Part"), OverlapParams.new()
probing.MaxParts = 1000

---@param part BasePart
---@return BasePart[]
local function neighbours(part)
  probe.Shape, probe.CFrame = geometry.shape_of(part), part.CFrame
  probe.Size = part.Size + Vector3.one * TOUCH_STUDS
  return workspace:GetPartsInPart(probe, probing)
end

---Plans the welds that would make one body of a part and all that touches it, directly or not. It leaves out what the
---player cannot change, and what hangs on a hinge.
---@param start BasePart
---@param most integer
---@param accepts (fun(part: BasePart): boolean)?
---@return BasePart[] # the body, or as much as was found
---@return BasePart[][]? # the pairs to weld; nil if the body has more than `most` parts
function join.plan_body(start, most, accepts)
  local body, welds, seen = {}, {}, {}
  local function add(part)
    for _, welded in ipairs((contraption.of({ part }, contraption.is_weld, most))) do
      body[#body + 1] = welded
    end
    for _, connected in ipairs((contraption.of({ part }, nil, most))) do
      seen[connected] = true
    end
  end
  add(start)
  for _, part in ipairs(body) do
    for _, other in ipairs(neighbours(part)) do
      if #body > most then return body, nil end
      if not seen[other] and tool:CanEdit(other) and (not accepts or accepts(other)) then
        welds[#welds + 1] = { part, other }
        add(other)
      end
    end
  end
  return body, #body <= most and welds or nil
end

return join
