-- A contraption is a part, and all that joints connect it to.
local contraption = {}

---@param joint any
---@return boolean # whether it lets its parts move against each other
function contraption.is_flexible(joint)
  return joint:IsA("Constraint")
end

---@param joint any
---@return BasePart?, BasePart?
function contraption.ends(joint)
  if not contraption.is_flexible(joint) then return joint.Part0, joint.Part1 end
  return joint.Attachment0 and joint.Attachment0.Parent, joint.Attachment1 and joint.Attachment1.Parent
end

---@param joint Instance
---@param part BasePart one of its ends
---@return BasePart?
function contraption.other_end(joint, part)
  local first, second = contraption.ends(joint)
  if first == part then return second end
  return first
end

---The parts, and those that they are connected to, nearest first.
---@param from BasePart[]
---@param follows (fun(joint: Instance): boolean)? which joints count; all, if nil
---@param most integer? It stops soon after that many. By default, that is more than one commit can change.
---@return BasePart[]
---@return table<BasePart, boolean> # the same, as a set
function contraption.of(from, follows, most)
  local parts, seen = table.clone(from), {}
  most = most or tool.Limits.edits_per_commit
  for _, part in ipairs(parts) do
    seen[part] = true
  end
  for _, part in ipairs(parts) do
    if #parts > most then break end
    local joints = part:GetJoints() ---@type any[]
    for _, joint in ipairs(joints) do
      if #parts > most then break end
      local other = contraption.other_end(joint, part)
      if other and not seen[other] and other:IsA("BasePart") and joint.Enabled and (not follows or follows(joint)) then
        parts[#parts + 1], seen[other] = other, true
      end
    end
  end
  return parts, seen
end

---@param joint Instance
---@return boolean
function contraption.is_weld(joint)
  return not contraption.is_flexible(joint)
end

---@param parts BasePart[]
---@return boolean # whether any of them is anchored
function contraption.is_held(parts)
  for _, part in ipairs(parts) do
    if part.Anchored then return true end
  end
  return false
end

---@param part BasePart
---@return HingeConstraint? # the one that it turns on, if it is a wheel
function contraption.hinge_of_wheel(part)
  return part.Name == "Wheel" and part:FindFirstChildOfClass("HingeConstraint") or nil
end

---The level direction to the right of a vehicle that is built on the part. Its driver's seat decides, or else a wheel.
---With neither, it drives along the part's longer side, away from the camera.
---@param part BasePart
---@return Vector3
function contraption.right_of(part)
  local axle
  for _, each in ipairs((contraption.of({ part }, nil, 200))) do
    if each:IsA("VehicleSeat") then return each.CFrame.RightVector end
    local hinge = contraption.hinge_of_wheel(each)
    axle = axle or hinge and hinge.Attachment0 and -hinge.Attachment0.WorldAxis
  end
  if axle then return axle end
  local view, best, least = tool.Mouse.Origin.RightVector, Vector3.xAxis, math.huge
  for _, axis in ipairs({ Vector3.xAxis, Vector3.yAxis, Vector3.zAxis }) do
    local direction = part.CFrame:VectorToWorldSpace(axis)
    local width = part.Size:Dot(axis) - math.abs(direction:Dot(view)) / 100 -- The view decides between equal sides.
    if math.abs(direction.Y) < 0.7 and width < least then
      best, least = direction, width
    end
  end
  return best:Dot(view) < 0 and -best or best
end

return contraption
