-- What the Edit tool can do to a selection.
local Group = require("./group")
local ahead = require("./ahead")
local exact = require("./exact")
local mirror = require("./mirror")
local refit = require("../contraptions/refit")
local remove = require("./remove")
local tell_omissions = require("./omissions")

---@class Commands
---@field mirror_axis Enum.Axis
---@field nudge_studs number
local commands = { mirror_axis = Enum.Axis.X, nudge_studs = 1 }

---Tells the player if the items hold too many parts.
---@param items Instance[]
---@return Group?
---@return boolean is_too_large
local function group_of(items)
  local group, excess = Group.of(items)
  if excess then tool:Say(excess) end
  return group, excess ~= nil
end

---@param items Instance[]
---@return boolean
local function can_change(items)
  return not select(2, group_of(items))
end

---Commits the copies, and selects them.
---@param copies Instance[]
---@param shift_for fun(centre: Vector3, size: Vector3): Vector3 given their box along the world's axes
local function place_copies(copies, shift_for)
  local group = group_of(copies)
  if not group then return end
  local frame, size = workspace:BulkGetBoundingBox(group.parts)
  group:carry(Vector3.zero, shift_for(frame.Position, size))
  for _, copy in ipairs(copies) do
    copy.Parent = workspace
  end
  if tool:Commit() then tool.Selection = copies end
end

---The shift that puts a box against a surface. Along the surface it is in whole studs, so that the copy stays on its
---grid.
---@param centre Vector3
---@param size Vector3
---@param point Vector3
---@param normal Vector3
---@return Vector3
local function shift_onto(centre, size, point, normal)
  local shift = point - centre
  local whole = Vector3.new(math.round(shift.X), math.round(shift.Y), math.round(shift.Z))
  return whole + normal * ((shift - whole):Dot(normal) + size:Dot(normal:Abs()) / 2)
end

---Each command is called with a selection that is not empty.
---@type table<string, fun(selection: Instance[]): boolean?>
local on_selection = {}

---Tells the player if it is not so.
---@param items Instance[]
---@return boolean
local function can_copy(items)
  for _, item in ipairs(items) do
    if not item.Archivable then
      tool:Say(item.Name .. " cannot be copied while its Archivable is off.")
      return false
    end
  end
  return true
end

function on_selection.Duplicate(selection)
  if not can_copy(selection) or not can_change(selection) then return end
  tell_omissions(selection)
  place_copies(tool:CloneAll(selection), function(_, size)
    return Vector3.yAxis * size.Y
  end)
end

---@return boolean is_copied
function on_selection.Copy(selection)
  local is_copied = can_copy(selection) and tool:SetClipboard(selection)
  if is_copied then tell_omissions(selection) end
  return is_copied
end

function on_selection.Delete(selection)
  if not can_change(selection) then return end
  for _, item in ipairs(selection) do
    remove(item)
  end
  tool:Commit()
end

function on_selection.Cut(selection)
  if on_selection.Copy(selection) then on_selection.Delete(selection) end
end

function on_selection.Group(selection)
  local model = Instance.new("Model")
  model.Parent = workspace
  for _, item in ipairs(selection) do
    item.Parent = model
  end
  if tool:Commit() then tool.Selection = { model } end
end

---@param item Instance
---@return boolean
local function is_own(item)
  return item.Owner == tool.Player.UserId
end

---@param joint any
---@return Instance? # nil unless it is a joint
local function first_part_of(joint)
  if joint:IsA("Constraint") then return joint.Attachment0 and joint.Attachment0.Parent end
  local has_parts = joint:IsA("WeldConstraint") or joint:IsA("JointInstance") or joint:IsA("NoCollisionConstraint")
  return has_parts and joint.Part0 or nil
end

---Drafts taking a model or a folder apart. Its joints go to their parts. What the player may not change goes back to
---its owner's folder.
---@param model Instance
---@param freed Instance[] gains the blocks that it held
local function ungroup_model(model, freed)
  local outside = tool:CanEdit(model.Parent) and model.Parent or workspace
  for _, child in ipairs(model:GetChildren()) do
    if not is_own(child) and not tool:CanEdit(child) then
      child.Parent = workspace
    elseif child:IsA("PVInstance") or child:IsA("Folder") then
      child.Parent, freed[#freed + 1] = outside, child
    elseif first_part_of(child) then
      child.Parent = first_part_of(child)
    end
  end
  model:Destroy()
end

---Drafts taking the player's own things out of someone else's group.
---@param group Instance
---@param freed Instance[]
local function take_own_from(group, freed)
  for _, child in ipairs(group:GetChildren()) do
    if is_own(child) and child:IsA("PVInstance") then
      child.Parent, freed[#freed + 1] = workspace, child
    else
      take_own_from(child, freed)
    end
  end
end

---@param part Instance
---@return boolean
local function is_grouped(part)
  local holder = part:FindFirstAncestorWhichIsA("PVInstance")
  return holder ~= nil and holder ~= workspace
end

function on_selection.Ungroup(selection)
  local freed, has_edits, most = {}, false, math.floor(tool.Limits.edits_per_commit)
  for _, item in ipairs(selection) do
    -- A large group of a few smaller ones can be taken apart, as only its children change.
    if item:GetChildRange(most + 1)[most + 1] and not can_change({ item }) then return tool:Discard() end
    local count = #freed
    if not item:IsA("BasePart") then
      if not is_own(item) and not tool:CanEdit(item) then take_own_from(item, freed) end
      if #freed == count then ungroup_model(item, freed) end
      has_edits = true
    else
      if is_grouped(item) then
        item.Parent, has_edits = workspace, true
      end
      freed[count + 1] = item
    end
  end
  if has_edits and tool:Commit() then tool.Selection = freed end
end

function on_selection.Mirror(selection)
  local group = group_of(selection)
  if not group then return end
  local centre = workspace:BulkGetBoundingBox(group.parts).Position
  mirror(group, centre, Vector3.FromAxis(commands.mirror_axis))
  tool:Commit()
end

for name, is_protected in pairs({ Protect = true, Unprotect = false }) do
  on_selection[name] = function(selection)
    local group = group_of(selection)
    if not group then return end
    for _, part in ipairs(group.parts) do
      part.Protected = is_protected
    end
    for _, model in ipairs(group.models) do
      if is_own(model) or model.Owner == 0 or tool.Player.IsAdmin then model.Protected = is_protected end
    end
    tool:Commit()
  end
end

---@param direction Vector3 a world axis
function commands.nudge(direction)
  local group = group_of(tool.SelectionWithFolders)
  if not group then return end
  group:carry(Vector3.zero, direction * commands.nudge_studs)
  exact.move(group, direction, false, commands.nudge_studs)
  refit(group)
  tool:Commit()
end

---@param place_for fun(size: Vector3): Vector3, Vector3 gives a point of a surface, and its normal
local function paste(place_for)
  if tool.ClipboardCount == 0 then return tool:Say("There is nothing to paste. Copy something first.") end
  place_copies(tool:GetClipboard(), function(centre, size)
    return shift_onto(centre, size, place_for(size))
  end)
end

function commands.paste_at_pointer()
  local mouse = tool.Mouse
  if tool.ClipboardCount > 0 and not mouse.Target then
    return tool:Say("Point at the ground or a block, and paste again.")
  end
  paste(function()
    return mouse.Hit.Position, mouse.Normal
  end)
end

---Does nothing if the command has nothing to work on. The pointer is on a button that it presses, so "Paste" pastes
---in front of the player.
---@param name string
function commands.run(name)
  local selection = tool.SelectionWithFolders
  if name == "Paste" then paste(ahead) end
  if on_selection[name] and #selection > 0 then on_selection[name](selection) end
end

return commands
