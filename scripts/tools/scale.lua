local extend = require("./extend")
local geometry = require("./geometry")
local growth = require("./growth")
local keys = require("./keys")
local pick = require("./pick")
local snap = require("./snap")
local transform = require("./transform")

local settings = tool.Settings

---@class Step
---@field growth Growth?
---@field params RaycastParams?
---@field target SnapTarget?

---The most whole increments that fit in `room`.
---@param room number
---@return number
local function whole_steps(room)
  return settings.Increment > 0 and (room + 1e-5) // settings.Increment * settings.Increment or room
end

---@param step Step
---@return number, number # the least and the most that its face may move
local function room_of(step)
  step.growth = step.growth or growth.plan(step.group, step.axis)
  local ways = settings.BothWays and 2 or 1
  return -step.growth.shrink / ways, step.growth.grow / ways
end

---With Snap on, or while R is held, a dragged face stops level with the snap point under the pointer. With R it also
---meets the face there. Snap is off at first, since the pointer crosses whatever is behind the handle.
---@param step Step
---@return number?
local function aim(step)
  step.params = step.params or snap.ignoring(step.group.items)
  local target = (settings.Snap or keys.down("R")) and snap.find(step.params, true, step.target) or nil
  step.target = target
  local studs = target
    and (target.point or keys.down("R"))
    and extend.distance(step.frame, step.size, step.axis, target)
  local least, most = room_of(step)
  local fits = studs and studs >= least and studs <= most
  snap.show(target and target.points, target and fits and target.point or nil)
  return fits and studs or nil
end

---@param step Step
---@return string, CFrame, Vector3
local function draft(step)
  local least, most = room_of(step)
  if not step.is_aimed then step.amount = math.clamp(step.amount, -whole_steps(-least), whole_steps(most)) end
  local size = growth.apply(step.growth, step.amount, settings.BothWays)
  local shown, shift = geometry.tidy_vector(size), step.axis * (settings.BothWays and 0 or step.amount / 2)
  return ("%g × %g × %g"):format(shown.X, shown.Y, shown.Z), step.frame * CFrame.new(shift), size
end

---@param group Group
---@return Vector3|Components
local function read(group)
  if growth.is_proportional(group) then return geometry.tidy_vector(group.size) end
  local sizes = {}
  for index = 1, #group.parts do
    sizes[index] = growth.size_of(group, index)
  end
  return geometry.common(sizes)
end

transform.run({
  handles = Instance.new("Handles"),
  fields = {
    { name = "Size", type = "vector3", remember = false, min = tool.Limits.smallest_side },
    {
      name = "Increment",
      type = "number",
      default = 1,
      min = 0,
      max = geometry.LONGEST_STEP,
      hint = "Studs in a step; 0 for none",
    },
    { name = "Extend", label = "Extend a face", type = "button", hint = "Until it meets another (R)" },
    transform.ADVICE,
    { name = "BothWays", label = "Both ways", type = "boolean", hint = "The opposite face moves too" },
    { name = "Snap", type = "boolean", hint = "A dragged face stops level with a corner or middle that you point at" },
    {
      name = "CloseGap",
      label = "Close the gap",
      type = "boolean",
      hint = "Extends into a slope until no gap is left",
    },
  },
  box = growth.box,
  aim = aim,
  draft = draft,
  stop = pick.stop,
  nudge_sign = function()
    return keys.held("Shift") and -1 or 1
  end,
  field = "Size",
  read = read,
  write = growth.resize,
  when_edited = {
    CloseGap = extend.forget,
    Extend = function()
      if transform.is_suspended() then return transform.cancel() end
      extend.start(false)
    end,
  },
})

keys.bind({
  R = function()
    if transform.is_dragging() then return transform.follow() end
    extend.start(true)
  end,
})
