-- Finds each `require` of a file or a pack's module that does not exist. tree_requires.lua has those of instances.
local files = require("runtime.cli.bindings.files")
local inspection = require("runtime.cli.bindings.inspection")
local own = require("runtime.lua.own_lua")
local tokens = require("runtime.cli.checking.tokens")
local tree_requires = require("runtime.cli.checking.tree_requires")

---@param home string
---@param path string
---@return string target how the file `home` would name the other one
local function spell(home, path)
  local from = home:gsub("/?init%.luau$", ""):match("^(.*/)") or ""
  local up = ""
  while path:sub(1, #from) ~= from do
    from, up = from:match("^(.*/).") or "", up .. "../"
  end
  return (up == "" and "./" or up) .. path:sub(#from + 1):gsub("%.luau?$", ""):gsub("/init$", "")
end

---Offers a file with a similar path, or else one of that name in another folder.
---@param subject CheckSubject
---@param home string
---@param target string
---@return string
local function suggest_file(subject, home, target)
  local typed, targets, elsewhere = target:gsub("%.luau?$", ""), {}, nil
  for _, script in ipairs(subject.scripts) do
    local other = script.path and script.path ~= home and spell(home, script.path)
    if other then table.insert(targets, other) end
    if other and other:match("[^/]*$") == typed:match("[^/]*$") then elsewhere = elsewhere or other end
  end
  return elsewhere and ("; did you mean %s?"):format(elsewhere) or own.suggest(typed, targets)
end

---@param subject CheckSubject
---@param home string
---@param target string
---@return string? mistake
local function check_file(subject, home, target)
  local paths = inspection.module_files(home, target)
  if not paths then return "that is outside the pack" end
  for _, path in ipairs(paths) do
    if files.exists(subject.folder .. "/" .. path) then return nil end
  end
  return ("the pack has no file %s%s"):format(paths[1], suggest_file(subject, home, target))
end

---@param pack PackFacts
---@param module string
---@return string? mistake
local function check_module(pack, module)
  if pack.modules[module] then return nil end
  local names = {}
  for name in pairs(pack.modules) do
    table.insert(names, name)
  end
  table.sort(names)
  return ("the pack %s lists no such module%s"):format(pack.name, own.suggest(module, names))
end

---The modules of a dependency are known only if that pack is among the others.
---@param subject CheckSubject
---@param target string
---@return string? mistake
local function check_export(subject, target)
  local name, module = target:match("^@([^/]*)/?(.*)")
  local names = {}
  for _, pack in ipairs({ subject.pack, table.unpack(subject.others) }) do
    if pack.name:lower() == name:lower() then return check_module(pack, module) end
    table.insert(names, pack.name)
  end
  for _, need in ipairs(subject.pack.dependencies) do
    if need.name:lower() == name:lower() then return nil end
    table.insert(names, need.name)
  end
  local hint = own.suggest(name, names)
  return ("no pack named %s is among its `dependencies`%s"):format(name, hint == "" and "; add it there" or hint)
end

---@param subject CheckSubject
---@param script CheckedScript
---@param target string
---@return string? mistake
local function check_target(subject, script, target)
  local is_relative = inspection.is_relative(target)
  if target:find("^@game/") or (is_relative and script.node) then
    return tree_requires.check_path(subject, script, target)
  end
  if is_relative then return script.path and check_file(subject, script.path, target) end
  if target:find("^@") then return check_export(subject, target) end
  local hint = script.path and suggest_file(subject, script.path, "./" .. target:gsub("%.luau?$", ""):gsub("%.", "/"))
  return "a path starts with ./ or ../, or with @ and a pack's name" .. (hint or "")
end

---@param subject CheckSubject
---@param script CheckedScript
---@param at integer the token `require`
---@return string? mistake
local function check_call(subject, script, at)
  local target = tokens.string_argument(script.texts, at + 1)
  if not target then return tree_requires.check_expression(subject, script, at + 1) end
  local mistake = check_target(subject, script, target)
  return mistake and ('cannot require "%s": %s'):format(target, mistake)
end

---@param subject CheckSubject
---@param report CheckReporter
return function(subject, report)
  for _, script in ipairs(subject.pack and subject.scripts or {}) do
    for at, text in ipairs(script.texts) do
      local mistake = text == "require" and tokens.is_global(script, at, text) and check_call(subject, script, at)
      if mistake then report(script.label, script.lines[at], mistake) end
    end
  end
end
