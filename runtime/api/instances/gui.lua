-- A GuiObject's own tweens, and the older names of its properties, in terms of the newer API. gui.c calls them.
local gui = {}

---This script's playing tween of each object's Size and of its Position.
---@type table<string, table<Instance, Tween>>
local playing = { Size = {}, Position = {} }

---@param object GuiObject
---@param goals table<string, UDim2>
---@param direction any
---@param style any
---@param seconds number?
---@param override boolean?
---@param callback fun(status: Enum.TweenStatus)?
---@return boolean
local function play(object, goals, direction, style, seconds, override, callback)
  for property in pairs(goals) do
    local rival = playing[property][object]
    if rival and not override and rival.PlaybackState == Enum.PlaybackState.Playing then return false end
  end
  local info = TweenInfo.new(seconds or 1, style or Enum.EasingStyle.Quad, direction or Enum.EasingDirection.Out)
  local tween = game:GetService("TweenService"):Create(object, info, goals)
  tween.Completed:Once(function(state)
    for property in pairs(goals) do
      if playing[property][object] == tween then playing[property][object] = nil end
    end
    if callback then callback(Enum.TweenStatus[state == Enum.PlaybackState.Completed and "Completed" or "Canceled"]) end
  end)
  tween:Play()
  for property in pairs(goals) do
    playing[property][object] = tween
  end
  return true
end

---@param goal any
---@param what string
---@return UDim2
local function checked(goal, what)
  return typeof(goal) == "UDim2" and goal or error(("the %s must be a UDim2, not %s"):format(what, typeof(goal)))
end

---@param object GuiObject
---@param position UDim2
---@param ... any
---@return boolean
function gui.tweenPosition(object, position, ...)
  return play(object, { Position = checked(position, "position") }, ...)
end

---@param object GuiObject
---@param size UDim2
---@param ... any
---@return boolean
function gui.tweenSize(object, size, ...)
  return play(object, { Size = checked(size, "size") }, ...)
end

---@param object GuiObject
---@param size UDim2
---@param position UDim2
---@param ... any
---@return boolean
function gui.tweenSizeAndPosition(object, size, position, ...)
  return play(object, { Size = checked(size, "size"), Position = checked(position, "position") }, ...)
end

local NEWER_NAMES = { Transparency = "BackgroundTransparency", TextWrap = "TextWrapped" }

---@param object any
---@param name string
---@return any
function gui.getOlder(object, name)
  if NEWER_NAMES[name] then return object[NEWER_NAMES[name]] end
  if name ~= "FontSize" then return BrickColor.new(object[name .. "3"]) end
  local nearest, least = nil, math.huge
  for _, item in ipairs(Enum.FontSize:GetEnumItems()) do
    local gap = math.abs(tonumber(item.Name:sub(5)) - object.TextSize)
    if gap < least then
      nearest, least = item, gap
    end
  end
  return nearest
end

---@param object any
---@param name string
---@param value any
function gui.setOlder(object, name, value)
  if NEWER_NAMES[name] then
    object[NEWER_NAMES[name]] = value
    if name == "Transparency" and object.ClassName:find("^Text") then object.TextTransparency = value end
  elseif name == "FontSize" then
    local item = type(value) == "number" and Enum.FontSize:FromValue(value) or value
    local size = tostring(item):match("Size(%d+)$") or error("FontSize must be an Enum.FontSize")
    object.TextSize = tonumber(size)
  else
    if typeof(value) ~= "BrickColor" then error(("%s must be a BrickColor, not %s"):format(name, typeof(value))) end
    object[name .. "3"] = value.Color
  end
end

return gui
