-- Rojo's rules for what a folder or a file becomes. The result is a tree of nodes, from which build.lua makes instances.
local disk = require("runtime.formats.rojo.disk")
local files = require("runtime.formats.rojo.files")
local instances = require("runtime.formats.rojo.instances")
local json = require("runtime.formats.rojo.json")
local notes = require("runtime.formats.rojo.notes")
local services = require("runtime.formats.rojo.services")

---@class Node
---@field name string
---@field class string Roblox's
---@field path string the file or folder that it comes from
---@field children Node[]
---@field properties table<string, Json>
---@field attributes table<string, Json>
---@field text string? the Source of a script, or the Value of a StringValue
---@field context string? a Script's RunContext
---@field model integer? the instance that a model file has given
---@field id string? by which references name it

---@class PathRule
---@field base string the folder of the project that gave it, with a slash unless it is the root
---@field matches fun(path: string): boolean

---@class Scope what the enclosing projects have said
---@field ignored (PathRule|{ is_negated: boolean })[]
---@field sync_rules (PathRule|{ use: string, suffix: string? })[]
---@field has_legacy_scripts boolean
---@field is_lenient boolean? what cannot be read is left out, with a note

local INSTANCE_LIMIT, NESTING_LIMIT = 200000, 100

-- The first ending that fits says how a file is read. The words are those of a project's `syncRules`.
local ENDINGS = {
  { "%.server%.luau?$", "serverScript" },
  { "%.client%.luau?$", "clientScript" },
  { "%.plugin%.luau?$", "pluginScript" },
  { "%.luau?$", "moduleScript" },
  { "%.project%.jsonc?$", "project" },
  { "%.model%.jsonc?$", "jsonModel" },
  { "%.meta%.jsonc?$", "ignore" },
  { "%.jsonc?$", "json" },
  { "%.toml$", "toml" },
  { "%.csv$", "csv" },
  { "%.txt$", "text" },
  { "%.rbxmx$", "rbxmx" },
  { "%.rbxm$", "rbxm" },
  { "%.ya?ml$", "yaml" },
}
-- The first of these that a folder has says what the folder becomes.
local INIT_FILES = {
  "init.luau",
  "init.lua",
  "init.server.luau",
  "init.server.lua",
  "init.client.luau",
  "init.client.lua",
  "init.plugin.lua",
  "init.plugin.luau",
  "init.csv",
}
local IS_INIT = {}
for _, name in ipairs(INIT_FILES) do
  IS_INIT[name] = true
end

local nodes = {
  pack_name = "",
  ---What each word of `syncRules` makes of a file. project.lua adds "project".
  ---@type table<string, fun(path: string, name: string, scope: Scope): Node?>
  readers = {},
}

local readers = nodes.readers
local instance_count, nesting = 0, 0
local is_open = {} ---@type table<string, true?>

---@param path string
---@param count integer
local function count_instances(path, count)
  instance_count = instance_count + count
  if instance_count > INSTANCE_LIMIT then files.fail(path, "the project has more than %d instances", INSTANCE_LIMIT) end
end

---@param path string
---@param name string
---@param class string
---@param text string?
---@return Node
function nodes.new(path, name, class, text)
  count_instances(path, 1)
  return { path = path, name = name, class = class, text = text, children = {}, properties = {}, attributes = {} }
end

---Calls `read` for a folder or a project's file, unless that is being read already.
---@param path string
---@param read fun(): Node?
---@return Node?
function nodes.enter(path, read)
  local real = select(2, disk.find(path)) or path
  if is_open[real] then files.fail(path, "it leads back to itself, through a link or a $path") end
  if nesting == NESTING_LIMIT then
    files.fail(path, "folders and projects are nested more than %d deep", NESTING_LIMIT)
  end
  is_open[real], nesting = true, nesting + 1
  local node = read()
  is_open[real], nesting = nil, nesting - 1
  return node
end

---Adds what an object says of a node's properties, attributes and id.
---@param node Node
---@param object Json
---@param prefix string before each of those keys
function nodes.describe(node, object, prefix)
  for _, key in ipairs({ "properties", "attributes" }) do
    for name, value in pairs(json.get(object, prefix .. key, "object") or {}) do
      node[key][name] = value
    end
  end
  node.id = json.get(object, prefix .. "id", "string") or node.id
end

---@param node Node
---@param path string
---@param is_for_folder boolean
local function apply_meta(node, path, is_for_folder)
  local meta = files.read_json(path)
  json.check(meta, "object", "a meta file")
  local class = is_for_folder and json.get(meta, "className", "string")
  if class and node.class ~= "Folder" then
    json.fail(meta.value.className, "`className` is only for a plain folder, and this one is a %s", node.class)
  end
  node.class = class or node.class
  nodes.describe(node, meta, "")
end

---@param class string
---@param context string?
---@return fun(path: string, name: string): Node
local function script_reader(class, context)
  return function(path, name)
    local node = nodes.new(path, name, class, files.read_code(path))
    node.context = context
    return node
  end
end

readers.moduleScript = script_reader("ModuleScript")
readers.pluginScript = script_reader("Script", "Plugin")
readers.legacyServerScript = script_reader("Script")
readers.legacyClientScript = script_reader("LocalScript")
readers.runContextServerScript = script_reader("Script", "Server")
readers.runContextClientScript = script_reader("Script", "Client")

function readers.serverScript(path, name, scope)
  return readers[scope.has_legacy_scripts and "legacyServerScript" or "runContextServerScript"](path, name, scope)
end

function readers.clientScript(path, name, scope)
  return readers[scope.has_legacy_scripts and "legacyClientScript" or "runContextClientScript"](path, name, scope)
end

function readers.json(path, name)
  return nodes.new(path, name, "ModuleScript", "return " .. json.to_lua(files.read_json(path)))
end

function readers.text(path, name)
  return nodes.new(path, name, "StringValue", files.read_text(path))
end

function readers.csv(path, name)
  return nodes.new(path, name, "LocalizationTable")
end

function readers.ignore() end

-- The module is there, so that the tree has its shape, but it says why it is of no use.
function readers.toml(path, name)
  notes.add("files", path)
  return nodes.new(path, name, "ModuleScript", 'error("Blockyard does not read TOML or YAML; write this file as JSON")')
end
readers.yaml = readers.toml

---@param path string
---@param model Json
---@param name string?
---@return Node
local function read_json_model(path, model, name)
  local members = json.check(model, "object", "an instance")
  for _, old in ipairs({ "Name", "ClassName", "Children", "Properties" }) do
    local key = old:gsub("^.", string.lower)
    members[key] = members[key] or members[old]
  end
  local class = json.get(model, "className", "string") or json.fail(model, "`className` is missing")
  local node = nodes.new(path, name or json.get(model, "name", "string") or class, class)
  nodes.describe(node, model, "")
  for index, child in ipairs(json.get(model, "children", "array") or {}) do
    node.children[index] = read_json_model(path, child)
  end
  return node
end

function readers.jsonModel(path, name)
  local text = files.read_text(path)
  return text:find("%S") and read_json_model(path, files.read_json(path, text), name) or nil
end

---@param path string
---@param is_place boolean
---@return integer[] roots
function nodes.read_model(path, is_place)
  local label = not is_place and nodes.pack_name .. "/" .. path or nil
  local roots, losses, count, weight = instances.read_model(files.read_model(path), label)
  if type(roots) == "string" then return files.fail(path, "%s", roots) end
  count_instances(path, count - 1)
  files.count_bytes(path, weight)
  for kind, names in pairs(losses) do
    for _, lost in ipairs(names) do
      notes.add(kind, lost)
    end
  end
  for _, root in ipairs(roots) do
    for _, source in ipairs(instances.sources(root)) do
      services.scan(source)
    end
  end
  return roots
end

function readers.rbxm(path, name)
  local roots = nodes.read_model(path, false)
  if #roots ~= 1 then files.fail(path, "a model file must have one instance at its top, and this has %d", #roots) end
  local node = nodes.new(path, name, (instances.describe(roots[1])))
  node.model = roots[1]
  return node
end
readers.rbxmx = readers.rbxm

---@param rule PathRule
---@param path string
---@return boolean
local function applies(rule, path)
  return path:sub(1, #rule.base) == rule.base and rule.matches(path:sub(#rule.base + 1))
end

---@param file string
---@return string? use, string name
local function by_ending(file)
  for _, row in ipairs(ENDINGS) do
    local at = file:find(row[1])
    if at then return row[2], file:sub(1, at - 1) end
  end
  return nil, file
end

---@param path string
---@param scope Scope
---@return string? use, string name
local function classify(path, scope)
  local _, file = files.split(path)
  for _, rule in ipairs(scope.sync_rules) do
    if applies(rule, path) then
      if not rule.suffix then return rule.use, file:match("^(.+)%.") or file end
      return rule.use, file:sub(-#rule.suffix) == rule.suffix and file:sub(1, -#rule.suffix - 1) or file
    end
  end
  return by_ending(file)
end

-- These kinds of file hold their own properties, so they take no meta file.
local TAKES_NO_META = { project = true, jsonModel = true, rbxm = true, rbxmx = true }

---@param node Node
---@param stem string the path of its meta file, without the ending
---@param is_for_folder boolean
local function apply_metas(node, stem, is_for_folder)
  for _, ending in ipairs({ ".meta.json", ".meta.jsonc" }) do
    if files.is_file(stem .. ending) then apply_meta(node, stem .. ending, is_for_folder) end
  end
end

---@param path string
---@param scope Scope
---@return Node?
local function read_file(path, scope)
  local folder, file = files.split(path)
  local use, name = classify(path, scope)
  local node = use and not IS_INIT[file] and readers[use](path, name, scope) or nil
  if node and not TAKES_NO_META[use] then apply_metas(node, files.join(folder, name), false) end
  return node
end

---@param path string
---@param scope Scope
---@return boolean
local function is_ignored(path, scope)
  local ignored = false
  for _, rule in ipairs(scope.ignored) do
    if ignored == rule.is_negated and applies(rule, path) then ignored = not ignored end
  end
  return ignored
end

---@param folder string
---@param names string[]
---@return string? path of the first of those files that the folder has
local function first_file(folder, names)
  for _, name in ipairs(names) do
    if files.is_file(files.join(folder, name)) then return files.join(folder, name) end
  end
  return nil
end

---@param folder string
---@return string? path
function nodes.find_project(folder)
  return first_file(folder, { "default.project.json", "default.project.jsonc" })
end

---@param path string
---@param scope Scope
---@return Node? node, boolean is_there
local function read_or_note(path, scope)
  local outer_nesting = nesting
  local is_read, node, is_there = pcall(nodes.read, path, scope)
  if is_read then return node, is_there end
  nesting = outer_nesting
  notes.add("files", tostring(node))
  return nil, true
end

---@param path string
---@param name string
---@param scope Scope
---@return Node
function nodes.read_folder(path, name, scope)
  local entries = files.list(path)
  local init = first_file(path, INIT_FILES)
  local node = init and readers[by_ending(init)](init, name, scope) or nodes.new(path, name, "Folder")
  for _, entry in ipairs(entries) do
    local inner = files.join(path, entry)
    -- macOS puts a binary "._NAME" beside each file that it copies to another system.
    if not entry:find("^%._") and not is_ignored(inner, scope) then
      local child, is_there = (scope.is_lenient and read_or_note or nodes.read)(inner, scope)
      if not is_there then notes.add("files", inner .. " (it leads to no file in the project)") end
      table.insert(node.children, child)
    end
  end
  apply_metas(node, files.join(path, "init"), true)
  return node
end

---@param path string
---@param scope Scope
---@return Node? node nil for a file that Rojo makes nothing of
---@return boolean is_there
function nodes.read(path, scope)
  local kind = disk.find(path)
  if kind ~= "folder" then return kind and read_file(path, scope), kind ~= nil end
  local project, name = nodes.find_project(path), select(2, files.split(path))
  if project then return readers.project(project, name, scope), true end
  return nodes.enter(path, function()
    return nodes.read_folder(path, name, scope)
  end), true
end

return nodes
