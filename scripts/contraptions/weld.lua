-- Welds blocks into one body, and takes welds away.
local contraption = require("./contraption")
local join = require("./join")
local keys = require("../tools/keys")
local marks = require("./marks")

local TOUCHING, TWO, UNWELD = "Touching", "Two", "Unweld"
local ADVICE = {
  [TOUCHING] = "Click a block to weld it to all that touches it, as outlined.",
  [TWO] = "Click the first of two blocks.",
  [UNWELD] = "Click a block to take its welds away.",
}
local MOST_TOUCHING, MOST_SELECTED, PLAN_SECONDS = 500, 2000, 0.5

local mouse, settings = tool.Mouse, tool.Settings
local first ---@type BasePart? of two blocks
local planned = {} ---@type { target: BasePart?, time: number?, body: BasePart[]? } the last preview

local window = tool:Window({
  { name = "Action", label = "", type = "choice", options = { TOUCHING, TWO, UNWELD }, remember = false },
  { name = "Advice", type = "label", label = "", remember = false },
  { name = "Weld", label = "Weld the selection", type = "button" },
  { name = "Unweld", label = "Unweld the selection", type = "button" },
})

---@param welds BasePart[][]
---@param otherwise string what to say if there are none
local function weld(welds, otherwise)
  if #welds == 0 then return tool:Say(otherwise) end
  local parts = { welds[1][1] }
  for index, pair in ipairs(welds) do
    join.weld(pair[1], pair[2])
    parts[index + 1] = pair[2]
  end
  join.group(parts)
  tool:Commit()
end

---Welds each part to the first, unless joints connect it to an earlier one already.
---@param parts BasePart[]
local function weld_together(parts)
  local welds, seen = {}, {}
  for _, part in ipairs(parts) do
    if not seen[part] then
      if part ~= parts[1] then welds[#welds + 1] = { parts[1], part } end
      for _, connected in ipairs((contraption.of({ part }))) do
        seen[connected] = true
      end
    end
  end
  weld(welds, #parts < 2 and "Select two blocks or more first." or "They are joined already.")
end

---@param parts BasePart[]
local function unweld(parts)
  local is_found = false
  for _, part in ipairs(parts) do
    for _, joint in ipairs(part:GetJoints()) do
      if contraption.is_weld(joint) then
        join.remove(joint)
        is_found = true
      end
    end
  end
  if not is_found then return tool:Say("There is no weld there.") end
  tool:Commit()
end

---@param target BasePart
---@return BasePart[]
local function touching(target)
  if planned.target ~= target or time() > planned.time + PLAN_SECONDS then
    planned = { target = target, time = time(), body = (join.plan_body(target, marks.MOST)) }
  end
  return planned.body --[[@as BasePart[] ]]
end

local refresh = marks.run(function(target)
  if first and not first:IsDescendantOf(workspace) then first = nil end
  local parts = { first }
  if target and tool:CanEdit(target) then
    parts = settings.Action == TOUCHING and touching(target) or { target, first }
  end
  marks.outline(parts, settings.Action == UNWELD and marks.REMOVED or marks.GOOD)
  settings.Advice = first and "Click the block to weld it to." or ADVICE[settings.Action]
end)

---@param target BasePart
local function click(target)
  local is_open, _, reason = tool:CanEdit(target)
  if not is_open then return tool:Say(reason .. ".") end
  if settings.Action == UNWELD then return unweld({ target }) end
  if settings.Action == TOUCHING then
    local _, welds = join.plan_body(target, MOST_TOUCHING)
    local excess = ("Over %d blocks touch there. Select some, and weld the selection."):format(MOST_TOUCHING)
    return weld(welds or {}, welds and "Nothing more touches it." or excess)
  end
  if first and first ~= target then weld_together({ target, first }) end
  first = not first and target or nil
end

mouse.Button1Down:Connect(function()
  if not mouse.Target or keys.held("Shift") then return end
  if mouse.Target.Locked and not first then return end
  click(mouse.Target)
  tool.Selection, planned = {}, {}
  refresh()
end)

window.Edited:Connect(function(name)
  local command = name == "Weld" and weld_together or name == "Unweld" and unweld
  local parts = workspace:BulkGetParts(tool.Selection, MOST_SELECTED + 1)
  if command and #parts > MOST_SELECTED then
    tool:Say(("Select at most %d blocks at a time."):format(MOST_SELECTED))
  elseif command then
    command(parts)
  end
  first = nil
  refresh()
end)

tool.Cancelled:Connect(function()
  first, planned = nil, {}
end)
