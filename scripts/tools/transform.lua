-- What Scale, Move and Rotate share: handles on the selection, a drag that is previewed and then committed once,
-- nudges, and a field that shows the result and takes a typed one.
local Group = require("./group")
local geometry = require("./geometry")

---@class Step One drag or nudge
---@field group Group as it was at the start
---@field frame CFrame of the handles, likewise
---@field size Vector3
---@field axis Vector3 which way, along one of that frame's axes
---@field amount number studs or degrees, snapped
---@field is_drafted boolean?

---@class Transform
---@field handles Handles|ArcHandles
---@field fields table[] of its window, with one named Increment
---@field box fun(group: Group): CFrame, Vector3 where the handles go
---@field draft fun(step: Step): string, CFrame, Vector3 drafts the step; returns a readout, and the handles' new box
---@field finish fun(step: Step)? a last change to the draft
---@field nudge_sign (fun(): number)?
---@field field string
---@field read fun(group: Group): Vector3 what the field shows
---@field write fun(group: Group, typed: Vector3) drafts what the player typed there

-- Each tool has its own copy of a module, so this state is one tool's.
local transform ---@type Transform
local handles ---@type Handles|ArcHandles
local window ---@type Window
local settings = tool.Settings
local box_part = Instance.new("Part") -- carries the handles when no one part has their box
box_part.Transparency = 1
local group ---@type Group?
local group_frame, group_size ---@type CFrame, Vector3 where its handles are
local is_stale = true
local drag ---@type Step?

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
  return group and { group = group, frame = group_frame, size = group_size, axis = axis, amount = 0 }
end

---Reads the selection again if it may have changed. A drag that has drafted nothing yet starts from the new state:
---otherwise it would write over someone else's change.
local function refresh()
  if not is_stale or (drag and drag.is_drafted) then return end
  group, is_stale, handles.Readout = Group.of(tool.Selection), false, ""
  settings[transform.field] = group and geometry.tidy_vector(transform.read(group))
  settings.Advice = group and "" or "Click a block, or drag a box around several."
  if group then
    group_frame, group_size = transform.box(group)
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

local function cancel()
  drag = nil
  tool:Discard()
  refresh_soon()
end

---@return string? # why it was refused
local function commit()
  local _, _, reason = tool:Commit()
  drag = nil
  refresh_soon()
  return reason
end

---@param step Step?
local function finish(step)
  if not step or step.amount == 0 then return cancel() end
  if transform.finish then transform.finish(step) end
  commit()
end

local is_arc = false

---@param handle any an Axis of arcs, or a NormalId
local function press(handle)
  refresh()
  drag = step_along(is_arc and Vector3.FromAxis(handle) or Vector3.FromNormalId(handle))
end

---@param pulled number studs or radians since the press
local function pull(_, pulled)
  local amount = geometry.snap(is_arc and math.deg(pulled) or pulled, settings.Increment)
  if not drag or amount == drag.amount then return end
  drag.amount, drag.is_drafted = amount, true
  local readout, frame, size = transform.draft(drag)
  handles.Readout = readout
  show_handles(drag.group.parts[1], frame, size)
end

local function release()
  finish(drag)
end

---@param direction Vector3
local function nudge(direction)
  refresh()
  local step = group and step_along(geometry.nearest_axis(group_frame, direction))
  if not step then return end
  step.amount = (settings.Increment > 0 and settings.Increment or 1)
    * (transform.nudge_sign and transform.nudge_sign() or 1)
  transform.draft(step)
  finish(step)
end

---@param name string
---@param value any
local function edited(name, value)
  cancel()
  if name ~= transform.field then return end
  refresh()
  if group then transform.write(group, value) end
  local reason = not group and "Select something first" or commit()
  refresh() -- Refresh first: assigning the field later would clear its error.
  window:SetError(name, reason)
end

---@param declared Transform
return function(declared)
  table.insert(declared.fields, { name = "Advice", type = "label", remember = false })
  transform, handles, window = declared, declared.handles, tool:Window(declared.fields)
  is_arc = handles:IsA("ArcHandles")
  handles.MouseButton1Down:Connect(press)
  handles.MouseDrag:Connect(pull)
  handles.MouseButton1Up:Connect(release)
  tool.Nudged:Connect(nudge)
  window.Edited:Connect(edited)
  tool.SelectionChanged:Connect(refresh_soon)
  tool.Cancelled:Connect(cancel)
  refresh()
end
