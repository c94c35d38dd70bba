-- No hook is set here, so each of these ends only if the function itself looks at the budget.
local harness = ...
local long = ("a"):rep(2000000)
local endless = setmetatable({}, {
  __len = function()
    return (1 << 31) - 2
  end,
  __index = rawlen,
  __newindex = rawequal,
})
local numbers = table.create(5000, 1)

local CALLS = {
  { string.find, ("a"):rep(40), ("a*"):rep(20) .. "b" },
  { string.find, long, long:sub(1000000) .. "b", 1, true },
  { string.find, "", long },
  { string.match, long, "^a*" },
  { string.match, long, "b" },
  { string.match, long, ".-b" },
  { string.match, long, "%bab" },
  { long:gmatch("(a*)%1b") },
  { string.gsub, long, "", "" },
  { string.gsub, "a", "a", long },
  { string.format, long },
  { string.format, "%q", long },
  { string.rep, "ab", 4000000 },
  { string.upper, long },
  { string.lower, long },
  { string.reverse, long },
  { string.split, long, "" },
  { table.concat, endless },
  { table.insert, endless, 1, true },
  { table.remove, endless, 1 },
  { table.move, {}, 1, 1 << 60, 2 },
  { table.unpack, {}, 1, 5000 },
  { table.sort, endless },
  { table.sort, endless, rawequal },
  { table.find, numbers, 2 },
  { table.clone, numbers },
  { table.create, 5000, 1 },
  { table.maxn, numbers },
  { table.freeze, numbers },
  { table.clear, numbers },
}
for index, call in ipairs(CALLS) do
  local finished, message = harness.within(20, table.unpack(call))
  assert(not finished and message:find("out of budget"), "call " .. index .. " was not interrupted")
end

local REFUSALS = {
  { string.match, "", long },
  { string.gmatch, "", long },
  { string.pack, "c2000000000", "" },
  { string.pack, long },
  { string.unpack, long, "" },
  { string.packsize, long },
  { os.date, long },
  { utf8.len, long:rep(9) },
  { utf8.offset, long:rep(9), 1 },
}
for index, call in ipairs(REFUSALS) do
  local finished, message = pcall(table.unpack(call))
  assert(not finished and message:find("limit"), "call " .. index .. " was not refused")
end

local handled = false
harness.within(20, xpcall, table.move, function()
  handled = true
end, {}, 1, 1 << 60, 2)
assert(not handled, "a message handler ran while its process was being stopped")

local malformed = ("aaa"):gmatch("a[")
for _ = 1, 3 do
  assert(select(2, pcall(malformed)):find("missing ']'"), "an iterator forgot its fault")
end
assert(("a"):rep(1000):match(("a?"):rep(1000)) == ("a"):rep(1000), "a long pattern failed")

local _, message = harness.within(5000, harness.compile, "local a\n" .. ("a = 1\n"):rep(100000))
assert(message:find("^file.lua:%d+: .*out of budget"), message)

-- Lua's own parser must be stopped too, even within one line. The translator passes a comment with few looks.
_, message = harness.within(5000, harness.compile, "return 1 -- " .. long)
assert(message:find("^file.lua:1: .*out of budget"), message)
