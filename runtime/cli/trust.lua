-- Changes a world's list of trusted packs, and words what the operator is told and asked about trust.
local files = require("runtime.cli.bindings.files")
local own = require("runtime.lua.own_lua")
local packs = require("runtime.cli.bindings.packs")
local shell = require("runtime.cli.shell")

---@class UntrustedPack
---@field name string
---@field folder string
---@field world string
---@field was_given boolean whether it came by --pack, and is not installed
---@field services string[] their names; there is at least one

local trust = {}

---@param world string
---@param changed string a line of the list
---@param trusted boolean
local function set_entry(world, changed, trusted)
  local entries, lines = packs.trust_entries(world), {}
  for _, entry in ipairs(entries) do
    if entry ~= changed then table.insert(lines, entry .. "\n") end
  end
  if trusted then table.insert(lines, changed .. "\n") end
  if #lines ~= #entries then files.replace(world .. "/trusted-packs.txt", table.concat(lines)) end
end

---@param world string
---@param folder string
---@param trusted boolean
function trust.set(world, folder, trusted)
  if packs.is_trusted(world, folder) == trusted then return end
  local changed = packs.trust_entry(world, folder)
  if not changed or changed:find("[\r\n]") then error(("the folder %s cannot be trusted"):format(folder), 0) end
  set_entry(world, changed, trusted)
end

---Takes trust from a pack that is about to be installed, and so has no folder yet.
---@param world string
---@param name string
function trust.forget(world, name)
  set_entry(world, packs.trust_entry(world, world .. "/packs") .. "/" .. name, false)
end

---@param world string
---@return string[] folders the trusted folders that lie outside the world
function trust.elsewhere(world)
  local folders = {}
  for _, entry in ipairs(packs.trust_entries(world)) do
    if entry:find("^/") then table.insert(folders, entry) end
  end
  return folders
end

---@param pack UntrustedPack
function trust.explain(pack)
  local which = pack.was_given and pack.folder or pack.folder:match("[^/]*$")
  local command = ("blockyard pack trust %s --world %s"):format(shell.quote(which), shell.quote(pack.world))
  local format = "the pack %s is not trusted, so these services did not start: %s. To let them run, %stype: %s"
  local other_way = pack.was_given and "add --trust, or " or ""
  own.log(format:format(pack.name, table.concat(pack.services, ", "), other_way, command))
end

---@param pack UntrustedPack
function trust.ask(pack)
  local format = "the pack %s in %s has services: %s. A service can read and change anything in the world %s."
  own.log(format:format(pack.name, pack.folder, table.concat(pack.services, ", "), pack.world))
  if not packs.confirm("Trust this folder from now on? [y/N] ") then return end
  files.make_private_folder(pack.world)
  trust.set(pack.world, pack.folder, true)
end

return trust
