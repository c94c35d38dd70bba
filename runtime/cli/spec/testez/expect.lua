-- TestEZ's `expect`: a chain of words that ends in a matcher, as in expect(5).never.to.equal(6).

---@alias Matcher fun(value: any, ...: any): { pass: boolean, message: string? }

-- These are Roblox's own, which differ from Lua's for numbers and vectors.
---@type fun(value: any): string, fun(value: any): string
local tostring, type = ...

local IS_FILLER = { to = true, be = true, been = true, have = true, was = true, at = true }
local NEAR_LIMIT = 1e-7

---@param value any
---@return string
local function show(value)
  return ('"%s" (%s)'):format(tostring(value), type(value))
end

-- Each says whether the value matches, and gives a function that words the failure for the expected outcome.
---@type table<string, fun(value: any, ...: any): boolean, fun(should_match: boolean): string>
local built_in = {}

function built_in.ok(value)
  return value ~= nil,
    function(should_match)
      return should_match and "Expected a value, got nil" or "Expected nil, got " .. show(value)
    end
end

function built_in.equal(value, other)
  return value == other,
    function(should_match)
      if not should_match then return "Expected anything but " .. show(other) end
      return ("Expected %s, got %s"):format(show(other), show(value))
    end
end

function built_in.a(value, name)
  return type(value) == name,
    function(should_match)
      local wording = should_match and "Expected a value of type %s, got %s" or "Expected any type but %s, got %s"
      return wording:format(tostring(name), show(value))
    end
end
built_in.an = built_in.a

function built_in.near(value, other, limit)
  if limit == nil then limit = NEAR_LIMIT end
  if type(value) ~= "number" or type(other) ~= "number" or type(limit) ~= "number" then
    error(("near needs numbers, got %s, %s and %s"):format(show(value), show(other), show(limit)), 3)
  end
  return math.abs(value - other) <= limit,
    function(should_match)
      local wording = "Expected a number %s %s of %s, got %s"
      return wording:format(
        should_match and "within" or "not within",
        tostring(limit),
        tostring(other),
        tostring(value)
      )
    end
end

---An error that is an object with a `find` method is asked through that.
---@param problem any
---@param text string
---@return boolean
local function contains(problem, text)
  local can_find = type(problem) == "table"
    and type(select(
      2,
      pcall(function()
        return problem.find
      end)
    )) == "function"
  return (can_find and problem or tostring(problem)):find(text, 1, true) ~= nil
end

function built_in.throw(value, text)
  local returned, problem = pcall(value)
  return not returned and (not text or contains(problem, text)),
    function(should_match)
      local wanted = text and ('an error containing "%s"'):format(tostring(text)) or "an error"
      local outcome = returned and "it returned" or "it threw: " .. tostring(problem)
      return ("Expected the function %s throw %s, but %s"):format(should_match and "to" or "not to", wanted, outcome)
    end
end

---@param value any
---@param should_match boolean
---@param matchers table<string, Matcher>
---@return table
local function new_chain(value, should_match, matchers)
  local chain = { value = value }

  ---A matcher may be called with a dot or a colon, and uses up the `never` before it.
  ---@param name string
  ---@return function
  local function bind(name)
    local function check(...)
      local matches, explain
      if built_in[name] then
        matches, explain = built_in[name](value, ...)
      else
        local result = matchers[name](value, ...)
        if type(result) ~= "table" then error(("the matcher %s must return { pass, message }"):format(name), 2) end
        matches, explain =
          result.pass, function()
            return result.message or ("The matcher %s failed"):format(name)
          end
      end
      if matches ~= should_match then error(explain(should_match), 2) end
      should_match = true
      return chain
    end
    return function(...)
      if rawequal((...), chain) then return check(select(2, ...)) end
      return check(...)
    end
  end

  return setmetatable(chain, {
    __index = function(_, word)
      if IS_FILLER[word] then return chain end
      if word == "never" then return new_chain(value, not should_match, matchers) end
      return (built_in[word] or matchers[word]) and bind(word) or nil
    end,
  })
end

---@param current fun(): table<string, Matcher>? gives the added matchers of the running case or hook, if there is one
---@return table expect
return function(current)
  ---@param added table<string, Matcher>
  local function extend(added)
    local matchers = current() or error("expect.extend belongs in a hook or a case, such as beforeAll", 2)
    for name, matcher in pairs(added) do
      if IS_FILLER[name] or name == "never" or name == "extend" or built_in[name] or matchers[name] then
        error(("expect already has the word %s"):format(tostring(name)), 2)
      end
      matchers[name] = matcher
    end
  end
  return setmetatable({ extend = extend }, {
    __call = function(_, value)
      return new_chain(value, true, current() or {})
    end,
  })
end
