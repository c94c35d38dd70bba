-- Plays the game's sounds. The build synthesizes their files, with make/sounds.ts.
local Debris = game:GetService("Debris")

local LONGEST_SECONDS = 3

local sounds = {}

---Starts a sound. One in a part is heard from there, and one in a player's PlayerGui by that player alone.
---@param name string
---@param parent Instance
---@param properties table<string, any>? of the Sound; unless it is Looped, it removes itself
---@return Sound
function sounds.play(name, parent, properties)
  local sound = Instance.new("Sound")
  sound.Name, sound.SoundId = name, ("pack://stock/scripts/doors/sounds/%s.wav"):format(name)
  for property, value in pairs(properties or {}) do
    sound[property] = value
  end
  sound.Parent = parent
  sound:Play()
  if not sound.Looped then Debris:AddItem(sound, LONGEST_SECONDS) end
  return sound
end

return sounds
