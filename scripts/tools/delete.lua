local follow = require("./follow")
local keys = require("./keys")
local remove = require("./remove")

local ALLOWED, REFUSED = Color3.fromRGB(235, 64, 52), Color3.fromRGB(150, 150, 150)
local REACTION_SECONDS, SAME_SPOT_STUDS = 0.5, 0.5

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

-- A click that was meant for a block that has gone is refused, and does not take the one behind it.
mouse.Button1Down:Connect(function()
  highlight() -- Look again first: no signal tells a tool that a part was put out of its sight.
  local missed = vanished and mouse.UnitRay:Distance(vanished.spot) < SAME_SPOT_STUDS and vanished.part
  local removed = missed or mouse.Target
  if not removed or keys.held("Shift") then return end
  tool.Selection, aimed, vanished = {}, nil, nil
  -- A missed block may have gone where no tool can name it.
  if pcall(missed and missed.Destroy or remove_with_empty_groups, removed) then tool:Commit() end
  highlight()
end)
