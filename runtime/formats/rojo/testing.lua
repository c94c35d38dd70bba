-- How a project is read for its TestEZ files, which must run in a fresh clone. See ProjectForTests in project.h.
local disk = require("runtime.formats.rojo.disk")
local files = require("runtime.formats.rojo.files")
local nodes = require("runtime.formats.rojo.nodes")

local IS_TEST_FOLDER = { __tests__ = true, tests = true, test = true }

local testing = { is_on = false }

---Blockyard has its own TestEZ, so the project's is never missed.
---@param path string
---@return boolean
function testing.is_testez(path)
  return testing.is_on and path:lower():find("testez", 1, true) ~= nil
end

---@param path string
---@return boolean
local function is_of_tests(path)
  for name in path:gmatch("[^/]+") do
    if IS_TEST_FOLDER[name] or name:find("%.spec$") or name:find("%.spec%.luau?$") then return true end
  end
  return false
end

---The last of a scope's rules, which takes back the specs that the others ignore.
testing.keep_specs = { base = "", matches = is_of_tests, is_negated = true }

---Gives a folder that Wally has not made a child in TestEZ's place, for the script that starts TestEZ to name.
---@param folder Node
function testing.add_testez(folder)
  for name, package in (disk.read("wally.toml", 64 << 10) or ""):gmatch('([%w_-]+)"? *= *"([^"\n]*@)') do
    if testing.is_testez(package) then table.insert(folder.children, nodes.new(folder.path, name, "Folder")) end
  end
end

---@param path string
---@return boolean
local function is_no_code(path)
  local folder, name = files.split(path)
  if name:find("^%.") or name == "node_modules" or name:find("%.project%.jsonc?$") then return true end
  local is_data = folder ~= "" and name:find("%.jsonc?$")
  return not is_data and not name:find("%.luau?$") and disk.find(path) ~= "folder"
end

---For specs that no project holds. In ServerStorage, the folder's Scripts do not run and its name is free.
---@param name string
---@return Node storage with the pack's whole folder in it, and its Wally packages beside that
function testing.read_loose_files(name)
  local scope = {
    ignored = { { base = "", matches = is_no_code, is_negated = false } },
    sync_rules = {},
    has_legacy_scripts = true,
    is_lenient = true,
  }
  local storage = nodes.new("", "ServerStorage", "ServerStorage")
  local packages = disk.find("wally.toml") and disk.find("Packages") == "folder" and nodes.read("Packages", scope)
  storage.children = packages and packages.children or {}
  table.insert(storage.children, 1, nodes.read_folder("", name, scope))
  return storage
end

return testing
