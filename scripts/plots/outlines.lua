-- Draws areas on the ground, for the tool's player alone.
local land = require("./land")

local PlotService = game:GetService("PlotService")

local outlines = {
  OWN = Color3.fromRGB(120, 255, 150),
  OPEN = Color3.fromRGB(90, 190, 255),
  CLOSED = Color3.fromRGB(255, 170, 60),
}

local SIGHT_STUDS, MOST_SHOWN = 200, 150

---@return SelectionBox
function outlines.new()
  local slab = Instance.new("Part", tool.Gui)
  slab.Transparency, slab.CastShadow = 1, false
  local box = Instance.new("SelectionBox", slab)
  box.Adornee = slab
  return box
end

---@param box SelectionBox
---@param area Area
function outlines.place(box, area)
  local slab = box.Adornee --[[@as Part]]
  slab.Size = Vector3.new(math.clamp(area.Width, 1, 2048), 0.1, math.clamp(area.Depth, 1, 2048))
  slab.Position = area.Position + Vector3.yAxis * 0.1
end

---@param plot Plot
---@return Color3
function outlines.color_of(plot)
  if plot.Owner == tool.Player.UserId then return outlines.OWN end
  return tool.Player:IsTrustedBy(plot.Owner) and outlines.OPEN or outlines.CLOSED
end

---@return Plot[] # nearest first
function outlines.nearby()
  if PlotService.Mode == "off" then return {} end
  local feet, distances = land.feet_of(tool.Player), {}
  local plots = PlotService:GetPlotsIn(feet, 2 * SIGHT_STUDS, 2 * SIGHT_STUDS)
  for _, plot in ipairs(plots) do
    distances[plot] = (plot.Position - feet).Magnitude
  end
  table.sort(plots, function(a, b)
    return distances[a] < distances[b]
  end)
  return table.move(plots, 1, math.min(#plots, MOST_SHOWN), 1, {})
end

---Returns a function that outlines the plots of a list, and no others, and returns their boxes.
---@return fun(plots: Plot[]): table<Plot, SelectionBox>
function outlines.keeper()
  local boxes = {} ---@type table<Plot, SelectionBox>
  return function(plots)
    local before = boxes
    boxes = {}
    for _, plot in ipairs(plots) do
      local box = boxes[plot] or before[plot] or outlines.new()
      outlines.place(box, plot)
      box.Color3, boxes[plot], before[plot] = outlines.color_of(plot), box, nil
    end
    for _, box in pairs(before) do
      box.Adornee:Destroy()
    end
    return boxes
  end
end

---Calls `update` soon after a plot comes or goes, and each second, as the player may have moved or gained trust.
---@param update fun(): boolean? returns true to rest until the next plot comes
function outlines.watch(update)
  local waiting ---@type thread?
  local function run()
    waiting = nil
    if not update() then waiting = task.delay(1, run) end
  end
  local is_hurried = false
  local function hurry()
    if is_hurried then return end
    is_hurried = true
    task.wait()
    is_hurried = false
    if waiting then task.cancel(waiting) end
    run()
  end
  PlotService.ChildAdded:Connect(hurry)
  PlotService.ChildRemoved:Connect(hurry)
  run()
end

return outlines
