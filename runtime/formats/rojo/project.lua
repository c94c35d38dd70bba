-- Reads a project's file: its tree, and its rules for paths. project.c calls `read` or `read_name`, once for each Lua state.
local build = require("runtime.formats.rojo.build")
local compile_glob = require("runtime.formats.rojo.glob")
local disk = require("runtime.formats.rojo.disk")
local files = require("runtime.formats.rojo.files")
local json = require("runtime.formats.rojo.json")
local nodes = require("runtime.formats.rojo.nodes")
local notes = require("runtime.formats.rojo.notes")
local own = require("runtime.lua.own_lua")
local place_file = require("runtime.formats.rojo.place_file")
local services = require("runtime.formats.rojo.services")
local testing = require("runtime.formats.rojo.testing")

local RULE_LIMIT, NAME_LIMIT, PATH_LIMIT = 256, 40, 1024
local IS_ENTRY_KEY = {}
for word in ("className path properties attributes ignoreUnknownInstances id"):gmatch("%S+") do
  IS_ENTRY_KEY["$" .. word] = true
end
local IS_WALLYS = { packages = true, serverpackages = true, devpackages = true }

---@param item Json
---@param glob string
---@return fun(path: string): boolean
local function check_glob(item, glob)
  local matches, problem = compile_glob(glob)
  return matches or json.fail(item, "this is not a glob: %s", problem)
end

---@param project Json
---@param key string
---@return Json[]
local function get_rules(project, key)
  local rules = json.get(project, key, "array") or {}
  if #rules > RULE_LIMIT then json.fail(project.value[key], "`%s` may have at most %d rules", key, RULE_LIMIT) end
  return rules
end

---@param item Json
---@param base string
---@return table
local function read_sync_rule(item, base)
  json.check(item, "object", "a rule")
  local use, exclude = json.get(item, "use", "string") or "", json.get(item, "exclude", "string")
  if not nodes.readers[use] then
    json.fail(item, '`use` cannot be "%s"%s', use, own.suggest(use, json.keys(nodes.readers)))
  end
  local includes = check_glob(item, json.get(item, "pattern", "string") or json.fail(item, "`pattern` is missing"))
  local excludes = exclude and check_glob(item, exclude)
  local function matches(path)
    return includes(path) and not (excludes and excludes(path))
  end
  return { base = base, matches = matches, use = use, suffix = json.get(item, "suffix", "string") }
end

---Only `globIgnorePaths` passes from a project to those inside it.
---@param project Json
---@param folder string
---@param outer Scope?
---@return Scope
local function read_scope(project, folder, outer)
  local base = files.join(folder, "")
  local scope = {
    ignored = outer and table.move(outer.ignored, 1, #outer.ignored, 1, {}) or {},
    sync_rules = {},
    has_legacy_scripts = json.get(project, "emitLegacyScripts", "boolean") ~= false,
  }
  for _, item in ipairs(get_rules(project, "globIgnorePaths")) do
    local negation, glob = json.check(item, "string", "a glob"):match("^(!?)(.*)")
    table.insert(scope.ignored, { base = base, matches = check_glob(item, glob), is_negated = negation ~= "" })
  end
  if testing.is_on then table.insert(scope.ignored, testing.keep_specs) end
  for index, item in ipairs(get_rules(project, "syncRules")) do
    scope.sync_rules[index] = read_sync_rule(item, base)
  end
  return scope
end

---@param entry Json
---@param folder string
---@return string? path, boolean? is_optional
local function read_path(entry, folder)
  local item = entry.value["$path"]
  if not item or item.kind == "null" then return nil end
  local optional = item.kind == "object" and item.value.optional
  local typed = json.check(optional or item, "string", "`$path`")
  if #typed > PATH_LIMIT or typed:find("%c") then
    json.fail(item, "`$path` has a control character or is over %d bytes long; write / between names", PATH_LIMIT)
  end
  local path = files.resolve(folder, typed)
  if not path and optional then notes.add("paths", typed .. " (outside the project's folder)") end
  if not path and not optional then
    json.fail(item, "%s is outside the project's folder, so it cannot be read", typed)
  end
  return path and files.match_case(path), optional and true
end

---@param entry Json
---@param path string
local function refuse_path(entry, path)
  local item = entry.value["$path"]
  if disk.find(path) then
    json.fail(item, "Rojo makes no instance of the file %s; for an init file, name its folder", path)
  end
  local hint = files.suggest(path)
  if hint == "" and disk.find("tsconfig.json") then
    hint = "; if roblox-ts makes it, run `npm install` and build first"
  end
  if hint == "" and disk.find(".gitmodules") then hint = "; you may need to run `git submodule update --init`" end
  json.fail(item, "there is no %s in the project's folder%s", path, hint)
end

---@param entry Json
---@param name string
---@param parent_class string?
---@param file string the project's
---@param scope Scope
---@return Node? node without the entry's own children and properties
local function read_base(entry, name, parent_class, file, scope)
  local path, is_optional = read_path(entry, (files.split(file)))
  local stated, inferred = json.get(entry, "$className", "string"), services.infer_class(name, parent_class)
  local is_place = path and not parent_class and place_file.has_ending(path) and files.is_file(path)
  local class, node = stated or inferred, path and (is_place and place_file.read or nodes.read)(path, scope)
  if node and node.class == "Folder" then node.class = class or "Folder" end
  if node and stated and node.class ~= stated then
    json.fail(
      entry.value["$className"],
      "`$className` needs `$path` to be a plain folder, but %s is a %s",
      path,
      node.class
    )
  end
  if node then return node end
  if path and not is_optional then
    local is_wallys = IS_WALLYS[select(2, files.split(path)):lower()]
    if not is_wallys and not class and not testing.is_on then refuse_path(entry, path) end
    if not testing.is_testez(path) then notes.add(is_wallys and "packages" or "paths", path) end
    node = nodes.new(file, name, class or "Folder")
    if is_wallys then testing.add_testez(node) end
    return node
  end
  if not class and not is_optional then
    json.fail(entry, "%s needs a `$className` or a `$path`, as it is not a service", name)
  end
  return class and nodes.new(file, name, class)
end

---@param members table<string, Json> an entry's
---@return string[] names
local function children_among(members)
  local names = {}
  for _, key in ipairs(json.keys(members)) do
    if not IS_ENTRY_KEY[key] then
      if key:find("^%$") and members[key].kind ~= "object" then
        json.fail(members[key], "`%s` is unknown%s", key, own.suggest(key, json.keys(IS_ENTRY_KEY)))
      end
      table.insert(names, key)
    end
  end
  return names
end

---@param entry Json
---@param name string
---@param parent_class string?
---@param file string
---@param scope Scope
---@return Node?
local function read_entry(entry, name, parent_class, file, scope)
  local members = json.check(entry, "object", "`" .. name .. "`")
  local children = children_among(members)
  files.count_entry(file)
  local node = read_base(entry, name, parent_class, file, scope)
  if not node then return nil end
  node.name = name
  nodes.describe(node, entry, "$")
  for _, key in ipairs(children) do
    table.insert(node.children, (read_entry(members[key], key, node.class, file, scope)))
  end
  return node
end

---@param path string
---@return Json
local function read_project_file(path)
  local project = files.read_json(path)
  if not json.check(project, "object", "a project").tree then json.fail(project, "`tree` is missing") end
  return project
end

---@param path string
---@param project Json
---@param name string
---@param outer Scope?
---@return Node?
local function read_tree(path, project, name, outer)
  return nodes.enter(path, function()
    return read_entry(project.value.tree, name, nil, path, read_scope(project, (files.split(path)), outer))
  end)
end

function nodes.readers.project(path, name, scope)
  local project = read_project_file(path)
  return read_tree(path, project, json.get(project, "name", "string") or name, scope)
end

---@return boolean
local function lists_dependencies()
  local manifest = disk.read("wally.toml", 64 << 10) or ""
  local section = manifest:match("%[dependencies%]([^[]*)") or ""
  return section:find('\n[ \t]?[%w_"-]+ *=') ~= nil
end

---Wally installs a library beside the packages that it depends on, and its code looks for them there.
---@param library string its name
---@param scope Scope
---@return Node[]
local function read_dependencies(library, scope)
  if files.was_listed("Packages") then return {} end
  local folder = disk.find("Packages") == "folder" and nodes.read("Packages", scope)
  if not folder and lists_dependencies() then notes.add("packages", "Packages") end
  local packages = {}
  for _, package in ipairs(folder and folder.children or {}) do
    if package.name ~= library then table.insert(packages, package) end
  end
  return packages
end

---@param name string a project's
---@return string name that a pack may have
local function pack_name_for(name)
  name = name:gsub("[^%w\128-\255_-]+", "-"):match("^-*(.*)"):sub(1, NAME_LIMIT)
  name = name:sub(1, (select(2, utf8.len(name)) or #name + 1) - 1):gsub("%-+$", "")
  local is_taken = name:lower() == "stock" or name:lower() == "operator"
  return name == "" and "project" or is_taken and name .. "-project" or name
end

local function note_empty_submodules()
  for path in (disk.read(".gitmodules", 64 << 10) or ""):gmatch("path = ([^\r\n]+)") do
    local is_needed = files.was_listed(path) and not testing.is_testez(path)
    if is_needed and #(disk.list(path, 0) or {}) == 0 then notes.add("submodules", path) end
  end
end

---@return string
local function folder_name()
  return (select(2, disk.find("")) or ""):match("[^/]*$")
end

---@param path string? the project's file
---@param pack_name string?
---@return Node[] roots
local function read_roots(path, pack_name)
  local root = path and read_project_file(path)
  local name = root and json.get(root, "name", "string") or folder_name()
  nodes.pack_name = pack_name or pack_name_for(name)
  if not path or not root then return {} end
  local tree = read_tree(path, root, name)
  local roots = tree and tree.class ~= "DataModel" and read_dependencies(tree.name, read_scope(root, "")) or {}
  table.insert(roots, 1, tree)
  return roots
end

---@return string path
local function find_default()
  return nodes.find_project("") or files.fail("default.project.json", "it is not a file in the project's folder")
end

---@return string? name the pack's, if it is a place file and not a folder
local function name_of_file()
  return disk.find("") == "file" and pack_name_for(files.folder:match("([^/]*)%.[^.]*$")) or nil
end

local project = {}

---@param folder string
---@param pack_name string? what tools.lua has called the pack
---@return string pack_name
function project.read_name(folder, pack_name)
  files.folder = folder
  return pack_name
    or name_of_file()
    or pack_name_for(json.get(read_project_file(find_default()), "name", "string") or folder_name())
end

---@param folder string
---@param pack_name string? what tools.lua has called the pack
---@param is_for_tests boolean
---@param test_project string? the file to read in place of the default one
---@return string pack_name
function project.read(folder, pack_name, is_for_tests, test_project)
  files.folder, testing.is_on = folder, is_for_tests
  local roots
  if name_of_file() then
    nodes.pack_name, roots = name_of_file(), { place_file.read("") }
  else
    roots = read_roots(test_project or nodes.find_project("") or not is_for_tests and find_default() or nil, pack_name)
  end
  if is_for_tests and not test_project then table.insert(roots, testing.read_loose_files(folder_name())) end
  build(roots, nodes.pack_name)
  note_empty_submodules()
  if is_for_tests then notes.forget("idle") end -- One of them may be the script that starts TestEZ, which does run.
  notes.finish()
  return nodes.pack_name
end

return project
