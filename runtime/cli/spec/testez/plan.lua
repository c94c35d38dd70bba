-- The words by which a TestEZ file declares its groups, cases and hooks, and the tree that they make.

---@class TestezNode a group or a case
---@field name string with the names of the groups around it, within its file
---@field key string the same in each run, and unique
---@field file string
---@field place string? where it was declared
---@field mark ("focus"|"skip")?
---@field parent TestezNode?
---@field body function? a case's
---@field problem string? a case stands for this error in its group's function
---@field children TestezNode[]? a group's
---@field hooks table<string, function[]>
---@field named table<string, integer> how many of its children have had each name

---@type table, fun(value: any): string, fun(callback: function)
local failure, tostring, give_words = ...

local plan = { words = {}, case_count = 0 }
local words = plan.words

---@type TestezNode?
local group

---@param parent TestezNode?
---@param phrase string
---@return TestezNode
local function add_node(parent, phrase)
  local node = { name = phrase, key = "", file = "", parent = parent, named = {} }
  if not parent then return node end
  parent.named[phrase] = (parent.named[phrase] or 0) + 1
  node.name, node.file = parent.name .. " " .. phrase, parent.file
  node.key = ("%s%d,%d:%s"):format(parent.key, parent.named[phrase], #phrase, phrase)
  table.insert(parent.children --[[@as table]], node)
  return node
end

---@param parent TestezNode
---@param phrase string
---@return TestezNode
local function add_case(parent, phrase)
  plan.case_count = plan.case_count + 1
  return add_node(parent, phrase)
end

---@param parent TestezNode?
---@param phrase string
---@return TestezNode
function plan.add_group(parent, phrase)
  local node = add_node(parent, phrase)
  node.children, node.hooks = {}, { beforeAll = {}, afterAll = {}, beforeEach = {}, afterEach = {} }
  return node
end

---Calls the function that declares what a group holds. If it raises, the cases before the error still run.
---@param node TestezNode
---@param declare function
function plan.fill(node, declare)
  local outer = group
  group = node
  give_words(declare)
  local filled, problem = xpcall(declare, failure.describe)
  group = outer
  if not filled then add_case(node, "(declaring its cases)").problem = problem end
end

---A file without cases may check things in a way of its own, so it must not look as if it had passed.
---@param node TestezNode
function plan.note_empty(node)
  add_case(node, "(the file declares no case)").mark = "skip"
end

---@param word string
---@return TestezNode
local function current_group(word)
  return group or error(word .. " cannot be called while a case runs", 3)
end

---@param word string
---@param callback any
local function check_function(word, callback)
  if type(callback) ~= "function" then error(("%s needs a function, got %s"):format(word, type(callback)), 3) end
end

---@param word string
---@param mark string?
local function define_describe(word, mark)
  words[word] = function(phrase, declare)
    check_function(word, declare)
    local node = plan.add_group(current_group(word), tostring(phrase))
    node.mark = mark
    plan.fill(node, declare)
  end
end

---@param word string
---@param mark string?
local function define_it(word, mark)
  words[word] = function(phrase, body)
    if mark ~= "skip" then check_function(word, body) end
    local node = add_case(current_group(word), tostring(phrase))
    node.mark, node.body, node.place = mark, body, failure.caller()
    if word == "itFIXME" then warn(("%s: FIXME: %s"):format(node.place, node.name)) end
  end
end

define_describe("describe")
define_it("it")
for word, mark in pairs({ describeFOCUS = "focus", fdescribe = "focus", describeSKIP = "skip", xdescribe = "skip" }) do
  define_describe(word, mark)
end
for word, mark in pairs({ itFOCUS = "focus", fit = "focus", itSKIP = "skip", xit = "skip", itFIXME = "skip" }) do
  define_it(word, mark)
end

for _, word in ipairs({ "beforeAll", "afterAll", "beforeEach", "afterEach" }) do
  words[word] = function(hook)
    check_function(word, hook)
    table.insert(current_group(word).hooks[word], hook)
  end
end

-- In a case that runs, these three come too late to do anything, as in TestEZ.
function words.FOCUS()
  if group then group.mark = "focus" end
end

function words.SKIP()
  if group then group.mark = "skip" end
end

---@param reason any
function words.FIXME(reason)
  warn(("%s: FIXME: %s"):format(failure.caller(), tostring(reason or group and group.name)))
  words.SKIP()
end

-- Old suites call this to be able to yield, which they always can.
function words.HACK_NO_XPCALL() end

return plan
