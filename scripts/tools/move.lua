local carry = require("./carry")
local exact = require("./exact")
local geometry = require("./geometry")
local keys = require("./keys")
local transform = require("./transform")

local handles = Instance.new("Handles")
handles.Style = Enum.HandlesStyle.Movement

transform.run({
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
    { name = "Turn", type = "button", hint = "A quarter turn about the upright (R)" },
    { name = "Tip", type = "button", hint = "A quarter turn onto its side (T)" },
    transform.ADVICE,
    { name = "Axes", type = "choice", options = { "Own", "World" } },
    { name = "Snap", type = "boolean", default = true, hint = "To the corners and middles of other parts" },
    { name = "Align", type = "boolean", hint = "What you drag stands square on the surface under it" },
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
    return geometry.tidy_vector(group.frame.Position)
  end,
  write = function(group, typed)
    group:carry(group.frame.Position, geometry.merge(group.frame.Position, typed))
  end,
  stop = carry.let_go,
  when_edited = { Turn = carry.turn, Tip = carry.tip, Snap = carry.follow, Align = carry.follow },
})

keys.bind({ R = carry.turn, T = carry.tip })
