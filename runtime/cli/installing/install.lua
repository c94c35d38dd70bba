-- Adds a pack to a world, or updates one. The new copy is made in a hidden folder, and takes its place in one step.
local checker = require("runtime.cli.checking.checker")
local copy = require("runtime.cli.copy")
local fail = require("runtime.cli.fail")
local files = require("runtime.cli.bindings.files")
local limits = require("runtime.cli.installing.limits")
local own = require("runtime.lua.own_lua")
local packs = require("runtime.cli.bindings.packs")
local records = require("runtime.cli.installing.records")
local service_code = require("runtime.cli.installing.service_code")
local sources = require("runtime.cli.installing.sources")
local trust = require("runtime.cli.trust")
local wording = require("runtime.cli.installing.wording")

---@class Installation
---@field world string
---@field typed string the source, as the operator gave it
---@field source string from sources.locate
---@field seconds integer for git
---@field name string? the installed pack that an update must be of
---@field scratch string? the absolute path of the hidden folder
---@field losers { pack: PackFacts, folder: string }[]? the packs that an update has taken trust from

local MISTAKES_SHOWN, CHANGES_SHOWN = 20, 4

local install = {}

---@param world string
---@param name string
---@return string? home where a pack of that name is installed, or would be; nil if no folder can have the name
function install.home_of(world, name)
  return name:find("^[^./%c][^/%c]*$") and world .. "/packs/" .. name or nil
end

---The hidden folder means nothing to the operator, so a message names a file by its path in the download.
---@param job Installation
---@param message string
---@return string
local function tidy(job, message)
  return (message:gsub(job.scratch:gsub("%p", "%%%0") .. "/%a+/", ""))
end

---@param job Installation
---@param pack PackFacts
---@param others PackFacts[]
local function check(job, pack, others)
  local result = checker.check(pack.folder, pack, others)
  for at = 1, math.min(#result.mistakes, MISTAKES_SHOWN) do
    own.log(tidy(job, result.mistakes[at]))
  end
  if not result.compiles then fail("the pack %s is refused, because it does not compile", pack.name) end
  local count = #result.mistakes
  if count > 0 then own.log(("%d mistake%s may make the pack fail later"):format(count, count == 1 and "" or "s")) end
end

---A place file is installed as a project of that one file, so that sounds and pictures can be put beside it. An update
---keeps those.
---@param pack PackFacts
---@param home string
---@param draft string
local function copy_place_file(pack, home, draft)
  local file = "place" .. pack.folder:lower():match("%.%a+$")
  if files.exists(home .. "/place.rbxl") or files.exists(home .. "/place.rbxlx") then
    copy.folder(home, draft, limits.BYTES)
    files.remove(draft .. "/place.rbxl")
    files.remove(draft .. "/place.rbxlx")
  end
  files.copy_file(files.real_path(pack.folder) or pack.folder, draft .. "/" .. file, limits.BYTES)
  local project = '{ "name": "%s", "tree": { "$path": "%s" } }\n'
  files.replace(draft .. "/default.project.json", project:format(pack.name, file))
end

---@param job Installation
---@return PackFacts pack
---@return string home
local function read_source(job)
  local pack = packs.read(sources.download(job.source, job.scratch, job.seconds) or job.typed)
  return pack, install.home_of(job.world, pack.name) or fail("'%s' cannot name a folder", pack.name) --[[@as string]]
end

---Checks the pack beside the world's others, and copies it.
---@param job Installation
---@param pack PackFacts
---@param home string
---@return PackFacts copied
local function prepare(job, pack, home)
  local others, draft = packs.loaded(), job.scratch .. "/copy/" .. pack.name
  packs.add(pack.handle)
  packs.check_dependencies(pack.handle)
  check(job, pack, others)
  copy.make_parents(draft)
  files.make_private_folder(draft)
  if pack.is_file then
    copy_place_file(pack, home, draft)
  else
    copy.folder(pack.folder, draft, limits.BYTES)
    copy.missing(pack.folder, draft, pack.inputs, limits.BYTES)
  end
  return packs.read(draft)
end

---@param world string
local function load_world(world)
  packs.add(packs.read().handle)
  packs.add_installed(world)
end

---@param job Installation
local function add(job)
  local pack, home = read_source(job)
  if files.exists(home) then fail("the pack %s is already installed; `pack update` replaces it", pack.name) end
  load_world(job.world)
  local copied = prepare(job, pack, home)
  records.write(job.world, pack.name, job.source)
  -- A folder of that name may have been trusted once, and then deleted by hand.
  trust.forget(job.world, pack.name)
  files.move(copied.folder, home)
  wording.say("Added the pack %s as %s. %s", wording.title(pack), home, wording.RELOAD_HINT)
  wording.describe(pack, false)
  wording.say("A tool acts only on blocks that its player is allowed to change.")
  wording.ask_for_trust(pack, pack.name, job.world)
end

---@param a string
---@param b string
---@return boolean
local function have_same_files(a, b)
  for _, pair in ipairs({ { a, b }, { b, a } }) do
    local root = files.real_path(pair[1]) or pair[1]
    for _, path in ipairs((files.walk(root, ""))) do
      if files.read(path, limits.BYTES) ~= files.read(pair[2] .. path:sub(#root + 1), limits.BYTES) then
        return false
      end
    end
  end
  return true
end

---@param world string
---@return PackFacts[] packs those that can be read, of the installed ones and the folders that the world trusts
local function read_world_packs(world)
  local found = {}
  for _, folders in ipairs({ packs.installed(world), (trust.elsewhere(world)) }) do
    for _, folder in ipairs(folders) do
      local is_read, pack = pcall(packs.read, folder)
      if is_read then table.insert(found, pack) end
    end
  end
  return found
end

---A service runs other packs' modules with its own pack's trust, so an update of one pack can cost another its trust.
---@param world string
---@param home string
---@param copied PackFacts
---@return { pack: PackFacts, folder: string, changes: string[] }[] losers
---@return PackFacts? old the installed version, if it can be read
local function find_changed_services(world, home, copied)
  local before, after, losers, old = read_world_packs(world), {}, {}, nil
  for _, pack in ipairs(before) do
    if pack.folder == home then old = pack end
    if pack.folder ~= home then table.insert(after, pack) end
  end
  table.insert(after, copied)
  for _, pack in ipairs(after) do
    local folder, earlier = pack.folder, pack --[[@as PackFacts?]]
    if pack == copied then
      folder, earlier = home, old
    end
    if packs.is_trusted(world, folder) then
      local old_code = earlier and service_code.gather(earlier, before) or {}
      local changes = service_code.changes(old_code, service_code.gather(pack, after))
      if #changes > 0 then table.insert(losers, { pack = pack, folder = folder, changes = changes }) end
    end
  end
  return losers, old
end

---A running server reloads a pack as soon as its files change, so trust must go first.
---@param world string
---@param draft string
---@param home string
---@param losers { folder: string }[]
local function swap_in(world, draft, home, losers)
  local is_done, problem = pcall(function()
    for _, loser in ipairs(losers) do
      trust.set(world, loser.folder, false)
    end
    files.swap(draft, home)
  end)
  if is_done then return end
  for _, loser in ipairs(losers) do
    trust.set(world, loser.folder, true)
  end
  error(problem, 0)
end

---@param world string
---@param loser { pack: PackFacts, folder: string, changes: string[] }
local function explain_lost_trust(world, loser)
  local shown = table.move(loser.changes, 1, math.min(#loser.changes, CHANGES_SHOWN), 1, {})
  if #loser.changes > #shown then table.insert(shown, #loser.changes - #shown .. " more") end
  local format = "The pack %s is no longer trusted, because what its services run has changed: %s."
  wording.say(format, loser.pack.name, wording.join(shown))
  local is_installed = loser.folder == install.home_of(world, loser.pack.name)
  wording.ask_for_trust(loser.pack, is_installed and loser.pack.name or loser.folder, world)
end

---@param job Installation
local function update(job)
  local world, pack, home = job.world, read_source(job)
  if job.name and job.name ~= pack.name then fail("that source holds the pack %s, not %s", pack.name, job.name) end
  if not files.exists(home) then fail("no pack named %s is installed in %s", pack.name, world) end
  load_world(world)
  packs.unload(pack.name)
  local copied = prepare(job, pack, home)
  packs.check_dependents(pack.handle)
  local losers, old = find_changed_services(world, home, copied)
  local is_same = #losers == 0 and have_same_files(copied.folder, home)
  swap_in(world, copied.folder, home, losers)
  records.write(world, pack.name, job.source)
  if is_same then return wording.say("The pack %s is up to date.", wording.title(pack)) end
  local versions = old and old.version and pack.version and old.version ~= pack.version
  local from = old and versions and ("%s from %s to %s"):format(pack.name, old.version, pack.version)
  wording.say("Updated the pack %s. Its saved data is kept. %s", from or wording.title(pack), wording.RELOAD_HINT)
  wording.describe_new_rights(old, pack, packs.is_trusted(world, home))
  for _, loser in ipairs(losers) do
    explain_lost_trust(world, loser)
  end
  job.losers = losers
end

---A failure leaves nothing behind, not even a new world's folder.
---@param job Installation
---@param action fun(job: Installation)
local function perform(job, action)
  local folder, is_new = job.world .. "/packs", not files.exists(job.world)
  files.make_private_folder(job.world)
  files.make_private_folder(folder)
  local is_done, problem = pcall(files.with_scratch, folder, function(scratch)
    job.scratch = files.real_path(scratch)
    local is_acted, message = pcall(action, job)
    if not is_acted then error(tidy(job, message), 0) end
  end)
  if is_done then return end
  files.remove_if_empty(folder)
  if is_new then files.remove_if_empty(job.world) end
  error(problem, 0)
end

---@param job Installation
function install.add(job)
  perform(job, add)
end

---The questions come last, so that no other `pack` command waits for the answers.
---@param job Installation
function install.update(job)
  perform(job, update)
  local question = "Trust %s again now? Its services can read and change anything in the world. [y/N] "
  for _, loser in ipairs(job.losers or {}) do
    if packs.confirm(question:format(loser.pack.name)) then
      trust.set(job.world, loser.folder, true)
      wording.say("The pack %s is trusted. %s", loser.pack.name, wording.RELOAD_HINT)
    end
  end
end

return install
