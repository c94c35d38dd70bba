-- Where a pack comes from: a folder, a place file, a zip or a git repository.
local files = require("runtime.cli.bindings.files")
local git = require("runtime.cli.installing.git")
local unzip = require("runtime.cli.installing.unzip")

local sources = {}

---@param path string
---@return boolean
local function is_bare_repository(path)
  return files.exists(path .. "/HEAD") and files.exists(path .. "/objects/.") and files.exists(path .. "/refs/.")
end

---@param typed string
---@return string? source as the world remembers it, which means the same from any folder; nil if there is no such thing
function sources.locate(typed)
  if typed:find("%c") then error("the source of a pack cannot hold a control character", 0) end
  local path, ref = typed:match("^(.*)(#.*)")
  if files.exists(typed) then return files.real_path(typed) end
  if git.is_url(typed) then return typed end
  local is_repository = path and (is_bare_repository(path) or files.exists(path .. "/.git"))
  return is_repository and files.real_path(path) .. ref or nil
end

---GitHub, and people who zip a folder, put everything inside one more folder. A lone place file is a pack too.
---@param root string
---@return string folder
local function find_pack(root)
  local paths = files.walk(root, "")
  local top = paths[1] and paths[1]:match("^[^/]*", #root + 2)
  if not top then return root end
  local inner = root .. "/" .. top
  if #paths == 1 and paths[1] == inner then return inner:lower():find("%.rbxlx?$") and inner or root end
  for _, path in ipairs(paths) do
    if path:sub(1, #inner + 1) ~= inner .. "/" then return root end
  end
  return find_pack(inner)
end

---A project with no name takes its folder's.
---@param source string
---@return string
local function folder_name(source)
  local name = source:gsub("#.*", ""):gsub("/+$", ""):gsub("/?%.git$", ""):gsub("%.[zZ][iI][pP]$", ""):match("[^/:]*$")
  return name:find("^[^.]") and name:sub(1, 200) or "pack"
end

---@param source string from `locate`
---@param scratch string the absolute path of a folder to work in
---@param seconds integer for git
---@return string? folder under scratch/download; nil if the source is a folder or a place file, to be read where it is
function sources.download(source, scratch, seconds)
  local is_git = not files.exists(source) or is_bare_repository(source)
  local is_zip = source:lower():find("%.zip$") and not files.exists(source .. "/.")
  if not is_git and not is_zip then return nil end
  local root = scratch .. "/download/" .. folder_name(source)
  files.make_private_folder(scratch .. "/download")
  files.make_private_folder(root)
  local is_done, problem = pcall(function()
    unzip(is_git and git.fetch(source, scratch, seconds) or source, root)
  end)
  if not is_done then error(git.without_secrets(("cannot use %s: %s"):format(source, problem)), 0) end
  return find_pack(root)
end

return sources
