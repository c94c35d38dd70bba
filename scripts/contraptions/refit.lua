-- Keeps hinges in step with a draft that moves or scales their parts.
local FARTHEST_STUDS = 32 -- that the host lets an attachment be from its part

---Moves the holder's end of a hinge to the end on the part that turns.
---@param hinge HingeConstraint
local function realign(hinge)
  local pin, holder = hinge.Attachment0, hinge.Attachment0.Parent --[[@as BasePart]]
  local frame = holder.CFrame:ToObjectSpace(hinge.Attachment1.Parent.CFrame * hinge.Attachment1.CFrame)
  local is_near = (frame.Position:Abs() - holder.Size / 2):Max(Vector3.zero).Magnitude < FARTHEST_STUDS
  if is_near and tool:CanEdit(holder) then pin.CFrame = frame end
end

---Attachments keep their places on a part that is scaled. A hinge goes with the part that turns on it, if that is
---moved without its holder, or if either is scaled. A holder that moves alone pulls that part along.
---@param group Group as it was before the draft
return function(group)
  local changed, scaled, hinges = {}, {}, {}
  for index, part in ipairs(group.parts) do
    if part:FindFirstChildOfClass("Attachment") then
      changed[part], scaled[part] = true, part.Size ~= group.sizes[index]
      for _, child in ipairs(scaled[part] and part:GetChildren() or {}) do
        if child:IsA("Attachment") then child.Position = child.Position * part.Size / group.sizes[index] end
      end
      for _, joint in
        ipairs(part:GetJoints() --[[@as any[] ]])
      do
        if joint:IsA("HingeConstraint") and joint.Attachment0 and joint.Attachment1 then table.insert(hinges, joint) end
      end
    end
  end
  for _, hinge in ipairs(hinges) do
    local holder, turning = hinge.Attachment0.Parent, hinge.Attachment1.Parent
    local is_due = scaled[holder] or scaled[turning] or not changed[holder]
    if is_due and holder:IsA("BasePart") and turning:IsA("BasePart") then realign(hinge) end
  end
end
