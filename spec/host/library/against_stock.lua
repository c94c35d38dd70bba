-- Calls each replacement and its stock original with the same seeded input; results and errors must be the same.
local stock = ...
local ROUNDS = 12000
local random = stock.math.random
stock.math.randomseed(20)

local function pick(list)
  return list[random(#list)]
end

local function joined(pieces, most)
  local text = ""
  for _ = 1, random(0, most) do
    text = text .. pick(pieces)
  end
  return text
end

local function show(value)
  if type(value) == "function" then return "function" end
  if type(value) ~= "table" then return stock.string.format("%q", value) end
  local lines = {}
  for key, item in next, value do
    lines[#lines + 1] = show(key) .. "=" .. show(item)
  end
  stock.table.sort(lines)
  return "{" .. stock.table.concat(lines, ",") .. "}"
end

-- Lua's releases word some errors differently, and blame either of two faults in one call.
local function gist(message)
  if stock.string.find(message, "invalid conversion") then return "bad argument" end
  return stock.string.match(message, "bad argument") or stock.string.match(message, "%S+ %S+")
end

local function outcome(run, library, ...)
  local arguments = stock.table.pack(...)
  for i = 1, arguments.n do
    if type(arguments[i]) == "table" then arguments[i] = table.clone(arguments[i]) end
  end
  local results = stock.table.pack(pcall(run, library, stock.table.unpack(arguments, 1, arguments.n)))
  if not results[1] then results[2] = gist(stock.string.gsub(results[2], "^.-:%d+: ", "")) end
  return show(results) .. show(arguments), results[1]
end

local OURS = { string = string, table = table, math = math }
local succeeded = {}

local function compare_by(run, library, name, ...)
  local wanted, ok = outcome(run, stock[library][name], ...)
  local got = outcome(run, OURS[library][name], ...)
  if got ~= wanted then error(name .. "\n  stock: " .. wanted .. "\n  ours:  " .. got) end
  succeeded[name] = (succeeded[name] or 0) + (ok and 1 or 0)
end

local function call(f, ...)
  return f(...)
end

local function compare(...)
  compare_by(call, ...)
end

local function collect(gmatch, ...)
  local all = {}
  for a, b, c in gmatch(...) do
    all[#all + 1] = { a, b, c }
  end
  return all
end

local function position()
  if random(3) > 1 then return nil end
  return random(20) == 1 and pick({ math.mininteger, math.maxinteger }) or random(-8, 12)
end

-- stylua: ignore start
local BYTES = { "a", "a", "a", "b", "b", "Z", "1", " ", "(", ")", "]", "-", "^", "%", ".", "\0", "\n", "\200", "ab" }
local ITEMS = {
  "a", "a", "b", "ab", ".", ".", "%a", "%d", "%s", "%w", "%S", "%A", "%p", "%.", "%%", "\0", "\200", "[ab]", "[^a]",
  "[a-z]", "[]a]", "[%d-]", "[\0-\255]", "*", "*", "+", "+", "-", "-", "?", "?", "()", "(a*)", "(.-)", "(%w+)",
  "((.)b?)", "(.)%1", "%b()", "%baa", "%f[%w]", "%f[^a]", "%f[%z]", "^", "$",
}
local SHARDS = { "a", "b", "z", "[", "[", "]", "]", "^", "-", "%", "%", "(", ")", "$", "*", "1", "2", "0", "f", "\0" }
local TEMPLATES = { "x", "", "%0", "%1", "%1", "%2", "%%", "%", "\0", "-" }
local ANSWERS = {
  { a = "A", b = false, ab = 2.5, [1] = "first", Z = {} },
  function(first, second) return second or first == "a" and "<>" end,
  7,
}
local VALUES = {
  0, 1, -1, 65, 255, 1 << 40, math.mininteger, math.maxinteger, 0.0, -0.0, 3.0, 2.5, -1e308, 1e-7, 1 / 0, -1 / 0, 0 / 0,
  "", "12", "text", "a\0b", "\r1\n\"\\\127\200", ("long"):rep(40), true,
}
local MODIFIERS = { "-", "+", " ", "#", "0", "5", "12", "99", ".", ".3", ".99" }
local CONVERSIONS = {
  "d", "d", "i", "u", "o", "x", "X", "a", "A", "e", "E", "f", "F", "g", "G", "c", "q", "s", "s", "%", "y", "",
}
-- stylua: ignore end

for round = 1, ROUNDS do
  local subject = joined(BYTES, 12)
  local pattern = round % 3 == 0 and joined(SHARDS, 7) or joined(ITEMS, 4)
  if round % 100 == 0 then pattern = ("%d?"):rep(30) .. pattern end
  compare("string", "find", subject, pattern, position())
  compare("string", "find", subject, joined(BYTES, 2), position(), true)
  compare("string", "match", subject, pattern, position())
  compare_by(collect, "string", "gmatch", subject, pattern, position())
  compare("string", "gsub", subject, pattern, random(2) == 1 and joined(TEMPLATES, 3) or pick(ANSWERS), position())
  compare(
    "string",
    "format",
    "<%" .. joined(MODIFIERS, 2) .. pick(CONVERSIONS) .. pick({ "", "%%", " %s" }),
    pick(VALUES),
    1
  )
end

local every_byte = ""
for byte = 0, 255 do
  every_byte = every_byte .. string.char(byte)
end
for byte = 0, 255 do
  compare("string", "gsub", every_byte, "%" .. string.char(byte), "")
  compare("string", "gsub", every_byte, "[" .. string.char(byte) .. "-" .. string.char(random(0, 255)) .. "]", "")
end
for _ = 1, 300 do
  compare("string", "byte", ("abcdef"):sub(random(7)), random(-8, 8), random(2) == 1 and random(-8, 8) or nil)
end
for _, text in ipairs({ "", every_byte, every_byte:rep(600) .. "x" }) do
  for _, name in ipairs({ "upper", "lower", "reverse" }) do
    compare("string", name, text)
  end
  compare("string", "format", "%q", text)
end
compare("string", "rep", "abc", 100001, "-")
compare("string", "match", ("a"):rep(40), ("(a)"):rep(32))
compare("string", "match", ("a"):rep(40), ("(a)"):rep(33))

local function list(make)
  local items = {}
  for i = 1, random(0, random(10) == 1 and 120 or 8) do
    items[i] = make()
  end
  return items
end

local function small()
  return random(-20, 20)
end

local function word()
  return joined(BYTES, 3)
end

local function place()
  return random(-2, 10)
end

for _ = 1, ROUNDS // 10 do
  compare("string", "rep", word(), random(-1, 40), random(2) == 1 and word() or nil)
  compare("table", "insert", list(small), "last")
  compare("table", "insert", list(small), position(), "new")
  compare("table", "remove", list(small), position())
  compare("table", "move", list(small), place(), place(), position() or 1, random(2) == 1 and list(word) or nil)
  compare("table", "concat", list(pick({ small, word })), word(), position(), position())
  compare("table", "unpack", list(small), position(), position())
  compare("table", "sort", list(pick({ small, word, random })))
  compare("table", "sort", list(small), math.ult)
end

local function drawn(library, seed)
  library.randomseed(seed, 5)
  local numbers = { library.random(), library.random(0), library.random(math.mininteger, math.maxinteger) }
  for most = 1, 40 do
    numbers[#numbers + 1] = library.random(most)
  end
  return show(numbers)
end

for name, count in pairs(succeeded) do
  assert(count > (name == "sort" and 1000 or 2), name .. " hardly ever succeeded, so its comparison shows little")
end

for seed = -3, 30 do
  assert(drawn(math, seed) == drawn(stock.math, seed), "a seed gives other numbers than in Lua")
end

stock.switch_random(true)
math.randomseed(1)
local first = math.random(0)
math.randomseed(1)
stock.switch_random(false)
math.randomseed(2)
math.random()
stock.switch_random(true)
assert(math.random(0) == first, "one state's draws disturbed another")
