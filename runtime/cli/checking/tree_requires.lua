-- Follows what a `require` names through a place's tree, as in require(script.Parent.Shapes).
--
-- Scripts make, rename and move instances as they run. So a missing child counts as a mistake only if nothing in the
-- tree has its name, and no script has that name as a string to give to an instance or to look for.
local api_rows = require("runtime.cli.bindings.api_rows")
local own = require("runtime.lua.own_lua")
local tokens = require("runtime.cli.checking.tokens")

local tree_requires = {}

-- A step up is PARENT, and any other is a child's name.
local PARENT = ".."
local FINDS_CHILD = { WaitForChild = true, GetService = true }
-- An expression goes on after a name if one of these follows.
local CONTINUES = { ["."] = true, [":"] = true, ["["] = true, ["("] = true, ["and"] = true, ["or"] = true }
-- The names of parameters and of a loop's variables lie between these.
local DECLARES = { ["function"] = true, ["for"] = true, [")"] = false, ["in"] = false, ["do"] = false }
-- These keep the work in proportion to the size of a stranger's pack.
local ALIAS_DEPTH_LIMIT, STEPS_LIMIT, MISSES_LIMIT = 16, 64, 100

---@param subject CheckSubject
---@return table<string, true>
local function gather_possible_names(subject)
  local names = {}
  for _, node in ipairs(subject.nodes) do
    names[node.name] = true
  end
  for _, class in ipairs(api_rows.classes()) do
    names[class.name] = true
    for _, property in ipairs(class.properties) do
      names[property.name] = true
    end
  end
  for _, script in ipairs(subject.scripts) do
    for at, text in ipairs(script.texts) do
      local value = tokens.string_value(text)
      local is_step = script.texts[at - 2] == "WaitForChild" or script.texts[at - 1] == "WaitForChild"
      if value and not is_step and script.texts[at - 1] ~= "[" then names[value] = true end
    end
  end
  return names
end

---@param node TreeNode
---@return string
local function full_name(node)
  local is_top = not node.parent or not node.parent.parent
  return is_top and node.name or full_name(node.parent) .. "." .. node.name
end

---@param subject CheckSubject
---@param node TreeNode
---@param name string
---@return string? mistake
local function explain_missing(subject, node, name)
  subject.possible_names = subject.possible_names or gather_possible_names(subject)
  if subject.possible_names[name] or not node.parent then return nil end
  node.misses = (node.misses or 0) + 1
  if node.misses > MISSES_LIMIT then return nil end
  local names = {}
  for child in pairs(node.children) do
    table.insert(names, child)
  end
  table.sort(names)
  local hint = own.suggest(name, names)
  -- Other packs, and the world itself, put things in the services too.
  if hint == "" and not node.parent.parent then return nil end
  return ("%s has no child %s%s"):format(full_name(node), name, hint)
end

---@param subject CheckSubject
---@param node TreeNode?
---@param steps string[]
---@return string? mistake
local function follow(subject, node, steps)
  for _, step in ipairs(steps) do
    if not node then return nil end
    if step ~= PARENT and not node.children[step] then return explain_missing(subject, node, step) end
    node = step == PARENT and node.parent or node.children[step]
  end
  return nil
end

---@param texts string[]
---@param at integer
---@return string? step
---@return integer? after
local function read_step(texts, at)
  if texts[at] == "." and tokens.is_name(texts[at + 1]) then
    return texts[at + 1] == "Parent" and PARENT or texts[at + 1], at + 2
  end
  if texts[at] == "[" and texts[at + 2] == "]" then return tokens.string_value(texts[at + 1]), at + 3 end
  if texts[at] == ":" and FINDS_CHILD[texts[at + 1]] then return tokens.string_argument(texts, at + 2) end
  return nil
end

---Finds the locals that are given a value once, and whose names no parameter or other variable has.
---@param texts string[]
---@return table<string, integer|false> starts where each one's value begins
local function find_aliases(texts)
  local starts, is_declaring = {}, false
  for at, text in ipairs(texts) do
    local before, after = texts[at - 1], texts[at + 1]
    if DECLARES[text] ~= nil then is_declaring = DECLARES[text] end
    if before == "local" then
      starts[text] = starts[text] == nil and after == "=" and at + 2
    elseif before ~= "." and (is_declaring or after == "=") then
      starts[text] = false
    end
  end
  return starts
end

---Reads a chain such as script.Parent:WaitForChild("Shapes").
---@param subject CheckSubject
---@param script CheckedScript
---@param at integer
---@param depth integer
---@return TreeNode? start nil if it is no such chain
---@return string[] steps
local function read_chain(subject, script, at, depth)
  local texts, start, steps = script.texts, nil, {}
  script.aliases = script.aliases or find_aliases(texts)
  if tokens.is_global(script, at, "script") then
    start = script.node
  elseif tokens.is_global(script, at, "game") then
    start = subject.tree
  elseif script.aliases[texts[at]] and depth < ALIAS_DEPTH_LIMIT then
    start, steps = read_chain(subject, script, script.aliases[texts[at]] --[[@as integer]], depth + 1)
  end
  at = at + 1
  while start and CONTINUES[texts[at]] do
    local step, after = read_step(texts, at)
    if not step or not after or #steps == STEPS_LIMIT then return nil, {} end
    table.insert(steps, step)
    at = after
  end
  return start, steps
end

---@param subject CheckSubject
---@param script CheckedScript
---@param at integer where the arguments of `require` begin
---@return string? mistake
function tree_requires.check_expression(subject, script, at)
  if script.texts[at] ~= "(" then return nil end
  local mistake = follow(subject, read_chain(subject, script, at + 1, 0))
  return mistake and "cannot require that: " .. mistake
end

---@param subject CheckSubject
---@param script CheckedScript
---@param target string begins with "./", "../", "@self/" or "@game/"
---@return string? mistake
function tree_requires.check_path(subject, script, target)
  local steps = target:find("^@") and {} or { PARENT }
  for step in target:gsub("^@%a+", ""):gmatch("[^/]+") do
    if step ~= "." then table.insert(steps, step) end
  end
  return follow(subject, target:find("^@game/") and subject.tree or script.node, steps)
end

return tree_requires
