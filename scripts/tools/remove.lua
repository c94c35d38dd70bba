local contraption = require("../contraptions/contraption")
local join = require("../contraptions/join")

---Drafts the deletion of the joints that hold the part to something that stays.
---@param part BasePart
---@param item Instance that is being deleted
local function remove_joints(part, item)
  for _, joint in ipairs(part:GetJoints()) do
    local other = joint.Parent and contraption.other_end(joint, part)
    local stays = other and other ~= item and not other:IsDescendantOf(item)
    if stays and tool:CanEdit(other) and tool:CanEdit(joint) then join.remove(joint) end
  end
end

---Drafts the deletion of a part or a model. Blocks that others have put inside a block of the player's own go back to
---their owners, so that they neither stop the deletion nor go with it.
---@param item Instance
return function(item)
  local player = tool.Player.UserId
  if item:IsA("BasePart") then
    remove_joints(item --[[@as BasePart]], item)
  end
  for _, inner in ipairs(item:GetDescendants()) do
    if inner:IsA("BasePart") then
      remove_joints(inner --[[@as BasePart]], item)
    end
    local owner = inner.Owner
    if owner ~= player and owner > 0 and (inner:IsA("PVInstance") or inner:IsA("Folder")) then
      local holder = inner.Parent -- It is nil for a block that this draft deletes already.
      local is_held = holder and holder.Owner == player and inner:FindFirstAncestorWhichIsA("BasePart")
      if is_held then inner.Parent = workspace end
    end
  end
  item:Destroy()
end
