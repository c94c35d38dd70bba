local MOST_PARTS = math.floor(tool.Limits.edits_per_commit) -- The host refuses to delete more.

---Drafts the deletion of the joints that hold the item's parts to something that stays.
---@param item Instance
local function remove_joints(item)
  local parts = workspace:BulkGetParts({ item }, MOST_PARTS + 1)
  for _, part in ipairs(#parts <= MOST_PARTS and parts or {}) do
    for _, joint in ipairs(part:GetJoints()) do
      local other = joint.Parent and require("../contraptions/contraption").other_end(joint, part)
      local stays = other and other ~= item and not other:IsDescendantOf(item)
      if stays and tool:CanEdit(joint) then require("../contraptions/join").remove(joint) end
    end
  end
end

---Drafts the deletion of a part or a model. Blocks that others have put inside a block of the player's own go back to
---their owners, so that they neither stop the deletion nor go with it.
---@param item Instance
return function(item)
  local player = tool.Player.UserId
  remove_joints(item)
  for _, inner in ipairs(item:GetDescendants()) do
    local owner = inner.Owner
    if owner ~= player and owner > 0 and (inner:IsA("PVInstance") or inner:IsA("Folder")) then
      local holder = inner.Parent -- It is nil for a block that this draft deletes already.
      local is_held = holder and holder.Owner == player and inner:FindFirstAncestorWhichIsA("BasePart")
      if is_held then inner.Parent = workspace end
    end
  end
  item:Destroy()
end
