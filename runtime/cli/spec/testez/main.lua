-- Runs a project's TestEZ files in one Lua state, as TestEZ does. If a step stops the state or never ends, the host
-- reports that step and runs this file again in a fresh world, where the steps that were reported are passed over.

---@class TestezHost
---@field load fun(name: string): function compiles a file of this folder
---@field compile_script fun(script: any): function, table a script's code, and the globals that it will run with
---@field globals_of fun(callback: function): table? nil if it uses no global
---@field file_of fun(script: any): string what errors call the script's file
---@field frames fun(limit: integer): { file: string, short_file: string, line: integer }[] the user's code on the stack
---@field begin fun(key: string, file: string, name: string, place: string?) starts a step, with a fresh allowance of time
---@field report fun(failure: string?, pending: boolean?) gives the result of the step
---@field finish fun()

---@class TestezSuite
---@field paths table<string, string> the files to run: from what errors call each, to its path as it was typed
---@field label_prefix string how errors begin the name of one of the project's files
---@field path_prefix string the project's folder, with a slash, or "" if it is the current one
---@field reported table<string, true?> keys of steps
---@field filter string?
---@field starter any the script by which the project starts TestEZ, if it has one
---@field globals table those of Roblox code

---@type TestezHost, TestezSuite
local host, suite = ...

local STARTER_SECONDS = 10

local words, has_words = {}, {}

---TestEZ sets the globals of each function that it is given. Here those are the globals of the function's file.
---@param callback function
local function give_words(callback)
  local globals = host.globals_of(callback)
  if not globals or has_words[globals] then return end
  has_words[globals] = true
  for name, value in pairs(words) do
    rawset(globals, name, value)
  end
  -- Files with strict types fetch the words as getfenv().it.
  rawset(globals, "getfenv", function()
    return globals
  end)
end

local roblox = suite.globals
local failure = host.load("failure")(host, suite, roblox.tostring)
local plan = host.load("plan")(failure, roblox.tostring, give_words)
local run = host.load("run")(host, suite, failure, give_words)

---An init.spec that is not given is still needed for its hooks, if a given file lies under its parent.
---@return any[] modules in TestEZ's order
local function find_modules()
  local modules, is_found, order = {}, {}, {}
  local function add(module)
    local file = host.file_of(module)
    if is_found[file] then return end
    is_found[file] = true
    table.insert(modules, module)
    local owner = module.Name == "init.spec" and module.Parent or module
    order[module] = owner:GetFullName():gsub("%.spec%f[.\0]", ""):gsub("%.", " "):lower() .. "\0" .. file
  end
  for _, item in ipairs(game:GetDescendants()) do
    local folder = item.ClassName == "ModuleScript" and suite.paths[host.file_of(item)] and item.Parent
    if folder then add(item) end
    while folder do
      local init = folder:FindFirstChild("init.spec")
      if init and init.ClassName == "ModuleScript" then add(init) end
      folder = folder.Parent
    end
  end
  table.sort(modules, function(a, b)
    return order[a] < order[b]
  end)
  return modules
end

local root = plan.add_group(nil, "")
local groups = {}

---A folder is a group, which the functions of its init.spec and of a NAME.spec beside it fill.
---@param parent any
---@param name string
---@return TestezNode
local function group_for(parent, name)
  local outer = parent == game and root or group_for(parent.Parent, parent.Name)
  local phrase = name:gsub("%.spec$", "")
  groups[outer] = groups[outer] or {}
  groups[outer][phrase] = groups[outer][phrase] or plan.add_group(outer, phrase)
  return groups[outer][phrase]
end

---@param module any
local function declare_file(module)
  local file = failure.path_of(host.file_of(module))
  if suite.reported[file] then return end
  host.begin(file, file, "loading the file")
  local loaded, declare = xpcall(require, failure.describe, module)
  if not loaded then return host.report(declare) end
  if type(declare) ~= "function" then
    return host.report(("a TestEZ file must return a function, and this returns a %s"):format(type(declare)))
  end
  local owner = module.Name == "init.spec" and module.Parent ~= game and module.Parent or module
  local group = group_for(owner.Parent, owner.Name)
  group.file, group.name = file, owner.Name:gsub("%.spec$", "")
  local count = plan.case_count
  plan.fill(group, declare)
  if plan.case_count == count and module.Name ~= "init.spec" then plan.note_empty(group) end
end

-- These are found before any of the project's code can move them.
local modules = find_modules()
local has_begun = false

---A file that the tree lacks must not pass unseen.
local function report_missing()
  local missing = table.clone(suite.paths)
  for _, module in ipairs(modules) do
    missing[host.file_of(module)] = nil
  end
  for _, file in pairs(missing) do
    if not suite.reported[file] then
      host.begin(file, file, "loading the file")
      host.report("it is not in the project's tree as a ModuleScript")
    end
  end
end

---Never returns, since a starter goes on to report or to exit.
---@param options table? as TestEZ takes them
local function run_suite(options)
  if has_begun then coroutine.yield() end
  has_begun = true
  for _, added in ipairs({ type(options) == "table" and options.extraEnvironment or {}, plan.words }) do
    for name, value in pairs(added) do
      words[name] = value
    end
  end
  words.expect, words.fail = host.load("expect")(roblox.tostring, roblox.type)(run.matchers), run.fail
  local is_given = {}
  for _, path in pairs(suite.paths) do
    is_given[path] = true
  end
  for _, module in ipairs(modules) do
    declare_file(module)
  end
  roblox._G.__TESTEZ_RUNNING_TEST__ = true
  run.plan(root, is_given)
  host.finish()
  coroutine.yield()
end

-- What a starter gets when it requires TestEZ. Its roots and its reporter give way to the command line's.
local testez = {
  Reporters = { TextReporter = {}, TextReporterQuiet = {}, TeamCityReporter = {} },
  TestBootstrap = {
    run = function(_, _, _, options)
      run_suite(options)
    end,
  },
  run = function()
    run_suite()
  end,
}

---A submodule takes its name from its own project's file, which is missing until the submodule is fetched.
local function name_missing_testez()
  for _, item in ipairs(game:GetDescendants()) do
    local is_missing = item.ClassName == "Folder" and item.Name:lower() == "testez" and #item:GetChildren() == 0
    if is_missing and not item.Parent:FindFirstChild("TestEZ") then
      roblox.Instance.new("Folder", item.Parent).Name = "TestEZ"
    end
  end
end

---@param script any
local function call_starter(script)
  name_missing_testez()
  local chunk, globals = host.compile_script(script)
  local require = globals.require
  function globals.require(target)
    if tostring(target):lower():find("testez$") then return testez end
    return require(target)
  end
  chunk()
end

---A starter may set up what the cases need, so it runs up to the point where it starts TestEZ.
---@param script any
local function run_starter(script)
  local file = failure.path_of(host.file_of(script))
  if suite.reported[file] then return end
  host.begin(file, file, "starting TestEZ")
  local has_failed = false
  task.spawn(function()
    local returned, problem = xpcall(call_starter, failure.describe, script)
    has_failed = not returned
    if has_failed then warn(("%s failed, so the cases run without it: %s"):format(file, problem)) end
  end)
  local waited = 0
  while not has_begun and not has_failed and waited < STARTER_SECONDS do
    waited = waited + task.wait()
  end
end

report_missing()
if suite.starter then run_starter(suite.starter) end
run_suite()
