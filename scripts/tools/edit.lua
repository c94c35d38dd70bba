-- Keys and a window for commands on the selection. It runs beside whichever tool has the pointer.
local geometry = require("./geometry")
local keys = require("./keys")

local window ---@type Window?
local is_dismissed = false

---The tool starts for every player, so its commands are loaded only when they are first needed.
---@return Commands
local function commands()
  return (require("./edit_commands"))
end

local BUTTONS = {
  { name = "Duplicate", key = "Ctrl+D" },
  { name = "Copy", key = "Ctrl+C" },
  { name = "Cut", key = "Ctrl+X" },
  { name = "Paste", hint = "In front of you. Ctrl+V pastes at the pointer" },
  { name = "Group", key = "Ctrl+G" },
  { name = "Ungroup", key = "Ctrl+U" },
  { name = "Protect" },
  { name = "Unprotect" },
  { name = "Delete", key = "Delete" },
  { name = "Mirror", key = "Ctrl+M" },
}

local fields, actions = {}, {}
for index, button in ipairs(BUTTONS) do
  fields[index] = { name = button.name, type = "button", hint = button.hint or button.key }
  if button.key then actions[button.key] = function()
    commands().run(button.name)
  end end
end
fields[#fields + 1] =
  { name = "MirrorAxis", label = "Mirror along", type = "choice", options = Enum.Axis:GetEnumItems() }
fields[#fields + 1] = {
  name = "NudgeBy",
  label = "Nudge by",
  type = "number",
  default = 1,
  min = 0.001,
  max = geometry.LONGEST_STEP,
  hint = "Studs that an arrow key moves the selection, unless the tool in your hand has a use for it",
}
actions.Backspace = actions.Delete
actions["Ctrl+V"] = function()
  commands().paste_at_pointer()
end

local function take_settings()
  commands().mirror_axis, commands().nudge_studs = tool.Settings.MirrorAxis, tool.Settings.NudgeBy
end

---@return Window
local function open_window()
  local opened = tool:Window(fields)
  take_settings()
  opened.Edited:Connect(function(name)
    take_settings()
    commands().run(name)
  end)
  opened.Closed:Connect(function()
    window, is_dismissed = nil, true
  end)
  return opened
end

-- Once the player has closed the window, it stays away until the next selection.
local function follow_selection()
  local count = #tool.SelectionWithFolders
  if count > 0 and not is_dismissed then window = window or open_window() end
  if count == 0 then is_dismissed = false end
  if not window then return end
  window.Title = count > 0 and count .. " selected" or "Clipboard"
  if count == 0 and tool.ClipboardCount == 0 then
    window:Close()
    window = nil
  end
end

keys.bind(actions)
tool.Nudged:Connect(function(direction)
  commands().nudge(direction)
end)
tool.SelectionChanged:Connect(follow_selection)
if tool.ClipboardCount > 0 then window = open_window() end
follow_selection()
