-- Console commands about who holds which name.
local host = require("runtime.cli.console.bindings")
local reply = require("runtime.cli.console.reply")

-- History is kept for this long at least, and `rollback` needs the names in it.
local RECENT_SECONDS = 7 * 86400

local names = {}

---@param asker integer
---@param rest string
function names.rename(asker, rest)
  local old, new = rest:match("^([^:]*):(.*)")
  if not old then reply.fail("Put a colon between the names, as in: rename Ana: Anna") end
  local id = reply.need_person(old).id
  host.rename(id, new)
  reply.say(asker, "%s is now called %s", old, host.person(id).name)
end

---@param asker integer
---@param name string
function names.release(asker, name)
  local person = reply.need_person(name)
  host.release(person.id)
  if person.peer then host.kick(person.id, "An admin released your name.") end
  local opening = person.banned and "After `unban`, the" or "The"
  reply.say(asker, "%s next to join as %s gets that name and its blocks", opening, person.name)
  reply.say(
    asker,
    "A browser that was signed out can take it again, if it has the invite link: `relink invite` stops that"
  )
end

---Returns why the name cannot be forgotten, or nil if it can.
---@param person ConsolePerson
---@return string?
local function reason_to_keep(person)
  local name = person.name
  -- An alias adds nothing to its browser's ban or mute, unless other browsers have opened its personal link.
  local matters = person.linked or not person.alias
  if person.peer then return name .. " is connected" end
  if person.banned and matters then return ("Forgetting %s would lift a ban: `unban` first"):format(name) end
  if person.muted and matters then return ("Forgetting %s would lift a mute: `unmute` first"):format(name) end
  if person.owned == 0 then return nil end
  return ("%s still owns something (%d in all): `clear %s` removes it"):format(name, person.owned, name)
end

---@param asker integer
local function forget_unused(asker)
  local everyone, unused = host.people(), {}
  for _, id in ipairs(everyone) do
    local person = host.person(id)
    local is_unused = person.idle_seconds > RECENT_SECONDS and person.saved == 0
    if is_unused and not reason_to_keep(person) then table.insert(unused, id) end
  end
  for _, id in ipairs(unused) do
    host.forget(id)
  end
  reply.log("unused names were forgotten: %d", #unused)
  local kept = "that are connected, banned, muted, own or have saved something, or were active this week"
  reply.say(asker, "Names forgotten: %d. Kept: %d %s", #unused, #everyone - #unused, kept)
end

---@param asker integer
---@param name string
function names.forget(asker, name)
  if name:lower() == "unused" then return forget_unused(asker) end
  local person = reply.need_person(name)
  local reason = reason_to_keep(person)
  if reason then reply.fail("%s", reason) end
  local loss = person.saved > 0 and (". Saved items that went with it: %d"):format(person.saved) or ""
  reply.log("%s was forgotten%s", person.name, loss)
  reply.say(asker, "%s is forgotten, and the name is free%s", person.name, loss)
  host.forget(person.id)
end

return names
