-- AnimationTracks. Nothing moves, but a script that plays one, and waits for it, goes on. Each process has its own.
local animation = {}

---@class PlayedTrack
---@field Looped boolean
---@field events table<string, BindableEvent?> each is made when it is first asked for
---@field plays integer how often Play has been called
local Track = {}

---Each track's Animator.
---@type table<PlayedTrack, Instance>
local loaded = setmetatable({}, { __mode = "k" })

local SIGNALS = { Stopped = true, Ended = true, DidLoop = true, KeyframeReached = true }

---@param track PlayedTrack
---@param name string
---@return BindableEvent
local function eventOf(track, name)
  local event = track.events[name] or Instance.new("BindableEvent")
  track.events[name] = event
  return event --[[@as BindableEvent]]
end

local function index(track, key)
  if SIGNALS[key] then return eventOf(track, key).Event end
  return Track[key] or error(("%s is not a valid member of AnimationTrack"):format(tostring(key)), 2)
end

---A track has no length, so one that is not Looped stops at the next tick.
function Track:Play(_, weight, speed)
  self.IsPlaying, self.Speed, self.plays = true, speed or 1, self.plays + 1
  self:AdjustWeight(weight)
  local play = self.plays
  task.delay(0, function()
    if self.plays == play and not self.Looped then self:Stop() end
  end)
end

function Track:Stop()
  if not self.IsPlaying then return end
  self.IsPlaying = false
  if self.events.Stopped then self.events.Stopped:Fire() end
  if self.events.Ended then self.events.Ended:Fire() end
end

function Track:AdjustSpeed(speed)
  self.Speed = speed or 1
end

function Track:AdjustWeight(weight)
  self.WeightCurrent, self.WeightTarget = weight or 1, weight or 1
end

function Track:GetMarkerReachedSignal(name)
  return eventOf(self, "marker " .. name).Event
end

Track.Destroy = Track.Stop

---@param animator Instance
---@param source Animation
---@return PlayedTrack
function animation.load(animator, source)
  local track = setmetatable({
    Animation = source,
    Name = source.Name,
    IsPlaying = false,
    Looped = false,
    Length = 0,
    TimePosition = 0,
    Speed = 1,
    WeightCurrent = 0,
    WeightTarget = 0,
    Priority = Enum.AnimationPriority.Core,
    events = {},
    plays = 0,
  }, { __index = index })
  loaded[track] = animator
  return track
end

---@param animator Instance
---@return PlayedTrack[]
function animation.playing(animator)
  local playing = {}
  for track, loader in pairs(loaded) do
    if loader == animator and track.IsPlaying then table.insert(playing, track) end
  end
  return playing
end

return animation
