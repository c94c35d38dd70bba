local exact = require("./exact")
local geometry = require("./geometry")
local transform = require("./transform")

local handles = Instance.new("Handles")
handles.Style = Enum.HandlesStyle.Movement

transform({
  handles = handles,
  fields = {
    { name = "Position", type = "vector3", remember = false, hint = "Of the centre of the selection" },
    {
      name = "Increment",
      type = "number",
      default = 1,
      min = 0,
      max = geometry.LONGEST_STEP,
      hint = "Studs in a step; 0 for none",
    },
    { name = "Axes", type = "choice", options = { "Own", "World" } },
  },

  box = function(group)
    if tool.Settings.Axes == "World" then return workspace:BulkGetBoundingBox(group.parts) end
    return group.frame, group.size
  end,
  draft = function(step)
    local shift = step.frame:VectorToWorldSpace(step.axis * step.amount)
    step.group:carry(Vector3.zero, shift)
    return ("%g studs"):format(geometry.tidy(step.amount)), step.frame + shift, step.size
  end,
  finish = function(step)
    exact.move(step.group, step.axis, tool.Settings.Axes == "Own", step.amount)
  end,

  field = "Position",
  read = function(group)
    return group.frame.Position
  end,
  write = function(group, position)
    group:carry(group.frame.Position, position)
  end,
})
