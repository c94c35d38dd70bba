-- A stroke drafts a change to each block that the pointer sweeps over, and commits them all on release.
local stroke = {}

-- Between two places of the pointer, rays are cast about a pixel apart.
local STEP_RADIANS, STEP_STUDS, MOST_STEPS, RANGE_STUDS = 0.001, 0.05, 3000, 1000
local mouse = tool.Mouse

---@class Stroke
---@field draft fun(parts: BasePart[])
---@field parts BasePart[] those that it has drafted
---@field seen table<BasePart, boolean>
---@field ray Ray where the pointer last was
---@field params RaycastParams
---@field is_full boolean?
local current ---@type Stroke?

---@param self Stroke
---@param origin Vector3
---@param direction Vector3
local function touch(self, origin, direction)
  local hit = workspace:Raycast(origin, direction * RANGE_STUDS, self.params)
  local part = hit and hit.Instance
  if not part or self.seen[part] then return end
  self.seen[part] = true
  if not tool:CanEdit(part) then return end
  if #self.parts >= tool.Limits.edits_per_commit then
    self.is_full = true
  else
    table.insert(self.parts, part)
    self.draft({ part })
  end
end

local function sweep()
  if not current then return end
  local from, to = current.ray, mouse.UnitRay
  local by_angle, by_length = from.Direction:Angle(to.Direction), (to.Origin - from.Origin).Magnitude
  local steps = math.clamp(math.ceil(math.max(by_angle / STEP_RADIANS, by_length / STEP_STUDS)), 1, MOST_STEPS)
  for step = 1, steps do
    touch(current, from.Origin:Lerp(to.Origin, step / steps), from.Direction:Lerp(to.Direction, step / steps).Unit)
  end
  current.ray = to
end

-- It is drafted afresh, so that a block that someone has changed or deleted meanwhile does not spoil the rest.
local function finish()
  if not current then return end
  local ended, parts = current, {}
  current = nil
  tool:Discard()
  for _, part in ipairs(ended.parts) do
    if tool:CanEdit(part) then table.insert(parts, part) end
  end
  if #parts == 0 then return end
  ended.draft(parts)
  tool.Selection = {} -- The selection's outline would hide the change.
  if tool:Commit() and ended.is_full then tool:Say(("One stroke takes at most %d blocks."):format(#ended.parts)) end
end

---Starts one at the pointer. The tool must have captured the drag.
---@param draft fun(parts: BasePart[])
function stroke.begin(draft)
  local params = RaycastParams.new()
  params.FilterDescendantsInstances = { tool.Player.Character }
  current = { draft = draft, parts = {}, seen = {}, ray = mouse.UnitRay, params = params }
  sweep()
end

mouse.Move:Connect(sweep)
mouse.DragEnded:Connect(finish)
tool.Cancelled:Connect(function()
  current = nil
end)

return stroke
