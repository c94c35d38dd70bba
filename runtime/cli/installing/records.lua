-- A world's installed-packs.txt, which installed.c reads too. It has a line for each pack, oldest first: its folder's
-- name, the keys that its tools hold, and where it came from. Tabs separate the three, and spaces the keys.
local files = require("runtime.cli.bindings.files")
local packs = require("runtime.cli.bindings.packs")

---@class PackRecord
---@field name string
---@field keys string
---@field source string empty if the pack was not put there by `pack add`

local FILE, SIZE_LIMIT = "/installed-packs.txt", 1 << 20

local records = {}

---@param world string
---@return table<string, PackRecord> by name
function records.read(world)
  local found = {}
  for line in (files.read(world .. FILE, SIZE_LIMIT) or ""):gsub("^\u{FEFF}", ""):gmatch("[^\r\n]+") do
    local name, keys, source = line:match("^([^\t]*)\t?([^\t]*)\t?%s*(.-)%s*$")
    found[name] = { name = name, keys = keys, source = source }
  end
  return found
end

---@param pack PackFacts
---@return string
local function keys_of(pack)
  local keys = {}
  for _, program in ipairs(pack.programs) do
    keys[#keys + 1] = program.key
  end
  return table.concat(keys, " ")
end

---Writes a line for each folder that is installed. A pack that is loaded gets the keys that it now holds.
---@param world string
---@param changed string? a pack that is being added or updated, which need not be in its folder yet
---@param source string? where that comes from
function records.write(world, changed, source)
  local old, names, keys, lines = records.read(world), {}, {}, {}
  for _, pack in ipairs(packs.loaded()) do
    local name = pack.name == changed and changed or pack.folder and pack.folder:match("[^/]*$")
    if name then keys[name] = keys_of(pack) end
  end
  for at, folder in ipairs((packs.installed(world))) do
    names[at] = folder:match("[^/]*$")
  end
  if changed and not files.exists(world .. "/packs/" .. changed) then table.insert(names, changed) end
  for at, name in ipairs(names) do
    local record = old[name] or { keys = "", source = "" }
    lines[at] = ("%s\t%s\t%s\n"):format(name, keys[name] or record.keys, name == changed and source or record.source)
  end
  files.replace(world .. FILE, table.concat(lines))
end

return records
