-- Copies the files of a world or a pack.
local files = require("runtime.cli.bindings.files")
local own = require("runtime.lua.own_lua")

local DATABASE_FILE = "world.db" -- as in store/database.h

local copy = {}

---Makes each missing folder on the way to `path`, for its owner alone.
---@param path string
function copy.make_parents(path)
  for slash in path:gsub("/+$", ""):gmatch("[^/]()/") do
    local parent = path:sub(1, slash - 1)
    if not files.exists(parent) then files.make_private_folder(parent) end
  end
end

---@param root string
---@param name string a path within it
---@return boolean whether a folder on the way there is a world
function copy.is_in_world(root, name)
  local folder = root
  for part in name:gmatch("([^/]+)/") do
    folder = folder .. "/" .. part
    if files.exists(folder .. "/" .. DATABASE_FILE) then return true end
  end
  return false
end

---@param root string
---@param path string
---@return boolean
local function is_left_out(root, path)
  local name = path:sub(#root + 2)
  if name:sub(1, #DATABASE_FILE) == DATABASE_FILE then return true end
  local target = files.real_path(path)
  if not target or target:sub(1, #root + 1) ~= root .. "/" then
    own.log(path .. " is left out: it is a link that leads out of the folder")
    return true
  end
  return copy.is_in_world(root, name)
end

---Copies everything except hidden files, links that lead out of `from`, the databases of worlds, and any world that
---lies inside.
---@param from string
---@param to string
---@param room integer the most bytes to copy; more is an error
function copy.folder(from, to, room)
  local root, reason = files.real_path(from)
  if not root then error(("cannot read %s: %s"):format(from, reason), 0) end
  local paths, problem = files.walk(root, "")
  if problem then error(problem, 0) end
  for _, path in ipairs(paths) do
    if not is_left_out(root, path) then
      local target = to .. path:sub(#root + 1)
      copy.make_parents(target)
      room = room - files.copy_file(path, target, room)
    end
  end
end

---Copies those of these files and folders that `to` lacks, such as empty or hidden ones, and those behind a link.
---@param from string
---@param to string
---@param paths string[] a folder's ends in a slash
---@param room integer the most bytes to copy; more is an error
function copy.missing(from, to, paths, room)
  for _, path in ipairs(paths) do
    local target = to .. "/" .. path
    if not files.exists(target) then
      copy.make_parents(target)
      if path:find("/$") then
        files.make_private_folder(target)
      else
        local source = from .. "/" .. path
        room = room - files.copy_file(files.real_path(source) or source, target, room)
      end
    end
  end
end

return copy
