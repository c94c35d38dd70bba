-- What happens, as told to listeners, to the players in the room and to the trace.
local live = require("./live")

---@class CreatureEvent
---@field kind string
---@field unit integer
---@field creature Instance
---@field target? Instance
---@field room? Instance
---@field detail? string|integer

local events = {}

-- "[a|b]" is the verb after "you" and after anyone else. An event without words is only for listeners.
---@type table<string, string|false>
events.WORDS = {
  go = "$creature [set|sets] off: $detail.",
  leave = "$creature [leave|leaves] for $target.",
  arrive = "$creature [arrive|arrives].",
  open = "$creature [unlock|unlocks] the way $detail with $target.",
  take = "$creature [take|takes] $target.",
  drop = "$creature [drop|drops] $target.",
  wield = "$creature [wield|wields] $target.",
  unwield = "$creature [put|puts] away $target.",
  wear = "$creature [put|puts] on $target.",
  remove = "$creature [take|takes] off $target.",
  say = '$creature [say|says], "$detail"',
  wait = "$creature [wait|waits].",
  look = "$creature [look|looks] around.",
  attack = "$creature [swing|swings] at $target (lands in $detail).",
  block = "$creature [raise|raises] a guard (ready in $detail).",
  dodge = "$creature [start|starts] to dodge (ready in $detail).",
  gone = "$creature [swing|swings] at empty air.",
  miss = "$creature [miss|misses] $target.",
  clash = "$creature [clash|clashes] weapons with $target.",
  blocked = "$creature [block|blocks] $target and [take|takes] $detail.",
  dodged = "$creature [dodge|dodges] $target.",
  hit = "$creature [hit|hits] $target for $detail.",
  cast = "$creature [begin|begins] to cast $detail.",
  spell = "$creature [cast|casts] $detail on $target.",
  fizzle = "$creature [fail|fails] to cast $detail.",
  surprise = "$creature [run|runs] into $target.",
  die = "$creature [die|dies].",
  revive = "$creature [come|comes] back to life.",
  state = false,
  ask = false,
  tell = false,
  refuse = false,
}

local UNSEEN = { leave = "self", arrive = "self", look = "all" }

--- A name in lower case is a common noun.
---@param thing Target
---@return string
function events.name(thing)
  local name = thing.instance.Name
  local is_common = name:find("^%l") and not (thing --[[@as Creature]]).user
  return is_common and "the " .. name or name
end

---@param text string
---@return string
function events.sentence(text)
  return (text:gsub("^the ", "The "):gsub("^you ", "You "))
end

---@param words string
---@param reader? Creature
---@param creature Creature
---@param target? Target
---@param detail any
---@return string
local function phrase(words, reader, creature, target, detail)
  local parts = { creature = creature == reader and "you" or events.name(creature), detail = tostring(detail) }
  if target == creature then
    parts.target = creature == reader and "yourself" or "themselves"
  elseif target then
    parts.target = target == reader and "you" or events.name(target)
  end
  local conjugated = words:gsub("%[(%a+)|(%a+)%]", creature == reader and "%1" or "%2")
  return events.sentence((conjugated:gsub("%$(%a+)", parts)))
end

---@param kind string
---@param creature Creature
---@param target? Target
---@param detail? string|integer
local function notify(kind, creature, target, detail)
  local listeners = live.listeners[kind]
  if not (listeners and listeners[1]) then return end
  local event = { kind = kind, unit = live.clock.Now, creature = creature.instance, detail = detail }
  event.target, event.room = target and target.instance, creature.room and creature.room.instance
  for _, listener in ipairs(listeners) do
    listener:Fire(event)
  end
end

---@param creature Creature
---@param text string
function events.tell(creature, text)
  if creature.player and creature.player.Parent then live.service:Say(text, creature.player) end
  notify("tell", creature, nil, text)
end

---@param kind string
---@param creature Creature
---@param target? Target
---@param detail? string|integer
function events.emit(kind, creature, target, detail)
  notify(kind, creature, target, detail)
  local words = events.WORDS[kind]
  if not words then return end
  if live.trace then print(("[%d] %s"):format(live.clock.Now, phrase(words, nil, creature, target, detail))) end
  if not creature.room or UNSEEN[kind] == "all" then return end
  for _, reader in ipairs(creature.room.audience) do
    if reader ~= creature or not UNSEEN[kind] then
      events.tell(reader, phrase(words, reader, creature, target, detail))
    end
  end
end

return events
