-- A project's files, within its limits. Paths start at the pack's root, which is "". If the pack is a
-- place file, that is its only path.
local disk = require("runtime.formats.rojo.disk")
local json = require("runtime.formats.rojo.json")
local own = require("runtime.lua.own_lua")

local ENTRY_LIMIT, TOTAL_MEGABYTES, TEXT_MEGABYTES, MODEL_MEGABYTES = 50000, 128, 4, 64
local NAMES_COMPARED = 1000

local files = {
  folder = "", -- the pack's, as the user typed it
}

local entries, bytes = 0, 0
local is_listed = {} ---@type table<string, true>
local inputs = {} ---@type table<string, true>

---@param folder string
---@param name string
---@return string path
function files.join(folder, name)
  return folder == "" and name or folder .. "/" .. name
end

---@param path string
---@return string folder, string name
function files.split(path)
  local folder, name = path:match("^(.*)/([^/]*)$")
  return folder or "", name or path
end

---@param folder string
---@param typed string It may be spelled as on Windows.
---@return string? path nil if it leads out of the pack
function files.resolve(folder, typed)
  if typed:find("^[/\\]") or typed:find("^%a:[/\\]") then return nil end
  local names = {}
  for name in files.join(folder, typed):gmatch("[^/\\]+") do
    if name == ".." and not table.remove(names) then return nil end
    if name ~= ".." and name ~= "." then table.insert(names, name) end
  end
  return table.concat(names, "/")
end

---@param path string
---@return string label what an error calls the file while the project is read
function files.label(path)
  if path == "" and disk.find("") == "file" then return files.folder end
  if files.folder == "." and path ~= "" then return path end
  return files.folder:match("^(.-)/*$") .. "/" .. path
end

---@param path string
---@param format string
---@param ... any
---@return any never
function files.fail(path, format, ...)
  error(files.label(path) .. ": " .. format:format(...), 0)
end

---Counts an entry of a folder or of a project's tree. One that is reached in several ways counts each time.
---@param path string
function files.count_entry(path)
  entries = entries + 1
  if entries > ENTRY_LIMIT then files.fail(path, "the project has more than %d files and entries", ENTRY_LIMIT) end
end

---Windows and macOS find a file whatever the case of its name, so projects that are written there may misspell it.
---@param path string
---@return string path as it is spelled on the disk, if it is there
function files.match_case(path)
  if path == "" or disk.find(path) then return path end
  local folder, name = files.split(path)
  folder = files.match_case(folder)
  for _, entry in ipairs(disk.list(folder, NAMES_COMPARED) or {}) do
    if entry:lower() == name:lower() then return files.join(folder, entry) end
  end
  return files.join(folder, name)
end

---@param path string
---@return string hint "; did you mean X?", or ""
function files.suggest(path)
  local folder, name = files.split(path)
  return own.suggest(name, disk.list(folder, NAMES_COMPARED) or {})
end

---@param path string
---@return boolean
function files.was_listed(path)
  return inputs[path .. "/"] == true
end

---Most files that are looked for are missing, and a folder's list says so without asking the disk.
---@param path string
---@return boolean
function files.is_file(path)
  if not is_listed[path] and files.was_listed((files.split(path))) then return false end
  return disk.find(path) == "file"
end

---@param path string
---@param count integer
function files.count_bytes(path, count)
  bytes = bytes + count
  if bytes > TOTAL_MEGABYTES << 20 then files.fail(path, "the project holds more than %d MB", TOTAL_MEGABYTES) end
end

---@param path string
---@param code string?
local function add_input(path, code)
  if not inputs[path] then disk.add_input(path, code) end
  inputs[path] = true
end

---@param path string
---@return string[] names in order
function files.list(path)
  local names, reason = disk.list(path, ENTRY_LIMIT - entries)
  if not names then return files.fail(path, "cannot read the folder: %s", reason) end
  for _ = 1, #names do
    files.count_entry(path)
  end
  table.sort(names)
  for _, name in ipairs(names) do
    is_listed[files.join(path, name)] = true
  end
  add_input(path .. "/")
  return names
end

---@param path string
---@param megabytes integer
---@return string
local function read(path, megabytes)
  local content = disk.read(path, megabytes << 20)
  if not content then return files.fail(path, "it cannot be read, or is larger than %d MB", megabytes) end
  files.count_bytes(path, #content)
  return content
end

---@param path string
---@return string text without a byte order mark, and with Unix's line ends
local function read_lines(path)
  local text = read(path, TEXT_MEGABYTES)
  if text:find("^\xFF\xFE") or text:find("^\xFE\xFF") then files.fail(path, "it is UTF-16; save it as UTF-8") end
  if text:find("^\u{FEFF}") then text = text:sub(4) end
  return text:find("\r", 1, true) and text:gsub("\r\n?", "\n") or text
end

---@param path string
---@return string
function files.read_model(path)
  add_input(path)
  return read(path, MODEL_MEGABYTES)
end

---@param path string
---@return string
function files.read_code(path)
  local code = read_lines(path)
  add_input(path, code)
  return code
end

---@param path string
---@return string
function files.read_text(path)
  local text = read_lines(path)
  local _, bad = utf8.len(text)
  if bad then json.fail({ file = { label = files.label(path), text = text }, at = bad }, "this line is not UTF-8") end
  add_input(path)
  return text
end

---@param path string
---@param text string? what files.read_text has returned for it
---@return Json
function files.read_json(path, text)
  return json.parse({ label = files.label(path), text = text or files.read_text(path) })
end

return files
