-- Unpacks a stranger's zip. It writes only plain files and folders, and never a link, so no later entry can be led
-- out of the folder by an earlier one.
local fail = require("runtime.cli.fail")
local files = require("runtime.cli.bindings.files")
local limits = require("runtime.cli.installing.limits")
local own = require("runtime.lua.own_lua")
local zip = require("runtime.cli.bindings.zip")

-- Minizip 1.1 gives this, and not the size, for an entry in the form that is meant for files over 4 GB.
local ZIP64_MARK = 0xFFFFFFFF

---@class Unpacking
---@field root string
---@field made table<string, "file"|"folder"> by path within the root
---@field count integer of those
---@field room number the bytes that links may still add

---@param archive userdata
---@return fun(): ZipEntry?
local function entries(archive)
  local is_first = true
  return function()
    local entry = zip.entry(archive, is_first)
    if entry == false then fail("it is damaged") end
    is_first = false
    return entry --[[@as ZipEntry?]]
  end
end

---Some programs on Windows write backslashes between names.
---@param name string
---@return string[] steps
local function steps_of(name)
  if name:find("%c") then fail("a name in it holds a control character") end
  if #name > limits.PATH_LENGTH then fail("a path in it is longer than %d bytes", limits.PATH_LENGTH) end
  local steps, leaves = {}, (name:find("^[/\\]") or name:find("^%a:")) ~= nil
  for step in name:gmatch("[^/\\]+") do
    leaves = leaves or step == ".."
    if step ~= "." then table.insert(steps, step) end
  end
  if leaves then fail("%s leads out of the pack's folder", name) end
  if #steps > limits.DEPTH then fail("%s is more than %d folders deep", name, limits.DEPTH) end
  return steps
end

---@param steps string[]
---@return boolean
local function is_litter(steps)
  for _, step in ipairs(steps) do
    if step == "__MACOSX" or step:lower() == ".git" or step:find("^%._") then return true end
  end
  return #steps == 0
end

---Refuses a bad archive from its list of entries, before anything is written.
---@param archive userdata
---@return number bytes what it unpacks to
local function survey(archive)
  local count, bytes = 0, 0
  for entry in entries(archive) do
    count, bytes = count + 1, bytes + entry.size
    steps_of(entry.name)
    if entry.size == ZIP64_MARK then fail("this system's minizip cannot read Zip64; unpack it, and add the folder") end
    if count > limits.ENTRIES then fail("it holds more than %d files", limits.ENTRIES) end
    if bytes > limits.BYTES then fail("it unpacks to more than %d MB", limits.BYTES >> 20) end
    if entry.is_encrypted then fail("%s needs a password", entry.name) end
    if not entry.is_readable then fail("%s is compressed with something other than Deflate", entry.name) end
  end
  return bytes
end

---@param job Unpacking
---@param path string
---@param kind "file"|"folder"
local function note(job, path, kind)
  if job.made[path] then fail("it holds %s twice", path) end
  job.made[path], job.count = kind, job.count + 1
  if job.count > limits.ENTRIES then fail("it holds more than %d files", limits.ENTRIES) end
end

---@param job Unpacking
---@param steps string[]
---@param count integer how many of the steps are folders
local function make_folders(job, steps, count)
  for depth = 1, count do
    local path = table.concat(steps, "/", 1, depth)
    if job.made[path] ~= "folder" then
      note(job, path, "folder")
      files.make_shared_folder(job.root .. "/" .. path)
    end
  end
end

---@param job Unpacking
---@param path string
---@param content string
local function write(job, path, content)
  note(job, path, "file")
  files.create(job.root .. "/" .. path, content)
end

---@param path string of a link
---@param target string
---@return string? path nil if it leads out
local function resolve(path, target)
  if target:find("^/") or #target > limits.PATH_LENGTH then return nil end
  local steps = {}
  for step in (path .. "/../" .. target):gmatch("[^/]+") do
    if step == ".." and not table.remove(steps) then return nil end
    if step ~= ".." and step ~= "." then table.insert(steps, step) end
  end
  return table.concat(steps, "/")
end

---A link to a file of the archive becomes a copy of that file.
---@param job Unpacking
---@param path string
---@param target string?
local function copy_link(job, path, target)
  if not target then return own.log(path .. " is left out: it is a link that leads out of the folder") end
  if job.made[target] ~= "file" then return own.log(path .. " is left out: it is a link, but not to a file") end
  local content = assert(files.read(job.root .. "/" .. target, limits.BYTES))
  job.room = job.room - #content
  if job.room < 0 then fail("it unpacks to more than %d MB", limits.BYTES >> 20) end
  write(job, path, content)
end

---@param path string
---@param root string an empty folder; after an error it holds whatever had been written
return function(path, root)
  local archive = zip.open(path) or fail("it is not a zip file, or is empty or cut short") --[[@as userdata]]
  local job, links = { root = root, made = {}, count = 0, room = limits.BYTES - survey(archive) }, {}
  for entry in entries(archive) do
    local steps, is_folder = steps_of(entry.name), entry.name:find("[/\\]$")
    local is_wanted, inside = not is_litter(steps), table.concat(steps, "/")
    if is_wanted then make_folders(job, steps, is_folder and #steps or #steps - 1) end
    if is_wanted and not is_folder then
      local content = zip.read(archive, entry.size // 1 | 0) or fail("%s in it is damaged", entry.name) --[[@as string]]
      if entry.is_link then table.insert(links, { path = inside, target = resolve(inside, content) }) end
      if not entry.is_link then write(job, inside, content) end
    end
  end
  for _, link in ipairs(links) do
    copy_link(job, link.path, link.target)
  end
end
