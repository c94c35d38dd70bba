-- Anchors a contraption, releases it, or puts it back as it was built.
local contraption = require("./contraption")
local keys = require("../tools/keys")
local marks = require("./marks")

local mouse, settings = tool.Mouse, tool.Settings
local waiting ---@type string? the button that was pressed with nothing to work on, and takes the next click

local window = tool:Window({
  { name = "Release", type = "button", hint = "Lets it fall and roll" },
  { name = "Anchor", type = "button", hint = "Holds it where it is" },
  { name = "Reset", type = "button", hint = "Puts it back as it was built (R)" },
  { name = "Advice", type = "label", label = "", remember = false },
  { name = "Whole", label = "All that is joined", type = "boolean", default = true, remember = false },
})

---@param command string? the name of a button; nil for a plain click
---@param from BasePart[]
---@param most integer?
---@return BasePart[] # what it takes
---@return string # the command. A plain click releases what is held, and anchors what is not.
local function plan(command, from, most)
  local parts = {}
  for _, part in ipairs((command == "Reset" or settings.Whole) and contraption.of(from, nil, most) or from) do
    -- Resetting only some of what has moved would tear it apart, so the host is left to refuse the whole.
    if tool:CanEdit(part) or (command == "Reset" and part.BuiltCFrame) then parts[#parts + 1] = part end
  end
  return parts, command or contraption.is_held(parts) and "Release" or "Anchor"
end

---@param command string?
---@param from BasePart[]
local function run(command, from)
  local parts, chosen = plan(command, from)
  if #parts == 0 then return tool:Say(select(3, tool:CanEdit(from[1])) .. ".") end
  for _, part in ipairs(parts) do
    if chosen == "Reset" then
      part.CFrame = part.BuiltCFrame or part.CFrame
    else
      part.Anchored = chosen == "Anchor"
    end
  end
  tool:Commit()
end

local refresh = marks.run(function(target)
  local parts, command = plan(waiting, { target and not target.Locked and target or nil }, marks.MOST)
  marks.outline(parts, marks.GOOD)
  local verb = (waiting or #parts > 0) and command:lower() or "release or anchor"
  settings.Advice = ("Click something to %s it."):format(verb)
end)

---@return BasePart[] # the selection, or else the seat that the player is in
local function at_hand()
  local parts, character = workspace:BulkGetParts(tool.Selection), tool.Player.Character
  local humanoid = character and character:FindFirstChildOfClass("Humanoid")
  return #parts > 0 and parts or { humanoid and humanoid.SeatPart }
end

window.Edited:Connect(function(name)
  local parts = name ~= "Whole" and at_hand()
  if parts then waiting = #parts == 0 and waiting ~= name and name or nil end
  if parts and #parts > 0 then run(name, parts) end
  refresh()
end)

mouse.Button1Down:Connect(function()
  local target = mouse.Target
  if not target or target.Locked or keys.held("Shift") then return end
  run(waiting, { target })
  tool.Selection, waiting = {}, nil
  refresh()
end)

tool.Cancelled:Connect(function()
  waiting = nil
end)

keys.bind({
  R = function()
    local parts = at_hand()
    if #parts == 0 and mouse.Target and not mouse.Target.Locked then parts = { mouse.Target } end
    if #parts == 0 then return tool:Say("Point at a contraption, and press R again.") end
    run("Reset", parts)
  end,
})
