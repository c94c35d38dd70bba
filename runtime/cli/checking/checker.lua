-- Finds the mistakes in a pack, for `check` and for `pack add`. It runs none of the pack's scripts.
local copy = require("runtime.cli.copy")
local files = require("runtime.cli.bindings.files")
local globals_used = require("runtime.cli.checking.globals_used")
local inspection = require("runtime.cli.bindings.inspection")
local packs = require("runtime.cli.bindings.packs")

---@class CheckedScript
---@field label string what messages call it
---@field path string? within the pack; a script of a place file has none
---@field node TreeNode? its instance, if it is part of a place
---@field source string
---@field uses GlobalUse[]
---@field reads table<string, true> "name:line" for each global that it reads
---@field texts string[] its tokens; none if it does not compile
---@field lines integer[] theirs
---@field aliases table<string, integer|false>? kept by tree_requires.lua

---@class TreeNode: PlaceRow
---@field parent TreeNode?
---@field children table<string, TreeNode> the first of each name
---@field misses integer? kept by tree_requires.lua

---@class CheckSubject
---@field folder string
---@field pack PackFacts? nil if it could not be read
---@field others PackFacts[] those that it will run beside
---@field manifest CheckedScript?
---@field scripts CheckedScript[]
---@field tree TreeNode `game`
---@field nodes TreeNode[]
---@field possible_names table<string, true>? kept by tree_requires.lua

---@alias CheckReporter fun(label: string, line: integer, message: string)

---@class CheckResult
---@field mistakes string[] each begins with its file and line
---@field compiles boolean whether all of it does, apart from its specs
---@field files integer
---@field scripts integer those that have no file

local SOURCE_SIZE_LIMIT = 16 << 20 -- as in lua/compile.h
local TOKENS_LIMIT = 4000000 -- past this, the remaining scripts are checked only for syntax and globals
local MISTAKES_LIMIT = 1000 -- each costs a search for what may have been meant
local SEARCH_SECONDS = 10
local CHECKS = { "manifest", "globals", "classes", "requires" }

local checker = {}

---@param path string
---@return boolean
local function is_spec(path)
  return path:find("_spec%.luau?$") ~= nil
end

---@param pack PackFacts?
---@return TreeNode game
---@return TreeNode[] nodes
local function read_tree(pack)
  local game = { name = "game", children = {} }
  local nodes = pack and packs.place_rows(pack.handle) or {} --[[@as TreeNode[] ]]
  for _, node in ipairs(nodes) do
    local parent = nodes[node.parent_row] or game
    if node.service then
      game.children[node.service] = game.children[node.service] or { name = node.service, parent = game, children = {} }
      parent = game.children[node.service]
    end
    node.parent, node.children = parent, {}
    parent.children[node.name] = parent.children[node.name] or node
  end
  return game, nodes
end

---A Rojo project's folder often holds Lua for other programs too, such as build scripts. If the project cannot be
---read, nothing tells which those are, so every file is checked.
---@param pack PackFacts?
---@param prefix string the folder, as the walk spells it
---@param walked string[]
---@return string[] paths within the pack, of the files that Blockyard would run
local function list_files(pack, prefix, walked)
  local paths, is_listed = {}, {}
  local function add(path)
    if not is_listed[path] then table.insert(paths, path) end
    is_listed[path] = true
  end
  is_listed["tools.lua"] = not pack -- A manifest that could not be read has been reported already.
  local takes_all = not pack or files.exists(prefix .. "tools.lua")
  for _, input in ipairs(pack and pack.inputs or {}) do
    if input:find("%.luau?$") then add(input) end
  end
  for _, path in ipairs(walked) do
    local name = path:match("^/*(.*)", #prefix + 1)
    if (takes_all or is_spec(path)) and not copy.is_in_world(prefix == "" and "." or prefix, name) then add(name) end
  end
  for _, program in ipairs(pack and pack.programs or {}) do
    if program.path then add(program.path) end
  end
  return paths
end

---A pack cannot read what lies behind a link that leads out of it, so neither does this.
---@param folder string
---@param path string
---@return string? source
---@return string? problem
local function read_source(folder, path)
  local root, real = files.real_path(folder), files.real_path(folder .. "/" .. path)
  if not real or real:sub(1, #root + 1) ~= root .. "/" then return nil end
  return files.read(folder .. "/" .. path, SOURCE_SIZE_LIMIT)
end

---@param script CheckedScript
---@param wants_tokens boolean
---@return string? problem
local function compile(script, wants_tokens)
  local bytecode, problem = inspection.compile(script.label, script.source, script.node ~= nil)
  script.uses, script.reads, script.texts, script.lines = {}, {}, {}, {}
  if not bytecode then return problem end
  script.uses = globals_used(bytecode)
  if wants_tokens then
    script.texts, script.lines = inspection.tokens(script.source)
  end
  for _, use in ipairs(script.uses) do
    script.reads[use.name .. ":" .. use.line] = true
  end
  return nil
end

---@param subject CheckSubject
---@param result CheckResult
local function gather_scripts(subject, result)
  local folder, pack, node_of = subject.folder, subject.pack, {}
  local prefix = (folder:gsub("/+$", "") .. "/"):gsub("^%./", "")
  local walked = files.exists(folder .. "/.") and files.walk(folder, ".lua") or {}
  local of_file = pack and pack.name .. "/" or ""
  for _, node in ipairs(subject.nodes) do
    -- Errors call a script of a place file by its path in the tree.
    local path = node.label and node.label:sub(1, #of_file) == of_file and node.label:sub(#of_file + 1)
    if path then node_of[path] = node_of[path] or node end
    if node.label and not path then
      table.insert(subject.scripts, { label = node.label, source = node.source, node = node })
    end
  end
  result.scripts = #subject.scripts
  for _, path in ipairs(list_files(pack, prefix, walked)) do
    local source, problem = read_source(folder, path)
    local script = { label = prefix .. path, path = path, source = source, node = node_of[path] }
    if problem then table.insert(result.mistakes, problem) end
    if source then table.insert(subject.scripts, script) end
    if source and path == "tools.lua" then subject.manifest = script end
  end
  result.files = #subject.scripts - result.scripts
end

---@param subject CheckSubject
---@return string[] mistakes by file, and then by line
local function run_checks(subject)
  local found, mistakes = {}, {}
  local function report(label, line, message)
    table.insert(found, { label = label, line = line, message = message, order = #found })
    if #found == MISTAKES_LIMIT then error(found) end
  end
  local is_done, outcome = pcall(inspection.within, SEARCH_SECONDS, function()
    for _, name in ipairs(CHECKS) do
      require("runtime.cli.checking." .. name)(subject, report)
    end
  end)
  if not is_done and outcome ~= found then error(outcome, 0) end
  table.sort(found, function(a, b)
    if a.label ~= b.label then return a.label < b.label end
    return a.line < b.line or (a.line == b.line and a.order < b.order)
  end)
  for at, mistake in ipairs(found) do
    mistakes[at] = ("%s:%d: %s"):format(mistake.label, mistake.line, mistake.message)
  end
  if not is_done then table.insert(mistakes, ("the search stopped at %d mistakes"):format(#found)) end
  if not outcome then table.insert(mistakes, ("the search stopped after %d s"):format(SEARCH_SECONDS)) end
  return mistakes
end

---@param folder string or a place file
---@param pack PackFacts? nil if it could not be read
---@param others PackFacts[] those that it will run beside
---@return CheckResult
function checker.check(folder, pack, others)
  local subject = { folder = folder, pack = pack, others = others, scripts = {} }
  local result = { mistakes = {}, compiles = true, files = 0, scripts = 0 }
  subject.tree, subject.nodes = read_tree(pack)
  gather_scripts(subject, result)
  local room = TOKENS_LIMIT
  for _, script in ipairs(subject.scripts) do
    local problem = compile(script, room > 0)
    room = room - #script.texts
    if problem then table.insert(result.mistakes, problem) end
    if problem and not is_spec(script.path or "") then result.compiles = false end
  end
  local found = run_checks(subject)
  table.move(found, 1, #found, #result.mistakes + 1, result.mistakes)
  return result
end

return checker
