-- Defines `describe`, `it` and the other functions that specs know from Busted. The host runs this file once to list a
-- spec file's cases, and then once more for each case, with that case's key.

---@class SpecHost
---@field fail fun(message: any) a message handler that fails the case
---@field found fun(key: string, name: string, pending: boolean)
---@field compile_file fun(): function
---@field compile_module fun(path: string): function?
---@field getinfo fun(level: integer|function): table?

---@class SpecBlock
---@field key string
---@field name string
---@field parent SpecBlock?
---@field named table<string, integer> how many of its children have had each name
---@field before function[]
---@field after function[]

---@type SpecHost, table<string, any>, table<string, any>, string?
local host, file_globals, module_globals, wanted = ...

local globals = {}

-- luassert expects parts of the standard library that the sandbox leaves out. It alone gets these stand-ins.
local debug = { getinfo = host.getinfo, setmetatable = setmetatable }
local io = { type = function() end }
local package = { config = "/" }

---@param value any
---@return table?
function debug.getmetatable(value)
  local metatable = getmetatable(value)
  return type(metatable) == "table" and metatable or nil
end

-- The matchers are left out of luassert's own start: see `lazily`.
local modules = { ["luassert.matchers"] = true } ---@type table<string, any>

---@param name string
---@return any
local function import(name)
  if modules[name] == nil then
    local path = name:gsub("%.", "/")
    local chunk = host.compile_module(path .. ".lua") or host.compile_module(path .. "/init.lua")
    if not chunk then error("no module " .. name) end
    modules[name] = chunk(import, debug, io, package) or true
  end
  return modules[name]
end

local NEEDS_SPIES = { spy = true, stub = true, register = true, unregister = true }

---Loads a module when it is first used: most cases need few of them, or none. Plain assertions need no spies or
---matchers.
---@param name string
---@param call function?
---@return table
local function lazily(name, call)
  ---@param key any?
  local function module(key)
    import("luassert")
    if name ~= "luassert" or NEEDS_SPIES[type(key) == "string" and key:lower()] then
      import("luassert.spy")
      import("luassert.matchers.core")
      import("luassert.matchers.composite")
    end
    return import(name)
  end
  return setmetatable({}, {
    __index = function(_, key)
      return module(key)[key]
    end,
    __call = call or function(_, ...)
      return module()(...)
    end,
  })
end

globals.assert = lazily("luassert", function(_, ...)
  local value, message = ...
  if not value then error(message or "assertion failed!", 2) end
  return ...
end)
for _, name in ipairs({ "spy", "stub", "mock", "match" }) do
  globals[name] = lazily("luassert." .. name)
end

---@type SpecBlock?
local block = { key = "", name = "", named = {}, before = {}, after = {} }
---@type SpecBlock?, function?
local case, case_body

---Keys are made of names, not of places, as cases declared in the order of `pairs` change places from run to run.
---@param word string
---@param name any
---@return SpecBlock? block nil if it has nothing to do with the wanted case
local function declare(word, name)
  if not block then error(word .. " cannot be called while a case runs", 3) end
  if type(name) ~= "string" then error(word .. " needs a name, not a " .. type(name), 3) end
  if wanted and not wanted:find(name, 1, true) then return nil end
  block.named[name] = (block.named[name] or 0) + 1
  local key = block.key .. ("%d,%d:"):format(block.named[name], #name) .. name
  local full_name = block.parent and block.name .. " " .. name or name
  return { key = key, name = full_name, parent = block, named = {}, before = {}, after = {} }
end

---@param name string
---@param body function
function globals.describe(name, body)
  local inner = declare("describe", name)
  if type(body) ~= "function" then error("describe needs a function after its name", 2) end
  if not inner or wanted and wanted:sub(1, #inner.key) ~= inner.key then return end
  block = inner
  body()
  block = inner.parent
end

---@param name string
---@param body function?
function globals.it(name, body)
  local declared = declare("it", name)
  if not declared then return end
  if not wanted then host.found(declared.key, declared.name, body == nil) end
  if declared.key == wanted then
    case, case_body = declared, body
  end
end

---@param name string
function globals.pending(name)
  local declared = declare("pending", name)
  if declared and not wanted then host.found(declared.key, declared.name, true) end
end

for word, list in pairs({ before_each = "before", after_each = "after" }) do
  globals[word] = function(hook)
    if not block then error(word .. " cannot be called while a case runs", 2) end
    if type(hook) ~= "function" then error(word .. " needs a function", 2) end
    table.insert(block[list] --[[@as table]], hook)
  end
end

---@param scope SpecBlock?
local function run_before(scope)
  if not scope then return end
  run_before(scope.parent)
  for _, hook in ipairs(scope.before) do
    hook()
  end
end

---@param scope SpecBlock?
local function run_after(scope)
  if not scope then return end
  for _, hook in ipairs(scope.after) do
    xpcall(hook, host.fail)
  end
  run_after(scope.parent)
end

local function run_case()
  if not case_body then error("the file did not declare this case again: names must not change between runs", 0) end
  run_before(case)
  case_body()
end

for name, value in pairs(globals) do
  rawset(file_globals, name, value)
  rawset(module_globals, name, value)
end

local function run_file()
  local top = block --[[@as SpecBlock]]
  local result = host.compile_file()()
  if type(result) == "function" and not wanted and not next(top.named) then
    error("the file only returns a function; for TestEZ, name it NAME.spec.lua and start a line with `return`", 0)
  end
end

if xpcall(run_file, host.fail) and wanted then
  block = nil
  xpcall(run_case, host.fail)
  run_after(case)
end
