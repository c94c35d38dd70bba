-- The Plot tool: shows whose the plots are, and asks the Plots service to claim, resize or give up one.
local areas = require("./areas")
local land = require("./land")
local outlines = require("./outlines")
local rules = require("./rules")

local PlotService = game:GetService("PlotService")

local FREE, REFUSED = Color3.new(1, 1, 1), Color3.fromRGB(255, 70, 70)
local NAMED_PLOTS = 12

local player, mouse, settings = tool.Player, tool.Mouse, tool.Settings
local window, show_plots = tool:Window({}), outlines.keeper()
local preview, blocker = outlines.new(), Instance.new("SelectionBox", tool.Gui)
local handles = Instance.new("Handles", tool.Gui)

local area ---@type Area? what is marked
local picked ---@type Plot? the plot that was clicked; `area` differs from it while it is resized
local is_giving_up, layout = false, ""
local own = {} ---@type Plot[] as the list shows them

---@param plot Plot
---@return string
local function title_of(plot)
  if plot.Owner <= 0 then return "Reserved" end
  return plot.Owner == player.UserId and "Your plot" or land.owner_name(plot) .. "'s plot"
end

---@param plot Plot
---@return string
local function describe(plot)
  if is_giving_up then return "Its blocks stay, and others can then build there. Undo does not bring a plot back." end
  if plot.Owner == player.UserId then return "Your plot. To let others build here, trust them in the player list." end
  local is_open = player.IsAdmin or player:IsTrustedBy(plot.Owner)
  return ("%s. You %s build here."):format(title_of(plot), is_open and "can" or "cannot")
end

---@return boolean
local function is_adjustable()
  return area ~= nil and (not picked or picked.Owner == player.UserId)
end

---@return string status
---@return string[] buttons
---@return Verdict?
local function assess()
  if area and picked and areas.equal(area, picked) then
    local buttons = is_giving_up and { "Keep it", "Give it up" } or { "Give up" }
    return describe(picked), (player.IsAdmin or picked.Owner == player.UserId) and buttons or {}
  end
  local bar = rules.bar(player, picked)
  if not area then return bar or "Point out some free ground, or a plot.", {} end
  local verdict = bar and { problem = bar } or rules.judge(player, area, picked)
  if verdict.problem then return verdict.problem, {}, verdict end
  if picked then return "Your plot can take this shape.", { "Resize" }, verdict end
  return "This ground is free. Point elsewhere to move the plot.", { "Claim" }, verdict
end

---@param buttons string[]
local function lay_out(buttons)
  local fields, names = { { name = "Status", label = "", type = "label" } }, {}
  for _, name in ipairs(buttons) do
    table.insert(fields, { name = name, type = "button" })
  end
  for _, name in ipairs(is_adjustable() and { "Width", "Depth" } or {}) do
    local least, most = rules.SHORTEST_SIDE, PlotService.Limits.largest_plot
    table.insert(fields, { name = name, type = "number", min = least, max = most, default = least, remember = false })
  end
  if own[1] then table.insert(fields, { name = "Yours", type = "list", lines = 3 }) end
  for index, field in ipairs(fields) do
    names[index] = field.name
  end
  if table.concat(names) ~= layout then window:SetFields(fields) end
  layout = table.concat(names)
end

local function list_own()
  local rows, feet = {}, land.feet_of(player)
  for index, plot in ipairs(own) do
    local studs = areas.gap(plot, areas.between(feet, feet))
    local detail = studs == 0 and "here" or ("%.0f studs away"):format(studs)
    rows[index] = {
      id = index,
      text = ("Your plot, %g × %g"):format(plot.Width, plot.Depth),
      detail = detail,
      selected = plot == picked,
    }
  end
  if own[1] then settings.Yours = rows end
end

---The player's own plots are named however far off they are, so that they can be found.
local function name_plots()
  local plots = outlines.nearby()
  local count = #plots
  local boxes = show_plots(table.move(own, 1, #own, count + 1, plots))
  for index, plot in ipairs(plots) do
    boxes[plot].SurfaceTransparency = plot == picked and 0.7 or 0.88
    boxes[plot].Readout = (index <= NAMED_PLOTS or index > count) and title_of(plot) or ""
  end
end

---@param verdict Verdict? nil while no new shape is marked
local function draw(verdict)
  preview.Visible, blocker.Adornee = verdict ~= nil, verdict and verdict.obstacle
  handles.Adornee = is_adjustable() and preview.Adornee or nil
  if not area then return end
  outlines.place(preview, areas.at_level(area, verdict and verdict.level))
  preview.Color3 = verdict and verdict.problem and REFUSED or FREE
  preview.Readout = verdict and not picked and ("%g × %g"):format(area.Width, area.Depth) or ""
end

local function refresh()
  if picked and picked.Parent ~= PlotService then
    picked, is_giving_up = nil, false
  end
  own = PlotService.Mode == "off" and {} or land.plots_of(player)
  for _, plot in ipairs(own) do
    if area and areas.equal(area, plot) then picked = plot end -- It has just been granted.
  end
  local status, buttons, verdict = assess()
  lay_out(buttons)
  settings.Status = status
  if area and is_adjustable() then
    settings.Width, settings.Depth = area.Width, area.Depth
  end
  list_own()
  name_plots()
  draw(verdict)
end

---@param new_area Area?
---@param plot Plot?
local function mark(new_area, plot)
  area, picked, is_giving_up = new_area and areas.at_level(new_area), plot, false
  refresh()
end

---@param low Vector3
---@param high Vector3
local function reshape(low, high)
  local shape = areas.between(low, high)
  if not (area and areas.equal(shape, area)) then mark(shape, picked) end
end

---@param studs number
---@return number
local function fit_side(studs)
  return math.clamp(math.round(studs), rules.SHORTEST_SIDE, PlotService.Limits.largest_plot // 1)
end

local function point_out()
  if not mouse.Target or PlotService.Mode == "off" then return end
  local point = mouse.Hit.Position
  local plot = PlotService:GetPlotsIn(point, 0.01, 0.01)[1]
  local like = not picked and area or { Width = rules.USUAL_SIDE, Depth = rules.USUAL_SIDE }
  mark(plot or areas.around(point, fit_side(like.Width), fit_side(like.Depth)), plot)
end

local anchor ---@type Vector3? the corner from which a drag draws an area
local pulled ---@type Area? as it was when a handle was pressed

---A finger's drag is left to the camera.
---@param by_touch boolean
local function begin_drawing(by_touch)
  if not by_touch and area and not picked and mouse.Target and mouse:Capture() then
    anchor = areas.snap(mouse.Hit.Position)
  end
end

local function keep_drawing()
  if not anchor or not mouse.Target then return end
  local span = areas.snap(mouse.Hit.Position) - anchor
  local x, z = fit_side(math.abs(span.X)), fit_side(math.abs(span.Z))
  reshape(anchor, anchor + Vector3.new(span.X < 0 and -x or x, 0, span.Z < 0 and -z or z))
end

---@param face Enum.NormalId
---@param studs number
local function pull(face, studs)
  if not pulled or not is_adjustable() then return end
  local low, high = areas.corners(pulled)
  local outward = Vector3.FromNormalId(face)
  local side = (high - low):Dot(outward:Abs())
  local shift = outward * (fit_side(side + math.round(studs / areas.GRID) * areas.GRID) - side)
  if outward.X + outward.Z > 0 then return reshape(low, high + shift) end
  reshape(low + shift, high)
end

---@type table<string, fun(value: any)>
local actions = {}

function actions.Claim()
  if not area then return end
  local low, high = areas.corners(area)
  tool:Send("ClaimPlot", low, high, picked)
  settings.Status = "Asking the host…"
end

function actions.Width()
  if not area then return end
  local low = areas.corners(area)
  reshape(low, low + Vector3.new(fit_side(settings.Width or area.Width), 0, fit_side(settings.Depth or area.Depth)))
end

function actions.Yours(act)
  mark(own[act.id], own[act.id])
end

actions["Give up"] = function()
  is_giving_up = not is_giving_up
  refresh()
end

actions["Give it up"] = function()
  tool:Send("GiveUpPlot", picked)
  mark(nil)
end

actions.Resize, actions.Depth, actions["Keep it"] = actions.Claim, actions.Width, actions["Give up"]

preview.SurfaceTransparency, blocker.SurfaceTransparency, blocker.Color3 = 0.75, 0.6, REFUSED
handles.Faces = Faces.new(Enum.NormalId.Left, Enum.NormalId.Right, Enum.NormalId.Front, Enum.NormalId.Back)
handles.MouseButton1Down:Connect(function()
  pulled = area
end)
handles.MouseDrag:Connect(pull)
mouse.Button1Down:Connect(point_out)
mouse.DragBegan:Connect(begin_drawing)
mouse.Move:Connect(keep_drawing)
mouse.DragEnded:Connect(function()
  anchor = nil
end)
tool.Cancelled:Connect(function()
  anchor = nil
  mark(picked, picked)
end)
window.Edited:Connect(function(name, value)
  actions[name](value)
end)

picked = PlotService.Mode ~= "off" and PlotService:GetPlotsIn(land.feet_of(player), 0.01, 0.01)[1] or nil
area = picked and areas.at_level(picked)
outlines.watch(refresh)
local free = not (area or own[1] or rules.bar(player)) and rules.find_free(player)
if free and not area then mark(free) end
