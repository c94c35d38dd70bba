-- Console commands that show and replace the world's secrets.
local host = require("runtime.cli.console.bindings")
local reply = require("runtime.cli.console.reply")

local REPLACEABLE = { invite = true, admin = true, metrics = true }

local links = {}

---@param asker integer
---@param name string
function links.show(asker, name)
  if name == "" then return host.show_links(asker) end
  local person = reply.need_person(name)
  if person.released then reply.fail("%s is released, and has no link until it is claimed", person.name) end
  local link = host.personal_link(asker, person.id)
  if not link then return reply.fail("A personal link is shown only at a terminal, or in an admin's page") end
  reply.say(asker, "%s  (give it to %s alone)", link, person.name)
end

---Admins' pages keep the links' secrets, so each is sent the new one, or is told that it has lost the admin link.
---@param asker integer
---@param replaced string
local function update_admins(asker, replaced)
  for _, id in ipairs(host.players()) do
    local player = host.person(id)
    if player.admin and replaced == "admin" and id ~= asker then
      host.revoke_admin(id)
      host.tell(id, "The admin link was replaced. You are no longer an admin until you open the new one.")
      reply.say(asker, "%s is no longer an admin", player.name)
    end
    if player.admin then host.send_profile(id) end
  end
end

---@param asker integer
---@param rest string
function links.replace(asker, rest)
  local kind = rest:lower()
  if not REPLACEABLE[kind] then reply.fail("Say which to replace: invite, admin or metrics") end
  local path = host.replace_secret(kind)
  update_admins(asker, kind)
  reply.log("the %s secret was replaced", kind)
  if kind == "metrics" then
    reply.say(asker, "The new token is in %s", path)
  else
    host.show_links(asker)
  end
end

return links
