-- What Scale, Move and Rotate share: handles on the selection, a drag that is previewed and then committed once,
-- nudges, and a field that shows the result and takes a typed one.
local Group = require("./group")
local geometry = require("./geometry")
local refit = require("../contraptions/refit")

---@class Step One drag or nudge
---@field group Group as it was at the start
---@field frame CFrame of the handles, likewise
---@field size Vector3
---@field axis Vector3 which way, along one of that frame's axes
---@field amount number studs or degrees, snapped
---@field pulled number the same, as the handle has it
---@field has_pointer boolean? whether the pointer has moved since the press
---@field is_aimed boolean? whether `aim` gave the amount
---@field is_drafted boolean?

---@class Transform
---@field handles Handles|ArcHandles
---@field fields table[] of its window, with one named Increment, and `transform.ADVICE`
---@field box fun(group: Group): CFrame, Vector3 where the handles go
---@field aim (fun(step: Step): number?)? an amount that what is under the pointer asks for, in place of the handle's
---@field draft fun(step: Step): string, CFrame, Vector3 drafts the step; returns a readout, and the handles' new box
---@field finish fun(step: Step)? a last change to the draft
---@field stop fun() ends whatever the tool itself is in the middle of, at each commit and cancel
---@field nudge_sign (fun(): number)?
---@field field string
---@field read fun(group: Group): Vector3|Components what the field shows
---@field write fun(group: Group, typed: Components) drafts what the player typed there
---@field when_edited table<string, fun()> for the fields that the tool answers itself

local transform = {}

---Says what to do next. It goes under the tool's buttons, where it is in sight in a small window too.
transform.ADVICE = { name = "Advice", type = "label", label = "", remember = false }

-- Each tool has its own copy of a module, so this state is one tool's.
local declared ---@type Transform
local handles ---@type Handles|ArcHandles
local window ---@type Window
local settings = tool.Settings
local box_part = Instance.new("Part") -- carries the handles when no one part has their box
box_part.Transparency = 1
local group ---@type Group?
local excess ---@type string? why a selection is too large to be a group
local group_frame, group_size ---@type CFrame, Vector3 where its handles are
local is_stale, is_suspended = true, false
local drag ---@type Step?
local when_handle_clicked ---@type fun(direction: Vector3)?
local suspended_with = {} ---@type Instance[] the selection at that time
local complaint ---@type string? the button that shows an error

---@param part BasePart
---@param frame CFrame
---@param size Vector3
local function show_handles(part, frame, size)
  local fits = part.CFrame == frame and part.Size == size
  if not fits then
    box_part.CFrame, box_part.Size = frame, size
  end
  box_part.Parent = not fits and tool.Gui or nil
  handles.Adornee, handles.Parent = fits and part or box_part, tool.Gui
end

---@param axis Vector3
---@return Step?
local function step_along(axis)
  return group and { group = group, frame = group_frame, size = group_size, axis = axis, amount = 0, pulled = 0 }
end

---Reads the selection again if it may have changed. A drag that has drafted nothing yet starts from the new state:
---otherwise it would write over someone else's change.
local function refresh()
  if not is_stale or is_suspended or (drag and drag.is_drafted) then return end
  group, excess = Group.of(tool.SelectionWithFolders)
  is_stale, handles.Readout = false, ""
  settings[declared.field] = group and declared.read(group)
  settings.Advice = group and "" or excess or "Click a block, or drag a box around several."
  if group then
    group_frame, group_size = declared.box(group)
    show_handles(group.parts[1], group_frame, group_size)
  else
    handles.Parent, box_part.Parent = nil, nil
  end
  drag = drag and step_along(drag.axis)
end

---A commit or an undo also fires SelectionChanged. Deferring lets them share one pass over the parts.
local function refresh_soon()
  is_stale = true
  task.defer(refresh)
end

local function withdraw_complaint()
  if complaint then window:SetError(complaint, nil) end
  complaint = nil
end

local function stop()
  drag, is_suspended, when_handle_clicked = nil, false, nil
  withdraw_complaint()
  declared.stop()
  refresh_soon()
end

function transform.cancel()
  tool:Discard()
  stop()
end

---@param changed Group? what the draft changes, if the tool has read the selection itself
---@return string? # why it was refused
function transform.commit(changed)
  changed = changed or group
  if changed then refit(changed) end
  local _, _, reason = tool:Commit()
  stop()
  return reason
end

---Puts the handles away while the tool uses the pointer itself, until the next commit or cancel.
---@param advice string
---@param when_clicked fun(direction: Vector3)? keeps the handles as buttons, and is given the way that one points
function transform.suspend(advice, when_clicked)
  refresh()
  drag, is_suspended, when_handle_clicked, settings.Advice = nil, true, when_clicked, advice
  suspended_with = tool.SelectionWithFolders
  if not when_clicked then
    handles.Parent, box_part.Parent = nil, nil
  end
end

---@return boolean
function transform.is_suspended()
  return is_suspended
end

---What the tool was doing with the pointer was meant for the old selection.
local function selection_changed()
  withdraw_complaint()
  refresh_soon()
  if not is_suspended then return end
  local items = tool.SelectionWithFolders
  for index = 1, math.max(#items, #suspended_with) do
    if items[index] ~= suspended_with[index] then return transform.cancel() end
  end
end

---Explains something at a button, until the player does anything else.
---@param name string
---@param message string
function transform.complain(name, message)
  complaint = name
  window:SetError(name, message)
end

---@return boolean # whether the player holds a handle
function transform.is_dragging()
  return drag ~= nil
end

---@param step Step?
local function finish(step)
  if not step or step.amount == 0 then return transform.cancel() end
  if declared.finish then declared.finish(step) end
  transform.commit()
end

local is_arc = false

---@param handle any an Axis of arcs, or a NormalId
local function press(handle)
  refresh()
  drag = step_along(is_arc and Vector3.FromAxis(handle) or Vector3.FromNormalId(handle))
end

---Drafts the handle's drag, if its amount has changed.
function transform.follow()
  if not drag or is_suspended then return end
  local aimed = drag.has_pointer and declared.aim and declared.aim(drag) or nil
  local amount = aimed or geometry.snap(drag.pulled, settings.Increment)
  if amount == drag.amount then return end
  drag.amount, drag.is_aimed, drag.is_drafted = amount, aimed ~= nil, true
  local readout, frame, size = declared.draft(drag)
  handles.Readout = readout
  show_handles(drag.group.parts[1], frame, size)
end

---@param pulled number studs or radians since the press
local function pull(_, pulled)
  if drag then drag.pulled = is_arc and math.deg(pulled) or pulled end
  transform.follow()
end

local function point()
  if not drag or not declared.aim then return end
  drag.has_pointer = true
  transform.follow()
end

local function release()
  if drag and when_handle_clicked then return when_handle_clicked(drag.frame:VectorToWorldSpace(drag.axis)) end
  finish(drag)
end

---@param direction Vector3
local function nudge(direction)
  if is_suspended then return end
  refresh()
  local step = group and step_along(geometry.nearest_axis(group_frame, direction))
  if not step then return end
  step.amount = (settings.Increment > 0 and settings.Increment or 1)
    * (declared.nudge_sign and declared.nudge_sign() or 1)
  declared.draft(step)
  finish(step)
end

---@param typed Components
local function write(typed)
  transform.cancel()
  refresh()
  if group then declared.write(group, typed) end
  local reason = not group and (excess or "Select something first") or transform.commit()
  refresh() -- Refresh first: assigning the field later would clear its error.
  window:SetError(declared.field, reason)
end

---A drag goes on with most new settings. Other axes would put its handle somewhere else.
---@param name string
---@param typed Components
local function edited(name, _, typed)
  if declared.when_edited[name] then return declared.when_edited[name]() end
  if name == declared.field then write(typed) end
  if name == "Axes" then transform.cancel() end
end

---@param tool_declared Transform
function transform.run(tool_declared)
  declared, handles = tool_declared, tool_declared.handles
  window, is_arc = tool:Window(declared.fields), handles:IsA("ArcHandles")
  handles.MouseButton1Down:Connect(press)
  handles.MouseDrag:Connect(pull)
  handles.MouseButton1Up:Connect(release)
  tool.Mouse.Move:Connect(point)
  tool.Nudged:Connect(nudge)
  window.Edited:Connect(edited)
  tool.SelectionChanged:Connect(selection_changed)
  tool.Cancelled:Connect(transform.cancel)
  refresh()
end

return transform
