local follow = require("./follow")
local geometry = require("./geometry")
local keys = require("./keys")
local remove = require("./remove")

local ALLOWED, REFUSED = Color3.fromRGB(235, 64, 52), Color3.fromRGB(150, 150, 150)
local REACTION_SECONDS, SAME_SPOT_STUDS = 0.5, 0.5
local DOUBLE_CLICK_SECONDS, SAME_EYE_STUDS, SAME_AIM_COSINE = 0.5, 0.25, math.cos(math.rad(4))

local mouse = tool.Mouse
local outline = Instance.new("SelectionBox")
outline.SurfaceTransparency = 0.7

---@alias Aim { part: BasePart, spot: Vector3 }
local aimed ---@type Aim?
local vanished ---@type Aim? what someone else has just taken from under the pointer

---@param aim Aim
local function note_vanished(aim)
  vanished = aim
  task.delay(REACTION_SECONDS, function()
    if vanished == aim then vanished = nil end
  end)
end

local highlight = follow(function(target)
  if aimed and not (aimed.part.Parent and aimed.part:IsDescendantOf(workspace)) then note_vanished(aimed) end
  aimed = target and { part = target, spot = mouse.Hit.Position }
  outline.Adornee = target
  outline.Parent = target and not target.Locked and tool.Gui or nil
  if target then outline.Color3 = tool:CanEdit(target) and ALLOWED or REFUSED end
end)

---Drafts the deletion of the part, and of any groups that it would leave empty.
---@param part BasePart
local function remove_with_empty_groups(part)
  local removed = part --[[@as Instance]]
  while removed.Parent.ClassName == "Model" and #removed.Parent:GetChildren() == 1 and tool:CanEdit(removed.Parent) do
    removed = removed.Parent
  end
  remove(removed)
end

local last_click ---@type { ray: Ray, time: number, frame: CFrame, size: Vector3 }? with the box of what it deleted

---Whether this is the second half of a double click: soon, at the same place, and through the block that the first took.
---@param target BasePart
---@return boolean
local function is_repeat(target)
  if not last_click or time() - last_click.time > DOUBLE_CLICK_SECONDS or not tool:CanEdit(target) then return false end
  local ray, frame = mouse.UnitRay, last_click.frame
  return (ray.Origin - last_click.ray.Origin).Magnitude < SAME_EYE_STUDS
    and ray.Direction:Dot(last_click.ray.Direction) > SAME_AIM_COSINE
    and geometry.crosses_box(
      frame:PointToObjectSpace(ray.Origin),
      frame:PointToObjectSpace(mouse.Hit.Position),
      last_click.size
    )
end

-- A click that was meant for a block that has gone is refused, and does not take the one behind it.
mouse.Button1Down:Connect(function()
  highlight() -- Look again first: no signal tells a tool that a part was put out of its sight.
  local missed = vanished and mouse.UnitRay:Distance(vanished.spot) < SAME_SPOT_STUDS and vanished.part
  local removed = missed or mouse.Target
  if not removed or keys.held("Shift") or (not missed and is_repeat(removed)) then return end
  last_click = not missed and { ray = mouse.UnitRay, time = time(), frame = removed.CFrame, size = removed.Size } or nil
  tool.Selection, aimed, vanished = {}, nil, nil
  -- A missed block may have gone where no tool can name it.
  local is_deleted = pcall(missed and missed.Destroy or remove_with_empty_groups, removed) and tool:Commit()
  if not is_deleted then last_click = nil end
  highlight()
end)
