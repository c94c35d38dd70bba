-- The Borders tool: keeps the nearby plots outlined, whichever tool is in hand.
local outlines = require("./outlines")

local PlotService = game:GetService("PlotService")
local show = outlines.keeper()

outlines.watch(function()
  show(outlines.nearby())
  return PlotService.Mode == "off" or not PlotService:FindFirstChildOfClass("Plot")
end)
