local Group = require("./group")
local exact = require("./exact")
local geometry = require("./geometry")
local keys = require("./keys")
local pick = require("./pick")
local snap = require("./snap")
local transform = require("./transform")

local settings = tool.Settings
local point ---@type Vector3? the pivot that the player picked
local pivoted ---@type Instance? the first of the selection that it is for
local pivot_marker = Instance.new("Marker")
pivot_marker.Color3, pivot_marker.Diameter = Color3.fromRGB(255, 229, 92), 10

---@class Turning : Spin
---@field group Group? those parts. A lone part has none, as making 10,000 groups would outlast the budget.
---@field part BasePart? that lone part
---@field pivot CFrame the centre, with the lead's axes

---@class Group
---@field turnings Turning[]?

---@param group Group
---@param first integer
---@param lead integer
---@param pivot CFrame
---@return Turning
local function turning(group, first, lead, pivot)
  local last = first + #group.parts - 1
  return { group = group, first = first, last = last, lead = lead, pivot = pivot, centre = pivot.Position }
end

---A centre is that of an own box, which turns with its parts, so that turning back undoes a turn.
---@param group Group
---@return Turning[]
local function find_turnings(group)
  local pivot, items = settings.Pivot, group.items
  if pivot == "Point" and point then return { turning(group, 1, 1, group.frame.Rotation + point) } end
  local chosen = (pivot == "First" or pivot == "Last") and Group.of({ items[pivot == "First" and 1 or #items] })
  if chosen then
    return { turning(group, 1, pivot == "First" and 1 or #group.parts - #chosen.parts + 1, chosen.frame) }
  end
  if pivot ~= "Each" then return { turning(group, 1, 1, group.frame) } end
  local turnings, first = {}, 1
  for _, item in ipairs(items) do
    local part, pose = group.parts[first], group.poses[first]
    local is_lone = item == part and not item:FindFirstChildWhichIsA("BasePart", true)
    local unit = not is_lone and Group.of({ item })
    if is_lone then
      local each = { part = part, first = first, last = first, lead = first, pivot = pose, centre = pose.Position }
      turnings[#turnings + 1], first = each, first + 1
    elseif unit then
      turnings[#turnings + 1], first = turning(unit, first, first, unit.frame), first + #unit.parts
    end
  end
  return turnings
end

---@param group Group
---@return Turning[]
local function turnings_of(group)
  group.turnings = group.turnings or find_turnings(group)
  return group.turnings
end

---@param each Turning
---@return CFrame
local function axes_of(each)
  return settings.Axes == "World" and CFrame.new(each.centre) or each.pivot
end

---@param each Turning
---@param rotation CFrame in the world, about the pivot
local function turn(each, rotation)
  local group = each.group
  if group then
    group:put(rotation * group.frame.Rotation + (each.centre + rotation * (group.frame.Position - each.centre)))
  else
    each.part.CFrame = rotation * each.pivot.Rotation + each.centre
  end
end

-- Many triples of angles give one rotation. While a part has the one that was typed, it is shown as it was typed.
local typed_angles = {} ---@type table<BasePart, { degrees: Vector3, rotation: CFrame }>

---@param part BasePart
---@return Vector3
local function angles_of(part)
  local typed = typed_angles[part]
  return typed and typed.rotation:FuzzyEq(part.CFrame.Rotation, 1e-5) and typed.degrees or part.Orientation
end

---@param group Group
---@param typed Components
local function write(group, typed)
  local remembered = {}
  for _, each in ipairs(turnings_of(group)) do
    local lead = group.parts[each.lead]
    local degrees = geometry.merge(angles_of(lead), typed)
    local rotation = CFrame.fromOrientation(math.rad(degrees.X), math.rad(degrees.Y), math.rad(degrees.Z))
    if each.group then turn(each, rotation * each.pivot.Rotation:Inverse()) end
    lead.CFrame = rotation + lead.Position
    remembered[lead] = { degrees = degrees, rotation = rotation }
  end
  typed_angles = remembered
end

---@param group Group
---@return Vector3|Components
local function read(group)
  local angles = {}
  for index, each in ipairs(turnings_of(group)) do
    angles[index] = angles_of(group.parts[each.lead])
  end
  return geometry.common(angles)
end

local last_pivot = "Centre" -- to go back to, if the player picks no point

local function show_pivot()
  if settings.Pivot == "Point" and not point then settings.Pivot = last_pivot end
  if settings.Pivot ~= "Point" then last_pivot = settings.Pivot end
  pivot_marker.Position = point or Vector3.zero
  pivot_marker.Parent = settings.Pivot == "Point" and tool.Gui or nil
end

---A point is forgotten once something else is selected, whose arcs could be far out of sight there.
local function follow_selection()
  local items = tool.SelectionWithFolders
  if #items == 0 then return end
  if pivoted and not table.find(items, pivoted) then point = nil end
  pivoted = items[1]
  if not transform.is_suspended() then show_pivot() end
end

---Anywhere on a face stands for its nearest snap point, except on one so large that none is near.
---@param target SnapTarget?
local function take_nearest_point(target)
  if not target or target.point then return end
  local least = (target.position - tool.Mouse.Origin.Position).Magnitude / 8
  for _, candidate in ipairs(target.points) do
    local distance = (candidate.position - target.position).Magnitude
    if distance < least then
      target.point, least = candidate, distance
    end
  end
end

local function pick_point()
  transform.cancel()
  settings.Pivot = "Point"
  transform.suspend("Pick the corner or middle to turn about, or press the button again to stop.")
  pick.start({
    params = snap.ignoring({}),
    hover = take_nearest_point,
    choose = function(target)
      point, pivoted = (target.point or target).position, tool.SelectionWithFolders[1]
      transform.cancel()
    end,
  })
end

transform.run({
  handles = Instance.new("ArcHandles"),
  fields = {
    { name = "Orientation", type = "vector3", remember = false, hint = "Degrees, applied in the order Y, X, Z" },
    { name = "Increment", type = "number", default = 15, min = 0, max = 180, hint = "Degrees in a step; 0 for none" },
    { name = "PickPivot", label = "Pick a pivot", type = "button", hint = "A corner or middle of any part (R)" },
    transform.ADVICE,
    { name = "Axes", type = "choice", options = { "Own", "World" } },
    {
      name = "Pivot",
      type = "choice",
      options = { "Centre", "Each", "First", "Last", "Point" },
      hint = "The centre of all, of each by itself, or of the first or last selected; or a point that you pick",
    },
  },

  box = function(group)
    return axes_of(turnings_of(group)[1]), group.size
  end,
  draft = function(step)
    local radians = math.rad(step.amount)
    for _, each in ipairs(turnings_of(step.group)) do
      turn(each, CFrame.fromAxisAngle(axes_of(each):VectorToWorldSpace(step.axis), radians))
    end
    return ("%g°"):format(geometry.tidy(step.amount)), step.frame * CFrame.fromAxisAngle(step.axis, radians), step.size
  end,
  finish = function(step)
    exact.turn(step.group, turnings_of(step.group), step.axis, settings.Axes == "Own", math.rad(step.amount))
  end,
  stop = function()
    pick.stop()
    show_pivot()
  end,

  field = "Orientation",
  read = read,
  write = write,
  when_edited = {
    PickPivot = function()
      if transform.is_suspended() then return transform.cancel() end
      pick_point()
    end,
    Pivot = function()
      if settings.Pivot == "Point" and not point then return pick_point() end
      transform.cancel()
    end,
  },
})

show_pivot()
tool.SelectionChanged:Connect(follow_selection)
keys.bind({ R = pick_point })
