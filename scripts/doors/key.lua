-- The key to a locked door. It is never lost: when its holder cannot bring it to the door, it is back where it lay.
local door = require("./door")
local furniture = require("../../rooms/furniture")
local sounds = require("./sounds")

-- How long a holder may keep others waiting: while standing still, as one with a hung page does, and in all.
local STILL_SECONDS, HELD_SECONDS = 6, 25

---@class DoorsKey
---@field holder Runner?
---@field private room DoorsRoom
---@field private on_laid fun(prompt: ProximityPrompt)
---@field private spot CFrame? where it lies, seen from the room's Exit; nil while it is still in a closed drawer
---@field private part Part?
---@field private held number seconds
---@field private still number seconds
---@field private last_seen Vector3?
local Key = {}
Key.__index = Key

---@param room DoorsRoom
---@param on_laid fun(prompt: ProximityPrompt) called with a new prompt each time that the key is put down
---@return DoorsKey
function Key.new(room, on_laid)
  return setmetatable({ room = room, on_laid = on_laid, held = 0, still = 0 }, Key)
end

---@param pose CFrame
function Key:lay(pose)
  local part = furniture.block(self.room.model, "Key", pose, Vector3.new(1.25, 0.25, 0.25), door.GOLD, "Neon")
  local size = Vector3.new(0.625, 0.375, 0.625)
  local bow = furniture.block(part, "Bow", pose * CFrame.new(-0.5, 0, 0), size, door.GOLD, "Neon")
  part.CanCollide, bow.CanCollide, bow.CanQuery = false, false, false
  self.spot, self.part = self.room.exit.CFrame:ToObjectSpace(pose), part
  self.on_laid(door.prompt(part, "Take", "Key"))
end

---@param runner Runner
function Key:give_to(runner)
  assert(self.part):Destroy()
  self.holder, self.part, self.held, self.still = runner, nil, 0, 0
  runner:set_key(true)
  sounds.play("key", runner:root() or self.room.exit)
  service:Say(runner.name .. " has the key.")
end

---@param why string what the holder did, to follow the name
function Key:put_back(why)
  local holder = assert(self.holder)
  self:use_up()
  self:lay(self.room.exit.CFrame * assert(self.spot))
  Instance.new("Highlight", self.part).FillColor = door.GOLD
  sounds.play("key", assert(self.part))
  service:Say(("%s %s, so the key is back where it lay."):format(holder.name, why))
end

function Key:use_up()
  assert(self.holder):set_key(false)
  self.holder = nil
end

---Counts time for which the holder has kept others waiting, and puts the key back if that is too long.
---@param seconds number
function Key:count_wait(seconds)
  local position = assert(self.holder):position()
  local has_moved = position and self.last_seen and (position - self.last_seen).Magnitude > 0.25
  self.held, self.still, self.last_seen = self.held + seconds, has_moved and 0 or self.still + seconds, position
  if not assert(self.holder).player then
    self:put_back("left")
  elseif self.still >= STILL_SECONDS then
    self:put_back("is not moving")
  elseif self.held >= HELD_SECONDS then
    self:put_back("took too long")
  end
end

---@return string what to tell someone else who tries the door
function Key:whereabouts()
  if self.holder then return self.holder.name .. " has the key." end
  return self.spot and "Locked. The key is in this room." or "Locked. The key is in one of this room's drawers."
end

return Key
