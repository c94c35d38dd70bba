-- Tweens. Each process runs its own copy of this file, so its tweens write as it does and end when it does.
local State = Enum.PlaybackState

---@param t number
---@return number
local function bounceOut(t)
  local x = t * 2.75
  if x < 1 then return x * x end
  if x < 2 then return (x - 1.5) ^ 2 + 0.75 end
  if x < 2.5 then return (x - 2.25) ^ 2 + 0.9375 end
  return (x - 2.625) ^ 2 + 0.984375
end

---Each style's curve in the direction In.
---@type table<string, fun(t: number): number>
-- stylua: ignore
local CURVES = {
  Linear = function(t) return t end,
  Quad = function(t) return t ^ 2 end,
  Cubic = function(t) return t ^ 3 end,
  Quart = function(t) return t ^ 4 end,
  Quint = function(t) return t ^ 5 end,
  Sine = function(t) return 1 - math.cos(t * math.pi / 2) end,
  Circular = function(t) return 1 - math.sqrt(1 - t * t) end,
  Exponential = function(t) return (2 ^ (10 * t) - 1) / 1023 end,
  Back = function(t) return t * t * (2.70158 * t - 1.70158) end,
  Elastic = function(t) return (2 ^ (10 * t) - 1) / 1023 * math.cos((1 - t) * 2 * math.pi / 0.3) end,
  Bounce = function(t) return 1 - bounceOut(1 - t) end,
}

---@param alpha number
---@param style Enum.EasingStyle
---@param direction Enum.EasingDirection
---@return number
local function ease(alpha, style, direction)
  local t, curve = math.clamp(alpha, 0, 1), CURVES[style.Name]
  if t == 0 or t == 1 then return t end
  if direction == Enum.EasingDirection.In then return curve(t) end
  if direction == Enum.EasingDirection.Out then return 1 - curve(1 - t) end
  return t < 0.5 and curve(2 * t) / 2 or 1 - curve(2 - 2 * t) / 2
end

---@alias TweenBlend fun(from: any, to: any, alpha: number): any

---@type TweenBlend
local function lerp(from, to, alpha)
  return from:Lerp(to, alpha)
end

---@type TweenBlend
local function switch(from, to, alpha)
  if alpha < 0.5 then return from end
  return to
end

---@type TweenBlend
local function lerpWhole(from, to, alpha)
  return math.round(math.lerp(from, to, alpha))
end

---@type TweenBlend
local function lerpUDim(from, to, alpha)
  return UDim.new(math.lerp(from.Scale, to.Scale, alpha), math.lerp(from.Offset, to.Offset, alpha))
end

---@type TweenBlend
local function lerpRect(from, to, alpha)
  return Rect.new(from.Min:Lerp(to.Min, alpha), from.Max:Lerp(to.Max, alpha))
end

---@type TweenBlend
local function lerpRange(from, to, alpha)
  local least = math.lerp(from.Min, to.Min, alpha)
  return NumberRange.new(least, math.max(least, math.lerp(from.Max, to.Max, alpha)))
end

---@type table<string, TweenBlend>
local BLENDS = {
  number = math.lerp,
  boolean = switch,
  EnumItem = switch,
  Vector2 = lerp,
  Vector3 = lerp,
  CFrame = lerp,
  Color3 = lerp,
  UDim = lerpUDim,
  UDim2 = lerp,
  Rect = lerpRect,
  NumberRange = lerpRange,
}

---@class TweenTrack
---@field property string
---@field from any
---@field to any
---@field blend TweenBlend

---@class TweenPlayer: Tween
---@field tracks TweenTrack[]
---@field elapsed number
---@field completion BindableEvent
---@field listed boolean whether it is in `running`
local Tween = { __name = "Tween" }
Tween.__index = Tween

---In the order in which they began. Stopped ones leave at the next step.
---@type TweenPlayer[]
local running = {}
---The tween that is changing each property of an instance.
---@type table<Instance, table<string, TweenPlayer>>
local drivers = {}
local stepping = false

---@param tween TweenPlayer
---@return boolean
local function isRunning(tween)
  return tween.PlaybackState == State.Playing or tween.PlaybackState == State.Delayed
end

---@param tween TweenPlayer
---@param state Enum.PlaybackState
local function halt(tween, state)
  if isRunning(tween) and tween.tracks[1] then
    local driven = drivers[tween.Instance]
    for _, track in ipairs(tween.tracks) do
      driven[track.property] = nil
    end
    if not next(driven) then drivers[tween.Instance] = nil end
  end
  tween.PlaybackState = state
end

---@param tween TweenPlayer
---@param state Enum.PlaybackState
local function finish(tween, state)
  halt(tween, state)
  tween.completion:Fire(state)
end

---@param tween TweenPlayer
---@param progress number
local function show(tween, progress)
  local instance, info = tween.Instance, tween.TweenInfo
  local alpha = ease(progress, info.EasingStyle, info.EasingDirection)
  for _, track in ipairs(tween.tracks) do
    local value = track.to
    if alpha ~= 1 then value = alpha == 0 and track.from or track.blend(track.from, track.to, alpha) end
    instance[track.property] = value
  end
end

-- Ticks add up with rounding, and a tween of one second must end on the sixtieth.
local SLACK = 1e-9

---@param tween TweenPlayer
---@param seconds number
local function advance(tween, seconds)
  local info = tween.TweenInfo
  local time, delay = info.Time, info.DelayTime
  local cycle = delay + time * (info.Reverses and 2 or 1)
  tween.elapsed = tween.elapsed + seconds
  if cycle == 0 or info.RepeatCount >= 0 and tween.elapsed + SLACK >= cycle * (info.RepeatCount + 1.0) then
    show(tween, info.Reverses and 0 or 1)
    return finish(tween, State.Completed)
  end
  local played = tween.elapsed % cycle - delay
  if played >= 0 then
    show(tween, 1 - math.abs(1 - played / time))
  elseif tween.elapsed >= cycle then
    show(tween, info.Reverses and 0 or 1)
  end
  tween.PlaybackState = played >= 0 and State.Playing or State.Delayed
end

---A tween that cannot write its instance is cancelled, and the others play on.
---@param seconds number
local function step(seconds)
  local all = running
  running = {}
  for _, tween in ipairs(all) do
    if isRunning(tween) then
      local ok, reason = pcall(advance, tween, seconds)
      if not ok then
        finish(tween, State.Cancelled)
        warn("a tween was cancelled: " .. tostring(reason))
      end
    end
    tween.listed = isRunning(tween)
    if tween.listed then running[#running + 1] = tween end
  end
end

-- A waiting thread rather than a connection, so that `run` and specs count a playing tween as work still to come.
-- A LocalScript has render steps of its own, and its tweens keep time with those so that they do not judder.
local function stepWhileRunning()
  local RunService = game:GetService("RunService")
  local frames = RunService.RenderStepped ~= RunService.Heartbeat and RunService.RenderStepped
  stepping = true
  repeat
    step(frames and frames:Wait() or task.wait())
  until not running[1]
  stepping = false
end

---@param tween TweenPlayer
---@param property string
local function takeOver(tween, property)
  local instance = tween.Instance
  local rival = drivers[instance] and drivers[instance][property]
  if rival then rival:Cancel() end
  drivers[instance] = drivers[instance] or {}
  drivers[instance][property] = tween
end

function Tween:Play()
  if isRunning(self) then return end
  if self.PlaybackState ~= State.Paused then
    self.elapsed = 0
    for _, track in ipairs(self.tracks) do
      track.from = self.Instance[track.property]
    end
  end
  for _, track in ipairs(self.tracks) do
    takeOver(self, track.property)
  end
  self.PlaybackState = self.elapsed < self.TweenInfo.DelayTime and State.Delayed or State.Playing
  if not self.listed then running[#running + 1] = self end
  self.listed = true
  if not stepping then task.spawn(stepWhileRunning) end
end

function Tween:Pause()
  if self.PlaybackState == State.Playing then halt(self, State.Paused) end
end

function Tween:Cancel()
  if isRunning(self) or self.PlaybackState == State.Paused then finish(self, State.Cancelled) end
end

function Tween:Destroy()
  halt(self, State.Cancelled)
  self.completion:Destroy()
end

Tween.play, Tween.pause, Tween.cancel, Tween.destroy = Tween.Play, Tween.Pause, Tween.Cancel, Tween.Destroy

---@param instance Instance
---@param property any
---@param goal any
---@return TweenTrack? track
---@return string? reason
local function makeTrack(instance, property, goal)
  local found, present = pcall(function()
    return instance[property]
  end)
  if not found then return nil, (tostring(present):gsub("^.-:%d+: ", "")) end
  local kind = typeof(present)
  if not BLENDS[kind] then return nil, ("%s is a %s, which cannot be tweened"):format(property, kind) end
  if typeof(goal) ~= kind then
    return nil, ("the goal for %s must be a %s, not a %s"):format(property, kind, typeof(goal))
  end
  return { property = property, to = goal, blend = math.type(present) == "integer" and lerpWhole or BLENDS[kind] }
end

---@param instance Instance
---@param info TweenInfo
---@param goals table<string, any>
---@return Tween
local function create(instance, info, goals)
  local tracks = {}
  for property, goal in pairs(goals) do
    local track, reason = makeTrack(instance, property, goal)
    tracks[#tracks + 1] = track or error(reason, 3)
  end
  table.sort(tracks, function(a, b)
    return a.property < b.property
  end)
  local completion = Instance.new("BindableEvent")
  return setmetatable({
    Instance = instance,
    TweenInfo = info,
    PlaybackState = State.Begin,
    Completed = completion.Event,
    completion = completion,
    tracks = tracks,
    elapsed = 0,
    listed = false,
  }, Tween)
end

return { create = create, ease = ease }
