-- Anchors a contraption, releases it, or puts it back as it was built.
local contraption = require("./contraption")
local keys = require("../tools/keys")
local marks = require("./marks")

local PREVIEWED_PARTS = 150
local mouse, settings = tool.Mouse, tool.Settings
local is_picking = false -- whether the next click resets

local window = tool:Window({
  { name = "Advice", type = "label", label = "", remember = false },
  { name = "Release", type = "button", hint = "Lets the selection fall and roll" },
  { name = "Anchor", type = "button", hint = "Holds the selection where it is" },
  { name = "Reset", type = "button", hint = "Puts a contraption back as it was built (R)" },
  { name = "Whole", label = "All that is joined", type = "boolean", default = true, remember = false },
})

---@param parts BasePart[]
---@param is_whole boolean
---@param most integer?
---@return BasePart[] # those that the player can change, or else the first, so that the commit says why not
local function reach(parts, is_whole, most)
  local open = {}
  for _, part in ipairs(is_whole and contraption.of(parts, nil, most) or parts) do
    open[#open + 1] = tool:CanEdit(part) and part or nil
  end
  return #open > 0 and open or { parts[1] }
end

---@param parts BasePart[]
---@param is_anchored boolean
local function anchor(parts, is_anchored)
  for _, part in ipairs(parts) do
    part.Anchored = is_anchored
  end
  tool:Commit()
end

---@param from BasePart[]
local function reset(from)
  local parts, poses = reach(from, true), {}
  for index, part in ipairs(parts) do
    poses[index] = part.BuiltCFrame or part.CFrame
  end
  workspace:BulkMoveTo(parts, poses)
  tool:Commit()
end

local refresh = marks.run(function(target)
  local is_open = target and tool:CanEdit(target)
  local parts = is_open and reach({ target }, is_picking or settings.Whole, PREVIEWED_PARTS) or {}
  marks.outline(parts, marks.GOOD)
  local verb = is_picking and "reset" or not is_open and "release or anchor"
  settings.Advice = ("Click a contraption to %s it."):format(
    verb or contraption.is_held(parts) and "release" or "anchor"
  )
end)

---@return BasePart[] # the selection, or else the seat that the player is in
local function chosen()
  local parts, character = workspace:BulkGetParts(tool.Selection), tool.Player.Character
  local humanoid = character and character:FindFirstChildOfClass("Humanoid")
  return #parts > 0 and parts or { humanoid and humanoid.SeatPart }
end

window.Edited:Connect(function(name)
  local parts = chosen()
  is_picking = name == "Reset" and #parts == 0 and not is_picking
  if name == "Reset" and #parts > 0 then reset(parts) end
  if name == "Release" or name == "Anchor" then
    if #parts == 0 then return tool:Say("Click a contraption, or select blocks and press the button again.") end
    anchor(reach(parts, settings.Whole), name == "Anchor")
  end
  refresh()
end)

mouse.Button1Down:Connect(function()
  local target = mouse.Target
  if not target or target.Locked or keys.held("Shift") then return end
  if is_picking then
    reset({ target })
  else
    local parts = tool:CanEdit(target) and reach({ target }, settings.Whole) or { target }
    anchor(parts, not contraption.is_held(parts))
  end
  tool.Selection, is_picking = {}, false
  refresh()
end)

tool.Cancelled:Connect(function()
  is_picking = false
end)

keys.bind({
  R = function()
    local parts = chosen()
    if #parts == 0 and mouse.Target and not mouse.Target.Locked then parts = { mouse.Target } end
    if #parts == 0 then return tool:Say("Point at a contraption, and press R again.") end
    reset(parts)
  end,
})
