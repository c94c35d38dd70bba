-- Runs the cases of a plan in order, with their hooks.

---@class TestezScope what a case or a group's hooks can add to, and what is inside the group inherits
---@field context table
---@field values table what the context holds
---@field matchers table<string, Matcher>

---@type TestezHost, TestezSuite, table, fun(callback: function)
local host, suite, failure, give_words = ...

local run = {}

---@type TestezScope?, string?
local running, failed_with

---@return table<string, Matcher>?
function run.matchers()
  return running and running.matchers
end

---TestEZ's `fail`, after which the case goes on. While cases are being declared, it raises.
---@param message any
function run.fail(message)
  if message == nil then message = "fail() was called" end
  if not running then error(message, 2) end
  failed_with = failed_with or failure.describe(message)
end

---@param outer TestezScope?
---@return TestezScope
local function new_scope(outer)
  local values, matchers = outer and table.clone(outer.values) or {}, outer and table.clone(outer.matchers) or {}
  local function set_once(_, key, value)
    if values[key] ~= nil then error(("the context already has %s"):format(tostring(key)), 2) end
    values[key] = value
  end
  return {
    context = setmetatable({}, { __index = values, __newindex = set_once }),
    values = values,
    matchers = matchers,
  }
end

---@param callback function
---@param scope TestezScope
---@return string? problem
local function call(callback, scope)
  give_words(callback)
  running, failed_with = scope, nil
  local returned, problem = xpcall(callback, failure.describe, scope.context)
  return not returned and problem or failed_with
end

---Stops at the first hook that fails. Hooks before a case run outermost first, and those after it in the opposite order.
---@param case TestezNode
---@param word "beforeEach"|"afterEach"
---@param scope TestezScope
---@return string? problem
local function call_each_hooks(case, word, scope)
  local hooks, group = {}, case.parent
  while group do
    for index = #group.hooks[word], 1, -1 do
      table.insert(hooks, word == "afterEach" and #hooks + 1 or 1, group.hooks[word][index])
    end
    group = group.parent
  end
  for _, hook in ipairs(hooks) do
    local problem = call(hook, scope)
    if problem then return ("in %s: %s"):format(word, problem) end
  end
  return nil
end

---@param case TestezNode
---@param scope TestezScope
---@return string? problem
local function run_case(case, scope)
  local problem = call_each_hooks(case, "beforeEach", scope)
  if problem then return problem end
  problem = call(case.body --[[@as function]], scope)
  local later = call_each_hooks(case, "afterEach", scope)
  return problem and later and problem .. "\n" .. later or problem or later
end

---@param node TestezNode?
---@return string? mark the nearest one counts
local function mark_of(node)
  return node and (node.mark or mark_of(node.parent))
end

---@param case TestezNode
---@param outer TestezScope
local function report_case(case, outer)
  host.begin(case.key, case.file, case.name, case.place)
  if case.problem or mark_of(case) == "skip" then return host.report(case.problem, not case.problem) end
  local problem = run_case(case, new_scope(outer))
  local lacks_place = problem and case.place and not problem:find(case.file .. ":", 1, true)
  host.report(lacks_place and problem .. "\nfrom " .. case.place or problem)
end

---@param group TestezNode
---@param word "beforeAll"|"afterAll"
---@param scope TestezScope
---@return boolean succeeded
local function run_all_hooks(group, word, scope)
  local key, problems = group.key .. word, {}
  if #group.hooks[word] == 0 or suite.reported[key] then return not suite.reported[key] end
  host.begin(key, group.file, ("%s (%s)"):format(group.name, word))
  for _, hook in ipairs(group.hooks[word]) do
    problems[#problems + 1] = call(hook, scope)
  end
  if #problems > 0 then host.report(table.concat(problems, "\n")) end
  return #problems == 0
end

---@param group TestezNode
---@param outer TestezScope?
local function run_group(group, outer)
  local scope = new_scope(outer)
  for _, node in ipairs(run_all_hooks(group, "beforeAll", scope) and group.children or {}) do
    (node.children and run_group or report_case)(node, scope)
  end
  run_all_hooks(group, "afterAll", scope)
end

---Takes out the cases that are not wanted, and the groups that this leaves empty.
---@param node TestezNode
---@param is_wanted fun(case: TestezNode): boolean
---@return boolean stays
local function prune(node, is_wanted)
  if not node.children then return is_wanted(node) end
  local all = node.children --[=[@as TestezNode[]]=]
  node.children = {}
  for _, child in ipairs(all) do
    if prune(child, is_wanted) then table.insert(node.children, child) end
  end
  return #node.children > 0 or #all == 0
end

---@param node TestezNode
---@return TestezNode?
local function find_focus(node)
  if node.mark == "focus" then return node end
  for _, child in ipairs(node.children or {}) do
    local focus = find_focus(child)
    if focus then return focus end
  end
  return nil
end

---@param root TestezNode
---@param is_given table<string, true?> the files whose cases are wanted; others only lend their hooks
function run.plan(root, is_given)
  local focus, filter = find_focus(root), (suite.filter or ""):lower()
  if focus then warn(("%s: '%s' has the FOCUS, so cases without it are left out"):format(focus.file, focus.name)) end
  local has_cases = prune(root, function(case)
    if suite.reported[case.key] or case.problem then return not suite.reported[case.key] end
    local is_in_focus = not focus or mark_of(case) ~= nil
    return is_given[case.file] == true and is_in_focus and case.name:lower():find(filter, 1, true) ~= nil
  end)
  if has_cases then run_group(root) end
end

return run
